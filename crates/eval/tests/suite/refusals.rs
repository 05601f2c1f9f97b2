use std::fmt::Debug;
use std::ops::ControlFlow;

use llna_eval::{
    Classifier, EvalError, Evaluation, Folds, Learner, Rows, RowsError, Solver, cross_validate,
};
use ndarray::Array2;

use crate::data::{clouds, kernel};

#[track_caller]
fn assert_refused(result: Result<impl Debug, EvalError>, cause: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(cause), "{message}");
}

#[test]
fn bad_folds() {
    assert_refused(Folds::stratified(&[3, 3, 3], 2, 1, 0), "at least two classes");
    assert_refused(Folds::stratified(&[], 2, 1, 0), "at least two classes");
    assert_refused(Folds::stratified(&[0, usize::MAX], 2, 1, 0), "limit of 1000");
    assert_refused(Folds::stratified(&[0, 1], 1, 1, 0), "folds must be at least 2");
    assert_refused(Folds::stratified(&[0, 1], 2, 0, 0), "repeats must be from 1");
    assert_refused(Folds::stratified(&[0, 1], 2, usize::MAX, 0), "repeats must be from 1");
    assert_refused(Folds::grouped(&[0, 1], &[4, 4], 2, 1, 0), "groups must be at least 2");
    assert_refused(Folds::grouped(&[0, 1], &[4], 2, 1, 0), "expected 2 group entries");
    assert_refused(Folds::given(3, vec![]), "splits must be at least 1");
    assert_refused(Folds::given(3, vec![vec![0], vec![]]), "split 1 tests no sample");
    assert_refused(Folds::given(3, vec![vec![3]]), "names sample 3, but");
    assert_refused(Folds::given(3, vec![vec![1, 0, 1]]), "sample 1 twice");
    assert_refused(Folds::given(2, vec![vec![1, 0]]), "no sample to train on");
}

#[test]
fn bad_values_are_located() {
    let mut data = clouds(&[100, 100], 4, 1.0, 1);
    for learner in [Learner::linear(), kernel(4)] {
        data.rows[[151, 2]] = 0.0;
        let (classifier, folds) = (data.fit(&learner), data.folds(3));
        for value in [f64::NAN, f64::NEG_INFINITY, 1e200] {
            data.rows[[151, 2]] = value;
            let (rows, classes, place) = (&data.rows, &data.classes, "row 151, column 2");
            let go = || ControlFlow::Continue(());
            assert_refused(cross_validate(rows, classes, &folds, &learner, &go), place);
            assert_refused(Classifier::fit(rows, classes, &learner), place);
            assert_refused(classifier.predict(rows), place);
        }
    }
}

#[test]
fn bad_settings_and_shapes() {
    let data = clouds(&[5, 5], 4, 1.0, 1);
    let fit = |learner| Classifier::fit(&data.rows, &data.classes, &learner);
    for c in [0.0, -1.0, f64::NAN] {
        assert_refused(fit(Learner::Linear { c, solver: Solver::Fast }), "C must be");
    }
    assert_refused(fit(kernel(6)), "columns 0..4, but is 3..6");
    assert_refused(fit(kernel(1)), "but is 0..0");
    let (linear, none) = (Learner::linear(), Array2::<f64>::zeros((10, 0)));
    assert_refused(Classifier::fit(&none, &data.classes, &linear), "columns must be at least 1");
    assert_refused(Classifier::fit(&data.rows, &[0, 1], &linear), "expected 10 class entries");
    assert_refused(Classifier::fit(&data.rows, &[1; 10], &linear), "at least two classes");
    assert_refused(data.fit(&linear).predict(&none), "expected 4 columns, but got 0");

    let folds = Folds::given(2, vec![vec![0]]).unwrap();
    let score =
        |predictions: &[Vec<usize>]| Evaluation::from_predictions(&[0, 1], &folds, predictions);
    assert_refused(score(&[]), "expected 1 lists");
    assert_refused(score(&[vec![0, 0]]), "expected 1 predictions");
    assert_refused(score(&[vec![2]]), "must be below 2");
}

#[test]
fn a_failing_source_keeps_its_message() {
    struct Unreadable;
    impl Rows for Unreadable {
        fn len(&self) -> usize {
            2
        }
        fn width(&self) -> usize {
            1
        }
        fn fill(&self, _: &[usize], _: &mut [f64]) -> Result<(), RowsError> {
            Err("a.txt, line 3: no such node".into())
        }
    }
    assert_refused(Classifier::fit(&Unreadable, &[0, 1], &Learner::linear()), "a.txt, line 3");
}
