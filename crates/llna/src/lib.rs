#![doc = include_str!("../README.md")]

mod classes;
pub mod compare;
mod copies;
mod describe;
mod described;
mod descriptor;
mod error;
pub mod explain;
mod familiar;
mod feature_space;
#[cfg(feature = "files")]
pub mod files;
mod headings;
mod host;
mod inexact;
mod menu;
#[cfg(feature = "files")]
mod message;
mod method;
mod model;
mod networks;
mod one_hot;
mod options;
mod plan;
mod run;
pub mod search;
mod search_options;
mod store;
pub mod study;
mod survey;
mod targets;
mod twins;
mod validation;

pub use classes::Classes;
pub use describe::Describer;
pub use described::{DescribedRows, views};
pub use descriptor::{Descriptor, Evolution, Measure};
pub use error::Error;
pub use feature_space::FeatureSpace;
pub use host::Host;
pub use inexact::note_inexact;
pub use llna_core::{Graph, Rule};
pub use llna_eval::{Answer, ClassWeight, Evaluation, Folds, Inference, Prediction, Solver};
pub use llna_features::Scales;
#[cfg(feature = "files")]
pub use message::message_of;
pub use method::Method;
pub use model::{Model, Samples};
pub use netgraph::{Contents, Kind, Kinds};
pub use networks::Networks;
pub use one_hot::ONE_HOT;
pub use options::{Options, RuleChoice};
pub use run::Run;
pub use targets::{TargetName, Targets, Task};
pub use validation::cross_validate;
