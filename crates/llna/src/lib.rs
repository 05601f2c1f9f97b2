#![doc = include_str!("../README.md")]

mod classes;
mod describe;
mod descriptor;
mod envelope;
mod error;
mod evaluate;
#[cfg(feature = "files")]
pub mod files;
mod host;
mod inexact;
mod message;
mod model;
mod networks;
mod one_hot;
mod options;
mod run;
pub mod search;
mod size_baseline;
mod size_range;

pub use classes::Classes;
pub use describe::{DescribedRows, Describer};
pub use descriptor::{Descriptor, Evolution, Measure};
pub use error::Error;
pub use evaluate::{MethodScore, Protocol, cross_validate, evaluate, evaluate_features};
pub use host::Host;
pub use inexact::note_inexact;
pub use llna_core::{Graph, Rule};
pub use llna_eval::{Evaluation, Folds, Prediction, Solver};
pub use message::message_of;
pub use model::{Model, Reading};
pub use networks::Networks;
pub use one_hot::ONE_HOT;
pub use options::{Method, Options, RuleChoice};
pub use run::Run;
pub use size_baseline::size_baseline;
