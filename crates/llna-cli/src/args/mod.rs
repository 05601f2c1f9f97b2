//! The groups of options that several commands take.

mod method;
mod reading;
mod search;
mod training;

pub use method::{MethodArgs, RunArgs};
pub use reading::{DatasetArgs, ReadArgs};
pub use search::SearchArgs;
pub use training::TrainingArgs;

/// What `--help` says a dataset is.
pub const DATASET: &str = "A folder with a subfolder a class, a folder with --labels, a TUDataset \
                           folder or zip, the paper's authors' layout, or a generated database";

/// What `--help` says an input is.
pub const INPUT: &str = "Graph files, folders of them, or datasets";
