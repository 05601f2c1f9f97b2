//! Rows with a dense and a sparse part.

use llna_eval::{Rows, RowsError, SparseRow};
use ndarray::{Array2, s};

pub const DENSE: usize = 4;

/// The first columns as they are, and the others as a sparse vector with keys far apart.
pub struct Mixed(pub Array2<f64>);

impl Rows for Mixed {
    fn len(&self) -> usize {
        self.0.nrows()
    }

    fn width(&self) -> usize {
        DENSE
    }

    fn sparse_parts(&self) -> usize {
        1
    }

    fn fill(&self, indices: &[usize], out: &mut [f64]) -> Result<(), RowsError> {
        Rows::fill(&self.0.slice(s![.., ..DENSE]), indices, out)
    }

    fn fill_all(
        &self,
        indices: &[usize],
        out: &mut [f64],
        sparse: &mut [SparseRow],
    ) -> Result<(), RowsError> {
        for (&row, out) in indices.iter().zip(sparse) {
            let entries =
                (0..).zip(self.0.row(row)).skip(DENSE).filter(|(_, value)| **value != 0.0);
            *out = entries.map(|(key, &value)| (key * 1000, value as f32)).collect();
        }
        Rows::fill(self, indices, out)
    }
}
