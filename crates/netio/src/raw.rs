//! Networks that a program already holds, simplified by the same rules as those in files.

use netgraph::{Graph, NodeLabel};

use crate::builder::Builder;
use crate::error::Fault;
use crate::names::NodeNames;
use crate::network::Network;
use crate::options::ReadOptions;

/// What the arcs of a [`RawNetwork`] stand for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Listing {
    /// Undirected edges, each listed once.
    Undirected,
    /// Directed edges.
    Directed,
    /// The entries of an adjacency matrix: undirected if each is listed from both ends.
    Mirrored,
}

/// The ends of some arcs, from 0.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Arcs {
    /// Each arc's source and target.
    Pairs(Vec<(u32, u32)>),
    /// A matrix in compressed rows, which is far quicker if it is a simple graph's already.
    Rows {
        /// Where each node's targets begin, and where the last node's end.
        offsets: Vec<usize>,
        /// Each arc's target.
        targets: Vec<u32>,
    },
}

impl Arcs {
    /// The number of arcs.
    pub fn count(&self) -> usize {
        match self {
            Self::Pairs(pairs) => pairs.len(),
            Self::Rows { targets, .. } => targets.len(),
        }
    }

    /// Each arc's source and target.
    pub fn into_pairs(self) -> Result<Vec<(u32, u32)>, InvalidNetwork> {
        let (offsets, targets) = match self {
            Self::Pairs(pairs) => return Ok(pairs),
            Self::Rows { offsets, targets } => (offsets, targets),
        };
        let damaged = || InvalidNetwork("the matrix's row offsets are damaged".into());
        let mut pairs = Vec::with_capacity(targets.len());
        for (source, ends) in (0..).zip(offsets.windows(2)) {
            let row = targets.get(ends[0]..ends[1]).filter(|_| ends[0] == pairs.len());
            pairs.extend(row.ok_or_else(damaged)?.iter().map(|&target| (source, target)));
        }
        Ok(pairs)
    }
}

/// The weights of some arcs.
#[derive(Debug, Clone, PartialEq)]
pub enum Weights {
    /// There are none, or all are 1.
    Absent,
    /// All are positive, and no threshold will drop any, so their values do not matter.
    Irrelevant,
    /// Those of the first arcs. NaN stands for none.
    Listed(Vec<f64>),
}

/// A network that may still have direction, weights, repeats and self-loops.
#[derive(Debug, Clone, PartialEq)]
pub struct RawNetwork {
    /// The number of nodes.
    pub nodes: usize,
    /// The arcs.
    pub arcs: Arcs,
    /// Their weights.
    pub weights: Weights,
    /// What the arcs stand for.
    pub listing: Listing,
    /// Each node's [`node_label`](crate::node_label), if its source has node attributes.
    pub labels: Option<Vec<Option<NodeLabel>>>,
}

/// Why a [`RawNetwork`] is no network.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct InvalidNetwork(String);

impl RawNetwork {
    /// The simple undirected graph, unnamed, with notes of what that lost.
    pub fn simplify(self, options: &ReadOptions) -> Result<Network, InvalidNetwork> {
        if self.nodes == 0 {
            return Err(InvalidNetwork("the network has no nodes".into()));
        }
        let (mut builder, names) = (Builder::new(options), NodeNames::numbered(0, self.nodes));
        builder.mirrored = self.listing == Listing::Mirrored;
        builder.weighted = self.weights == Weights::Irrelevant;
        builder.labels = self.labels.map(|labels| match labels.iter().any(Option::is_some) {
            true => labels,
            false => Vec::new(),
        });
        let invalid = |fault: Fault| InvalidNetwork(fault.cause.to_string());
        match (self.arcs, self.weights) {
            (arcs, Weights::Listed(weights)) => {
                for (index, (u, v)) in arcs.into_pairs()?.into_iter().enumerate() {
                    builder.edge(u, v, weights.get(index).copied().filter(|w| !w.is_nan()));
                }
            }
            (Arcs::Rows { offsets, targets }, _)
                if builder.mirrored && offsets.len().checked_sub(1) == Some(self.nodes) =>
            {
                match Graph::from_sorted_rows(offsets, targets) {
                    Ok(graph) => return builder.finish_with(graph, names).map_err(invalid),
                    Err((offsets, targets)) => {
                        builder.edges = Arcs::Rows { offsets, targets }.into_pairs()?
                    }
                }
            }
            (arcs, _) => builder.edges = arcs.into_pairs()?,
        }
        let lean = || builder.edges.iter().map(|(u, v)| u.cmp(v) as isize).sum::<isize>();
        builder.directed = self.listing == Listing::Directed || (builder.mirrored && lean() != 0);
        builder.finish(names).map_err(invalid)
    }
}
