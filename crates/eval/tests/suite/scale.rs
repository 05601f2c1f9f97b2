//! More rows than the exact learners take.

use std::ops::ControlFlow;

use llna_eval::metric::View;
use llna_eval::{
    Answer, Candidate, Detail, EXACT_KERNEL_ROWS, Errors, Evaluation, Fit, Folds, Learner, Menu,
    Predictor, Prepared, Split, Target, Term, Training, answer_folds,
};
use ndarray::{Array2, Axis};

use crate::data::clouds;

const FAMILY: usize = 3;

/// Families of near relatives with a random number each, and every 50th row to test. A sample of a
/// third of the rows misses both relatives of nearly half of those.
fn families() -> (Array2<f64>, Vec<f64>, Vec<usize>) {
    let count = EXACT_KERNEL_ROWS / 2;
    let centres = clouds(&[count], 9, 0.0, 1)
        .rows
        .select(Axis(0), &Vec::from_iter((0..count * FAMILY).map(|row| row / FAMILY)));
    let numbers = centres.column(8).to_vec();
    let rows =
        &centres.slice(ndarray::s![.., ..8]) + clouds(&[count * FAMILY], 8, 0.0, 2).rows * 0.03;
    (rows, numbers, (0..count * FAMILY).step_by(50).collect())
}

#[test]
fn local_experts_find_the_relatives_that_the_sample_misses() {
    let (rows, numbers, test) = families();
    let target =
        Target::Classes(numbers.iter().map(|&number| Some(usize::from(number > 0.0))).collect());
    let (learner, training) = (Learner::Kernel { c: 4.0, blocks: vec![] }, Training::default());
    let folds =
        Folds::from_splits(rows.nrows(), [Split { test: test.clone(), train: None }]).unwrap();
    let prepared = Prepared::new(&rows, &learner, &target).unwrap();
    let answer = |target: &Target| {
        let (targets, go_on) = (std::slice::from_ref(target), || ControlFlow::Continue(()));
        answer_folds(&prepared, targets, &folds, &training, Detail::Scores, &go_on)
            .unwrap()
            .remove(0)
    };
    let answers = answer(&target);
    let evaluation = Evaluation::from_answers(&target, &folds, &answers).unwrap();
    assert!(
        evaluation.accuracy > 0.97 && evaluation.approximation.is_some(),
        "{}",
        evaluation.accuracy
    );

    // A predictor that was never given the test rows' classes does as well, after being stored.
    let Target::Classes(mut known) = target.clone() else { unreachable!() };
    test.iter().for_each(|&row| known[row] = None);
    let predictor = Predictor::fit(&rows, prepared, &[Target::Classes(known)], &training).unwrap();
    let predictor = Predictor::from_parts(predictor.to_parts()).unwrap();
    let found = predictor.infer(&rows.select(Axis(0), &test), false).unwrap();
    let agrees = |at: &usize| matches!(found[*at].answers[0], Answer::Class { class, .. } if class == answers[0].answers.classes[*at]);
    assert!((0..test.len()).filter(agrees).count() * 100 > 98 * test.len());
}

#[test]
fn they_serve_numbers_too_and_know_no_group_that_is_held_out() {
    let (rows, numbers, test) = families();
    let candidates = vec![Candidate {
        kernel: vec![Term::laplace(0, 1.0)],
        fit: Fit::Ridge { lambda: 0.1 },
        tier: 0,
    }];
    let learner = Learner::Choice(Menu { views: vec![View::Columns(0..8)], candidates });
    let targets = [Target::numbers(&numbers)];
    let prepared = Prepared::new(&rows, &learner, &targets[0]).unwrap();
    let r2 = |test: Vec<usize>| {
        let (folds, go_on) =
            (Folds::given(rows.nrows(), vec![test]).unwrap(), || ControlFlow::Continue(()));
        let answers =
            answer_folds(&prepared, &targets, &folds, &Training::default(), Detail::Scores, &go_on);
        Errors::of(&targets[0], &answers.unwrap()[0]).r2
    };
    let (with_relatives, without) = (r2(test), r2((0..200 * FAMILY).collect()));
    assert!(with_relatives > 0.9 && without < 0.05, "{with_relatives} {without}");
}
