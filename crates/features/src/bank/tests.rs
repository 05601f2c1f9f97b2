//! The bank against its definition, written the plain way.

use llna_core::{Schedule, reference};
use netgraph::{Column, EdgeData, NodeLabel};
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

fn label_bit(key: u64, label: NodeLabel, lane: usize) -> bool {
    let mut draws = Draws::new(label.0 ^ key);
    let words: [u64; 8] = std::array::from_fn(|_| draws.word());
    words[lane / 64] >> (lane % 64) & 1 == 1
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
fn bitsets_give_the_measures_that_a_search_does() {
    for (nodes, edges, skew) in [(64, 100, 1), (500, 1200, 3), (1000, 4000, 1), (2048, 4500, 2)] {
        let graph = random_graph(nodes, edges, skew);
        // Lone nodes change no other's measures, and make the network too large for bitsets.
        let padded = Graph::from_edges(2049, graph.edges()).unwrap();
        assert!(second_balls::second_balls(&padded).is_none());
        assert!(nodes == 64 || second_balls::second_balls(&graph).is_some());
        assert_eq!(measures::profiles(&graph), measures::profiles(&padded)[..nodes]);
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
        let keys = draw(seed).map(|(_, key)| key);
        let automata = draw(seed).into_iter().flat_map(|(automata, _)| automata);
        for (index, automaton) in automata.enumerate() {
            let start = |(profile, &label): (&Vec<usize>, &NodeLabel)| {
                let [one, other] = automaton
                    .questions
                    .map(|asked| profile[asked.measure] > asked.threshold.into());
                let inverts = label_bit(keys[index / LANES], label, index % LANES);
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

/// A directed network with weights, and labels and numbers on nodes and edges.
fn rich_graph(nodes: usize, edges: usize, length: bool) -> Graph {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(edges as u64);
    let mut end = || (random.random::<f64>().powi(2) * nodes as f64) as u32;
    let ends: Vec<_> = (0..edges).map(|_| (end(), end())).collect();
    let mut numbers = |count: usize| {
        let number = |at| if at % 11 == 3 { f32::NAN } else { random.random_range(-9.0..9.0) };
        Column::new("", (0..count).map(number).collect())
    };
    let labels = |count: usize, kinds: usize| {
        Column::new("", (0..count).map(|at| NodeLabel::of(&(at % kinds).to_string())).collect())
    };
    let data = EdgeData {
        directed: true,
        weights: Some(numbers(edges).values),
        labels: vec![labels(edges, 2)],
        numbers: Vec::from_iter(length.then(|| numbers(edges))),
    };
    let graph = Graph::from_edge_list(nodes, &ends, data).unwrap();
    let graph = graph.with_node_labels(vec![labels(nodes, 3), labels(nodes, 4)]).unwrap();
    graph.with_node_numbers((0..8).map(|_| numbers(nodes)).collect()).unwrap()
}

/// The rank from 1 of each number that an arc has, unless it is missing.
fn plain_ranks(graph: &Graph, scales: &Scales, u: u32, v: u32) -> Vec<Option<usize>> {
    let arc = graph.arc(u, v).unwrap();
    let others = graph.edge_numbers().iter().zip(&scales.edge_numbers);
    let others = others.map(|(column, scale)| (column.values[arc], &scale.cuts));
    let all = [(graph.weights().unwrap()[arc], &scales.weights)].into_iter().chain(others);
    all.map(|(x, cuts)| (!x.is_nan()).then(|| 1 + cuts.iter().filter(|&&cut| x > cut).count()))
        .collect()
}

/// A node's own numbers and the summaries of its edges, standardised.
fn plain_numbers(graph: &Graph, scales: &Scales, node: u32) -> Vec<f32> {
    let mut all: Vec<_> = graph.node_numbers().iter().map(|of| of.values[node as usize]).collect();
    let neighbors = || graph.neighbors(node).iter().copied();
    for column in 0..=graph.edge_numbers().len() {
        let ranks: Vec<_> =
            neighbors().filter_map(|v| plain_ranks(graph, scales, node, v)[column]).collect();
        let [sum, squares] =
            [1, 2].map(|power| ranks.iter().map(|rank| rank.pow(power)).sum::<usize>() as f32);
        let share = 1.0 / ranks.len().max(1) as f32;
        let deviation = (squares * share - (sum * share).powi(2)).max(0.0).sqrt();
        let [least, greatest] =
            [ranks.iter().min(), ranks.iter().max()].map(|x| *x.unwrap_or(&0) as f32);
        all.extend([sum, sum * share, deviation, least, greatest]);
    }
    let listed = graph.to_edge_list().0;
    let ways =
        [0, 1].map(|way| Vec::from_iter(listed.iter().filter(|&&(u, v)| [u, v][way] == node)));
    all.extend(ways.iter().map(|arcs| arcs.len() as f32));
    let rank = |&&(u, v): &&(u32, u32)| plain_ranks(graph, scales, u, v)[0].unwrap();
    all.extend(ways.iter().map(|arcs| arcs.iter().map(rank).sum::<usize>() as f32));
    let standard =
        |(x, of): (f32, &NodeScale)| if x.is_nan() { 0.0 } else { (x - of.center) / of.spread };
    all.into_iter().zip(scales.node_scales()).map(standard).collect()
}

/// The edges that have an arc among the heaviest, by `sign` times the weight.
fn plain_backbone(graph: &Graph, sign: f32) -> Graph {
    let weight = |u, v| sign * graph.weights().unwrap()[graph.arc(u, v).unwrap()];
    let mut all: Vec<_> = graph.edges().flat_map(|(u, v)| [weight(u, v), weight(v, u)]).collect();
    all.sort_by(|a, b| b.total_cmp(a));
    let last = all[(all.len() / 2).min(6 * graph.node_count()) - 1];
    let kept = graph.edges().filter(|&(u, v)| weight(u, v).max(weight(v, u)) >= last);
    Graph::from_edges(graph.node_count(), kept).unwrap()
}

#[test]
fn columns_with_data_equal_those_of_running_each_automaton_alone() {
    // The first has more types of arcs than arcs, and the second fewer.
    for (graph, backbones) in [
        (rich_graph(22, 50, true), false),
        (rich_graph(45, 700, false), false),
        (rich_graph(30, 600, true), true),
    ] {
        let scales = Scales { backbones, ..Scales::fit(&[&graph], &graph.contents()) };
        let bank = Bank::with_scales(5, &scales);
        let row = bank.describe(&graph, true);
        let numbers: Vec<_> = graph.nodes().map(|v| plain_numbers(&graph, &scales, v)).collect();
        for (place, (automata, _)) in draw(5).into_iter().enumerate() {
            let Block { starts, arcs: Some(arcs), .. } = &bank.blocks[place] else { panic!() };
            let sign = [1.0, -1.0][place];
            let topology = if backbones { plain_backbone(&graph, sign) } else { graph.clone() };
            let profiles: Vec<_> = graph.nodes().map(|v| plain_profile(&topology, v)).collect();
            for (lane, automaton) in automata.iter().enumerate().step_by(3) {
                let heeded = |asked: &node_questions::LabelQuestion, label| {
                    asked.lanes.get(lane) && label_bit(asked.key, label, lane)
                };
                let start = |node: usize| {
                    let [one, other] = (automaton.questions)
                        .map(|asked| profiles[node][asked.measure] > asked.threshold.into());
                    let mut state = one != other && automaton.heeds_structure;
                    for (asked, column) in starts.labels.iter().zip(graph.node_labels()) {
                        state ^= heeded(asked, column.values[node]);
                    }
                    let asked = &starts.numbers[lane / 16];
                    let terms =
                        asked.terms.iter().map(|(at, of)| of[lane % 16] * numbers[node][*at]);
                    (state != starts.opposite.get(lane) || starts.forgets.get(lane))
                        && terms.sum::<f32>() > asked.thresholds[lane % 16]
                };
                let inverts = |u: u32, v: u32| {
                    let arc = graph.arc(u, v).unwrap();
                    let direction = graph.directions().unwrap()[arc] as usize;
                    let mut answer = arcs.directions.as_ref().unwrap()[direction].get(lane);
                    for (rows, rank) in arcs.numbers.iter().zip(plain_ranks(&graph, &scales, u, v))
                    {
                        answer ^= rows[rank.unwrap_or(rows.len()) - 1].get(lane);
                    }
                    answer ^ heeded(&arcs.labels[0], graph.edge_labels()[0].values[arc])
                };
                let mut now: Vec<_> = (0..graph.node_count()).map(start).collect();
                for (step, counted) in automaton.counted.into_iter().enumerate() {
                    let next = reference::step(&topology, automaton.rule, &now, inverts);
                    let is_counted = |&(&was, &is): &(&bool, &bool)| match (step, lane % 4) {
                        (0, 0 | 1) => was,
                        _ => [was, is] == counted,
                    };
                    let count = now.iter().zip(&next).filter(is_counted).count();
                    let expected = [1.0, 0.5, 0.25, 0.25][step] * (4.0 + count as f64).ln();
                    assert!((row[(place * STEPS + step) * LANES + lane] - expected).abs() < 1e-14);
                    now = next;
                }
            }
        }
    }
}
