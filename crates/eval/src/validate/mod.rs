//! Testing on folds, and what to make of the answers: scores, intervals and p-values.

mod clusters;
mod cross;
mod errors;
mod estimate;
mod evaluation;
mod forecast;
mod out_of_fold;
mod permutation;

pub use cross::cross_validate;
pub use errors::Errors;
pub use estimate::{Estimate, GroupScore, Lead, Score, by_group};
pub use evaluation::{ClassScores, Evaluation, SampleOutcome, Spread};
pub use forecast::{CalibrationBin, Forecast};
pub use out_of_fold::{Detail, FoldAnswers, Progress, answer_folds};
pub use permutation::permutation_p_value;
