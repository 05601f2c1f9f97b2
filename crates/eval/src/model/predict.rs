//! Classifying new rows.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::Classifier;
use crate::error::expect_count;
use crate::kernel::kernel_values;
use crate::rows::{BATCH, read, try_each};
use crate::simd::{LANES, vectorized};
use crate::svm::vote;
use crate::{EvalError, Learner, Rows};

/// One value for each of several rows, which are classified together.
type Lanes = [f64; LANES];

/// What a [`Classifier`] makes of one row.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Prediction {
    /// The class that won the most duels; the lowest of equals.
    pub class: usize,
    /// That class's entry in `scores`: 0 on a decision boundary, 1 or more outside every margin.
    /// It is not a probability.
    pub score: f64,
    /// For each class index, its decision value against its strongest rival, which is positive
    /// only if it beats them all. An index that did not occur in training has −∞.
    pub scores: Vec<f64>,
    /// The five nearest of the training rows that the classifier keeps, nearest first.
    pub neighbors: Vec<Neighbor>,
    /// Whether the row is far from all training rows, so that its class is an extrapolation.
    pub novel: bool,
}

/// A training row near a classified one.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Neighbor {
    /// Its index among the training rows.
    pub row: usize,
    /// Its class.
    pub class: usize,
    /// Euclidean over the standardised columns for the linear SVM; Σ dᵦ/σᵦ for the kernel SVM.
    pub distance: f64,
}

impl Classifier {
    /// Classifies each row, with scores and its nearest training rows.
    pub fn predict(&self, rows: &(impl Rows + ?Sized)) -> Result<Vec<Prediction>, EvalError> {
        self.apply(&rows, true)
    }

    /// As [`Self::predict`], but without neighbours and novelty, which for the linear SVM are most
    /// of the work.
    pub fn decide(&self, rows: &(impl Rows + ?Sized)) -> Result<Vec<Prediction>, EvalError> {
        self.apply(&rows, false)
    }

    /// Each row's class alone.
    pub fn classify(&self, rows: &(impl Rows + ?Sized)) -> Result<Vec<usize>, EvalError> {
        Ok(self.decide(rows)?.into_iter().map(|prediction| prediction.class).collect())
    }

    fn apply(&self, rows: &dyn Rows, explain: bool) -> Result<Vec<Prediction>, EvalError> {
        expect_count("columns", self.width(), rows.width())?;
        let (space, references) = (&self.0.space, &self.0.references);
        let is_linear = matches!(self.0.learner, Learner::Linear { .. });
        let mut predictions = vec![Prediction::default(); rows.len()];
        try_each(predictions.par_chunks_mut(BATCH).enumerate(), |buffer, (batch, out)| {
            let indices: Vec<usize> = (batch * BATCH..).take(out.len()).collect();
            let values = read(rows, &indices, buffer)?;
            let distances = (explain || !is_linear).then(|| {
                let all: Vec<usize> = (0..out.len()).collect();
                references.distances(&space.encode(values.clone()), &all)
            });
            let kernel_distances = distances.as_ref().filter(|_| !is_linear);
            let values: Vec<&[f64]> = values.collect();
            for (first, out) in (0..).step_by(LANES).zip(out.chunks_mut(LANES)) {
                let group = first..first + out.len();
                let decisions = self.decisions(&match kernel_distances {
                    Some(distances) => kernel_inputs(&distances.select(group)),
                    None => self.linear_inputs(&values[group]),
                });
                for (lane, out) in out.iter_mut().enumerate() {
                    *out = self.elect(decisions.iter().map(|lanes| lanes[lane]));
                }
            }
            if let Some(distances) = distances.filter(|_| explain) {
                for (out, distances) in out.iter_mut().zip(distances.rows()) {
                    out.neighbors = references.nearest(distances);
                    out.novel = out.neighbors[0].distance > references.threshold;
                }
            }
            Ok(())
        })?;
        Ok(predictions)
    }

    fn linear_inputs(&self, rows: &[&[f64]]) -> Vec<Lanes> {
        let (mut inputs, mut placed) = (vec![[0.0; LANES]; self.width()], Vec::new());
        for (lane, row) in rows.iter().enumerate() {
            self.0.space.place(row, &(0..row.len()), &mut placed);
            inputs.iter_mut().zip(&placed).for_each(|(lanes, &value)| lanes[lane] = value);
        }
        inputs
    }

    /// Each boundary's decision values.
    fn decisions(&self, inputs: &[Lanes]) -> Vec<Lanes> {
        let decisions = self.0.boundaries.iter().map(|boundary| {
            vectorized!(_ => {
                let mut sums = [boundary.bias; LANES];
                for &(input, weight) in &boundary.terms {
                    for (sum, value) in sums.iter_mut().zip(inputs[input as usize]) {
                        *sum += weight * value;
                    }
                }
                sums
            })
        });
        decisions.collect()
    }

    fn elect(&self, decisions: impl Iterator<Item = f64>) -> Prediction {
        let (winner, worst) = vote(self.0.classes.len(), decisions);
        let mut scores = vec![f64::NEG_INFINITY; self.class_count()];
        for (&class, &score) in self.0.classes.iter().zip(&worst) {
            scores[class] = score;
        }
        let (class, score) = (self.0.classes[winner], worst[winner]);
        Prediction { class, score, scores, ..Prediction::default() }
    }
}

/// The kernel values for some rows' distances to the references.
fn kernel_inputs(distances: &[&[f32]]) -> Vec<Lanes> {
    let count = distances[0].len();
    let (mut inputs, mut kernel) = (vec![[0.0; LANES]; count], vec![0.0; count]);
    for (lane, &distances) in distances.iter().enumerate() {
        kernel_values([(distances, 1.0)].into_iter(), count, &mut kernel);
        inputs.iter_mut().zip(&kernel).for_each(|(lanes, &value)| lanes[lane] = f64::from(value));
    }
    inputs
}
