#![doc = include_str!("../README.md")]

mod error;
mod folds;
mod learn;
mod limits;
mod matrix;
pub mod metric;
mod predictor;
mod rows;
mod simd;
mod targets;
mod validate;

pub use error::{EvalError, RowsError};
pub use folds::{Folds, Split};
pub use learn::{
    Answers, Approximation, Candidate, Fit, Learner, Menu, PREDICTION_COVERAGE, Prepared, Solver,
    Stop, Term, Training, sample_by_class,
};
pub use limits::{EXACT_KERNEL_ROWS, MAX_CLASSES, MAX_VALUE, SAMPLED_ROWS};
pub use predictor::{
    Answer, Classifier, Gradient, Gradients, Inference, Neighbor, Prediction, Predictor, Slope,
    parts,
};
pub use rows::{Rows, SparseRow};
pub use targets::{ClassWeight, IMBALANCE, Target};
pub use validate::{
    CalibrationBin, ClassScores, Detail, Errors, Estimate, Evaluation, FoldAnswers, Forecast,
    GroupScore, Lead, Progress, SampleOutcome, Score, Spread, answer_folds, by_group,
    cross_validate, permutation_p_value,
};
