//! Learners trained on all rows, for use on new ones.

mod apply;
mod classifier;
mod fit;
mod gradient;
#[cfg(feature = "linfa")]
mod linfa;
pub mod parts;

pub use apply::{Answer, Inference, Neighbor, Prediction};
pub use classifier::Classifier;
pub use gradient::{Gradient, Gradients, Slope};
use parts::Head;

use crate::metric::{Metric, View};

/// What has been learnt of one or more targets, with what it takes to explain its answers.
///
/// [`Predictor::to_parts`] gives it as plain data, for storing.
#[derive(Debug, Clone)]
pub struct Predictor {
    /// The training rows that it keeps.
    metric: Metric,
    /// The index among all training rows of each of those, ascending.
    references: Vec<usize>,
    training_rows: usize,
    /// A row farther than this from every reference is novel.
    novelty_threshold: f64,
    heads: Vec<Head>,
}

impl Predictor {
    /// The number of columns that it takes.
    pub fn width(&self) -> usize {
        self.metric.shape[0]
    }

    /// The number of sparse vectors that it takes with each row.
    pub fn sparse_parts(&self) -> usize {
        self.metric.shape[1]
    }

    /// The number of rows that it was trained on.
    pub fn training_rows(&self) -> usize {
        self.training_rows
    }

    /// What it has learnt of each target; at least one.
    pub fn heads(&self) -> &[Head] {
        &self.heads
    }

    /// The views that it reads. Nothing else of a row matters.
    pub fn views(&self) -> impl Iterator<Item = &View> {
        self.metric.frames.iter().map(|frame| &frame.view)
    }

    /// The same predictor for rows that hold only the views that it reads, in their order.
    pub fn packed(mut self) -> Self {
        if self.heads.iter().all(|head| !head.inputs.kernel().is_empty()) {
            let [mut columns, mut parts] = [0; 2];
            for frame in &mut self.metric.frames {
                match &mut frame.view {
                    View::Sparse(part) => (*part, parts) = (parts, parts + 1),
                    View::Columns(block) | View::Standardized(block) => {
                        *block = columns..columns + block.len();
                        columns = block.end;
                    }
                }
            }
            self.metric.shape = [columns, parts];
        }
        self
    }
}
