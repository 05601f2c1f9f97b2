//! The source of the data.

use ndarray::{ArrayBase, Data, Ix2};

use crate::limits::MAX_VALUE;
use crate::simd::{LANES, vectorized};
use crate::{EvalError, RowsError};

/// The entries of a sparse vector that are not 0, as keys and values, by ascending key.
pub type SparseRow = Vec<(u64, f32)>;

/// How many rows are asked for at once.
pub(crate) const BATCH: usize = 64;

/// How many rows to measure at once against so many `others`, for the distances to fit in memory.
pub(crate) fn batch_against(others: usize) -> usize {
    ((32 << 20) / others.max(1) / LANES * LANES).clamp(LANES, BATCH)
}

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

    /// The number of sparse vectors that each row has beside its columns.
    fn sparse_parts(&self) -> usize {
        0
    }

    /// As [`Rows::fill`], and writes each row's sparse vectors, row after row, into `sparse`.
    fn fill_all(
        &self,
        indices: &[usize],
        out: &mut [f64],
        #[expect(unused_variables)] sparse: &mut [SparseRow],
    ) -> Result<(), RowsError> {
        self.fill(indices, out)
    }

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

    fn sparse_parts(&self) -> usize {
        R::sparse_parts(self)
    }

    fn fill_all(
        &self,
        indices: &[usize],
        out: &mut [f64],
        sparse: &mut [SparseRow],
    ) -> Result<(), RowsError> {
        R::fill_all(self, indices, out, sparse)
    }
}

#[inline(always)]
fn convert<'a, T: Copy + Into<f64> + 'a>(values: impl Iterator<Item = &'a T>, out: &mut [f64]) {
    for (out, &value) in out.iter_mut().zip(values) {
        *out = value.into();
    }
}

/// Some rows that have been read and checked. Reading again reuses its memory.
#[derive(Default)]
pub(crate) struct Batch {
    count: usize,
    values: Vec<f64>,
    sparse: Vec<SparseRow>,
}

impl Batch {
    /// How many of `rows` to ask for at once. Sparse ones can be very long.
    pub fn size_for(rows: &dyn Rows) -> usize {
        if rows.sparse_parts() == 0 { BATCH } else { LANES }
    }

    pub fn read(&mut self, rows: &dyn Rows, indices: &[usize]) -> Result<&Self, EvalError> {
        let (width, parts) = (rows.width(), rows.sparse_parts());
        self.count = indices.len();
        self.values.resize(self.count * width, 0.0);
        self.sparse.clear();
        self.sparse.resize(self.count * parts, SparseRow::new());
        rows.fill_all(indices, &mut self.values, &mut self.sparse).map_err(EvalError::Rows)?;
        if let Some(at) = vectorized!(_ => first_bad_value(&self.values)) {
            let (row, column) = (indices[at / width], at % width);
            return Err(EvalError::BadValue { row, column, value: self.values[at] });
        }
        if let Some(at) = self.sparse.iter().position(|part| !is_sound(part)) {
            let (requirement, row) = ("finite, with ascending keys", indices[at / parts]);
            return Err(EvalError::parameter("a sparse row", requirement, format!("not in {row}")));
        }
        Ok(self)
    }

    pub fn len(&self) -> usize {
        self.count
    }

    pub fn row(&self, index: usize) -> &[f64] {
        let width = self.values.len() / self.count;
        &self.values[index * width..][..width]
    }

    pub fn rows(&self) -> impl Iterator<Item = &[f64]> {
        (0..self.count).map(|index| self.row(index))
    }

    pub fn sparse(&self, index: usize, part: usize) -> &[(u64, f32)] {
        &self.sparse[index * (self.sparse.len() / self.count) + part]
    }
}

/// Whether the keys ascend and the values are in range.
pub(crate) fn is_sound(row: &[(u64, f32)]) -> bool {
    row.is_sorted_by(|a, b| a.0 < b.0) && row.iter().all(|x| f64::from(x.1).abs() <= MAX_VALUE)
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

/// How many rows an [`origin`] is taken from.
pub(crate) const ORIGIN_ROWS: usize = 7;

/// A point in the midst of a few `rows`, at least one: each column's median.
///
/// Rows are stored as differences from it, which keeps their precision in narrow number types.
/// No learner depends on where the origin lies.
pub(crate) fn origin(mut rows: Vec<Vec<f64>>) -> Vec<f64> {
    // A bubble sort of whole rows sorts every column at once, in vector loops.
    for end in (rows.len() / 2..rows.len()).rev() {
        for at in 0..end {
            let (low, high) = rows.split_at_mut(at + 1);
            for (low, high) in low[at].iter_mut().zip(high[0].iter_mut()) {
                (*low, *high) = if *low < *high { (*low, *high) } else { (*high, *low) };
            }
        }
    }
    rows.swap_remove(rows.len() / 2)
}

/// What standardises a column; 0 if it varies only in the last few bits, which is the noise of
/// whatever computed it. `copies` equal columns act as one that is √`copies` times as large.
pub(crate) fn standardizer(mean: f64, variance: f64, copies: usize) -> f64 {
    let noise = (1e-13 * mean.abs()).max(1e-30);
    if variance > noise * noise { (copies as f64 / variance).sqrt() } else { 0.0 }
}

/// Runs `work` on every item in parallel. Of several failures it gives the first in order, so that
/// the message does not depend on the threads.
pub(crate) fn try_each<I: rayon::iter::IndexedParallelIterator>(
    items: I,
    work: impl Fn(&mut Batch, I::Item) -> Result<(), EvalError> + Send + Sync,
) -> Result<(), EvalError> {
    use rayon::prelude::*;
    items.map_init(Batch::default, work).find_first(Result::is_err).unwrap_or(Ok(()))
}
