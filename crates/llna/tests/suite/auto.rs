//! What `auto` makes of weights, direction, attributes and names, on simulated networks.

use llna::{Classes, Descriptor, Folds, Graph, Kind, Method, Model, Options};
use llna_core::Draws;
use netgraph::{Column, EdgeData, Label, Naming};

use crate::{dataset, evaluate, evaluation, with_methods};

fn normal(draws: &mut Draws) -> f32 {
    ((0..12).map(|_| draws.fraction()).sum::<f64>() - 6.0) as f32
}

/// `count` networks of the classes 0 and 1 in turn.
fn simulate(
    count: usize,
    mut make: impl FnMut(usize, &mut Draws) -> Graph,
) -> (Vec<Graph>, Classes) {
    let mut draws = Draws::new(count as u64);
    let graphs = (0..count).map(|at| make(at % 2, &mut draws)).collect();
    (graphs, Classes::new(&["a", "b"].repeat(count / 2)).unwrap())
}

fn matrix(nodes: u32, mut weight: impl FnMut(u32, u32) -> f32) -> Graph {
    let ends: Vec<_> = (0..nodes).flat_map(|u| (0..u).map(move |v| (u, v))).collect();
    let weights = Some(ends.iter().map(|&(u, v)| weight(u, v)).collect());
    let data = EdgeData { weights, ..EdgeData::default() };
    let graph = Graph::from_edge_list(nodes as usize, &ends, data).unwrap();
    graph.with_names(Naming::Rows, None).unwrap()
}

/// The correlations of 30 series, which follow two or five signals, in a random order.
fn correlations(class: usize, draws: &mut Draws) -> Graph {
    let mut series = |count| Vec::from_iter((0..count).map(|_| [(); 40].map(|()| normal(draws))));
    let (signals, mut all) = (series([2, 5][class]), series(30));
    for (own, signal) in all.iter_mut().zip(signals.iter().cycle()) {
        own.iter_mut().zip(signal).for_each(|(own, signal)| *own += signal);
    }
    draws.shuffle(&mut all);
    let dot = |u: u32, v: u32| -> f32 {
        all[u as usize].iter().zip(all[v as usize]).map(|(a, b)| a * b).sum()
    };
    matrix(30, |u, v| dot(u, v) / (dot(u, u) * dot(v, v)).sqrt())
}

/// One pattern of weights with noise, in which six edges are heavier in class 1.
fn brain(nodes: u32, class: usize, draws: &mut Draws) -> Graph {
    matrix(nodes, |u, v| {
        let is_changed = class == 1 && u < 12 && u % 2 == 1 && v + 1 == u;
        let usual = Draws::new(u64::from(u * 1000 + v)).fraction() as f32;
        0.6 * usual + 0.1 * normal(draws) + 0.2 * f32::from(is_changed)
    })
}

/// A random tree whose edges point to the root, or away from it.
fn tree(class: usize, draws: &mut Draws) -> Graph {
    let pairs = (1..25).map(|node| [node, draws.below(node)]);
    let ends: Vec<_> = pairs.map(|pair| (pair[class], pair[1 - class])).collect();
    Graph::from_edge_list(25, &ends, EdgeData { directed: true, ..EdgeData::default() }).unwrap()
}

/// A ring of 20 nodes, of which the first is called after the class.
fn named_ring(class: usize, prefix: &str, draws: &mut Draws) -> Graph {
    let mut names: Vec<_> = (0..30).map(|at| format!("{prefix}{at}")).collect();
    draws.shuffle(&mut names);
    names[0] = format!("{prefix} of class {class}");
    let keys = names[..20].iter().map(|name| Label::of(name).0).collect();
    let ring = Graph::from_edges(20, (0..20).map(|node| (node, (node + 1) % 20))).unwrap();
    ring.with_names(Naming::Text, Some(keys)).unwrap()
}

/// The accuracy, and the views that any fold used.
fn assess((graphs, classes): &(Vec<Graph>, Classes), options: &Options) -> (f64, Vec<String>) {
    let folds = Folds::stratified(classes.indices(), 5, 1, 0).unwrap();
    let study = evaluate(graphs, classes, &folds, options, &()).unwrap();
    let views = study.methods[0].descriptors.iter().map(Descriptor::to_string).collect();
    (evaluation(&study, 0).accuracy, views)
}

fn ignoring(kind: Kind) -> Options {
    Options { ignore: kind.into(), ..Options::default() }
}

