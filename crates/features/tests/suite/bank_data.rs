//! The bank on weights, direction, labels and numbers.

use llna_features::{Bank, Measured, Scales};
use netgraph::{Column, Contents, EdgeData, Graph, Kind, Kinds, Label};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// A random network with data of every kind, and a few missing numbers.
fn rich(nodes: u32, edges: usize, seed: u64) -> Graph {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut end = || random.random_range(0..nodes);
    let ends: Vec<_> = (0..edges).map(|_| (end(), end())).collect();
    let mut numbers = |name: &str, count: usize| {
        let number =
            |_| if random.random_bool(0.1) { f32::NAN } else { random.random_range(-2.0..5.0) };
        Column::new(name, (0..count).map(number).collect())
    };
    let labels = |column: Column<f32>| {
        Column::new(
            column.name,
            column.values.iter().map(|x| Label::of(&format!("{x:.0}"))).collect(),
        )
    };
    let data = EdgeData {
        directed: true,
        weights: Some(numbers("", edges).values),
        labels: vec![labels(numbers("bond", edges))],
        numbers: vec![numbers("length", edges)],
    };
    let nodes = nodes as usize;
    let graph = Graph::from_edge_list(nodes, &ends, data).unwrap();
    let graph =
        graph.with_node_labels(["a", "b"].map(|n| labels(numbers(n, nodes))).into()).unwrap();
    graph.with_node_numbers(["x", "y", "z"].map(|name| numbers(name, nodes)).into()).unwrap()
}

fn fit(graphs: &[Graph], ignored: Kinds) -> Scales {
    Scales::fit(&Vec::from_iter(graphs), &Contents::of_any(graphs).without(ignored))
}

fn vector(scales: &Scales, graph: &Graph) -> Vec<f64> {
    Bank::with_scales(0, scales).vector(&Measured::new(graph))
}

fn weighted(nodes: usize, ends: &[(u32, u32)], directed: bool, weights: &[f32]) -> Graph {
    let data = EdgeData { directed, weights: Some(weights.into()), ..EdgeData::default() };
    Graph::from_edge_list(nodes, ends, data).unwrap()
}

#[test]
fn the_numbering_changes_neither_scales_nor_vectors_nor_scores() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let weights: Vec<f64> = (0..Bank::COLUMNS).map(|_| random.random_range(-1.0..1.0)).collect();
    for (nodes, edges) in [(9, 12), (40, 900), (3000, 5000)] {
        let graph = rich(nodes, edges, 1);
        let mut order: Vec<u32> = graph.nodes().collect();
        order.shuffle(&mut random);
        let renumbered = graph.subgraph(&order);
        let scales = fit(std::slice::from_ref(&graph), Kinds::NONE);
        assert_eq!(scales, fit(std::slice::from_ref(&renumbered), Kinds::NONE));
        assert_eq!(scales.backbones, nodes == 40);
        for backbones in [false, true] {
            let bank = Bank::with_scales(3, &Scales { backbones, ..scales.clone() });
            let [one, other] = [&graph, &renumbered].map(Measured::new);
            assert_eq!(bank.vector(&one), bank.vector(&other));
            let scores = bank.node_scores(&one, &weights);
            let reordered: Vec<_> = order.iter().map(|&node| scores[node as usize]).collect();
            assert_eq!(reordered, bank.node_scores(&other, &weights));
        }
    }
}

#[test]
fn each_kind_counts_unless_it_is_ignored() {
    let graphs = [rich(30, 70, 1), rich(25, 60, 2)];
    let all = fit(&graphs, Kinds::NONE);
    for kind in Kinds::ALL.without(Kind::Names.into()).iter() {
        let (scales, stripped) =
            (fit(&graphs, kind.into()), graphs.clone().map(|g| g.without(kind.into())));
        assert_eq!(scales, fit(&stripped, Kinds::NONE), "{kind}");
        assert_eq!(vector(&scales, &graphs[0]), vector(&scales, &stripped[0]), "{kind}");
        assert_ne!(vector(&all, &graphs[0]), vector(&all, &stripped[0]), "{kind}");
        assert_eq!(stripped[0].lacks(&all.needs()).kinds(), kind.into());
        assert_ne!(scales.fingerprint(), all.fingerprint());
    }
}

#[test]
fn without_varying_data_the_vectors_are_the_plain_ones() {
    let ends = [(0, 1), (1, 0), (1, 2), (2, 1)];
    let constant = weighted(4, &ends, true, &[2.0; 4]);
    let constant = constant.with_node_numbers(vec![Column::new("x", vec![1.0; 4])]).unwrap();
    assert_eq!(fit(std::slice::from_ref(&constant), Kinds::NONE), Scales::default());

    let labels = Column::new("element", ["C", "N", "C", "O"].map(Label::of).into());
    let labelled = constant.with_node_labels(vec![labels]).unwrap();
    let scales = fit(std::slice::from_ref(&labelled), Kinds::NONE);
    assert_eq!(Bank::column_names_with(&scales), Bank::column_names());
    assert_eq!(vector(&scales, &labelled), Bank::new(0).describe(&labelled, true));
}

