//! Networks that a program already holds, simplified by the same rules as those in files.

use netgraph::NodeLabel;

use crate::builder::Builder;
use crate::names::NodeNames;
use crate::network::{Network, ReadOptions};

/// What the arcs of a [`RawNetwork`] stand for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Listing {
    /// Undirected edges, each listed once.
    #[default]
    Undirected,
    /// Directed edges.
    Directed,
    /// The entries of an adjacency matrix: undirected if each is listed from both ends.
    Mirrored,
}

/// A network that may still have direction, weights, repeats and self-loops.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct RawNetwork {
    /// The number of nodes.
    pub nodes: usize,
    /// The ends of each arc, from 0.
    pub arcs: Vec<(u32, u32)>,
    /// The weights of the first arcs. NaN stands for none.
    pub weights: Vec<f64>,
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
        let mut builder = Builder::new(options);
        if self.weights.is_empty() {
            builder.edges = self.arcs;
        } else {
            for (index, (u, v)) in self.arcs.into_iter().enumerate() {
                builder.edge(u, v, self.weights.get(index).copied().filter(|w| !w.is_nan()));
            }
        }
        let lean = || builder.edges.iter().map(|(u, v)| u.cmp(v) as isize).sum::<isize>();
        builder.mirrored = self.listing == Listing::Mirrored;
        builder.directed = self.listing == Listing::Directed || (builder.mirrored && lean() != 0);
        builder.labels = self.labels.map(|labels| match labels.iter().any(Option::is_some) {
            true => labels,
            false => Vec::new(),
        });
        builder.finish(NodeNames::numbered(0, self.nodes)).map_err(|f| InvalidNetwork(f.cause))
    }
}
