//! A table of features before its targets are looked at.

use ndarray::Array2;

pub(super) struct Cells {
    pub names: Vec<String>,
    /// Each row's line, in a file that has lines.
    pub lines: Vec<usize>,
    /// Each target's heading and cells.
    pub targets: Vec<(String, Vec<String>)>,
    pub has_decimal_commas: bool,
    pub columns: Vec<String>,
    pub values: Array2<f64>,
}
