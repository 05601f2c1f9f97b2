//! The bank against its definition, written the plain way.

use llna_core::{Schedule, reference};
use netgraph::NodeLabel;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::*;

/// Each node's distance from `center` without the edge to `barred`; 99 if it is out of reach.
fn distances(graph: &Graph, center: u32, barred: Option<u32>) -> Vec<usize> {
    let mut distances = vec![99; graph.node_count()];
    distances[center as usize] = 0;
    for distance in 1..9 {
        for (u, v) in graph.edges().flat_map(|(u, v)| [(u, v), (v, u)]) {
            if distances[u as usize] == distance - 1 && (u, Some(v)) != (center, barred) {
                distances[v as usize] = distances[v as usize].min(distance);
            }
        }
    }
    distances
}

fn plain_profile(graph: &Graph, node: u32) -> Vec<usize> {
    let degree = |node: u32| graph.degree(node) as usize;
    let neighbors = || graph.neighbors(node).iter().copied();
    let distance = distances(graph, node, None);
    let ball = |radius| distance.iter().filter(|&&distance| distance <= radius).count();
    let ends = || graph.edges().map(|(u, v)| (distance[u as usize], distance[v as usize]));

    let triangles = ends().filter(|&ends| ends == (1, 1)).count();
    let rings = neighbors().map(|last| distances(graph, node, Some(last))[last as usize] + 1);
    let mut profile = vec![
        degree(node),
        48 * triangles / (degree(node).pow(2) - degree(node)).max(1),
        triangles,
        neighbors().map(degree).sum(),
        neighbors().map(|other| 8 * 720_720 / degree(other)).sum::<usize>() / 720_720,
        rings.filter(|&ring| ring < 9 && ball(ring.div_ceil(2)) < 64).min().unwrap_or(9),
    ];
    for radius in 2..=6 {
        let edges = ends().filter(|&(u, v)| u.min(v) < radius).count();
        profile.extend(match (ball(radius), ball(radius) - ball(radius - 1)) {
            (64.., _) => [usize::from(u16::MAX); 3],
            (_, 0) => [0; 3],
            (ball, sphere) => [ball, sphere, edges + 1 - ball],
        });
    }
    profile
}

fn random_graph(nodes: usize, edges: usize, skew: i32) -> Graph {
    let mut random = Xoshiro256PlusPlus::seed_from_u64((nodes + edges) as u64);
    let mut end = || (random.random::<f64>().powi(skew) * nodes as f64) as u32;
    let edges: Vec<_> = (0..edges).map(|_| (end(), end())).collect();
    let labels = (0..nodes).map(|node| NodeLabel::of(["C", "N", "O"][node % 3])).collect();
    Graph::from_edges(nodes, edges).unwrap().with_labels(labels).unwrap()
}

#[test]
fn measures_equal_their_definitions() {
    let sizes = [(1, 0), (12, 11), (30, 32), (40, 200), (66, 500), (120, 135), (150, 260)];
    let mut graphs: Vec<_> =
        sizes.iter().flat_map(|&(n, m)| [1, 4].map(|skew| random_graph(n, m, skew))).collect();
    for nodes in 3..=10 {
        let ring = (0..nodes).map(|node| (node, (node + 1) % nodes));
        graphs.push(Graph::from_edges(nodes as usize, ring).unwrap());
    }
    for nodes in 62..=65 {
        let fan = (1..nodes).map(|leaf| (0, leaf)).chain([(1, 2)]);
        graphs.push(Graph::from_edges(nodes as usize, fan).unwrap());
    }
    for graph in graphs {
        for (node, profile) in graph.nodes().zip(measures::profiles(&graph)) {
            assert_eq!(profile.map(usize::from)[..], plain_profile(&graph, node), "{graph:?}");
        }
    }
}

#[test]
fn columns_equal_those_of_running_each_automaton_alone() {
    let names = Bank::column_names();
    let cases = [(25, 28, 1, false), (25, 28, 1, true), (140, 500, 4, false), (70, 90, 2, true)];
    for (seed, (nodes, edges, skew, use_labels)) in (0..).zip(cases) {
        let (bank, graph) = (Bank::new(seed), random_graph(nodes, edges, skew));
        let row = bank.describe(&graph, use_labels);
        let profiles: Vec<_> = graph.nodes().map(|node| plain_profile(&graph, node)).collect();
        let automata = draw(seed).into_iter().flat_map(|(automata, _)| automata);
        for (index, automaton) in automata.enumerate() {
            let start = |(profile, &label): (&Vec<usize>, &NodeLabel)| {
                let [one, other] = automaton
                    .questions
                    .map(|asked| profile[asked.measure] > asked.threshold.into());
                let inverts = bank.crews[index / LANES].label_bits(label).get(index % LANES);
                (one != other && (automaton.heeds_structure || !use_labels))
                    != (inverts && automaton.heeds_labels && use_labels)
            };
            let start: Vec<_> = profiles.iter().zip(graph.labels().unwrap()).map(start).collect();
            let schedule = Schedule::new(STEPS + 1, 0).unwrap();
            let (_, tep) = reference::run(&graph, automaton.rule, &start, schedule).unwrap();
            for (step, counted) in automaton.counted.into_iter().enumerate() {
                let states = |node| [tep.state(step, node), tep.state(step + 1, node)];
                let count = graph.nodes().filter(|&node| states(node) == counted).count();
                let name = format!("automaton_{index}_step_{}", step + 1);
                let column = names.iter().position(|other| *other == name).unwrap();
                assert!((row[column] - (4.0 + count as f64).ln()).abs() < 1e-14, "{name}");
            }
        }
    }
}