#[test]
fn rare_values_and_unequal_ways_are_not_taken_for_constant() {
    let ends: Vec<_> = (1..5000).map(|node| (node - 1, node)).collect();
    let with_one = |place: usize, rare: f32| {
        Vec::from_iter((0..5000).map(|at| if at == place { rare } else { 1.0 }))
    };
    for rare in [0.5, 2.0] {
        let heavy = |place| weighted(5000, &ends, false, &with_one(place, rare)[..4999]);
        let flagged = |place| {
            let path = Graph::from_edges(5000, ends.iter().copied()).unwrap();
            path.with_node_numbers(vec![Column::new("", with_one(place, rare))]).unwrap()
        };
        for [marked, unmarked] in [[2500, 9999].map(heavy), [2500, 9999].map(flagged)] {
            let scales = fit(std::slice::from_ref(&marked), Kinds::NONE);
            assert_ne!(vector(&scales, &marked), vector(&scales, &unmarked));
        }
    }
    assert!(fit(&[weighted(2, &[(0, 1), (1, 0)], true, &[1.0, 2.0])], Kinds::NONE).direction);
}

#[test]
fn weights_that_some_networks_lack_are_not_needed() {
    let plain = Graph::from_edges(3, [(0, 1), (1, 2)]).unwrap();
    let [ones, other] = [1.0, 3.0].map(|w| weighted(3, &[(0, 1), (1, 2)], false, &[1.0, w]));
    let scales = fit(&[plain.clone(), other], Kinds::NONE);
    assert!(scales.reads().weights && plain.lacks(&scales.needs()).is_empty());
    assert_eq!(vector(&scales, &plain), vector(&scales, &ones));
}

#[test]
fn any_network_gets_a_finite_vector_on_any_scales() {
    let extreme = weighted(3, &[(0, 1), (1, 2)], true, &[f32::INFINITY, f32::MIN]);
    let numbers = vec![Column::new("x", vec![f32::MAX, f32::MIN, 1e-44])];
    let mut graphs =
        vec![extreme.with_node_numbers(numbers).unwrap(), rich(1, 3, 0), rich(6, 40, 0)];
    graphs.extend([0, 2].map(|nodes| Graph::from_edges(nodes, []).unwrap()));
    let mut all: Vec<_> = graphs.chunks(1).map(|one| fit(one, Kinds::NONE)).collect();
    all.push(Scales::fit(&[], &graphs[2].contents()));
    let mut damaged = all[2].clone();
    damaged.weights = vec![f32::NAN; 99];
    damaged.node_numbers[0].examples.clear();
    damaged.edge_summaries.truncate(2);
    all.push(damaged);
    for (scales, backbones) in all.iter().flat_map(|scales| [(scales, false), (scales, true)]) {
        let bank = Bank::with_scales(0, &Scales { backbones, ..scales.clone() });
        for graph in &graphs {
            assert!(bank.describe(graph, true).iter().all(|value| value.is_finite()));
        }
    }
}

#[test]
fn node_scores_add_up_to_the_weighted_counts() {
    let graph = rich(50, 120, 4);
    let bank = Bank::with_scales(0, &fit(std::slice::from_ref(&graph), Kinds::NONE));
    let network = Measured::new(&graph);
    let row = bank.vector(&network);
    let (counts, slopes) = (bank.counts(&row), bank.slopes(&row));
    for column in (0..Bank::COLUMNS).step_by(97) {
        let mut weights = vec![0.0; Bank::COLUMNS];
        weights[column] = -3e200;
        let scores = bank.node_scores(&network, &weights);
        assert!(scores.iter().all(|score| [0.0, -3e200].contains(score)));
        assert_eq!(scores.iter().filter(|&&score| score < 0.0).count() as f64, counts[column]);
        let raised = 4.0 + counts[column];
        assert!((slopes[column] - row[column] / raised.ln() / raised).abs() < 1e-12);
    }
}

/// Saved models hold only the seed and the scales, so what those stand for must not drift.
#[test]
fn a_seed_and_scales_keep_their_vectors() {
    let spread =
        |count: u32, step: u32| Vec::from_iter((0..count).map(|at| (at * step % 23) as f32 - 5.5));
    let labels = |count, step| {
        spread(count, step).iter().map(|&x| Label::of(&(x as i32 / 4).to_string())).collect()
    };
    let ends: Vec<_> = (0..300).map(|at| (at % 40, at * at / 7 % 40)).collect();
    let (weights, edge_labels) = (Some(spread(300, 3)), vec![Column::new("", labels(300, 5))]);
    let data = EdgeData { directed: true, weights, labels: edge_labels, numbers: Vec::new() };
    let graph = (Graph::from_edge_list(40, &ends, data).unwrap())
        .with_node_labels([2, 7].map(|step| Column::new("", labels(40, step))).into())
        .and_then(|g| g.with_node_numbers([4, 9].map(|s| Column::new("", spread(40, s))).into()))
        .unwrap();
    let scales = fit(std::slice::from_ref(&graph), Kinds::NONE);
    let stored: Scales = serde_json::from_str(&serde_json::to_string(&scales).unwrap()).unwrap();
    assert_eq!(stored, scales);
    let checksum =
        |backbones| super::bank::checksum(&vector(&Scales { backbones, ..scales.clone() }, &graph));
    assert_eq!(
        (scales.fingerprint(), checksum(false), checksum(true)),
        (Some(2217602652), 17931058898274300969, 13833154859690516128)
    );
}
