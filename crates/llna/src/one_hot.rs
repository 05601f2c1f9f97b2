//! Labels that came as one-hot rows.

/// How the name of a column of labels ends if each is the number of a one-hot column.
pub const ONE_HOT: &str = " (one-hot)";
