//! Seeded data and the checks that several tests share.

use std::ops::ControlFlow;

use llna_eval::{
    Classifier, Detail, Evaluation, FoldAnswers, Folds, Learner, Prepared, Rows, Target, Training,
    answer_folds, cross_validate,
};
use ndarray::{Array2, Axis};
use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;
use rand_xoshiro::Xoshiro256PlusPlus;

pub struct Data {
    pub rows: Array2<f64>,
    pub classes: Vec<usize>,
}

/// Interleaved classes of the given sizes: unit normal clouds whose centres have the standard
/// deviation `separation`. The centres do not depend on `seed`.
pub fn clouds(sizes: &[usize], width: usize, separation: f64, seed: u64) -> Data {
    let normal = |shape: (usize, usize), seed| {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        Array2::from_shape_simple_fn(shape, || rng.sample::<f64, _>(StandardNormal))
    };
    let turns = 0..sizes.iter().copied().max().unwrap();
    let classes: Vec<usize> =
        turns.flat_map(|turn| (0..sizes.len()).filter(move |&class| turn < sizes[class])).collect();
    let centres = normal((sizes.len(), width), u64::MAX) * separation;
    Data { rows: normal((classes.len(), width), seed) + centres.select(Axis(0), &classes), classes }
}

pub fn kernel(width: usize) -> Learner {
    Learner::Kernel { c: 10.0, blocks: vec![0..width / 2, width / 2..width] }
}

pub fn evaluate(
    rows: &impl Rows,
    classes: &[usize],
    folds: &Folds,
    learner: &Learner,
) -> Evaluation {
    cross_validate(rows, classes, folds, learner, &|| ControlFlow::Continue(())).unwrap()
}

/// The share of places at which two lists agree.
pub fn agreement(one: &[usize], other: &[usize]) -> f64 {
    assert_eq!(one.len(), other.len());
    one.iter().zip(other).filter(|(a, b)| a == b).count() as f64 / one.len() as f64
}

impl Data {
    pub fn folds(&self, count: usize) -> Folds {
        Folds::stratified(&self.classes, count, 1, 7).unwrap()
    }

    pub fn evaluate(&self, folds: &Folds, learner: &Learner) -> Evaluation {
        evaluate(&self.rows, &self.classes, folds, learner)
    }

    pub fn fit(&self, learner: &Learner) -> Classifier {
        Classifier::fit(&self.rows, &self.classes, learner).unwrap()
    }

    pub fn select(&self, rows: &[usize]) -> Self {
        let classes = rows.iter().map(|&row| self.classes[row]).collect();
        Self { rows: self.rows.select(Axis(0), rows), classes }
    }

    /// The class that each sample got in one repeat of cross-validation.
    pub fn cross_predictions(&self, folds: &Folds, learner: &Learner) -> Vec<usize> {
        let outcomes = self.evaluate(folds, learner).samples.into_iter().zip(&self.classes);
        outcomes.map(|(outcome, &class)| outcome.mistaken_for.unwrap_or(class)).collect()
    }

    /// The same from classifiers that were never given a test row.
    pub fn isolated_predictions(&self, folds: &Folds, learner: &Learner) -> Vec<usize> {
        let mut predictions = vec![0; self.classes.len()];
        for (_, train, test) in folds.iter() {
            let classes =
                self.select(&train).fit(learner).classify(&self.select(test).rows).unwrap();
            test.iter().zip(classes).for_each(|(&row, class)| predictions[row] = class);
        }
        predictions
    }
}

/// Each fold's answers for one target.
pub fn answer(
    rows: &impl Rows,
    target: &Target,
    folds: &Folds,
    learner: &Learner,
    training: &Training,
    detail: Detail,
) -> Vec<FoldAnswers> {
    let (prepared, go_on) =
        (Prepared::new(rows, learner, target).unwrap(), || ControlFlow::Continue(()));
    let targets = std::slice::from_ref(target);
    answer_folds(&prepared, targets, folds, training, detail, &go_on).unwrap().remove(0)
}
