#![doc = include_str!("../README.md")]

mod cholesky;
mod cross_validation;
mod error;
mod evaluation;
mod folds;
mod kernel;
mod learner;
mod linear;
#[cfg(feature = "linfa")]
mod linfa_bridge;
mod map;
mod matrix;
mod model;
mod points;
mod rows;
mod simd;
mod svm;

pub use cross_validation::{Progress, cross_validate};
pub use error::{EvalError, RowsError};
pub use evaluation::{ClassScores, Evaluation, SampleOutcome, Spread};
pub use folds::Folds;
pub use learner::{Approximation, EXACT_KERNEL_ROWS, Learner, MAX_CLASSES, Solver, Stop};
pub use map::map_2d;
pub use model::{Classifier, Neighbor, Prediction};
pub use rows::{MAX_VALUE, Rows};
