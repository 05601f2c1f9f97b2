//! The rows without their constant and repeated columns, and each fold's scaling.

use std::collections::HashMap;

use rayon::prelude::*;

use crate::matrix::Matrix;
use crate::points::Space;
use crate::rows::{BATCH, origin, read, try_each};
use crate::simd::vectorized;
use crate::{EvalError, Learner, Rows};

/// The distinct, varying columns, as differences from the origin.
///
/// Dropping the others changes no fold's SVM: a constant column standardises to 0, and m equal
/// columns act as one that is √m times as large.
pub(crate) struct Columns {
    pub values: Matrix<f32>,
    /// The origin of each of the caller's columns.
    pub origin: Vec<f64>,
    /// For each stored column, the caller's columns that it stands for.
    pub sources: Vec<Vec<usize>>,
    all: Moments,
}

/// Each column's sum and sum of squares over some rows.
struct Moments {
    count: f64,
    sums: Vec<f64>,
    squares: Vec<f64>,
}

impl Columns {
    /// Reads the rows at `indices`.
    pub fn read(rows: &dyn Rows, indices: &[usize]) -> Result<Self, EvalError> {
        let origin = origin(rows, indices)?;
        let mut values = Matrix::zeros(indices.len(), rows.width());
        let stride = values.stride();
        try_each(
            values.bands_mut(BATCH).zip(indices.par_chunks(BATCH)),
            |buffer, (out, batch)| {
                for (row, out) in read(rows, batch, buffer)?.zip(out.chunks_mut(stride)) {
                    vectorized!(_ => for (out, (value, origin)) in out.iter_mut().zip(row.iter().zip(&origin)) {
                        // Adding 0 turns −0 into 0, so that equal values have equal bits.
                        *out = (value - origin) as f32 + 0.0;
                    });
                }
                Ok(())
            },
        )?;
        let sources = distinct_columns(&values, rows.width());
        values.keep_columns(&sources.iter().map(|equal| equal[0]).collect::<Vec<_>>());
        let all = Moments::of(&values, 0..values.len());
        Ok(Self { values, origin, sources, all })
    }

    /// What standardises each stored column over the training rows; 0 for a constant one.
    pub fn factors(&self, held_out: &[bool]) -> Vec<f32> {
        let rows = |wanted: bool| (0..held_out.len()).filter(move |&row| held_out[row] == wanted);
        let test = Moments::of(&self.values, rows(true));
        let count = self.all.count - test.count;
        let mut factors = vec![0.0; self.values.stride()];
        for (column, (factor, sources)) in factors.iter_mut().zip(&self.sources).enumerate() {
            let mean = (self.all.sums[column] - test.sums[column]) / count;
            let squares = self.all.squares[column] - test.squares[column];
            let mut variance = squares / count - mean * mean;
            if variance * count <= 1e-6 * self.all.squares[column] {
                // The subtraction left mostly rounding error: the test rows hold the variation.
                let values = || rows(false).map(|row| f64::from(self.values.row(row)[column]));
                let mean = values().sum::<f64>() / count;
                variance = values().map(|value| (value - mean).powi(2)).sum::<f64>() / count;
            }
            // Variation in the last few bits is the noise of whatever computed the column.
            let noise = (1e-13 * (self.origin[sources[0]] + mean).abs()).max(1e-30);
            if variance > noise * noise {
                *factor = (sources.len() as f64 / variance).sqrt() as f32;
            }
        }
        factors
    }

    /// The space in which the caller's columns are standardised as `factors` does the stored ones.
    pub fn space(&self, factors: &[f32]) -> Space {
        let width = self.origin.len();
        let mut space = Space::unscaled(self.origin.clone(), Learner::linear().blocks(width));
        space.factors.fill(0.0);
        for (sources, &factor) in self.sources.iter().zip(factors) {
            for &column in sources {
                space.factors[column] = f64::from(factor) / (sources.len() as f64).sqrt();
            }
        }
        space
    }
}

impl Moments {
    fn of(values: &Matrix<f32>, rows: impl Iterator<Item = usize>) -> Self {
        let (mut sums, mut squares) = (vec![0.0; values.stride()], vec![0.0; values.stride()]);
        let mut count = 0.0;
        for row in rows {
            count += 1.0;
            let columns = sums.iter_mut().zip(&mut squares).zip(values.row(row));
            vectorized!(_ => for ((sum, square), &value) in columns {
                *sum += f64::from(value);
                *square += f64::from(value) * f64::from(value);
            });
        }
        Self { count, sums, squares }
    }
}

/// The sets of equal columns that are not all zero, ordered by their first member.
fn distinct_columns(values: &Matrix<f32>, width: usize) -> Vec<Vec<usize>> {
    let (mut hashes, mut bits) = (vec![0u32; width], vec![0u32; width]);
    for row in values.rows() {
        vectorized!(_ => for ((hash, bits), value) in hashes.iter_mut().zip(&mut bits).zip(row) {
            *hash = (hash.rotate_left(13) ^ value.to_bits()).wrapping_mul(0x9e37_79b1);
            *bits |= value.to_bits();
        });
    }
    let varying = || (0..width).filter(|&column| bits[column] != 0);
    let mut first_with_hash = HashMap::with_capacity(width);
    let mut twins: Vec<(usize, usize)> = varying()
        .map(|column| (column, *first_with_hash.entry(hashes[column]).or_insert(column)))
        .filter(|(column, first)| column != first)
        .collect();
    for row in values.rows() {
        twins.retain(|&(column, first)| row[column] == row[first]);
    }
    let mut sets: Vec<Vec<usize>> = vec![Vec::new(); width];
    let mut twins = twins.into_iter().peekable();
    for column in varying() {
        sets[twins.next_if(|twin| twin.0 == column).map_or(column, |twin| twin.1)].push(column);
    }
    sets.retain(|set| !set.is_empty());
    sets
}
