//! The source of the data.

use ndarray::{ArrayBase, Data, Ix2};

use crate::simd::vectorized;
use crate::{EvalError, RowsError};

/// The largest magnitude that a value may have.
pub const MAX_VALUE: f64 = 1e30;

/// How many rows are asked for at once.
pub(crate) const BATCH: usize = 64;

/// A matrix that gives its rows on demand, so that it never has to exist as a whole.
///
/// Rows are asked for in small batches, in any order, from several threads. A row must be the same
/// every time. Training and cross-validation read each row once, and a bounded sample again.
pub trait Rows: Sync {
    /// The number of rows.
    fn len(&self) -> usize;

    /// The number of columns.
    fn width(&self) -> usize;

    /// Writes the rows at `indices` one after another into `out`, which has exactly room for them.
    fn fill(&self, indices: &[usize], out: &mut [f64]) -> Result<(), RowsError>;

    /// Whether there are no rows.
    fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

impl<S> Rows for ArrayBase<S, Ix2>
where
    S: Data<Elem: Copy + Into<f64> + Sync> + Sync,
{
    fn len(&self) -> usize {
        self.nrows()
    }

    fn width(&self) -> usize {
        self.ncols()
    }

    fn fill(&self, indices: &[usize], out: &mut [f64]) -> Result<(), RowsError> {
        for (&index, out) in indices.iter().zip(out.chunks_mut(self.ncols().max(1))) {
            let row = self.row(index);
            match row.as_slice() {
                Some(row) => vectorized!(_ => convert(row.iter(), out)),
                None => convert(row.iter(), out),
            }
        }
        Ok(())
    }
}

impl<R: Rows + ?Sized> Rows for &R {
    fn len(&self) -> usize {
        R::len(self)
    }

    fn width(&self) -> usize {
        R::width(self)
    }

    fn fill(&self, indices: &[usize], out: &mut [f64]) -> Result<(), RowsError> {
        R::fill(self, indices, out)
    }
}

#[inline(always)]
fn convert<'a, T: Copy + Into<f64> + 'a>(values: impl Iterator<Item = &'a T>, out: &mut [f64]) {
    for (out, &value) in out.iter_mut().zip(values) {
        *out = value.into();
    }
}

/// Reads the rows at `indices` into `buffer` and checks their values.
pub(crate) fn read<'a>(
    rows: &dyn Rows,
    indices: &[usize],
    buffer: &'a mut Vec<f64>,
) -> Result<std::slice::ChunksExact<'a, f64>, EvalError> {
    let width = rows.width();
    buffer.resize(indices.len() * width, 0.0);
    rows.fill(indices, buffer).map_err(EvalError::Rows)?;
    if let Some(at) = vectorized!(_ => first_bad_value(buffer)) {
        let (row, column) = (indices[at / width], at % width);
        return Err(EvalError::BadValue { row, column, value: buffer[at] });
    }
    Ok(buffer.chunks_exact(width))
}

#[inline(always)]
fn first_bad_value(values: &[f64]) -> Option<usize> {
    let is_good = |value: &f64| value.abs() <= MAX_VALUE;
    // Without an early exit the usual case is a vector loop.
    let mut all_good = true;
    for value in values {
        all_good &= is_good(value);
    }
    if all_good { None } else { values.iter().position(|value| !is_good(value)) }
}

/// At most `limit` of `items`, evenly spaced.
pub(crate) fn spread<T: Copy>(items: &[T], limit: usize) -> Vec<T> {
    let count = limit.min(items.len());
    (0..count).map(|step| items[(2 * step + 1) * items.len() / (2 * count)]).collect()
}

/// A point in the midst of the rows at `indices`: each column's median over a few of them.
///
/// Rows are stored as differences from it, which keeps their precision in narrow number types.
/// Neither SVM depends on where the origin lies.
pub(crate) fn origin(rows: &dyn Rows, indices: &[usize]) -> Result<Vec<f64>, EvalError> {
    let mut buffer = Vec::new();
    let sample = spread(indices, 7);
    read(rows, &sample, &mut buffer).map(drop)?;
    // A bubble sort of whole rows sorts every column at once, in vector loops.
    let mut sorted: Vec<&mut [f64]> = buffer.chunks_exact_mut(rows.width()).collect();
    for end in (sample.len() / 2..sample.len()).rev() {
        for at in 0..end {
            let (low, high) = sorted.split_at_mut(at + 1);
            for (low, high) in low[at].iter_mut().zip(high[0].iter_mut()) {
                (*low, *high) = if *low < *high { (*low, *high) } else { (*high, *low) };
            }
        }
    }
    Ok(sorted[sample.len() / 2].to_vec())
}

/// Runs `work` on every item in parallel. Of several failures it gives the first in order, so that
/// the message does not depend on the threads.
pub(crate) fn try_each<I: rayon::iter::IndexedParallelIterator>(
    items: I,
    work: impl Fn(&mut Vec<f64>, I::Item) -> Result<(), EvalError> + Send + Sync,
) -> Result<(), EvalError> {
    use rayon::prelude::*;
    items.map_init(Vec::new, work).find_first(Result::is_err).unwrap_or(Ok(()))
}
