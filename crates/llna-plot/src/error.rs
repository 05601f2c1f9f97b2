//! Refused input.

/// Why something could not be drawn.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PlotError {
    /// Something that needs at least one entry has none.
    #[error("there are no {0} to draw")]
    Empty(&'static str),
    /// Two sizes that must agree do not.
    #[error("{what}: expected {expected}, found {found}")]
    Mismatch {
        /// What was counted.
        what: &'static str,
        /// The count that the other input implies.
        expected: usize,
        /// The count given.
        found: usize,
    },
    /// A value is NaN or outside its range.
    #[error("{what} {value} is out of range")]
    OutOfRange {
        /// What the value stands for.
        what: &'static str,
        /// The value given.
        value: f64,
    },
    /// The picture would have more than 2²⁷ pixels.
    #[error("a picture of {width} × {height} pixels is too large; draw fewer panels")]
    TooLarge {
        /// The width needed.
        width: usize,
        /// The height needed.
        height: usize,
    },
}

pub(crate) fn require_some(what: &'static str, count: usize) -> Result<(), PlotError> {
    if count > 0 { Ok(()) } else { Err(PlotError::Empty(what)) }
}

pub(crate) fn require_count(
    what: &'static str,
    expected: usize,
    found: usize,
) -> Result<(), PlotError> {
    if expected == found { Ok(()) } else { Err(PlotError::Mismatch { what, expected, found }) }
}

pub(crate) fn require_within(
    what: &'static str,
    range: impl std::ops::RangeBounds<f64>,
    value: f64,
) -> Result<(), PlotError> {
    if range.contains(&value) { Ok(()) } else { Err(PlotError::OutOfRange { what, value }) }
}

/// Far enough from overflow that axes can do arithmetic on it.
pub(crate) const DRAWABLE: std::ops::RangeInclusive<f64> = -1e100..=1e100;

pub(crate) fn require_drawable(
    what: &'static str,
    values: impl IntoIterator<Item = f64>,
) -> Result<(), PlotError> {
    values.into_iter().try_for_each(|value| require_within(what, DRAWABLE, value))
}

pub(crate) fn require_shares(
    what: &'static str,
    values: impl IntoIterator<Item = f64>,
) -> Result<(), PlotError> {
    // A sum of shares may overshoot by its rounding.
    values.into_iter().try_for_each(|value| require_within(what, 0.0..1.0 + 1e-6, value))
}

pub(crate) fn require_indices(
    what: &'static str,
    len: usize,
    indices: impl IntoIterator<Item = usize>,
) -> Result<(), PlotError> {
    indices.into_iter().try_for_each(|index| require_within(what, 0.0..len as f64, index as f64))
}