fn train((graphs, classes): &(Vec<Graph>, Classes)) -> Model {
    let model = Model::train(graphs, classes, &Options::default(), &()).unwrap();
    let stored = Model::from_bytes(&model.to_bytes()).unwrap();
    assert_eq!(stored.descriptors(), model.descriptors());
    assert_eq!(stored.predict(graphs, &()).unwrap(), model.predict(graphs, &()).unwrap());
    stored
}

fn refusal(model: &Model, graph: Graph) -> String {
    model.predict(&vec![graph], &()).unwrap_err().to_string()
}

#[test]
fn correlation_matrices_are_told_apart_by_their_weights() {
    let data = simulate(60, correlations);
    let (accuracy, views) = assess(&data, &Options::default());
    assert!(
        accuracy >= 0.95 && views == ["bank on backbones with weights"],
        "{accuracy} {views:?}"
    );
    let unweighted = data.0[0].clone().without(Kind::Weights.into());
    assert!(refusal(&train(&data), unweighted).contains("has no weights"));
}

#[test]
fn trees_are_told_apart_by_their_direction() {
    let data = simulate(60, tree);
    assert!(assess(&data, &Options::default()).0 >= 0.95);
    assert!(assess(&data, &ignoring(Kind::Direction)).0 < 0.7);
    let undirected = data.0[0].clone().without(Kind::Direction.into());
    assert!(refusal(&train(&data), undirected).contains("has no direction"));
}

#[test]
fn a_few_changed_edges_are_found_by_name() {
    let data = simulate(120, |class, draws| brain(24, class, draws));
    let (accuracy, views) = assess(&data, &Options::default());
    assert!(accuracy >= 0.9 && views == ["named edges with weights"], "{accuracy} {views:?}");
    assert_eq!(assess(&data, &with_methods(&[Method::Names])).0, accuracy);
    assert!(assess(&data, &ignoring(Kind::Names)).0 < 0.8);
    let model = train(&data);
    for nodes in [23, 25] {
        assert!(refusal(&model, brain(nodes, 0, &mut Draws::new(0))).contains("not the 24"));
    }
}

#[test]
fn shared_text_names_count_and_strange_ones_are_refused() {
    let data = simulate(60, |class, draws| named_ring(class, "gene", draws));
    let (accuracy, views) = assess(&data, &Options::default());
    assert!(accuracy >= 0.95 && views == ["named nodes"], "{accuracy} {views:?}");
    let model = train(&data);
    let stranger = named_ring(0, "protein", &mut Draws::new(0));
    assert!(refusal(&model, stranger).contains("20 of these 20 did not occur"));
    assert!(refusal(&model, data.0[0].subgraph(&[1, 2])).contains("only 2 of them"));
}

#[test]
fn the_numbering_of_plain_networks_never_decides() {
    let data = simulate(60, |class, draws| {
        let tree = tree(0, draws).without(Kind::Direction.into());
        if class == 0 { tree } else { tree.subgraph(&Vec::from_iter((0..25).rev())) }
    });
    let (accuracy, views) = assess(&data, &Options::default());
    assert!(accuracy < 0.7 && views == ["bank"], "{accuracy} {views:?}");
    let by_name = Model::train(&data.0, &data.1, &with_methods(&[Method::Names]), &());
    assert!(by_name.unwrap_err().to_string().contains("only numbered"));
}

#[test]
fn noise_as_weights_and_attributes_is_left_out() {
    let (plain, classes) = dataset(&["er", "ba"], 50, 30, 0);
    let mut draws = Draws::new(0);
    let with_noise = |graph: &Graph| {
        let mut noise = |count| Vec::from_iter((0..count).map(|_| normal(&mut draws)));
        let ends: Vec<_> = graph.edges().collect();
        let data = EdgeData { weights: Some(noise(ends.len())), ..EdgeData::default() };
        let graph = Graph::from_edge_list(30, &ends, data).unwrap();
        graph.with_node_numbers(vec![Column::new("", noise(30))]).unwrap()
    };
    let noisy = (plain.iter().map(with_noise).collect(), classes.clone());
    let expected = assess(&(plain, classes), &Options::default()).0;
    assert!(assess(&noisy, &Options::default()).0 >= expected - 0.011);
}

#[test]
fn an_unweighted_network_outside_the_sample_is_no_error() {
    let (mut graphs, _) = simulate(1100, |_, draws| matrix(3, |_, _| normal(draws)));
    graphs[0] = graphs[0].clone().without(Kind::Weights.into());
    let descriptor = Options::default().descriptor(&graphs).unwrap();
    assert!(descriptor.reads().weights && !descriptor.needs().weights);
}
