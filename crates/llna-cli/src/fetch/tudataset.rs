//! TUDataset's collection: one zip a dataset.

use std::io::{self, Seek};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use netio::archive::{Kind, unpack};

use super::http::{Client, NotFound};

const HOST: &str = "https://www.chrsmrrs.com";
const HINT: &str = "it is neither a database that `llna fetch --help` lists nor a TUDataset name, \
    whose letter case matters";

/// Returns the folder, below `scratch`, that holds the dataset's files.
pub fn download(client: &Client, name: &str, scratch: &Path) -> Result<PathBuf> {
    let mut download = client
        .get(HOST, &format!("graphkerneldatasets/{name}.zip"))
        .map_err(|error| if error.is::<NotFound>() { error.context(HINT) } else { error })?;
    let mut zip = tempfile::NamedTempFile::new_in(scratch)?;
    io::copy(&mut download, &mut zip)?;
    drop(download);
    zip.rewind()?;
    let zip = zip.persist(scratch.join(format!("{name}.zip")))?;
    let files =
        unpack(Kind::Zip, zip, &scratch.join(name)).with_context(|| format!("{name}.zip"))?;
    let indicator =
        files.iter().find(|file| file.to_string_lossy().ends_with("_graph_indicator.txt"));
    let folder = indicator.and_then(|file| file.parent());
    Ok(folder.with_context(|| format!("{name}.zip holds no TU dataset"))?.into())
}
