//! The crate's error type.

use crate::limits::{MAX_CLASSES, MAX_VALUE};

/// Whatever kept a [`Rows`](crate::Rows) from giving its rows.
pub type RowsError = Box<dyn std::error::Error + Send + Sync>;

/// Why folds could not be made, or a learner not trained or applied. Indices count from 0.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EvalError {
    /// The samples are all of one class, or there are none.
    #[error("classification needs at least two classes, but the data has {0}")]
    TooFewClasses(usize),
    /// A class index is [`MAX_CLASSES`] or more.
    #[error("{0} classes are more than the limit of {MAX_CLASSES}")]
    TooManyClasses(usize),
    /// Two things that go together differ in size.
    #[error("expected {expected} {what}, but got {found}")]
    Mismatch {
        /// What was counted.
        what: &'static str,
        /// The count that the other arguments call for.
        expected: usize,
        /// The count given.
        found: usize,
    },
    /// A value is NaN, infinite or beyond [`MAX_VALUE`].
    #[error("row {row}, column {column}: {value:e} is not a number within ±{MAX_VALUE:e}")]
    BadValue {
        /// The value's row.
        row: usize,
        /// The value's column.
        column: usize,
        /// The value.
        value: f64,
    },
    /// A setting is outside its range.
    #[error("{name} must be {requirement}, but is {value}")]
    BadParameter {
        /// The setting.
        name: &'static str,
        /// Its range.
        requirement: String,
        /// What was given.
        value: String,
    },
    /// A given split cannot be used.
    #[error("split {split} {cause}")]
    BadSplit {
        /// The split's place in the list.
        split: usize,
        /// What is wrong with it.
        cause: String,
    },
    /// A decoded [`Predictor`](crate::Predictor) does not hold together.
    #[error("the predictor is damaged: {0}")]
    Damaged(&'static str),
    /// A decoded [`Classifier`](crate::Classifier) is of another format version.
    #[error("the classifier has format version {0}, which this release cannot read")]
    Version(u32),
    /// Kernel ridge met a matrix that rounding had left singular.
    #[error("the kernel matrix is singular; a larger λ would help")]
    Singular,
    /// The source of the rows failed.
    #[error(transparent)]
    Rows(RowsError),
    /// linfa or linfa-svm failed.
    #[error("linfa: {0}")]
    Linfa(String),
    /// The progress callback asked to stop.
    #[error("cancelled")]
    Cancelled,
}

impl EvalError {
    pub(crate) fn parameter(
        name: &'static str,
        requirement: impl ToString,
        value: impl ToString,
    ) -> Self {
        Self::BadParameter { name, requirement: requirement.to_string(), value: value.to_string() }
    }
}

/// Fails unless `found` is `expected`.
pub(crate) fn expect_count(
    what: &'static str,
    expected: usize,
    found: usize,
) -> Result<(), EvalError> {
    if expected == found { Ok(()) } else { Err(EvalError::Mismatch { what, expected, found }) }
}
