//! Answering for new rows.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::Predictor;
use super::parts::Head;
use crate::learn::{Decisions, Inputs, expert_of_new, kernel_rows};
use crate::matrix::Matrix;
use crate::metric::{Metric, Near, nearest};
use crate::rows::{Batch, batch_against, try_each};
use crate::{EvalError, Rows};

/// How many nearest rows are listed.
const NEIGHBORS: usize = 5;

/// What a [`Predictor`] makes of one row.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Inference {
    /// An answer for each target.
    pub answers: Vec<Answer>,
    /// The five nearest of the training rows that the predictor keeps, nearest first.
    pub nearest: Vec<Near>,
    /// Whether the row is far from all training rows, so that its answers are extrapolations.
    pub novel: bool,
}

/// The answer for one row and one target.
#[derive(Debug, Clone, PartialEq)]
pub enum Answer {
    /// A class.
    Class {
        /// Its index.
        class: usize,
        /// As [`Prediction::scores`].
        scores: Vec<f64>,
        /// As [`Prediction::probabilities`].
        probabilities: Vec<f64>,
    },
    /// A number.
    Number {
        /// The prediction.
        value: f64,
        /// Where the truth lies for [90%](crate::PREDICTION_COVERAGE) of rows like the training ones.
        interval: Option<[f64; 2]>,
    },
}

/// An [`Inference`] about one target of classes.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Prediction {
    /// The class.
    pub class: usize,
    /// That class's entry in `scores`: 0 on a decision boundary, 1 or more outside every margin.
    /// It is not a probability.
    pub score: f64,
    /// For each class index, its decision value against its strongest rival, which is positive
    /// only if it beats them all. An index that did not occur in training has −∞.
    pub scores: Vec<f64>,
    /// Each class index's probability; empty if the predictor was stored without a calibration.
    pub probabilities: Vec<f64>,
    /// The five nearest of the training rows that the predictor keeps, nearest first.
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
    /// Euclidean over the standardised columns for the linear SVM; otherwise Σ d/σ over the views.
    pub distance: f64,
}

impl Predictor {
    /// Answers for each row, and with `neighbors` finds its nearest training rows and its novelty.
    /// For the linear SVM those are most of the work.
    pub fn infer(
        &self,
        rows: &(impl Rows + ?Sized),
        neighbors: bool,
    ) -> Result<Vec<Inference>, EvalError> {
        let rows: &dyn Rows = &rows;
        self.metric.check_shape(rows)?;
        let count = self.references.len();
        let measures = neighbors || self.heads.iter().any(|head| !head.inputs.kernel().is_empty());
        let to = self.metric.destinations(&Vec::from_iter(0..count));
        let (size, mut found) = (
            Batch::size_for(rows).min(batch_against(count)),
            vec![Inference::default(); rows.len()],
        );
        try_each(found.par_chunks_mut(size).enumerate(), |batch, (index, out)| {
            let batch = batch.read(rows, &Vec::from_iter((index * size..).take(out.len())))?;
            let distances = if measures { self.metric.measure(batch, &to) } else { Vec::new() };
            for head in &self.heads {
                let answers = head.answers(batch, &distances, &self.metric);
                out.iter_mut().zip(answers).for_each(|(out, answer)| out.answers.push(answer));
            }
            if neighbors {
                for (out, distances) in out.iter_mut().zip(self.metric.combined(&distances).rows())
                {
                    out.nearest = nearest(&distances[..count], NEIGHBORS, |distance| distance);
                    out.nearest.iter_mut().for_each(|near| near.row = self.references[near.row]);
                    out.novel = out.nearest[0].distance > self.novelty_threshold;
                }
            }
            Ok(())
        })?;
        Ok(found)
    }

    /// The number or class index that a training row had for `target`, if that was kept.
    pub fn known(&self, target: usize, row: usize) -> Option<f64> {
        self.heads.get(target)?.known.value(self.references.binary_search(&row).ok()?)
    }

    /// What one of its inferences says of the first target, which must be of classes.
    pub fn prediction(&self, inference: Inference) -> Result<Prediction, EvalError> {
        let Inference { answers, nearest, novel } = inference;
        let Some(Answer::Class { class, scores, probabilities }) = answers.into_iter().next()
        else {
            return Err(EvalError::parameter("the target", "classes", "numbers"));
        };
        let neighbors = nearest.into_iter().filter_map(|Near { row, distance }| {
            Some(Neighbor { row, class: self.known(0, row)? as usize, distance })
        });
        let (score, neighbors) =
            (scores.get(class).copied().unwrap_or_default(), neighbors.collect());
        Ok(Prediction { class, score, scores, probabilities, neighbors, novel })
    }
}

impl Head {
    /// The answers for a batch, given each view's distances to the reference rows in `metric`.
    pub(super) fn answers(
        &self,
        batch: &Batch,
        distances: &[Matrix<f32>],
        metric: &Metric,
    ) -> Vec<Answer> {
        let (mut decisions, count) = (Decisions::new(&self.function.outputs), metric.len());
        match &self.inputs {
            Inputs::Kernel(kernel) => {
                let inputs = kernel_rows(kernel, distances, 0..batch.len(), count);
                self.function.decide(&inputs.rows(), count, &mut decisions);
                if let Some(share) = self.link.local_share {
                    let ask = |row: &[f32]| {
                        expert_of_new(metric, kernel, &row[..count], &self.known, decisions.width)
                    };
                    let local: Vec<f64> = inputs.rows().into_iter().flat_map(ask).collect();
                    decisions.blend(&local, share);
                }
            }
            Inputs::Columns(frame) => {
                let mut placed = vec![Vec::new(); batch.len()];
                for (row, out) in placed.iter_mut().enumerate() {
                    frame.place(batch, row, out);
                }
                let inputs: Vec<&[f64]> = placed.iter().map(Vec::as_slice).collect();
                self.function.decide(&inputs, frame.dimensions(), &mut decisions);
            }
        }
        let (width, answers) = (decisions.width, self.link.answers(decisions));
        let answer = |row: usize| match answers.classes.get(row) {
            Some(&class) => {
                let own = |all: &[f64]| {
                    all.get(row * width..(row + 1) * width).unwrap_or_default().into()
                };
                let (scores, probabilities) = (own(&answers.scores), own(&answers.probabilities));
                Answer::Class { class, scores, probabilities }
            }
            None => {
                let value = answers.numbers[row];
                let interval = self.link.half_width.map(|half| [value - half, value + half]);
                Answer::Number { value, interval }
            }
        };
        (0..batch.len()).map(answer).collect()
    }
}
