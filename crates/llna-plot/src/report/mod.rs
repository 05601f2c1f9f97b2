//! The report of an evaluation.

mod classes;
mod confusion;
pub(crate) mod data;
mod folds;
pub(crate) mod measure;
mod numbers;
mod opening;
mod page;
mod patterns;
mod scores;
pub(crate) mod target;
