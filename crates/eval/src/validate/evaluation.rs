//! Scores from the predictions on test folds.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::out_of_fold::FoldAnswers;
use crate::error::expect_count;
use crate::targets::{class_sizes, first_largest};
use crate::{Approximation, EvalError, Folds, Stop, Target};

/// The outcome of a cross-validation. Rates run from 0 to 1.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Evaluation {
    /// The share of right predictions, which is also the mean of the repeats' accuracies.
    pub accuracy: f64,
    /// The population standard deviation of the accuracies that `std_over` names.
    pub std: f64,
    /// Whether `std` is over repeats or, when there is only one, over folds.
    pub std_over: Spread,
    /// The mean recall of the classes that were tested.
    pub balanced_accuracy: f64,
    /// The number of folds in a repeat.
    pub folds: usize,
    /// The number of repeats.
    pub repeats: usize,
    /// Each fold's accuracy, repeat after repeat.
    pub fold_accuracies: Vec<f64>,
    /// `confusion[actual][predicted]`, summed over all folds and repeats.
    pub confusion: Vec<Vec<usize>>,
    /// The figures of each class index.
    pub classes: Vec<ClassScores>,
    /// How each sample fared.
    pub samples: Vec<SampleOutcome>,
    /// Why the solver stopped, in the worst fold.
    pub stop: Stop,
    /// Set if the kernel was approximated.
    pub approximation: Option<Approximation>,
}

/// What a standard deviation was taken over.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Spread {
    /// The accuracies of whole repeats.
    Repeats,
    /// The accuracies of the folds of the only repeat.
    Folds,
}

/// The figures of one class.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct ClassScores {
    /// The number of samples of the class.
    pub size: usize,
    /// The share of its tests that were right; `None` if it was never tested.
    pub recall: Option<f64>,
    /// The share of its predictions that were right; `None` if it was never predicted.
    pub precision: Option<f64>,
}

/// How one sample fared.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SampleOutcome {
    /// How often it was tested.
    pub tests: usize,
    /// How often it was misclassified.
    pub misses: usize,
    /// The wrong class that it got most often, the lowest of equals; `None` without misses.
    pub mistaken_for: Option<usize>,
}

impl Evaluation {
    /// Scores the `answers` of each of `folds`. Samples without a class are left out, and
    /// [`Evaluation::samples`] lists the others.
    pub fn from_answers(
        target: &Target,
        folds: &Folds,
        answers: &[FoldAnswers],
    ) -> Result<Self, EvalError> {
        expect_count("class entries", folds.samples(), target.rows())?;
        let known = target.known();
        let classes: Vec<usize> = known.iter().filter_map(|&row| target.class(row)).collect();
        let predictions: Vec<_> = answers.iter().map(|fold| fold.answers.classes.clone()).collect();
        Ok(Self {
            stop: answers.iter().map(|fold| fold.stop).max().unwrap_or_default(),
            approximation: answers.iter().filter_map(|fold| fold.approximation).max(),
            ..Self::from_predictions(&classes, &folds.among(&known), &predictions)?
        })
    }

    /// The confusion matrix of a mean repeat, whose counts add up to the samples that it tests.
    pub fn confusion_per_repeat(&self) -> Vec<Vec<f64>> {
        let mean = |&count: &usize| count as f64 / self.repeats as f64;
        self.confusion.iter().map(|row| row.iter().map(mean).collect()).collect()
    }

    /// Scores predictions made elsewhere: a list a fold, in the order of [`Folds::tests`].
    pub fn from_predictions(
        classes: &[usize],
        folds: &Folds,
        predictions: &[Vec<usize>],
    ) -> Result<Self, EvalError> {
        expect_count("class entries", folds.samples(), classes.len())?;
        expect_count("lists of predictions", folds.len(), predictions.len())?;
        let sizes = class_sizes(classes.iter().copied())?;
        let mut confusion = vec![vec![0; sizes.len()]; sizes.len()];
        let mut samples = vec![SampleOutcome::default(); classes.len()];
        let (mut mistakes, mut hits_and_tests) = (Vec::new(), Vec::new());
        for (test, predictions) in folds.tests().iter().zip(predictions) {
            expect_count("predictions in a fold", test.len(), predictions.len())?;
            let earlier_mistakes = mistakes.len();
            for (&sample, &predicted) in test.iter().zip(predictions) {
                *confusion[classes[sample]].get_mut(predicted).ok_or_else(|| {
                    let range = format!("below {}", sizes.len());
                    EvalError::parameter("a predicted class", range, predicted)
                })? += 1;
                samples[sample].tests += 1;
                if predicted != classes[sample] {
                    samples[sample].misses += 1;
                    mistakes.push((sample, predicted));
                }
            }
            hits_and_tests.push((test.len() - (mistakes.len() - earlier_mistakes), test.len()));
        }
        mistakes.sort_unstable();
        for own in mistakes.chunk_by(|a, b| a.0 == b.0) {
            let commonest = own.chunk_by(|a, b| a == b).min_by_key(|run| Reverse(run.len()));
            samples[own[0].0].mistaken_for = commonest.map(|run| run[0].1);
        }

        let accuracies = |folds_each: usize| -> Vec<f64> {
            let pooled = hits_and_tests.chunks(folds_each).filter_map(|folds| {
                share(folds.iter().map(|fold| fold.0).sum(), folds.iter().map(|fold| fold.1).sum())
            });
            pooled.collect()
        };
        let (std_over, spread) = match folds.repeats() {
            1 => (Spread::Folds, accuracies(1)),
            _ => (Spread::Repeats, accuracies(folds.per_repeat())),
        };
        let nothing_tested = || EvalError::parameter("the number of tests", "at least 1", 0);
        let classes = class_scores(&sizes, &confusion);
        let recalls: Vec<f64> = classes.iter().filter_map(|class| class.recall).collect();
        Ok(Self {
            accuracy: *accuracies(folds.len()).first().ok_or_else(nothing_tested)?,
            std: standard_deviation(&spread),
            std_over,
            balanced_accuracy: mean(&recalls),
            folds: folds.per_repeat(),
            repeats: folds.repeats(),
            fold_accuracies: accuracies(1),
            confusion,
            classes,
            samples,
            stop: Stop::Converged,
            approximation: None,
        })
    }

    /// The baseline that always answers with the largest class. It is the same in every fold, as a
    /// training part's largest is, among equal classes, just the one that its test part lacks.
    pub fn majority_baseline(classes: &[usize], folds: &Folds) -> Result<Self, EvalError> {
        expect_count("class entries", folds.samples(), classes.len())?;
        let largest = first_largest(&class_sizes(classes.iter().copied())?);
        let predictions = folds.tests().iter().map(|test| vec![largest; test.len()]);
        Self::from_predictions(classes, folds, &predictions.collect::<Vec<_>>())
    }
}

fn class_scores(sizes: &[usize], confusion: &[Vec<usize>]) -> Vec<ClassScores> {
    let scores = confusion.iter().enumerate().map(|(class, row)| ClassScores {
        size: sizes[class],
        recall: share(row[class], row.iter().sum()),
        precision: share(row[class], confusion.iter().map(|row| row[class]).sum()),
    });
    scores.collect()
}

fn share(part: usize, whole: usize) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn standard_deviation(values: &[f64]) -> f64 {
    // Measuring from the first value makes the result exactly 0 for equal values.
    let shifted: Vec<f64> = values.iter().map(|value| value - values[0]).collect();
    let centre = mean(&shifted);
    mean(&shifted.iter().map(|value| (value - centre).powi(2)).collect::<Vec<_>>()).sqrt()
}
