//! Explanations, on networks whose deciding nodes are known.

use llna::explain::{Explainer, Explanation, Ranked, Ranking};
use llna::{Classes, Graph, Method, Model, Options, Targets};
use llna_eval::Forecast;
use netgraph::{EdgeData, Naming};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::{on_threads, with_methods};

/// Motifs of five nodes.
const HOUSE: &[(u32, u32)] = &[(0, 1), (1, 2), (2, 3), (3, 0), (0, 4), (1, 4)];
const CYCLE: &[(u32, u32)] = &[(0, 1), (1, 2), (2, 3), (3, 4), (4, 0)];

#[derive(Debug, Clone, Copy)]
enum Base {
    Tree,
    /// Of mean degree 3.
    Random,
}

const CASES: [(Base, &[(u32, u32)]); 4] =
    [(Base::Tree, HOUSE), (Base::Tree, CYCLE), (Base::Random, HOUSE), (Base::Random, CYCLE)];

/// A network of 30 to 60 nodes, whose first nodes are `count` motifs that hang on by an edge each.
fn planted(base: Base, motif: &[(u32, u32)], count: u32, rng: &mut Xoshiro256PlusPlus) -> Graph {
    let (first, nodes) = (5 * count, rng.random_range(30..60));
    let mut edges: Vec<_> = match base {
        Base::Tree => {
            (first + 1..nodes).map(|node| (node, rng.random_range(first..node))).collect()
        }
        Base::Random => {
            let mut end = || rng.random_range(first..nodes);
            (0..3 * (nodes - first) / 2).map(|_| (end(), end())).collect()
        }
    };
    for start in (0..first).step_by(5) {
        edges.extend(motif.iter().map(|(u, v)| (start + u, start + v)));
        edges.push((start + rng.random_range(0..5), rng.random_range(first..nodes)));
    }
    Graph::from_edges(nodes as usize, edges).unwrap()
}

/// A model of which every other network has the motif, and 30 new networks with it.
fn experiment(base: Base, motif: &[(u32, u32)], seed: u64, shuffled: bool) -> (Model, Vec<Graph>) {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
    let graphs: Vec<_> = (0..200).map(|index| planted(base, motif, index % 2, rng)).collect();
    let mut classes = ["0", "1"].repeat(100);
    if shuffled {
        classes.shuffle(rng);
    }
    let model = Model::train(&graphs, &Classes::new(&classes).unwrap(), &Options::default(), &());
    (model.unwrap(), (0..30).map(|_| planted(base, motif, 1, rng)).collect())
}

fn explain(model: &Model, graphs: &Vec<Graph>, class: Option<usize>) -> Vec<Explanation> {
    Explainer::new(model, 0).unwrap().explain(graphs, class, &()).unwrap()
}

/// The mean ROC-AUC of finding the first five nodes by their scores.
fn motif_auc(explanations: &[Explanation]) -> f64 {
    let auc = |Explanation { nodes, .. }: &Explanation| {
        let marks = (0..nodes.len()).map(|node| usize::from(node < 5)).collect();
        Forecast::new(marks, nodes.iter().flat_map(|&score| [-score, score]).collect())
            .unwrap()
            .auc()
    };
    explanations.iter().map(auc).sum::<f64>() / explanations.len() as f64
}

#[test]
fn planted_motifs_are_found() {
    for (base, motif) in CASES {
        let (model, graphs) = experiment(base, motif, 0, false);
        let auc = motif_auc(&explain(&model, &graphs, Some(1)));
        println!("{base:?}, {} edges: {auc:.3}", motif.len());
        assert!(auc >= 0.95, "{base:?}, {motif:?}: {auc}");
    }
}

