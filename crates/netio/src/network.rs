//! One network.

use netgraph::Graph;

use crate::names::NodeNames;
use crate::notes::Notes;

/// A graph, with what its file said beyond the structure.
#[derive(Debug, Clone)]
pub struct Network {
    /// The file's name without its extension, or the network's name in its dataset.
    pub name: String,
    /// The graph, with its direction, weights and attributes.
    pub graph: Graph,
    /// The name of each node.
    pub node_names: NodeNames,
    /// What was dropped or merged.
    pub notes: Notes,
}
