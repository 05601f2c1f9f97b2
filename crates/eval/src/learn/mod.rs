//! Learners. Each turns training rows into a function that gives decision values; a link then
//! turns those into classes, probabilities or numbers.
//!
//! ```text
//! Prepared ─ select a candidate ─ Trainer (SVM or ridge) ─ Function ─ Decisions ─ Link ─ Answers
//! ```

mod cholesky;
mod function;
mod geometry;
mod job;
mod kernel;
mod learner;
mod link;
mod local;
mod nested;
mod prepared;
mod ridge;
mod select;
mod softmax;
mod svm;
mod trainer;

pub use function::{Boundary, Function, Outputs};
pub(crate) use function::{Decisions, pairings};
pub(crate) use job::{Effort, Job};
pub use job::{Training, sample_by_class};
pub use kernel::{ScaledTerm, Term};
pub(crate) use kernel::{kernel_rows, kernel_values};
pub use learner::{Approximation, Candidate, Fit, Learner, Menu, Solver, Stop};
pub use link::{Answers, Link, PREDICTION_COVERAGE};
pub(crate) use local::expert_of_new;
pub(crate) use nested::Learnt;
pub use prepared::Prepared;
pub use softmax::Softmax;
pub use trainer::Inputs;
