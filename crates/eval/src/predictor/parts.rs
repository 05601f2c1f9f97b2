//! A [`Predictor`] as plain data, for a program that stores it in a format of its own.

use serde::{Deserialize, Serialize};

use super::Predictor;
pub use crate::learn::{Boundary, Function, Inputs, Link, Outputs, ScaledTerm, Softmax};
use crate::limits::MAX_CLASSES;
pub use crate::metric::{Frame, PointList};
use crate::metric::{Metric, Points};
use crate::{Approximation, EvalError, Stop, Target};

/// All that a [`Predictor`] is.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Parts {
    /// The number of columns that it takes.
    pub width: usize,
    /// The number of sparse vectors that it takes with each row.
    pub sparse_parts: usize,
    /// The number of rows that it was trained on.
    pub training_rows: usize,
    /// The training rows that it keeps, ascending.
    pub references: Vec<usize>,
    /// Each view of those rows.
    pub views: Vec<ViewParts>,
    /// A row farther than this from every reference is novel.
    pub novelty_threshold: f64,
    /// What it has learnt of each target.
    pub heads: Vec<Head>,
}

/// One view of the reference rows.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ViewParts {
    /// Its coordinates.
    pub frame: Frame,
    /// What its distances are multiplied by in finding neighbours.
    pub rate: f32,
    /// The reference rows.
    pub points: PointList,
}

/// What has been learnt of one target.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Head {
    /// What the function takes. Kernel values are those with the reference rows.
    pub inputs: Inputs,
    /// What gives the decision values.
    pub function: Function,
    /// What turns them into answers.
    pub link: Link,
    /// The target's value in each reference row.
    pub known: Target,
    /// The index of the candidate that was chosen.
    pub candidate: usize,
    /// Why the solver stopped.
    pub stop: Stop,
    /// Set if the kernel was approximated.
    pub approximation: Option<Approximation>,
}

fn require(holds: bool, cause: &'static str) -> Result<(), EvalError> {
    if holds { Ok(()) } else { Err(EvalError::Damaged(cause)) }
}

impl Predictor {
    /// A copy as plain data.
    pub fn to_parts(&self) -> Parts {
        let mut parts = self.outline();
        for (index, view) in parts.views.iter_mut().enumerate() {
            self.coordinates(index).for_each(|row| view.points.values.extend(row));
        }
        parts
    }

    /// The rows of [`PointList::values`] in the `view` with this index, without a copy.
    pub fn coordinates(&self, view: usize) -> impl Iterator<Item = &[i16]> {
        let own = self.metric.points.iter().zip(&self.metric.frames).skip(view).take(1);
        own.flat_map(|(points, frame)| points.coordinates(frame.dimensions()))
    }

    /// [`Predictor::to_parts`] without the [coordinates](Predictor::coordinates), which can take
    /// gigabytes.
    pub fn outline(&self) -> Parts {
        let Metric { shape, frames, points, rates } = &self.metric;
        let views = frames.iter().zip(points).zip(rates).map(|((frame, points), &rate)| {
            ViewParts { frame: frame.clone(), rate, points: points.outline() }
        });
        Parts {
            width: shape[0],
            sparse_parts: shape[1],
            training_rows: self.training_rows,
            references: self.references.clone(),
            views: views.collect(),
            novelty_threshold: self.novelty_threshold,
            heads: self.heads.clone(),
        }
    }

    /// Checks that the parts fit together, so that damaged ones are an error and never a panic.
    pub fn from_parts(parts: Parts) -> Result<Self, EvalError> {
        let Parts { width, sparse_parts, training_rows, references, novelty_threshold, .. } = parts;
        require(
            references.is_sorted_by(|a, b| a < b)
                && references.last().is_some_and(|&last| last < training_rows)
                && novelty_threshold >= 0.0,
            "its reference rows do not fit the rest",
        )?;
        let shape = [width, sparse_parts];
        let mut metric = Metric { shape, frames: vec![], points: vec![], rates: vec![] };
        for ViewParts { frame, rate, points } in parts.views {
            let fits = frame.is_sound(width, sparse_parts) && (0.0..f32::MAX).contains(&rate);
            require(fits, "its scaling does not fit its columns")?;
            let points = Points::from_list(points, references.len(), frame.dimensions());
            metric.points.push(points.ok_or(EvalError::Damaged("its reference rows are unsound"))?);
            metric.frames.push(frame);
            metric.rates.push(rate);
        }
        require(!metric.frames.is_empty() && !parts.heads.is_empty(), "it is empty")?;
        parts.heads.iter().try_for_each(|head| head.check(&metric))?;
        Ok(Self { metric, references, training_rows, novelty_threshold, heads: parts.heads })
    }
}

impl Head {
    /// One more than the highest class index; `None` for numbers.
    pub fn class_count(&self) -> Option<usize> {
        self.function.outputs.classes().last().map(|last| last + 1)
    }

    fn check(&self, metric: &Metric) -> Result<(), EvalError> {
        let Self { inputs, function: Function { outputs, boundaries }, link, known, .. } = self;
        let (classes, in_range) = (outputs.classes(), |value: &f64| value.abs() < 1e100);
        require(
            *outputs == Outputs::Number
                || classes.len() >= 2
                    && classes.is_sorted_by(|a, b| a < b)
                    && classes.iter().all(|&class| class < MAX_CLASSES),
            "its classes are out of order or range",
        )?;
        let count = match inputs {
            Inputs::Columns(frame) => {
                frame.is_sound(metric.shape[0], metric.shape[1]).then_some(frame.dimensions())
            }
            Inputs::Kernel(kernel) => {
                let is_sound = |scaled: &ScaledTerm| {
                    scaled.term.is_sound(metric.frames.len())
                        && (0.0..f32::MAX).contains(&scaled.rate)
                };
                kernel.iter().all(is_sound).then_some(metric.len())
            }
        };
        let count = count.ok_or(EvalError::Damaged("its inputs do not fit its views"))?;
        let is_sound = |term: &(u32, f64)| (term.0 as usize) < count && in_range(&term.1);
        require(
            boundaries.len() == outputs.count()
                && boundaries
                    .iter()
                    .all(|one| !one.bias.is_nan() && one.terms.iter().all(is_sound)),
            "its decision functions do not fit the rest",
        )?;
        let fits = |values: &[f64]| values.len() == outputs.width() && values.iter().all(in_range);
        require(
            (link.offsets.is_empty() || fits(&link.offsets))
                && link.softmax.as_ref().is_none_or(|s| in_range(&s.slope) && fits(&s.intercepts))
                && link.local_share.is_none_or(|share| (0.0..=1.0).contains(&share))
                && link.half_width.as_ref().is_none_or(in_range),
            "its calibration does not fit its classes",
        )?;
        require(
            known.rows() == metric.len()
                && known.class_count().is_some() == self.class_count().is_some()
                && known.class_count() <= self.class_count(),
            "its reference rows' targets do not fit the rest",
        )
    }
}
