//! The crate's error type.

use llna_eval::EvalError;

/// Why networks could not be described, evaluated, searched or classified.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A setting is out of range, or contradicts another.
    #[error("{0}")]
    Setting(String),
    /// The networks or their classes do not allow what was asked.
    #[error("{0}")]
    Data(String),
    /// The targets leave open whether they are classes or numbers, or are some of each.
    #[error("{0}")]
    Task(String),
    /// One network could not be described, or one file's targets not be used.
    #[error("{name}: {cause}")]
    Network {
        /// The network's or the file's name.
        name: String,
        /// What went wrong.
        cause: Box<Error>,
    },
    /// [`Networks::graph`](crate::Networks::graph) failed.
    #[error(transparent)]
    Source(Box<dyn std::error::Error + Send + Sync>),
    /// A file could not be read.
    #[cfg(feature = "files")]
    #[error(transparent)]
    File(#[from] netio::Error),
    /// Stored bytes are damaged, of another kind or from a later release.
    #[error("{0}")]
    Stored(String),
    /// Search shards are missing, unfinished or of another search.
    #[error("{0}")]
    Shards(String),
    /// The GPU is absent or failed.
    #[error("{0}")]
    Gpu(String),
    /// An automaton could not be set up or run.
    #[error(transparent)]
    Automaton(#[from] llna_core::Error),
    /// Binary patterns could not be taken.
    #[error(transparent)]
    BinaryPatterns(#[from] llna_features::BinaryPatternsError),
    /// The learner could not be trained or applied.
    #[error(transparent)]
    Learner(EvalError),
    /// The [`Host`](crate::Host) asked to stop.
    #[error("cancelled")]
    Cancelled,
}

impl From<EvalError> for Error {
    fn from(error: EvalError) -> Self {
        match error {
            EvalError::Cancelled => Self::Cancelled,
            // Rows that are described on demand fail with this crate's errors.
            EvalError::Rows(error) => error.downcast().map_or_else(Self::Source, |ours| *ours),
            error => Self::Learner(error),
        }
    }
}
