//! The errors of predicted numbers.

use super::out_of_fold::FoldAnswers;
use crate::Target;

/// How far predictions are from the truth, over all folds and repeats.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Errors {
    /// The root of the mean squared error.
    pub rmse: f64,
    /// The mean absolute error.
    pub mae: f64,
    /// One less the squared error over the tested values' variance; 0 if they do not vary.
    pub r2: f64,
    /// Pearson's correlation of predictions and truth; 0 if either does not vary.
    pub correlation: f64,
}

impl Errors {
    /// The errors of the answers in `folds`.
    pub fn of(target: &Target, folds: &[FoldAnswers]) -> Self {
        let pairs = || folds.iter().flat_map(|fold| fold.pairs(target));
        let count = pairs().count().max(1) as f64;
        let mean = |term: &dyn Fn(f64, f64) -> f64| {
            pairs().map(|(_, actual, predicted)| term(actual, predicted)).sum::<f64>() / count
        };
        let (centre, predicted_centre) = (mean(&|a, _| a), mean(&|_, p| p));
        let (squares, variance) =
            (mean(&|a, p| (a - p).powi(2)), mean(&|a, _| (a - centre).powi(2)));
        let covariance = mean(&|a, p| (a - centre) * (p - predicted_centre));
        let deviations = (variance * mean(&|_, p| (p - predicted_centre).powi(2))).sqrt();
        Self {
            rmse: squares.sqrt(),
            mae: mean(&|a, p| (a - p).abs()),
            r2: if variance > 0.0 { 1.0 - squares / variance } else { 0.0 },
            correlation: if deviations > 0.0 { covariance / deviations } else { 0.0 },
        }
    }
}
