//! The social databases: samples of SNAP's Google+ and Twitter ego networks.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use netio::archive::{Destination, UnpackError, each_in_tar_gz};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::http::Client;

const HOST: &str = "https://snap.stanford.edu";
/// The smaller archive first, so that a fault shows early.
const CLASSES: [&str; 2] = ["twitter", "gplus"];
const NETWORKS_A_CLASS: usize = 50;
const SEED: u64 = 0;

#[derive(Clone, Copy)]
pub enum Sample {
    /// The non-empty networks whose ids have the lowest seeded hashes, whatever their order.
    Drawn,
    /// The ids of the `social-small` recipe.
    Listed,
}

#[derive(serde::Deserialize)]
struct Recipe {
    ids: BTreeMap<String, BTreeSet<String>>,
}

/// Returns a folder below `scratch` with a subfolder a class.
pub fn download(client: &Client, sample: Sample, scratch: &Path) -> Result<PathBuf> {
    let recipe: Recipe = toml::from_str(include_str!("social-small.toml"))?;
    let folder = scratch.join("social");
    for class in CLASSES {
        let may_take = |id: &str| matches!(sample, Sample::Drawn) || recipe.ids[class].contains(id);
        let archive = client.get(HOST, &format!("data/{class}.tar.gz"))?;
        draw(archive, may_take, &folder.join(class)).with_context(|| format!("{class}.tar.gz"))?;
    }
    Ok(folder)
}

/// Holds only the sample so far on disk, never the archive.
fn draw(archive: impl Read, may_take: impl Fn(&str) -> bool, folder: &Path) -> Result<()> {
    let mut destination = Destination::new(folder);
    let mut kept = BTreeMap::new();
    each_in_tar_gz(archive, |name, size, content| {
        let file = name.rsplit('/').next().unwrap_or(name);
        let is_id = |id: &&str| !id.is_empty() && id.bytes().all(|byte| byte.is_ascii_digit());
        let Some(id) = file.strip_suffix(".edges").filter(is_id) else { return Ok(()) };
        let rank = (xxh3_64_with_seed(id.as_bytes(), SEED), id.to_owned());
        let is_low = kept.keys().nth(NETWORKS_A_CLASS - 1).is_none_or(|highest| rank < *highest);
        if size > 0 && may_take(id) && is_low {
            kept.insert(rank, destination.write(file, content)?);
            if kept.len() > NETWORKS_A_CLASS
                && let Some((_, displaced)) = kept.pop_last()
            {
                fs::remove_file(&displaced)
                    .map_err(|error| UnpackError::Write(displaced, error))?;
            }
        }
        Ok(())
    })?;
    let found = kept.len();
    ensure!(found == NETWORKS_A_CLASS, "it has {found} of the {NETWORKS_A_CLASS} networks needed");
    Ok(())
}
