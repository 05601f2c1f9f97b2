use std::ops::ControlFlow;

use llna::study::{Study, size_baseline};
use llna::{ClassWeight, Classes, Describer, Error, Evaluation, Folds, Host, Options};
use llna_eval::Target;

use crate::{PLAIN_METHODS, dataset, evaluate, evaluation, on_threads, with_methods};

#[test]
fn every_method_tells_models_apart_as_its_features_do() {
    let (graphs, classes) = dataset(&["ws", "ba"], 15, 200, 0);
    let folds = Folds::stratified(classes.indices(), 5, 2, 0).unwrap();
    let run = || evaluate(&graphs, &classes, &folds, &with_methods(&PLAIN_METHODS), &()).unwrap();
    let study = on_threads(1, run);
    assert_eq!(on_threads(3, run), study);
    for (index, method) in PLAIN_METHODS.into_iter().enumerate() {
        let (descriptors, own) = (&study.methods[index].descriptors, evaluation(&study, index));
        assert_eq!(descriptors[0].method(), method);
        assert!(own.accuracy > 0.9, "{method}: {}", own.accuracy);
        let matrices = Describer::new(descriptors).unwrap().matrices(&graphs, &()).unwrap();
        let (names, options) =
            ((&*study.names, &*descriptors[0].column_names()), Options::default());
        let found =
            Study::of_features(matrices[0].view(), names, &classes, &study.protocol, &options, &());
        assert_eq!(found.unwrap().methods[0].targets, study.methods[index].targets);
    }
}

#[test]
fn the_size_baseline_sees_size_and_not_the_tested_class() {
    let accuracy = |sizes: Vec<(usize, usize)>| {
        let classes = Classes::new(&["a", "b"].repeat(50)).unwrap();
        let folds = Folds::stratified(classes.indices(), 10, 3, 0).unwrap();
        let graph = |(nodes, edges): (usize, usize)| {
            let pairs = (0..nodes as u32).flat_map(|u| (0..u).map(move |v| (u, v)));
            llna::Graph::from_edges(nodes, pairs.take(edges)).unwrap()
        };
        let graphs: Vec<_> = sizes.into_iter().map(graph).collect();
        let target = Target::classes(classes.indices());
        let answers = size_baseline(&graphs, &target, &folds, &ClassWeight::None).unwrap();
        Evaluation::from_answers(&target, &folds, &answers).unwrap().accuracy
    };
    assert_eq!(accuracy((0..100).map(|i| (100 + i, [200, 900][i % 2])).collect()), 1.0);
    assert_eq!(accuracy(vec![(10, 20); 100]), 0.5);
    assert!(accuracy((0..100).map(|i| (100 + i, 200)).collect()) < 0.6);
}

#[test]
fn a_host_can_cancel() {
    struct Impatient;
    impl Host for Impatient {
        fn advance(&self, _: usize) -> ControlFlow<()> {
            ControlFlow::Break(())
        }
    }
    let (graphs, classes) = dataset(&["ws", "ba"], 4, 20, 0);
    let folds = Folds::stratified(classes.indices(), 2, 1, 0).unwrap();
    let outcome = evaluate(&graphs, &classes, &folds, &Options::default(), &Impatient);
    assert!(matches!(outcome, Err(Error::Cancelled)));
}

#[test]
fn classes_are_in_natural_order() {
    let classes = Classes::new(&["k10", "k2", "k 2", "k10"]).unwrap();
    assert_eq!(classes.names(), ["k 2", "k2", "k10"]);
    assert_eq!(classes.indices(), [2, 1, 0, 2]);
}
