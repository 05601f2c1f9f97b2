//! Refused parameters.

use crate::allowed::{MAX_EDGES, MODEL_NAMES};

/// Why no network can be made from the given parameters.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ParameterError {
    /// No model has this name.
    #[error("unknown model {0:?}; the models are {names}", names = MODEL_NAMES.join(", "))]
    UnknownModel(String),
    /// A parameter was given to a model that would ignore it.
    #[error("the {model} model takes no {parameter}")]
    NotApplicable {
        /// The model's name.
        model: &'static str,
        /// The parameter's name.
        parameter: &'static str,
    },
    /// A parameter is NaN or outside its range.
    #[error("{parameter} must be {expected}, not {value}")]
    OutOfRange {
        /// The parameter's name.
        parameter: &'static str,
        /// The value given.
        value: f64,
        /// The values allowed, in words.
        expected: String,
    },
    /// The network would have more than [`MAX_EDGES`] edges.
    #[error(
        "{nodes} nodes of mean degree {mean_degree} exceed the limit of {limit} edges",
        limit = MAX_EDGES
    )]
    TooManyEdges {
        /// The node count.
        nodes: usize,
        /// The mean degree.
        mean_degree: f64,
    },
    /// The network lacks fewer edges than the noise has to add.
    #[error("noise {sigma} must add {needed} edges, but the network lacks only {absent}")]
    TooDenseForNoise {
        /// The noise level.
        sigma: f64,
        /// The number of edges to add.
        needed: u64,
        /// The number of unlinked pairs.
        absent: u64,
    },
}

/// Refuses `value` unless `holds`.
pub(crate) fn require(
    holds: bool,
    parameter: &'static str,
    value: f64,
    expected: impl Into<String>,
) -> Result<(), ParameterError> {
    if holds {
        return Ok(());
    }
    Err(ParameterError::OutOfRange { parameter, value, expected: expected.into() })
}

/// Refuses `value` unless it is in `0..=1`.
pub(crate) fn require_fraction(parameter: &'static str, value: f64) -> Result<(), ParameterError> {
    require((0.0..=1.0).contains(&value), parameter, value, "from 0 to 1")
}
