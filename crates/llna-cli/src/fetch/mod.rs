//! `llna fetch`: downloads a database and puts it in place, whole or not at all.

mod http;
mod snap;
mod tudataset;
mod zenodo;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use llna::Host;
use netio::{Dataset, DatasetOptions};

use self::http::Client;
use crate::{Terminal, output};

/// The arguments of `llna fetch`.
#[derive(Debug, clap::Args)]
pub struct FetchArgs {
    /// social, social-small, kingdom, animal, fungi, plant, protist, firmicutes-bacillis (or
    /// -bacillus), actinobacteria, or a TUDataset name such as MUTAG
    name: String,
    /// The folder that the database goes into, as DIR/NAME
    #[arg(long, default_value = "datasets")]
    dir: PathBuf,
    /// A mirror to ask instead of Zenodo, SNAP and TUDataset, with the same paths
    #[arg(long, value_name = "URL", env = "LLNA_BASE_URL")]
    base_url: Option<String>,
}

#[derive(Clone, Copy)]
enum Source {
    Social(snap::Sample),
    Metabolic,
    TuDataset,
}

/// Fetches the database unless it is there, and prints its path.
pub fn run(args: FetchArgs) -> Result<()> {
    let (name, source) = identify(&args.name)?;
    let target = args.dir.join(name);
    if target.symlink_metadata().is_ok() {
        note(&format!("{} is already there; delete it to fetch it again", target.display()));
    } else {
        let client = Client::new(args.base_url.as_deref().filter(|url| !url.is_empty()))?;
        fetch(&client, name, source, &args.dir).with_context(|| format!("cannot fetch {name}"))?;
    }
    output::print(target.display())
}

fn note(text: &str) {
    Terminal::default().note(text);
}

/// The folder's name, and where the database comes from.
fn identify(name: &str) -> Result<(&str, Source)> {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
    Ok(match name.to_lowercase().replace('_', "-").as_str() {
        "social" => ("social", Source::Social(snap::Sample::Drawn)),
        "social-small" => ("social-small", Source::Social(snap::Sample::Listed)),
        _ if let Some(name) = zenodo::database_named(name) => (name, Source::Metabolic),
        _ if name.starts_with(char::is_alphanumeric) && name.chars().all(is_plain) => {
            (name, Source::TuDataset)
        }
        _ => bail!("{name:?} is not a database's name; `llna fetch --help` lists them"),
    })
}

fn fetch(client: &Client, name: &str, source: Source, dir: &Path) -> Result<()> {
    // Beside the target, so that a rename puts it in place.
    let scratch = fs::create_dir_all(dir)
        .and_then(|()| tempfile::Builder::new().prefix(".partial-").tempdir_in(dir))
        .with_context(|| format!("cannot write in {}", dir.display()))?;
    let Err(error) = download(client, name, source, scratch.path(), dir) else { return Ok(()) };
    // Only whole downloads lie directly in the scratch folder.
    let has_download = fs::read_dir(&scratch)?.flatten().any(|entry| entry.path().is_file());
    let places = (1..).map(|number| dir.join(format!("{name}.download-{number}")));
    let free = places.take(1000).find(|place| place.symlink_metadata().is_err());
    match free.filter(|place| has_download && fs::rename(&scratch, place).is_ok()) {
        Some(place) => bail!("{error:#}; what was downloaded is kept in {}", place.display()),
        None => Err(error),
    }
}

fn download(client: &Client, name: &str, source: Source, scratch: &Path, dir: &Path) -> Result<()> {
    match source {
        Source::Social(sample) => install(&snap::download(client, sample, scratch)?, dir, name),
        Source::TuDataset => install(&tudataset::download(client, name, scratch)?, dir, name),
        Source::Metabolic => {
            let record = zenodo::download(client, scratch)?;
            for other in record.databases().filter(|&other| other != name) {
                if let Err(error) = record.folder(other).and_then(|from| install(from, dir, other))
                {
                    note(&format!("left out {other}: {error:#}"));
                }
            }
            install(record.folder(name)?, dir, name)
        }
    }
}

/// Checks that `from` is a dataset, and renames it to `dir/name` unless something is there.
fn install(from: &Path, dir: &Path, name: &str) -> Result<()> {
    let target = dir.join(name);
    let is_taken = || target.symlink_metadata().is_ok();
    if is_taken() {
        return Ok(());
    }
    let dataset = Dataset::open(&[from.into()], &DatasetOptions::default())
        .context("the download is not a readable dataset")?;
    match fs::rename(from, &target) {
        Ok(()) => note(&format!("{}: {} networks", target.display(), dataset.len())),
        // Another fetch came first.
        Err(_) if is_taken() => {}
        Err(error) => bail!("cannot create {}: {error}", target.display()),
    }
    // TUDataset's regression sets have none, and still serve `llna features`.
    if (0..dataset.len()).any(|index| dataset.class(index).is_none()) {
        note(&format!("{name} has networks without a class"));
    }
    Ok(())
}
