//! Networks whose nodes have several labels, as molecules do.

use llna::study::{Protocol, Study};
use llna::{Graph, Method, Model, Options, Targets};
use netgraph::{Column, Label};

use crate::with_methods;

/// Chains with two label columns, and for each the number of its edges between two `x` nodes.
fn counted_pairs() -> (Vec<Graph>, Targets) {
    let chain = |index: u64| {
        let nodes = 8 + index as u32 % 9;
        let graph = Graph::from_edges(nodes as usize, (1..nodes).map(|v| (v - 1, v))).unwrap();
        let column = |name, shift: u32| {
            let draw = |node: u32| netgen::derive_seed(index, node.into()) >> shift & 1;
            let labels = graph.nodes().map(|node| Label::of(["x", "y"][draw(node) as usize]));
            Column::new(name, labels.collect())
        };
        let columns = vec![column("first", 0), column("second", 1)];
        graph.with_node_labels(columns).unwrap()
    };
    let graphs: Vec<_> = (0..300).map(chain).collect();
    let pairs = |graph: &Graph| {
        let is_x = |node: u32| graph.labels().unwrap()[node as usize] == Label::of("x");
        Some(graph.edges().filter(|&(u, v)| is_x(u) && is_x(v)).count() as f64)
    };
    let targets = Targets::numbers("pairs", &Vec::from_iter(graphs.iter().map(pairs))).unwrap();
    (graphs, targets)
}

#[test]
fn a_sum_over_the_nodes_is_learnt_from_the_raw_counts() {
    let (graphs, targets) = counted_pairs();
    let protocol = Protocol { folds: 3, repeats: 1, ..Protocol::default() };
    let options = with_methods(&[Method::Auto, Method::Bank]);
    let study = Study::new(&graphs, &targets, &protocol, &options, &()).unwrap();
    let [auto, bank] = [0, 1].map(|method| study.methods[method].figure("rmse").unwrap());
    assert!(auto < 0.5 * bank, "{auto} against {bank}");
    assert!(study.methods[0].choices[0].0.contains("raw neighbourhood counts"));
}

#[test]
fn a_stored_model_keeps_its_kind_of_counts() {
    let (graphs, targets) = counted_pairs();
    let lengths = targets_as_classes(&graphs);
    for targets in [targets, lengths] {
        let model =
            Model::train_with(&graphs, &targets, Default::default(), &Options::default(), &())
                .unwrap();
        let stored = Model::from_bytes(&model.to_bytes()).unwrap();
        assert_eq!(
            stored.infer(&graphs, false, &()).unwrap(),
            model.infer(&graphs, false, &()).unwrap()
        );
    }
}

fn targets_as_classes(graphs: &[Graph]) -> Targets {
    let class = |graph: &Graph| Some(if graph.node_count() > 12 { "long" } else { "short" });
    Targets::classes("length", &Vec::from_iter(graphs.iter().map(class))).unwrap()
}