/// One shuffle ranks the motif high or low by chance, in all networks alike, so it takes several.
#[test]
fn with_shuffled_classes_the_motif_is_not_found() {
    let auc = |seed| {
        let (model, graphs) = experiment(Base::Tree, HOUSE, seed, true);
        motif_auc(&explain(&model, &graphs, Some(1)))
    };
    let aucs: Vec<_> = (0..12).map(auc).collect();
    println!("{aucs:.2?}");
    assert!((aucs.iter().sum::<f64>() / 12.0 - 0.5).abs() < 0.2, "{aucs:?}");
}

/// A random tenth of the nodes breaks a motif of five about two times in five. That bounds the
/// ratio of the two falls, so the mark to meet is the fall from removing the motif's own nodes.
#[test]
fn removing_the_top_nodes_does_as_much_as_removing_the_motif() {
    for (base, motif) in CASES {
        let (model, graphs) = experiment(base, motif, 1, false);
        let decision = |graphs: &Vec<Graph>| {
            model.decide(graphs, &()).unwrap().iter().map(|one| one.scores[1]).sum::<f64>()
        };
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(2);
        let mut fall = |priority: &dyn Fn(usize, u32) -> f64| {
            let without_a_tenth = |(index, graph): (usize, &Graph)| {
                let mut nodes = Vec::from_iter(graph.nodes());
                nodes.shuffle(rng);
                nodes.sort_by(|&a, &b| priority(index, b).total_cmp(&priority(index, a)));
                graph.subgraph(&nodes[nodes.len() / 10..])
            };
            decision(&graphs) - decision(&graphs.iter().enumerate().map(without_a_tenth).collect())
        };
        let found = explain(&model, &graphs, Some(1));
        let top = fall(&|graph, node| found[graph].nodes[node as usize]);
        let random = (0..10).map(|_| fall(&|_, _| 0.0)).sum::<f64>() / 10.0;
        let ideal = fall(&|_, node| f64::from(node < 5));
        println!(
            "{base:?}, {} edges: {:.2} and ideally {:.2} times",
            motif.len(),
            top / random,
            ideal / random
        );
        assert!(top >= 0.95 * ideal && top > 2.0 * random, "{base:?}: {top}, {ideal}, {random}");
    }
}

#[test]
fn scores_follow_symmetries_and_renumbering_exactly() {
    let (model, _) = experiment(Base::Random, HOUSE, 3, false);
    // A house whose roof has a tail with two leaves: 0 and 1, 2 and 3, and 6 and 7 can swap.
    let edges = || HOUSE.iter().copied().chain([(4, 5), (5, 6), (5, 7)]);
    let graphs =
        [Graph::from_edges(8, edges()), Graph::from_edges(8, edges().map(|(u, v)| (7 - u, 7 - v)))];
    let graphs = graphs.map(Result::unwrap).to_vec();
    let found = on_threads(3, || explain(&model, &graphs, Some(1)));
    assert_eq!(found, on_threads(1, || explain(&model, &graphs, Some(1))));
    let scores = &found[0].nodes;
    assert!(
        [0, 2, 6].iter().all(|&node| scores[node] == scores[node + 1]) && scores[0] != scores[2]
    );
    assert!(scores.iter().eq(found[1].nodes.iter().rev()));
    let against = explain(&model, &graphs, Some(0)).remove(0).nodes;
    assert!(scores.iter().zip(against).all(|(score, against)| (score + against).abs() < 1e-9));
}

#[test]
fn a_count_of_motifs_is_explained_by_the_motifs() {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(4);
    let graphs: Vec<_> = (0..160).map(|index| planted(Base::Tree, HOUSE, index % 4, rng)).collect();
    let counts: Vec<_> = (0..160).map(|index| Some(f64::from(index % 4))).collect();
    let model = Model::train(
        &graphs,
        Targets::numbers("houses", &counts).unwrap(),
        &Options::default(),
        &(),
    )
    .unwrap();
    let found =
        explain(&model, &(0..20).map(|_| planted(Base::Tree, HOUSE, 1, rng)).collect(), None);
    assert!(
        motif_auc(&found) >= 0.95 && found.iter().all(|one| one.class.is_none() && !one.favored)
    );
    assert!(
        Explainer::new(&model, 0).unwrap().class("1").unwrap_err().to_string().contains("a number")
    );
}

