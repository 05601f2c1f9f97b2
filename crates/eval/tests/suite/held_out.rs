//! What a fold answers follows from its training rows alone.

use llna_eval::metric::View;
use llna_eval::{
    Candidate, ClassWeight, Detail, Fit, FoldAnswers, Folds, Learner, Menu, Split, Target, Term,
    Training,
};

use crate::data::{Data, answer, clouds, kernel};

/// Learners and targets with every fitted part: choices, thresholds and probabilities.
fn tasks(data: &Data) -> Vec<(Learner, Target)> {
    let views = vec![View::Columns(0..4), View::Columns(4..8)];
    let menu = |fit| {
        let candidate = |view| Candidate { kernel: vec![Term::laplace(view, 1.0)], fit, tier: 0 };
        Learner::Choice(Menu { views: views.clone(), candidates: [0, 1].map(candidate).into() })
    };
    let classes = Target::classes(&data.classes);
    let learners =
        [Learner::linear(), kernel(8), menu(Fit::Svm { c: 4.0 }), menu(Fit::Ridge { lambda: 0.1 })];
    let numbers = Vec::from_iter(data.rows.outer_iter().map(|x| x[0] + x[5] * x[6]));
    let regression = (Learner::ridge(views.clone()), Target::numbers(&numbers));
    learners.into_iter().map(|learner| (learner, classes.clone())).chain([regression]).collect()
}

fn answers(data: &Data, target: &Target, folds: &Folds, learner: &Learner) -> Vec<FoldAnswers> {
    let groups = Vec::from_iter((0..target.rows()).map(|row| row / 2));
    let training =
        Training { groups: Some(&groups), class_weight: ClassWeight::Auto, sample_weights: None };
    answer(&data.rows, target, folds, learner, &training, Detail::Probabilities)
}

#[test]
fn nothing_follows_the_target_of_a_tested_row() {
    let data = clouds(&[150, 60, 20], 8, 0.5, 2);
    // With several folds the solvers start from all rows, which shows within their tolerance.
    let (alone, several) = (data.folds(4).within(0..1).unwrap(), data.folds(4));
    let test = &alone.tests()[0];
    for (learner, target) in tasks(&data) {
        let mut changed = target.clone();
        match &mut changed {
            Target::Classes(all) => test.iter().for_each(|&row| all[row] = Some(2)),
            Target::Numbers(all) => test.iter().for_each(|&row| all[row] = Some(1e3)),
        }
        for (folds, tolerance) in [(&alone, 2e-3), (&several, 0.02)] {
            let [before, after] =
                [&target, &changed].map(|target| answers(&data, target, folds, &learner).remove(0));
            assert_eq!(before.candidate, after.candidate);
            assert_eq!(before.answers.classes, after.answers.classes, "{learner:?}");
            let [before, after] = [before.answers, after.answers]
                .map(|own| [own.numbers, own.scores, own.probabilities].concat());
            assert!(before.len() >= test.len() && before.len() == after.len());
            for (before, after) in before.iter().zip(after) {
                assert!((before - after).abs() < tolerance, "{learner:?}: {before}, {after}");
            }
        }
    }
}

#[test]
fn threads_change_nothing() {
    let data = clouds(&[300, 120, 40], 8, 0.5, 4);
    let folds = Folds::stratified(&data.classes, 4, 2, 0).unwrap();
    for (learner, target) in tasks(&data) {
        let [one, three] = [1, 3].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| answers(&data, &target, &folds, &learner))
        });
        assert!(one == three, "{learner:?}");
    }
}

#[test]
fn folds_with_next_to_no_training_still_answer() {
    let data = clouds(&[3, 3, 1], 8, 0.5, 0);
    for (learner, mut target) in tasks(&data) {
        match &mut target {
            Target::Classes(all) => all[6] = None,
            Target::Numbers(all) => all[6] = None,
        }
        // No target, one row, one class, and a class of one row.
        let split = |train: &[usize]| Split { test: vec![1, 2, 4], train: Some(train.into()) };
        let trains = [&[6][..], &[0], &[0, 3], &[0, 3, 5]];
        let folds = Folds::from_splits(7, trains.map(split)).unwrap();
        for FoldAnswers { answers, .. } in answers(&data, &target, &folds, &learner) {
            assert_eq!(answers.classes.len() + answers.numbers.len(), 3);
            assert!(answers.numbers.iter().all(|number| number.is_finite()));
            assert!(!answers.scores.iter().any(|score| score.is_nan()), "{learner:?}");
            for row in answers.probabilities.chunks(3) {
                assert!((row.iter().sum::<f64>() - 1.0).abs() < 1e-9, "{learner:?}: {row:?}");
            }
        }
    }
}

#[test]
fn purging_takes_the_tested_kinds_out_of_training() {
    let folds = Folds::given(5, vec![vec![0], vec![1, 4]]).unwrap();
    let purged = folds.purged(&[0, 1, 0, 3, 3]).unwrap();
    assert_eq!([purged.training(0), purged.training(1)], [vec![1, 3, 4], vec![0, 2]]);
    assert_eq!(purged.tests(), folds.tests());
    assert_eq!(folds.purged(&[0, 0, 0, 3, 3]), None);
}
