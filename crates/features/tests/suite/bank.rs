//! The bank, as its users see it.

use llna_features::Bank;
use netgraph::{Graph, NodeLabel};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// Each node is linked to those that are one of `jumps` further round a circle.
fn circulant(nodes: u32, jumps: &[u32]) -> Graph {
    let edges = (0..nodes).flat_map(|u| jumps.iter().map(move |jump| (u, (u + jump) % nodes)));
    Graph::from_edges(nodes as usize, edges).unwrap()
}

/// A tree in which early nodes are hubs, with as many edges again between near numbers.
fn irregular(nodes: u32) -> Graph {
    let edges = (1..nodes).flat_map(|u| [(u, u * u % 97 % u), (u, u - u % 5)]);
    Graph::from_edges(nodes as usize, edges).unwrap()
}

fn labelled(graph: Graph, texts: &[&str]) -> Graph {
    let labels = texts.iter().cycle().take(graph.node_count()).map(|text| NodeLabel::of(text));
    let labels = labels.collect();
    graph.with_labels(labels).unwrap()
}

pub fn checksum(row: &[f64]) -> u64 {
    row.iter().fold(0, |sum, value| sum.rotate_left(7).wrapping_add(value.to_bits()))
}

#[test]
fn the_numbering_of_the_nodes_changes_no_bit() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    // Two random circles make a nearly regular graph whose nodes are not interchangeable.
    let mut tour: Vec<u32> = (0..300).collect();
    tour.shuffle(&mut random);
    let circles = (0..300)
        .flat_map(|at| [(at as u32, (at as u32 + 1) % 300), (tour[at], tour[(at + 1) % 300])]);
    let circles = Graph::from_edges(300, circles).unwrap();
    let dense: Vec<(u32, u32)> =
        (0..900).map(|_| (random.random_range(0..70), random.random_range(0..70))).collect();
    let dense = Graph::from_edges(75, dense).unwrap();

    let bank = Bank::new(1);
    for graph in [circles, dense, circulant(90, &[1, 7]), irregular(40), irregular(3000)] {
        let graph = labelled(graph, &["C", "C", "N", "O"]);
        let mut old: Vec<u32> = graph.nodes().collect();
        old.shuffle(&mut random);
        let mut ranks = vec![0; old.len()];
        (0..).zip(&old).for_each(|(rank, &node)| ranks[node as usize] = rank);
        let edges = graph.edges().map(|(u, v)| (ranks[u as usize], ranks[v as usize]));
        let labels = old.iter().map(|&node| graph.labels().unwrap()[node as usize]).collect();
        let renumbered = Graph::from_edges(old.len(), edges).unwrap().with_labels(labels).unwrap();
        assert_ne!(graph, renumbered);
        for use_labels in [false, true] {
            assert_eq!(bank.describe(&graph, use_labels), bank.describe(&renumbered, use_labels));
        }
    }
}

#[test]
fn every_network_gets_a_finite_value_for_each_name() {
    let names = Bank::column_names();
    assert_eq!(names.iter().collect::<std::collections::HashSet<_>>().len(), names.len());

    let star = Graph::from_edges(70_000, (1..70_000).map(|leaf| (0, leaf))).unwrap();
    let clique = circulant(401, &Vec::from_iter(1..=200));
    let edgeless = [0, 1, 9].map(|nodes| Graph::from_edges(nodes, []).unwrap());
    let bank = Bank::new(0);
    for graph in edgeless.into_iter().chain([star, clique]) {
        let row = bank.describe(&graph, true);
        let range = 4f64.ln() - 1e-12..(4.0 + graph.node_count() as f64).ln() + 1e-12;
        assert_eq!(row.len(), names.len());
        assert!(row.iter().all(|value| range.contains(value)));
    }
}

#[test]
fn labels_count_only_when_asked_for() {
    let (bank, plain) = (Bank::new(0), irregular(30));
    let [one, other] = [["C", "N"], ["C", "Xe"]].map(|texts| labelled(plain.clone(), &texts));
    let topology = bank.describe(&plain, false);
    assert_eq!(bank.describe(&plain, true), topology);
    assert_eq!(bank.describe(&one, false), topology);
    assert_ne!(bank.describe(&one, true), topology);
    assert_ne!(bank.describe(&one, true), bank.describe(&other, true));
}

#[test]
fn regular_graphs_that_colour_refinement_confuses_are_told_apart() {
    let bank = Bank::new(0);
    let describe = |jumps: &[u32]| bank.describe(&circulant(60, jumps), false);
    // One ring, ten rings of 6 and twelve of 5; then two graphs of degree 4 without triangles.
    let rows = [&[1][..], &[10], &[12], &[1, 4], &[1, 9]].map(describe);
    for (index, row) in rows.iter().enumerate() {
        assert!(!rows[..index].contains(row), "graph {index}");
    }
}

/// Saved models hold only the seed, so what a seed stands for must not drift, on any CPU.
#[test]
fn a_seed_keeps_its_vectors() {
    let graph = labelled(irregular(200), &["C", "N", "O"]);
    let checksum = |seed, use_labels| checksum(&Bank::new(seed).describe(&graph, use_labels));
    assert_eq!(
        [checksum(0, false), checksum(0, true), checksum(1, false)],
        [6819187574791688014, 14584813278998220556, 15061136846667029877]
    );
}

#[test]
fn differences_beyond_its_reach_go_unseen() {
    let bank = Bank::new(0);
    let [one_ring, two_rings] = [1, 2].map(|jump| bank.describe(&circulant(100, &[jump]), false));
    assert_eq!(one_ring, two_rings);
}
