use llna::{Describer, Graph, Method, Options, RuleChoice, Solver};
use llna_core::Starts;
use netgraph::NodeLabel;

use crate::{PLAIN_METHODS, dataset, on_threads, with_methods};

fn describer(options: &Options) -> Describer {
    let alone =
        |method| Options { methods: vec![method], ..options.clone() }.descriptor(&Vec::new());
    let descriptors: Result<Vec<_>, _> =
        options.methods().unwrap().into_iter().map(alone).collect();
    Describer::new(&descriptors.unwrap()).unwrap()
}

#[test]
fn vectors_depend_on_neither_numbering_nor_threads_nor_company() {
    let (graphs, _) = dataset(&["er", "ws", "ba", "dm", "geo"], 3, 211, 0);
    let renumber = |graph: &Graph| {
        let new = |node: u32| (node * 37 + 5) % 211;
        Graph::from_edges(211, graph.edges().map(|(u, v)| (new(v), new(u)))).unwrap()
    };
    let together = describer(&with_methods(&PLAIN_METHODS));
    let expected = on_threads(1, || together.matrices(&graphs, &()).unwrap());
    let renumbered: Vec<_> = graphs.iter().map(renumber).collect();
    assert!(on_threads(3, || together.matrices(&renumbered, &()).unwrap()) == expected);
    for (method, expected) in PLAIN_METHODS.into_iter().zip(expected) {
        let alone = describer(&with_methods(&[method]));
        assert!(alone.matrices(&graphs, &()).unwrap() == [expected], "{method}");
    }
}

#[test]
fn several_starts_give_the_mean_of_their_vectors() {
    let graph = &dataset(&["er", "ba"], 1, 60, 0).0[0];
    let describer = describer(&Options { starts: Some(3), seed: 5, ..Options::default() });
    let starts = Starts::new(graph, 5);
    let [a, b, c] =
        [0, 1, 2].map(|i| describer.describe_from(graph, Some(&starts.deal(i))).unwrap().remove(0));
    assert_ne!(a, b);
    let mean: Vec<_> = (0..a.len()).map(|i| (a[i] + b[i] + c[i]) / 3.0).collect();
    assert_eq!(describer.describe(graph).unwrap(), [mean]);
}

#[test]
fn tiny_networks_get_finite_vectors_and_an_empty_one_is_named() {
    let describer = describer(&with_methods(&PLAIN_METHODS));
    let mut graphs =
        vec![Graph::from_edges(1, []).unwrap(), Graph::from_edges(3, [(0, 1)]).unwrap()];
    assert!(describer.matrices(&graphs, &()).unwrap().iter().flatten().all(|v| v.is_finite()));
    graphs.push(Graph::from_edges(0, []).unwrap());
    let error = describer.matrices(&graphs, &()).unwrap_err();
    assert_eq!(error.to_string(), "network 2: the network has no nodes");
}

#[test]
fn node_labels_count_unless_ignored_and_must_be_everywhere() {
    let plain = Graph::from_edges(3, [(0, 1), (1, 2)]).unwrap();
    let labelled = plain.clone().with_labels(["C", "N", "C"].map(NodeLabel::of).into()).unwrap();
    let describe = |ignore_node_labels, graph| {
        let options = Options { ignore_node_labels, ..Options::default() };
        Describer::new(&[options.descriptor(&vec![labelled.clone()]).unwrap()])
            .unwrap()
            .describe(graph)
    };
    assert_eq!(describe(true, &labelled).unwrap(), describe(true, &plain).unwrap());
    assert_ne!(describe(false, &labelled).unwrap(), describe(true, &labelled).unwrap());
    assert!(describe(false, &plain).unwrap_err().to_string().contains("no node labels"));
}

#[test]
fn settings_choose_the_method_and_idle_ones_are_refused() {
    let shown = |options: Options| match options.descriptor(&Vec::new()) {
        Ok(descriptor) => descriptor.to_string(),
        Err(error) => error.to_string(),
    };
    let (none, life) = (Options::default, Some("b3s23".parse::<RuleChoice>().unwrap()));
    for (options, expected) in [
        (none(), "bank"),
        (Options { rule: life, ..none() }, "dtep B3/S23, bins 40,100"),
        (Options { bins: Some(vec![20]), ..none() }, "dtep B135678/S03456, bins 20"),
        (Options { window: Some(3), rule: life, ..none() }, "bp B3/S23, window 3"),
        (Options { solver: Solver::Linfa, ..none() }, "dtep B135678/S03456, bins 40,100"),
        (Options { rule: life, ..with_methods(&[Method::Bank]) }, "the setting 'rule' is for"),
        (Options { bins: Some(vec![20, 20]), ..none() }, "bins must be"),
        (Options { bins: Some(vec![9000, 9001, 9002]), ..none() }, "27003 bins in all"),
        (Options { starts: Some(0), ..none() }, "starts must be"),
        (Options { steps: Some(20), ..none() }, "a transient of 20"),
        (Options { steps: Some(22), window: Some(3), ..none() }, "a window of 3 bits does not fit"),
    ] {
        let found = shown(options);
        assert!(found.starts_with(expected), "{found}");
    }
}
