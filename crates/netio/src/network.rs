//! One network, and reading it from a file.

use std::path::Path;

use netgraph::Graph;

use crate::error::{Error, Result};
use crate::format::{Format, split_file_name};
use crate::formats::{self, Tiebreak};
use crate::names::NodeNames;
use crate::notes::Notes;
use crate::text::parse_file;

/// How graph files are read.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct ReadOptions {
    /// The format; by default the extension and the content decide.
    pub format: Option<Format>,
    /// A weight below this is no edge. A weight of zero never is one.
    pub min_weight: Option<f64>,
    /// The node attribute whose values become node labels.
    pub node_label_attribute: Option<String>,
    /// SBML: make one node of a metabolite's copies in all compartments.
    pub merge_compartments: bool,
    /// SBML: metabolites to leave out, by id (with or without its compartment) or by name.
    pub drop_metabolites: Vec<String>,
}

/// A graph, with what its file said beyond the structure.
#[derive(Debug, Clone)]
pub struct Network {
    /// The file's name without its extension, or the network's name in its dataset.
    pub name: String,
    /// The simple undirected graph.
    pub graph: Graph,
    /// The name of each node.
    pub node_names: NodeNames,
    /// What was dropped or merged.
    pub notes: Notes,
}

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
    if options.min_weight.is_some_and(f64::is_nan) {
        return Err(Error::invalid(path, "--min-weight is not a number"));
    }
    let file_name = path.file_name().unwrap_or_default().to_string_lossy();
    let (stem, extension) = split_file_name(&file_name);
    let mut networks = parse_file(path, |text| formats::read(text, &extension, options, tiebreak))?;
    match &mut networks[..] {
        [only] => only.name = stem.into(),
        several => (1..).zip(several).for_each(|(n, network)| network.name = format!("{stem}_{n}")),
    }
    Ok(networks)
}
