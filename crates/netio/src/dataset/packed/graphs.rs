//! The graphs of a packed dataset, once its files are parsed.

use std::path::PathBuf;

use super::columns::{SpooledAttributes, spool_fault};
use super::runs::Runs;
use super::spool::Spool;
use crate::error::{Fault, Parsed, Result};
use crate::names::NodeNames;
use crate::network::Network;
use crate::options::ReadOptions;
use crate::raw::{Arcs, Listing, RawNetwork};
use crate::splits::Split;
use crate::targets::Target;

/// A packed dataset.
pub(in crate::dataset) struct Packed {
    pub name: String,
    pub graphs: PackedGraphs,
    /// Each file of targets. The first is used unless another is asked for.
    pub targets: Vec<(PathBuf, Vec<Target>)>,
    pub split: Option<Split>,
    pub files: Vec<PathBuf>,
    pub notes: Vec<String>,
}

#[derive(Debug)]
pub(in crate::dataset) struct PackedGraphs {
    /// The file that says which nodes each graph has.
    pub(super) path: PathBuf,
    pub(super) nodes: Runs,
    /// The nodes before each graph, then all of them.
    pub(super) node_starts: Vec<usize>,
    pub(super) arcs: Runs,
    /// Each arc's ends, in its graph's own numbering.
    pub(super) ends: Spool<[u32; 2]>,
    pub(super) directed: bool,
    pub(super) node_attributes: SpooledAttributes,
    pub(super) arc_attributes: SpooledAttributes,
}

impl PackedGraphs {
    /// Undirected graphs without attributes.
    pub(super) fn new(
        path: PathBuf,
        count: usize,
        nodes: Runs,
        arcs: Runs,
        ends: Spool<[u32; 2]>,
    ) -> Self {
        let mut node_starts = vec![0];
        (0..count).for_each(|graph| node_starts.push(node_starts[graph] + nodes.count(graph)));
        let (node_attributes, arc_attributes) = Default::default();
        let directed = false;
        Self { path, nodes, node_starts, arcs, ends, directed, node_attributes, arc_attributes }
    }

    pub fn len(&self) -> usize {
        self.node_starts.len() - 1
    }

    pub(super) fn node_count(&self, graph: usize) -> usize {
        self.node_starts[graph + 1] - self.node_starts[graph]
    }

    pub(super) fn ends(&self, graph: usize) -> Parsed<Vec<(u32, u32)>> {
        let ends = self.ends.gather(self.arcs.of(graph)).map_err(spool_fault)?;
        Ok(ends.into_iter().map(Into::into).collect())
    }

    /// One network, unnamed. Its nodes are called by their numbers in the whole dataset.
    pub fn network(&self, graph: usize, options: &ReadOptions) -> Result<Network> {
        self.raw(graph)
            .and_then(|raw| raw.simplified(options))
            .map_err(|fault| fault.in_file(&self.path))
    }

    fn raw(&self, index: usize) -> Parsed<RawNetwork> {
        let nodes = self.node_count(index);
        if nodes == 0 {
            return Err(Fault::new(format!("graph {} has no nodes", index + 1)));
        }
        let names = NodeNames::numbered(self.node_starts[index] + 1, nodes);
        let listing = if self.directed { Listing::Directed } else { Listing::Mirrored };
        Ok(RawNetwork {
            node_attributes: self.node_attributes.gather(self.nodes.of(index))?,
            edge_attributes: self.arc_attributes.gather(self.arcs.of(index))?,
            ..RawNetwork::new(names, Arcs::Pairs(self.ends(index)?), listing)
        })
    }
}