#[test]
fn the_papers_methods_say_that_they_cannot_be_explained() {
    let (graphs, classes) = crate::dataset(&["ba", "ws"], 4, 40, 0);
    for method in [Method::Dtep, Method::Structural] {
        let model = Model::train(&graphs, &classes, &with_methods(&[method]), &()).unwrap();
        let refusal = Explainer::new(&model, 0).err().unwrap().to_string();
        assert!(refusal.contains(&format!("{method} cannot be explained")), "{refusal}");
    }
}

const CHANGED: [(u32, u32); 6] = [(0, 7), (3, 21), (5, 6), (12, 30), (18, 39), (25, 33)];

/// Matrices of 40 regions. In every other one the changed edges are heavier or lighter by `shift`
/// standard deviations of the noise.
fn brains(count: usize, shift: f32, rng: &mut Xoshiro256PlusPlus) -> Vec<Graph> {
    let ends: Vec<_> = (0..40).flat_map(|u| (u + 1..40).map(move |v| (u, v))).collect();
    let brain = |index: usize| {
        let weight = |&(u, v): &(u32, u32)| {
            let noise = (0..12).map(|_| rng.random::<f32>()).sum::<f32>() - 6.0;
            let sign = if u % 2 == 0 { 1.0 } else { -1.0 };
            let change =
                if index % 2 == 1 && CHANGED.contains(&(u, v)) { sign * shift } else { 0.0 };
            0.4 + 0.05 * ((7 * u + 3 * v) % 10) as f32 + 0.05 * (noise + change)
        };
        let data =
            EdgeData { weights: Some(ends.iter().map(weight).collect()), ..EdgeData::default() };
        Graph::from_edge_list(40, &ends, data).unwrap().with_names(Naming::Rows, None).unwrap()
    };
    (0..count).map(brain).collect()
}

/// The ranking of the edges over new brains, by a model of the one method or of `auto`.
fn ranked_edges(shift: f32, methods: &[Method], class: Option<usize>) -> Vec<Ranked> {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(5);
    let classes = Classes::new(&["a", "b"].repeat(100)).unwrap();
    let model =
        Model::train(&brains(200, shift, rng), &classes, &with_methods(methods), &()).unwrap();
    let (graphs, mut ranking) = (brains(100, shift, rng), Ranking::default());
    for (graph, explanation) in graphs.iter().zip(explain(&model, &graphs, class)) {
        let [nodes, edges] = [
            explanation.nodes.iter().sum(),
            explanation.edges.iter().map(|edge| edge.score).sum::<f64>(),
        ];
        assert!((nodes - edges).abs() < 1e-6);
        ranking.add(graph, &explanation, |node| node.to_string());
    }
    ranking.edges()
}

#[test]
fn the_changed_edges_of_brains_rank_first() {
    for class in [None, Some(1)] {
        let ranked = ranked_edges(1.0, &[], class);
        assert_eq!(ranked.len(), 780);
        for (u, v) in CHANGED {
            let is_it =
                |one: &&Ranked| one.node == u.to_string() && one.other == Some(v.to_string());
            let found =
                ranked[..10].iter().find(is_it).unwrap_or_else(|| panic!("{:?}", &ranked[..10]));
            assert!(found.stability > 0.9 && found.networks == 100, "{found:?}");
        }
    }
}

#[test]
fn a_ranking_of_noise_is_unstable() {
    let ranked = ranked_edges(0.0, &[Method::Names], None);
    let stability = ranked[..10].iter().map(|one| one.stability).sum::<f64>() / 10.0;
    println!("noise: {stability}");
    assert!(stability < 0.7, "{:?}", &ranked[..10]);
}
