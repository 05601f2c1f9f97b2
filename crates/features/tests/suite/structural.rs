//! The structural measures against other libraries and closed forms.

use std::f64::consts::PI;

use llna_features::Structural;
use netgraph::Graph;
use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_xoshiro::Xoshiro256PlusPlus;

fn graph(nodes: u32, edges: impl IntoIterator<Item = (u32, u32)>) -> Graph {
    Graph::from_edges(nodes as usize, Vec::from_iter(edges)).unwrap()
}

fn clique(nodes: u32) -> impl Iterator<Item = (u32, u32)> {
    (0..nodes).flat_map(|u| (0..u).map(move |v| (u, v)))
}

fn grid(width: u32, height: u32) -> Graph {
    let nodes = width * height;
    let across = (1..nodes).filter(|node| node % width != 0).map(|node| (node - 1, node));
    graph(nodes, across.chain((width..nodes).map(|node| (node - width, node))))
}

/// A network with hubs.
fn skewed(nodes: u32) -> Graph {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut end = || (random.random::<f64>().powi(2) * f64::from(nodes)) as u32;
    graph(nodes, (0..3 * nodes).map(|_| (end(), end())))
}

/// Checks the named measures to a relative `tolerance`.
#[track_caller]
fn assert_measures(graph: &Graph, tolerance: f64, expected: &[(&str, f64)]) {
    let (names, values) = (Structural::column_names(), Structural::describe(graph, 0));
    for &(name, expected) in expected {
        let found = values[names.iter().position(|column| column == name).unwrap()];
        assert!((found - expected).abs() <= tolerance * expected.abs(), "{name}: {found}");
    }
}

/// Moments from SciPy, distances from igraph, the radius from NumPy and the rest from networkx.
#[test]
fn the_measures_equal_those_of_networkx_and_igraph() {
    let three_parts = [(0, 1), (0, 2), (1, 2), (2, 3), (3, 4), (4, 5), (2, 4), (6, 7), (7, 8)];
    let arithmetic = (0..1200).flat_map(|u| [u / 2, u / 3, (u * u + 1) % 1200].map(|v| (u, v)));
    let divisors = (1..700).flat_map(|u| (2 * u..700).step_by(u as usize).map(move |v| (u, v)));
    let lollipop = clique(60).chain((60..660).map(|u| (u - 1, u)));
    #[rustfmt::skip]
    let cases = [
        (graph(10, three_parts), [
            1.8, 1.077032961, 0.403407114, -0.2330558859, 1.4, 0.4,
            -0.0843373494, 0.3666666667, 0.4615384615, 1.611111111, 3.0, 2.628651282,
        ]),
        (graph(1300, arithmetic), [
            5.503076923, 4.698525767, 3.25323008, 18.64713475, 41.03538462, 218.9507692,
            -0.1198703288, 0.01511876351, 0.00955445382, 3.977788435, 7.0, 9.440198219,
        ]),
        (graph(700, divisors), [
            11.38, 32.88175612, 15.38564746, 288.9856041, 685.6228571, 0.0,
            -0.2254307364, 0.605801525, 0.07123237415, 1.983672951, 2.0, 40.68976062,
        ]),
        (graph(660, lollipop), [
            7.181818182, 16.39170993, 2.846049437, 6.10013731, 1.993939394, 1.990909091,
            0.9988241892, 0.09085858586, 0.993631313, 215.4553272, 601.0, 59.00028264,
        ]),
    ];
    let names = Structural::column_names();
    for (graph, values) in cases {
        let expected: Vec<_> = names.iter().map(String::as_str).zip(values).collect();
        assert_measures(&graph, 1e-9, &expected[..11]);
        assert_measures(&graph, 2e-7, &expected[11..]);
    }
}

#[test]
fn undefined_measures_are_zero() {
    for nodes in [0, 1, 5000] {
        assert_eq!(Structural::describe(&graph(nodes, []), 0), [0.0; 12]);
    }
    for nodes in [2, 3, 1100] {
        let (degree, closed) = (f64::from(nodes - 1), f64::from(nodes > 2));
        let expected = [degree, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, closed, closed, 1.0, 1.0, degree];
        assert_eq!(Structural::describe(&graph(nodes, clique(nodes)), 0), expected);
    }
}

#[test]
fn the_spectral_radius_converges_where_the_gap_is_small_or_hidden() {
    let path_radius = |nodes: u32| 2.0 * (PI / f64::from(nodes + 1)).cos();
    for (width, height, tolerance) in
        [(1, 7, 3e-7), (1, 900, 3e-7), (60, 50, 3e-7), (1, 2500, 3e-6), (3, 5000, 3e-6)]
    {
        let radius = path_radius(width) + path_radius(height);
        assert_measures(&grid(width, height), tolerance, &[("spectral_radius", radius)]);
    }
    // A small star outweighs a long cycle that holds nearly all of the start vector.
    let cycle = (0..3000).map(|u| (u, (u + 1) % 3000));
    let both = graph(3006, cycle.chain((3001..3006).map(|leaf| (3000, leaf))));
    assert_measures(&both, 3e-7, &[("spectral_radius", 5f64.sqrt())]);
}

#[test]
fn distances_are_exact_up_to_the_limit_and_close_beyond_it() {
    for (side, tolerance) in [(64, 1e-12), (100, 0.03)] {
        // Isolated nodes neither count towards the limit nor take up sources.
        let padded = graph(2 * side * side, grid(side, side).edges());
        let side = f64::from(side);
        let at_two = 4.0 * side * (side - 2.0) + 4.0 * (side - 1.0) * (side - 1.0);
        let expected = [
            ("mean_path_length", 2.0 * side / 3.0),
            ("diameter", 2.0 * side - 2.0),
            ("hierarchical_degree_2", at_two / (2.0 * side * side)),
        ];
        assert_measures(&padded, tolerance, &expected);
    }
}

#[test]
fn only_large_networks_use_the_seed() {
    let differs = |graph: Graph| Structural::describe(&graph, 1) != Structural::describe(&graph, 2);
    assert!(!differs(skewed(4000)));
    assert!(differs(skewed(6000)));
}

#[test]
fn the_numbering_of_the_nodes_changes_no_bit() {
    let bits = |graph| Vec::from_iter(Structural::describe(graph, 5).into_iter().map(f64::to_bits));
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let pairs =
        [skewed(30), skewed(1500), skewed(9000), grid(2, 700), grid(70, 80)].map(|original| {
            let mut names: Vec<u32> = original.nodes().collect();
            names.shuffle(&mut random);
            let edges = original.edges().map(|(u, v)| (names[u as usize], names[v as usize]));
            (graph(original.nodes().end, edges), original)
        });
    for (renamed, original) in &pairs {
        assert_eq!(bits(renamed), bits(original));
    }
}

#[test]
fn long_distances_are_exact_too() {
    let expected = [("mean_path_length", 2001.0 / 3.0), ("diameter", 1999.0)];
    assert_measures(&grid(2000, 1), 1e-12, &expected);
}
