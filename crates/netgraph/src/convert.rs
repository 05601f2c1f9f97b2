//! Conversions to and from petgraph.

use petgraph::graph::UnGraph;
use petgraph::visit::{EdgeRef, IntoEdgeReferences, IntoNodeIdentifiers, NodeIndexable};

use crate::{Graph, GraphError};

impl Graph {
    /// Copies the topology of any petgraph graph, numbering its nodes in iteration order.
    pub fn from_petgraph<G>(source: G) -> Result<Self, GraphError>
    where
        G: IntoEdgeReferences + IntoNodeIdentifiers + NodeIndexable,
    {
        // A `StableGraph` has holes in its indices, and a hole is not a node.
        let mut number = vec![0u32; source.node_bound()];
        let mut nodes = 0;
        for node in source.node_identifiers() {
            number[source.to_index(node)] = nodes as u32;
            nodes += 1;
        }
        let number_of = |node| number[source.to_index(node)];
        let edges: Vec<_> = source
            .edge_references()
            .map(|edge| (number_of(edge.source()), number_of(edge.target())))
            .collect();
        Self::from_edges(nodes, edges.iter().copied())
    }

    /// The same topology as a petgraph graph with the same node indices.
    pub fn to_petgraph(&self) -> UnGraph<(), ()> {
        let mut copy = UnGraph::with_capacity(self.node_count(), self.edge_count());
        for _ in self.nodes() {
            copy.add_node(());
        }
        copy.extend_with_edges(self.edges());
        copy
    }
}
