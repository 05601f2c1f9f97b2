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

#[test]
fn sorted_rows_are_taken_only_if_they_are_a_simple_graphs() {
    // Every matrix of three rows with up to two entries each, one column being out of range.
    let entries = || 0..4u32;
    let pairs = entries().flat_map(|a| entries().map(move |b| vec![a, b]));
    let rows: Vec<_> = pairs.chain(entries().map(|a| vec![a])).chain([vec![]]).collect();
    let mut taken = 0;
    for code in 0..rows.len().pow(3) {
        let matrix = [0, 1, 2].map(|row| &rows[code / rows.len().pow(row) % rows.len()][..]);
        let arcs = (0..).zip(matrix).flat_map(|(u, row)| row.iter().map(move |&v| (u, v)));
        let is_same = |graph: &Graph| graph.nodes().map(|u| graph.neighbors(u)).eq(matrix);
        let offsets = (0..=3).map(|row| matrix[..row].concat().len()).collect();
        let found = Graph::from_sorted_rows(offsets, matrix.concat()).ok();
        assert_eq!(found, Graph::from_edges(3, arcs).ok().filter(is_same), "{matrix:?}");
        taken += usize::from(found.is_some());
    }
    assert_eq!(taken, 8);
    for offsets in [vec![], vec![1, 1, 2], vec![0, 3, 2], vec![0, 1, 1], vec![0, 2, 1, 2]] {
        assert!(Graph::from_sorted_rows(offsets, vec![1, 0]).is_err());
    }
}

#[test]
fn breadth_first_numbering_keeps_edges_labels_and_lone_nodes() {
    let labels = |texts: [&str; 6]| texts.map(NodeLabel::of).to_vec();
    let graph = Graph::from_edges(6, [(0, 4), (4, 2), (0, 5), (2, 5)]).unwrap();
    let graph = graph.with_labels(labels(["a", "b", "c", "d", "e", "f"])).unwrap();
    let expected = Graph::from_edges(6, [(0, 1), (1, 3), (0, 2), (3, 2)]).unwrap();
    let expected = expected.with_labels(labels(["a", "e", "f", "c", "b", "d"])).unwrap();
    assert_eq!(graph.in_breadth_first_order(), (expected, vec![0, 4, 5, 2, 1, 3]));
}
