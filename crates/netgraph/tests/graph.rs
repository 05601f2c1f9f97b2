//! Building graphs, and petgraph conversions.

use netgraph::{Graph, GraphError, MAX_NODES, NodeLabel};
use petgraph::stable_graph::StableDiGraph;

#[test]
fn direction_repeats_and_loops_are_dropped() {
    let graph = Graph::from_edges(5, [(3, 0), (0, 3), (1, 1), (0, 1), (3, 0)]).unwrap();
    assert_eq!(graph.edges().collect::<Vec<_>>(), [(0, 1), (0, 3)]);
    assert_eq!((graph.node_count(), graph.max_degree(), graph.degree(4)), (5, 2, 0));
    assert!(graph.has_edge(3, 0) && !graph.has_edge(1, 3));
}

#[test]
fn bad_input_is_named() {
    let out_of_range = GraphError::EdgeOutOfRange { edge: (1, 2), nodes: 2 };
    assert_eq!(Graph::from_edges(2, [(0, 1), (1, 2)]), Err(out_of_range));
    assert_eq!(Graph::from_edges(MAX_NODES + 1, []), Err(GraphError::TooManyNodes(MAX_NODES + 1)));
    let labelled = Graph::from_edges(2, []).unwrap().with_labels(vec![NodeLabel::of("C")]);
    assert_eq!(labelled, Err(GraphError::LabelCount { labels: 1, nodes: 2 }));
}

#[test]
fn petgraph_round_trip_keeps_isolated_nodes() {
    let graph = Graph::from_edges(4, [(0, 2), (1, 2)]).unwrap();
    assert_eq!(Graph::from_petgraph(&graph.to_petgraph()), Ok(graph));
}

#[test]
fn removed_petgraph_nodes_are_not_nodes() {
    let mut source = StableDiGraph::<(), ()>::from_edges([(0, 1), (3, 2), (2, 3)]);
    source.remove_node(1.into());
    assert_eq!(Graph::from_petgraph(&source), Graph::from_edges(3, [(1, 2)]));
}
