//! A large network is renumbered and shared among threads. Made of copies of a small one, it must
//! give what follows from the small one's vector.

use llna_features::{Bank, Structural};
use netgraph::{Graph, NodeLabel};

const NODES: u32 = 150;
const COPIES: u32 = 1000;

/// Copies of a network with hubs, leaves and triangles, whose nodes take turns in the numbering.
fn copies(count: u32) -> Graph {
    let edges =
        (1..NODES).flat_map(|v| [(v, v * v % 89 % v), (v % 100, v % 100 / 2), (v % 40, v % 3)]);
    let all = edges.flat_map(|(u, v)| (0..count).map(move |k| (u * count + k, v * count + k)));
    let label = |node: u32| NodeLabel::of(["C", "N", "O"][(node / count) as usize % 3]);
    let graph = Graph::from_edges((NODES * count) as usize, all).unwrap();
    graph.with_labels((0..NODES * count).map(label).collect()).unwrap()
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

#[test]
fn the_banks_counts_add_up_over_copies() {
    let counts = |graph: &Graph| -> Vec<f64> {
        Bank::new(0).describe(graph, true).iter().map(|value| (value.exp() - 4.0).round()).collect()
    };
    let expected: Vec<_> = counts(&copies(1)).iter().map(|n| n * f64::from(COPIES)).collect();
    let large = copies(COPIES);
    for threads in [1, 3] {
        assert!(on_threads(threads, || counts(&large)) == expected);
    }
}

#[test]
fn structural_measures_are_those_of_one_copy() {
    let (small, large) = (Structural::describe(&copies(1), 0), copies(COPIES));
    let found = on_threads(3, || Structural::describe(&large, 0));
    assert_eq!(found, on_threads(1, || Structural::describe(&large, 0)));
    for ((name, found), expected) in Structural::column_names().iter().zip(found).zip(small) {
        let is_sampled = name.starts_with("hierarchical") || name == "mean_path_length";
        let tolerance = if is_sampled { 0.02 } else { 1e-6 };
        assert!((found - expected).abs() <= tolerance * expected.abs(), "{name}: {found}");
    }
}
