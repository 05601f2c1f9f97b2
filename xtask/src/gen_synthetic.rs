//! `cargo xtask gen-synthetic`.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use llna::Host;
use netio::Dataset;
use rayon::prelude::*;

use crate::console::{Terminal, print};
use crate::recipe::Recipe;

#[derive(clap::Args)]
pub struct Args {
    /// Only these databases
    #[arg(long, value_name = "DATABASE", value_delimiter = ',')]
    only: Vec<String>,
    /// edgelist also exports each database as datasets/NAME/CLASS/*.edges
    #[arg(long, default_value = "bincode", value_parser = ["bincode", "edgelist"])]
    format: String,
}

pub fn run(args: &Args, folder: &Path) -> Result<()> {
    for recipe in Recipe::read_all(folder, &args.only)? {
        if recipe.generate.is_none() {
            ensure!(args.only.is_empty(), "{} is not a synthetic database", recipe.name);
            continue;
        }
        let terminal = Terminal::default();
        let (dataset, mut location) = (recipe.open(&terminal)?, recipe.location());
        if args.format == "edgelist" {
            let fingerprint = netio::read_fingerprint(&location)?;
            location = folder.join(&recipe.name);
            export(&dataset, &fingerprint, folder, &location, &terminal)
                .with_context(|| location.display().to_string())?;
        }
        terminal.clear();
        print(format_args!(
            "{}: {} networks in {}",
            recipe.name,
            dataset.len(),
            location.display()
        ))?;
    }
    Ok(())
}

/// Writes a subfolder a class, and moves the whole into place once it is complete.
fn export(
    dataset: &Dataset,
    fingerprint: &str,
    parent: &Path,
    folder: &Path,
    host: &dyn Host,
) -> Result<()> {
    const MARK: &str = ".fingerprint";
    if folder.exists() {
        // Users may have added or changed files there, so it is never replaced.
        let made_from = std::fs::read_to_string(folder.join(MARK)).unwrap_or_default();
        ensure!(made_from == fingerprint, "this is not the recipe's present export; move it away");
        return Ok(());
    }
    let scratch = tempfile::Builder::new().prefix(".partial-").tempdir_in(parent)?;
    let staged = scratch.path().join("export");
    host.begin("Exporting edge lists", dataset.len());
    (0..dataset.len()).into_par_iter().try_for_each(|index| -> Result<()> {
        let class = staged.join(dataset.class(index).unwrap_or_default());
        std::fs::create_dir_all(&class)?;
        let file = class.join(format!("{}.edges", dataset.name(index)));
        netio::write_edge_list(file, &dataset.load(index)?.graph)?;
        let _ = host.advance(1);
        Ok(())
    })?;
    std::fs::write(staged.join(MARK), fingerprint)?;
    Ok(std::fs::rename(staged, folder)?)
}
