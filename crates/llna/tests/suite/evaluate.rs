use std::ops::ControlFlow;

use llna::{
    Classes, Describer, Error, Folds, Host, Method, Options, Solver, evaluate, evaluate_features,
    size_baseline,
};

use crate::{dataset, on_threads, with_methods};

#[test]
fn every_method_tells_models_apart_as_its_features_do() {
    let (graphs, classes) = dataset(&["ws", "ba"], 15, 200, 0);
    let folds = Folds::stratified(classes.indices(), 5, 2, 0).unwrap();
    let run = || evaluate(&graphs, &classes, &folds, &with_methods(&Method::ALL), &()).unwrap();
    let scores = on_threads(1, run);
    assert_eq!(on_threads(3, run), scores);
    for (score, method) in scores.into_iter().zip(Method::ALL) {
        assert_eq!(score.descriptor.method(), method);
        assert!(score.evaluation.accuracy > 0.9, "{method}: {}", score.evaluation.accuracy);
        let columns = score.descriptor.column_names();
        let matrices =
            Describer::new(std::slice::from_ref(&score.descriptor)).unwrap().matrices(&graphs, &());
        let found = evaluate_features(
            matrices.unwrap()[0].view(),
            &columns,
            &classes,
            &folds,
            Solver::Fast,
            &(),
        );
        assert_eq!(found.unwrap(), (score.descriptor.learner(Solver::Fast), score.evaluation));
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
        size_baseline(&graphs, &classes, &folds).unwrap().accuracy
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
