//! The structural order does not depend on the numbering.

use netgraph::{Graph, structural_hash, structural_order};
use rand::prelude::*;
use rand_xoshiro::Xoshiro256PlusPlus;

fn renumbered(graph: &Graph, order: &[u32]) -> Graph {
    let mut rank = vec![u32::MAX; order.len()];
    for (position, &node) in order.iter().enumerate() {
        rank[node as usize] = position as u32;
    }
    let edges = graph.edges().map(|(u, v)| (rank[u as usize], rank[v as usize]));
    Graph::from_edges(graph.node_count(), edges).unwrap()
}

fn assert_invariant(nodes: u32, edges: impl IntoIterator<Item = (u32, u32)>) {
    let edges: Vec<_> = edges.into_iter().collect();
    let graph = Graph::from_edges(nodes as usize, edges).unwrap();
    let mut order = structural_order(&graph);
    assert!(order.is_sorted_by_key(|&node| std::cmp::Reverse(graph.degree(node))));
    let expected = renumbered(&graph, &order);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..3 {
        order.shuffle(&mut rng);
        let shuffled = renumbered(&graph, &order);
        assert!(renumbered(&shuffled, &structural_order(&shuffled)) == expected, "{graph:?}");
        assert_eq!(structural_hash(&shuffled), structural_hash(&graph));
    }
    order.sort_unstable();
    assert!(order.into_iter().eq(0..nodes));
}

fn ring(first: u32, length: u32) -> impl Iterator<Item = (u32, u32)> {
    (0..length).map(move |i| (first + i, first + (i + 1) % length))
}

#[test]
fn sparse_random_graphs_and_trees() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    for nodes in 1..300 {
        let edge_count = rng.random_range(0..2 * nodes);
        let mut node = || rng.random_range(0..nodes);
        assert_invariant(nodes, (0..edge_count).map(|_| (node(), node())));
        assert_invariant(nodes, (1..nodes).map(|child| (child, rng.random_range(0..child))));
    }
}

/// Large enough that a quadratic order would not finish.
#[test]
fn symmetric_graphs() {
    let n = 90_000;
    assert_invariant(0, []);
    assert_invariant(n, []);
    assert_invariant(n, (1..n).map(|leaf| (0, leaf)));
    assert_invariant(n, (1..n).map(|node| (node - 1, node)));
    assert_invariant(n, (1..n).map(|node| ((node - 1) / 2, node)));
    assert_invariant(n, (0..n / 6).flat_map(|copy| ring(6 * copy, 6)));
    assert_invariant(300, (0..300).flat_map(|u| (0..u).map(move |v| (u, v))));
    let across = (0..n).filter(|node| node % 300 > 0).map(|node| (node - 1, node));
    assert_invariant(n, across.chain((300..n).map(|node| (node - 300, node))));
}

#[test]
fn rings_of_different_lengths() {
    let rings = || ring(0, 3).chain(ring(3, 4)).chain(ring(7, 5));
    assert_invariant(12, rings());
    assert_invariant(13, rings().chain((0..12).map(|node| (12, node))));
}

#[test]
fn graphs_with_equal_degrees_hash_apart() {
    let hash = |edges: Vec<_>| structural_hash(&Graph::from_edges(6, edges).unwrap());
    assert_ne!(hash(ring(0, 6).collect()), hash(ring(0, 3).chain(ring(3, 3)).collect()));
}
