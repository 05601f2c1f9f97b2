//! From a path to networks.
//!
//! ```no_run
//! use llna::files::{self, DatasetOptions};
//! use llna::{Model, Options};
//!
//! let corpus = files::open("my-networks", &DatasetOptions::default(), &())?;
//! let model = Model::train(&corpus, &corpus.classes()?, &Options::default(), &())?;
//!
//! let new = files::open_like(&["new.graphml"], &Default::default(), corpus.reading(), &())?;
//! let predictions = model.predict(&new, &())?;
//! # Ok::<(), llna::Error>(())
//! ```

mod batches;
mod corpus;
mod input;
mod reading;
mod stream;

use std::path::{Path, PathBuf};

pub use batches::{Batch, for_each_batch};
pub use corpus::Corpus;
pub use input::{Input, Request, Subject, evaluate};
pub use netio::{Dataset, DatasetOptions, Format, Network, ReadOptions};
pub use reading::{read_like, remembered};
pub use stream::for_each_network;

use crate::{Error, Host};

/// Reads the networks at `path`: a graph file, a folder of them, or any other [`Dataset`].
pub fn open(
    path: impl AsRef<Path>,
    options: &DatasetOptions,
    host: &dyn Host,
) -> Result<Corpus, Error> {
    Corpus::read(Dataset::open(&[path.as_ref().into()], options)?, host)
}

/// Reads the networks at `paths` for a model. What `options` leaves unset is as in `training`, the
/// options that the model's training files were read with.
pub fn open_like(
    paths: &[impl AsRef<Path>],
    options: &DatasetOptions,
    training: &ReadOptions,
    host: &dyn Host,
) -> Result<Corpus, Error> {
    let paths: Vec<PathBuf> = paths.iter().map(|path| path.as_ref().into()).collect();
    let options =
        DatasetOptions { read: read_like(training, &options.read, host), ..options.clone() };
    Corpus::read(Dataset::open(&paths, &options)?, host)
}
