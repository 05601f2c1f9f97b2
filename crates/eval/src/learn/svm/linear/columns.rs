//! The rows without their constant and repeated columns, and each fold's scaling.

use std::borrow::Cow;
use std::collections::HashMap;

use rayon::prelude::*;

use crate::matrix::Matrix;
use crate::metric::{Frame, View};
use crate::rows::{BATCH, Batch, ORIGIN_ROWS, origin, spread, standardizer, try_each};
use crate::simd::vectorized;
use crate::{EvalError, Rows};

/// The distinct, varying columns, as differences from the origin.
///
/// Dropping the others changes no fold's SVM: a constant column standardises to 0, and m equal
/// columns act as one that is √m times as large.
pub(crate) struct DistinctColumns {
    values: Matrix<f32>,
    /// The caller's row in each row of `values`, and the reverse.
    order: Vec<usize>,
    places: Vec<usize>,
    /// The origin of each of the caller's columns.
    origin: Vec<f64>,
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

impl DistinctColumns {
    /// Reads all rows, and stores them in `order`.
    pub fn read(rows: &dyn Rows, order: Vec<usize>) -> Result<Self, EvalError> {
        let mut few = Batch::default();
        few.read(rows, &spread(&order, ORIGIN_ROWS))?;
        let origin = origin(few.rows().map(<[f64]>::to_vec).collect());
        let mut values = Matrix::zeros(order.len(), rows.width());
        let stride = values.stride();
        try_each(values.bands_mut(BATCH).zip(order.par_chunks(BATCH)), |batch, (out, indices)| {
            for (row, out) in batch.read(rows, indices)?.rows().zip(out.chunks_mut(stride)) {
                vectorized!(_ => for (out, (value, origin)) in out.iter_mut().zip(row.iter().zip(&origin)) {
                    // Adding 0 turns −0 into 0, so that equal values have equal bits.
                    *out = (value - origin) as f32 + 0.0;
                });
            }
            Ok(())
        })?;
        let sources = distinct_columns(&values, rows.width());
        values.keep_columns(&sources.iter().map(|equal| equal[0]).collect::<Vec<_>>());
        let all = Moments::of(&values, 0..values.len());
        let mut places = vec![0; order.len()];
        order.iter().enumerate().for_each(|(place, &row)| places[row] = place);
        Ok(Self { values, order, places, origin, sources, all })
    }

    /// The stored values of the caller's `row`.
    pub fn row(&self, row: usize) -> &[f32] {
        self.values.row(self.places[row])
    }

    /// The stored values, beginning with those of `rows`.
    pub fn in_order(&self, rows: &[usize]) -> Cow<'_, Matrix<f32>> {
        if self.order.starts_with(rows) {
            return Cow::Borrowed(&self.values);
        }
        Cow::Owned(self.values.picked(&Vec::from_iter(rows.iter().map(|&row| self.places[row]))))
    }

    /// What standardises each stored column over the rows with a weight; 0 for a constant one.
    pub fn factors(&self, weights: &[f32]) -> Vec<f32> {
        let rows = |held_out: bool| {
            (0..weights.len()).filter(move |&at| (weights[self.order[at]] == 0.0) == held_out)
        };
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
            *factor = standardizer(self.origin[sources[0]] + mean, variance, sources.len()) as f32;
        }
        factors
    }

    /// The frame in which the caller's columns are standardised as `factors` does the stored ones.
    pub fn frame(&self, factors: &[f32]) -> Frame {
        let width = self.origin.len();
        let (view, origin) = (View::Standardized(0..width), self.origin.clone());
        let mut frame =
            Frame { view, keys: Vec::new(), origin, factors: vec![0.0; width], folded: None };
        for (sources, &factor) in self.sources.iter().zip(factors) {
            for &column in sources {
                frame.factors[column] = f64::from(factor) / (sources.len() as f64).sqrt();
            }
        }
        frame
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
