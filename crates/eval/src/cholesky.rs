//! The Cholesky factor of a matrix that is given row by row.
//!
//! Unlike a linear algebra library's, its rounding is the same on every CPU and thread count.

use crate::simd::{add_scaled, dot};

/// The lower triangular L with LLᵀ equal to the rows given so far.
#[derive(Debug, Default)]
pub(crate) struct Cholesky {
    size: usize,
    /// The rows, each up to its diagonal.
    values: Vec<f64>,
}

impl Cholesky {
    fn row(&self, row: usize) -> &[f64] {
        &self.values[row * (row + 1) / 2..][..=row]
    }

    /// Adds a row, given by its entries `before` the diagonal and on it, unless its squared pivot
    /// would be `least` or less. Says whether it was added.
    pub fn extend(&mut self, before: impl Iterator<Item = f64>, diagonal: f64, least: f64) -> bool {
        let mut row: Vec<f64> = before.collect();
        self.forward(&mut row);
        let rest = diagonal - dot(&row, &row);
        if rest > least {
            self.values.extend(row.into_iter().chain([rest.sqrt()]));
            self.size += 1;
        }
        rest > least
    }

    /// Replaces `values` by L⁻¹ times them.
    fn forward(&self, values: &mut [f64]) {
        for index in 0..values.len() {
            let row = self.row(index);
            values[index] = (values[index] - dot(&row[..index], &values[..index])) / row[index];
        }
    }

    /// Replaces `values` by L⁻ᵀ times them.
    fn backward(&self, values: &mut [f64]) {
        for index in (0..values.len()).rev() {
            let row = self.row(index);
            values[index] /= row[index];
            let value = values[index];
            add_scaled(&mut values[..index], -value, row);
        }
    }

    /// A row of L⁻¹, up to its diagonal.
    pub fn inverse_row(&self, row: usize) -> Vec<f64> {
        let mut values = vec![0.0; row + 1];
        values[row] = 1.0;
        self.backward(&mut values);
        values
    }
}
