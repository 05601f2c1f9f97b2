//! How the rows of a matrix become points: each view's columns, origin and scale.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::rows::{BATCH, Batch, ORIGIN_ROWS, origin, spread, standardizer};
use crate::simd::{add_scaled, vectorized};
use crate::{EvalError, Rows, SparseRow};

/// The most rows whose deviations standardise the columns.
const SCALING_ROWS: usize = 1024;

/// A sixteenth of the rows, within these bounds, decide which keys of a sparse view are common:
/// those that two of them have, and one in [`COMMON`].
const KEY_ROWS: (usize, usize) = (16, 128);
const COMMON: usize = 24;

/// A part of each row, over which Euclidean distances are taken.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum View {
    /// These columns, as they are.
    Columns(Range<usize>),
    /// These columns, each divided by its standard deviation in at most 1,024 rows.
    Standardized(Range<usize>),
    /// The sparse vector with this index; see [`Rows::sparse_parts`].
    Sparse(usize),
}

/// The coordinates of one view.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    /// What it reads.
    pub view: View,
    /// For a sparse view, the common keys, ascending. They get a coordinate each, since products of
    /// whole rows are about a hundred times as fast as matching keys. Other keys stay sparse.
    pub keys: Vec<u64>,
    /// Each coordinate's zero.
    pub origin: Vec<f64>,
    /// What each coordinate's difference from the origin is multiplied by.
    pub factors: Vec<f64>,
    /// If set, coordinate j is added to dimension j mod this. With factors of random sign that is a
    /// random projection, which keeps distances to within about 1/√(2·dimensions).
    pub folded: Option<usize>,
}

impl View {
    /// Checks it against rows of `width` columns and `sparse_parts` sparse vectors.
    pub(crate) fn check(&self, width: usize, sparse_parts: usize) -> Result<(), EvalError> {
        match self {
            Self::Sparse(part) if *part >= sparse_parts => {
                Err(EvalError::parameter("a sparse view", format!("below {sparse_parts}"), part))
            }
            Self::Sparse(_) => Ok(()),
            _ if width == 0 => Err(EvalError::parameter("the number of columns", "at least 1", 0)),
            Self::Columns(block) | Self::Standardized(block) => {
                if !block.is_empty() && block.end <= width {
                    return Ok(());
                }
                let requirement = format!("a non-empty part of the columns 0..{width}");
                Err(EvalError::parameter("a block", requirement, format!("{block:?}")))
            }
        }
    }
}

impl Frame {
    /// The frame of each of `views`, from a few evenly spaced ones of the rows in `order`.
    pub(crate) fn of_each(
        rows: &dyn Rows,
        views: &[View],
        order: &[usize],
    ) -> Result<Vec<Self>, EvalError> {
        views.iter().try_for_each(|view| view.check(rows.width(), rows.sparse_parts()))?;
        if order.is_empty() {
            return Err(EvalError::parameter("the number of rows", "at least 1", 0));
        }
        let has_sparse = views.iter().any(|view| matches!(view, View::Sparse(_)));
        let mut sample = Batch::default();
        let key_rows = (order.len() / 16).clamp(KEY_ROWS.0, KEY_ROWS.1);
        sample.read(rows, &spread(order, if has_sparse { key_rows } else { ORIGIN_ROWS }))?;
        let frame = |view: &View| {
            let mut frame = Self {
                view: view.clone(),
                keys: vec![],
                origin: vec![],
                factors: vec![],
                folded: None,
            };
            if let View::Sparse(part) = *view {
                frame.keys = common_keys(&sample, part);
            }
            let few = spread(&Vec::from_iter(0..sample.len()), ORIGIN_ROWS).into_iter();
            frame.origin = origin(few.map(|row| frame.coordinates(&sample, row).0).collect());
            frame.factors = vec![1.0; frame.origin.len()];
            if let View::Standardized(_) = view {
                frame.standardize(rows, &spread(order, SCALING_ROWS))?;
            }
            Ok(frame)
        };
        views.iter().map(frame).collect()
    }

