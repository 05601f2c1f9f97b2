//! From decision values to answers: thresholds, probabilities and prediction intervals. All three
//! are fitted on training rows that were held out in turn.

use serde::{Deserialize, Serialize};

use super::function::{Decisions, to_margins};
use super::softmax::{Observation, Softmax};
use crate::Target;

/// The share of new rows whose number lies in its prediction interval.
pub const PREDICTION_COVERAGE: f64 = 0.9;

/// What turns decision values into answers.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Link {
    /// If there are any, the class is the one whose decision value plus offset is largest.
    pub offsets: Vec<f64>,
    /// What gives the probabilities.
    pub softmax: Option<Softmax>,
    /// For a number, half the width of its prediction interval.
    pub half_width: Option<f64>,
    /// If the function was trained on a sample: the share of the local experts in the blend.
    pub local_share: Option<f64>,
}

/// The answers for some rows. A list that does not apply, or was not asked for, is empty.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Answers {
    /// Each row's class.
    pub classes: Vec<usize>,
    /// Each row's number.
    pub numbers: Vec<f64>,
    /// Row after row, each class index's margin against its strongest rival: positive only if it
    /// beats them all, and −∞ if it did not train.
    pub scores: Vec<f64>,
    /// Row after row, each class index's probability.
    pub probabilities: Vec<f64>,
}

/// Training rows with the decision values that they got while they were held out.
pub(super) struct HeldOut<'a> {
    pub target: &'a Target,
    pub width: usize,
    pub rows: Vec<usize>,
    pub values: Vec<f64>,
}

impl HeldOut<'_> {
    /// The rows whose class still trained without them, each class weighing what it does in all.
    fn observations(&self, weights: &[f32]) -> Vec<Observation<'_>> {
        let observe = |(&row, scores): (&usize, _)| {
            Some(Observation {
                scores,
                class: self.target.class(row)?,
                weight: weights[row].into(),
            })
        };
        let all = self.rows.iter().zip(self.values.chunks(self.width)).filter_map(observe);
        let mut observations: Vec<_> =
            all.filter(|one| one.scores[one.class].is_finite()).collect();
        let [mut observed, mut whole] = [(); 2].map(|()| vec![0.0; self.width]);
        observations.iter().for_each(|one| observed[one.class] += one.weight);
        for (row, &weight) in weights.iter().enumerate().filter(|(_, weight)| **weight > 0.0) {
            whole[self.target.class(row).unwrap_or(0)] += f64::from(weight);
        }
        observations
            .iter_mut()
            .for_each(|one| one.weight *= whole[one.class] / observed[one.class]);
        observations
    }

    /// Platt's targets doubt a class by 1/(n + 2), as Laplace's rule of succession does.
    pub fn softmax(&self, weights: &[f32]) -> Softmax {
        Softmax::fit(&self.observations(weights), self.width, |count| 1.0 / (count + 2) as f64)
    }

    /// The offsets with which the class is the likeliest one under `costs`. A smooth fit places a
    /// threshold far more steadily than the best cut among a few dozen rare rows would.
    pub fn offsets(&self, costs: &[f32]) -> Vec<f64> {
        let observations = self.observations(costs);
        // One doubt for all, or the thresholds would lean against the rare classes again.
        let doubt = 1.0 / (observations.len() + 2) as f64;
        let Softmax { slope, intercepts } = Softmax::fit(&observations, self.width, |_| doubt);
        intercepts.into_iter().map(|intercept| intercept / slope).collect()
    }

    /// The conformal quantile of the errors: among m, the one of rank ⌈coverage·(m + 1)⌉.
    pub fn half_width(&self) -> Option<f64> {
        let error = |(&row, value): (&usize, &f64)| Some((self.target.value(row)? - value).abs());
        let mut errors: Vec<f64> = self.rows.iter().zip(&self.values).filter_map(error).collect();
        errors.sort_unstable_by(f64::total_cmp);
        let rank = (PREDICTION_COVERAGE * (errors.len() + 1) as f64).ceil() as usize;
        errors.get(rank - 1).or(errors.last()).copied()
    }
}

impl Link {
    pub(crate) fn answers(&self, decisions: Decisions) -> Answers {
        let Decisions { width, mut values, mut winners, .. } = decisions;
        if winners.is_empty() {
            return Answers { numbers: values, ..Answers::default() };
        }
        let mut probabilities = Vec::new();
        for (scores, winner) in values.chunks_mut(width).zip(&mut winners) {
            if let Some(softmax) = &self.softmax {
                softmax.extend(scores, &mut probabilities);
            }
            if !self.offsets.is_empty() {
                scores.iter_mut().zip(&self.offsets).for_each(|(score, offset)| *score += offset);
                *winner = to_margins(scores);
            }
        }
        Answers { classes: winners, numbers: Vec::new(), scores: values, probabilities }
    }
}
