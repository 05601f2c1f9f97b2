//! From a file to its networks.

use std::path::Path;

use crate::error::{Error, Fault, Result};
use crate::format::split_file_name;
use crate::formats::{self, Tiebreak};
use crate::molecules::is_molecule_table;
use crate::network::Network;
use crate::options::{Choices, ReadOptions};
use crate::raw::RawNetwork;
use crate::text::parse_file;

/// Reads a file that holds one network.
pub fn read_graph(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Network> {
    read_one(path.as_ref(), options, &|| None)
}

/// Reads every network in a file. Several are called `NAME_1`, `NAME_2` and so on.
pub fn read_graphs(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Vec<Network>> {
    read_all(path.as_ref(), options, &|| None)
}

pub(crate) fn read_one(path: &Path, options: &ReadOptions, tiebreak: Tiebreak) -> Result<Network> {
    match <[Network; 1]>::try_from(read_all(path, options, tiebreak)?) {
        Ok([network]) => Ok(network),
        Err(all) => {
            Err(Error::invalid(path, format!("the file holds {} networks, not one", all.len())))
        }
    }
}

fn read_all(path: &Path, options: &ReadOptions, tiebreak: Tiebreak) -> Result<Vec<Network>> {
    let file_name = path.file_name().unwrap_or_default().to_string_lossy();
    let (stem, extension) = split_file_name(&file_name);
    let read = |text: &str| {
        if options.format.is_none() && is_molecule_table(text, &extension) {
            return Err(Fault::new(
                "this is a table of molecules, not one network; give its own path as the dataset",
            ));
        }
        formats::read(text, &extension, Choices::of(options), tiebreak)
    };
    let simplify = |raw: RawNetwork| raw.simplified(options).map_err(|fault| fault.in_file(path));
    let mut networks =
        parse_file(path, read)?.into_iter().map(simplify).collect::<Result<Vec<_>>>()?;
    match &mut networks[..] {
        [only] => only.name = stem.into(),
        several => (1..).zip(several).for_each(|(n, network)| network.name = format!("{stem}_{n}")),
    }
    Ok(networks)
}