    fn standardize(&mut self, rows: &dyn Rows, sample: &[usize]) -> Result<(), EvalError> {
        let (mut batch, mut placed) = (Batch::default(), Vec::new());
        let [mut means, mut squares] = [(); 2].map(|()| vec![0.0; self.origin.len()]);
        let share = 1.0 / sample.len() as f64;
        for indices in sample.chunks(BATCH) {
            batch.read(rows, indices)?;
            for row in 0..indices.len() {
                self.place(&batch, row, &mut placed);
                add_scaled(&mut means, share, &placed);
                squares.iter_mut().zip(&placed).for_each(|(sum, x)| *sum += share * x * x);
            }
        }
        for (column, (mean, square)) in means.into_iter().zip(squares).enumerate() {
            self.factors[column] =
                standardizer(self.origin[column] + mean, square - mean * mean, 1);
        }
        Ok(())
    }

    /// The length of a point.
    pub fn dimensions(&self) -> usize {
        self.folded.unwrap_or(self.origin.len())
    }

    /// Folds a view of more than so many columns.
    pub(crate) fn fold_into(&mut self, dimensions: usize) {
        if self.keys.is_empty() && self.origin.len() > dimensions {
            self.folded = Some(dimensions);
            for (column, factor) in (0u64..).zip(&mut self.factors) {
                *factor *= if xxh3_64(&column.to_le_bytes()) & 1 == 0 { 1.0 } else { -1.0 };
            }
        }
    }

    /// A row's coordinates before they are moved and scaled, and its entries that have none.
    fn coordinates(&self, batch: &Batch, row: usize) -> (Vec<f64>, SparseRow) {
        let part = match &self.view {
            View::Sparse(part) => *part,
            View::Columns(block) | View::Standardized(block) => {
                return (batch.row(row)[block.clone()].to_vec(), SparseRow::new());
            }
        };
        let (mut values, mut rest, mut next) = (vec![0.0; self.keys.len()], SparseRow::new(), 0);
        for &(key, value) in batch.sparse(row, part) {
            while self.keys.get(next).is_some_and(|&common| common < key) {
                next += 1;
            }
            match self.keys.get(next) == Some(&key) {
                true => values[next] = value.into(),
                false => rest.push((key, value)),
            }
        }
        (values, rest)
    }

    /// Sets `out` to a row's scaled differences from the origin, and gives its rare entries.
    pub(crate) fn place(&self, batch: &Batch, row: usize, out: &mut Vec<f64>) -> SparseRow {
        let gathered;
        let mut rest = SparseRow::new();
        let values: &[f64] = match &self.view {
            View::Columns(block) | View::Standardized(block) => &batch.row(row)[block.clone()],
            View::Sparse(_) => {
                (gathered, rest) = self.coordinates(batch, row);
                &gathered
            }
        };
        out.resize(values.len(), 0.0);
        let columns = self.origin.iter().zip(&self.factors);
        vectorized!(_ => for ((out, value), (origin, factor)) in out.iter_mut().zip(values).zip(columns) {
            *out = (value - origin) * factor;
        });
        if let Some(dimensions) = self.folded {
            let (first, others) = out.split_at_mut(dimensions);
            others.chunks(dimensions).for_each(|other| add_scaled(first, 1.0, other));
            out.truncate(dimensions);
        }
        rest
    }

    /// Whether it fits rows of this shape, and its numbers are in range.
    pub(crate) fn is_sound(&self, width: usize, sparse_parts: usize) -> bool {
        let coordinates = match &self.view {
            View::Columns(block) | View::Standardized(block) => block.len(),
            View::Sparse(_) => self.keys.len(),
        };
        self.view.check(width, sparse_parts).is_ok()
            && self.folded.is_none_or(|dimensions| (1..coordinates).contains(&dimensions))
            && self.keys.is_sorted_by(|a, b| a < b)
            && [self.origin.len(), self.factors.len()] == [coordinates; 2]
            && self.origin.iter().chain(&self.factors).all(|value| value.abs() <= 1e31)
    }
}

fn common_keys(sample: &Batch, part: usize) -> Vec<u64> {
    let entries = (0..sample.len()).flat_map(|row| sample.sparse(row, part));
    let mut keys: Vec<u64> = entries.map(|entry| entry.0).collect();
    keys.sort();
    keys.chunk_by(|a, b| a == b)
        .filter(|run| run.len() >= (sample.len() / COMMON).max(2))
        .map(|run| run[0])
        .collect()
}
