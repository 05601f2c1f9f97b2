//! Rows rounded to 16-bit integers, for fast Euclidean distances.
//!
//! Each block of a row is scaled to a fixed length and rounded, which moves a block of 4,096
//! columns by 0.04% of its distance from the origin. Distances between the rounded rows come from
//! integer products, so they are the same on every CPU and exactly 0 for equal rows.

use std::ops::Range;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::matrix::Matrix;
use crate::rows::{BATCH, read, try_each};
use crate::simd::{add_scaled, dot, products, vectorized};
use crate::{EvalError, Rows};

/// How rows become points.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Space {
    pub origin: Vec<f64>,
    /// What each column's difference from the origin is multiplied by.
    pub factors: Vec<f64>,
    pub blocks: Vec<Range<usize>>,
}

/// One block of columns of some rows.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Points {
    values: Matrix<i16>,
    /// For each row, the size of one integer step, and its squared length.
    measures: Vec<[f64; 2]>,
}

impl Space {
    /// A space that leaves the columns' scales alone.
    pub fn unscaled(origin: Vec<f64>, blocks: Vec<Range<usize>>) -> Self {
        Self { factors: vec![1.0; origin.len()], origin, blocks }
    }

    /// The points of each block for the rows at `indices`.
    pub fn read(&self, rows: &dyn Rows, indices: &[usize]) -> Result<Vec<Points>, EvalError> {
        let mut points = self.blank(indices.len());
        let mut batches: Vec<_> = indices.chunks(BATCH).map(|batch| (batch, Vec::new())).collect();
        for Points { values, measures } in &mut points {
            let size = BATCH * values.stride();
            let parts = values.flat_mut().chunks_mut(size).zip(measures.chunks_mut(BATCH));
            batches.iter_mut().zip(parts).for_each(|(batch, part)| batch.1.push(part));
        }
        try_each(batches.into_par_iter(), |buffer, (batch, mut parts)| {
            let mut scratch = Vec::new();
            for (index, row) in read(rows, batch, buffer)?.enumerate() {
                for (block, (values, measures)) in self.blocks.iter().zip(&mut parts) {
                    let stride = values.len() / batch.len();
                    let out = &mut values[index * stride..][..stride];
                    measures[index] = self.round(row, block, &mut scratch, out);
                }
            }
            Ok(())
        })?;
        Ok(points)
    }

    /// The points of each block for rows that have been read.
    pub fn encode<'a>(&self, rows: impl ExactSizeIterator<Item = &'a [f64]>) -> Vec<Points> {
        let (mut points, mut scratch) = (self.blank(rows.len()), Vec::new());
        for (index, row) in rows.enumerate() {
            for (block, points) in self.blocks.iter().zip(&mut points) {
                let out = points.values.row_mut(index);
                points.measures[index] = self.round(row, block, &mut scratch, out);
            }
        }
        points
    }

    fn blank(&self, rows: usize) -> Vec<Points> {
        let blank = |block: &Range<usize>| Points {
            values: Matrix::zeros(rows, block.len()),
            measures: vec![[0.0; 2]; rows],
        };
        self.blocks.iter().map(blank).collect()
    }

    /// Sets `out` to the scaled differences of a block of `row` from the origin.
    pub fn place(&self, row: &[f64], block: &Range<usize>, out: &mut Vec<f64>) {
        out.resize(block.len(), 0.0);
        let columns = self.origin[block.clone()].iter().zip(&self.factors[block.clone()]);
        let values = out.iter_mut().zip(&row[block.clone()]);
        vectorized!(_ => for ((out, value), (origin, factor)) in values.zip(columns) {
            *out = (value - origin) * factor;
        });
    }

    fn round(
        &self,
        row: &[f64],
        block: &Range<usize>,
        scratch: &mut Vec<f64>,
        out: &mut [i16],
    ) -> [f64; 2] {
        /// Adding this leaves a float's nearest integer in its low bits.
        const ROUNDER: f64 = (3u64 << 51) as f64;
        self.place(row, block, scratch);
        // At this length each value fits an `i16`, and the squared length an `i32` after rounding.
        let step = dot(scratch, scratch).sqrt() / f64::from(i16::MAX);
        if step < 1e-100 {
            return [0.0; 2];
        }
        let (per_step, mut squares) = (step.recip(), 0i32);
        vectorized!(_ => for (out, value) in out.iter_mut().zip(scratch.iter()) {
            *out = (value * per_step + ROUNDER).to_bits() as i16;
            squares = squares.wrapping_add(i32::from(*out) * i32::from(*out));
        });
        [step, step * step * f64::from(squares)]
    }
}

impl Points {
    pub fn len(&self) -> usize {
        self.measures.len()
    }

    /// Whether these are `rows` sound points of `width` columns.
    pub fn is_valid(&self, rows: usize, width: usize) -> bool {
        [self.len(), self.values.len()] == [rows; 2]
            && self.values.stride() == Matrix::<i16>::stride_for(width)
            && self.measures.as_flattened().iter().all(|value| (0.0..1e200).contains(value))
    }

    /// Sets `out[i * stride + j]` to the distance from the `i`th of `rows` to the `j`th of the
    /// first `count` points of `others`.
    fn distances(
        &self,
        rows: &[usize],
        others: &Self,
        count: usize,
        out: &mut [f32],
        stride: usize,
    ) {
        let left = self.values.select(rows.iter().copied());
        products(&left, &others.values.select(0..count), bytemuck::cast_slice_mut(out), stride);
        for (&row, out) in rows.iter().zip(out.chunks_mut(stride)) {
            let [step, square] = self.measures[row];
            vectorized!(_ => for (out, other) in out.iter_mut().zip(&others.measures[..count]) {
                let product = step * other[0] * f64::from(out.to_bits().cast_signed());
                *out = (square + other[1] - 2.0 * product).max(0.0).sqrt() as f32;
            });
        }
    }

    /// The distance from each point to each of `others`.
    pub fn distances_to(&self, others: &Self) -> Matrix<f32> {
        let mut out = Matrix::zeros(self.len(), others.len());
        let (rows, stride): (Vec<usize>, _) = ((0..self.len()).collect(), out.stride());
        self.distances(&rows, others, others.len(), out.flat_mut(), stride);
        out
    }

    /// The sums over the points at `rows`.
    pub fn sums(&self, rows: impl Iterator<Item = usize>) -> Sums {
        let mut sums = Sums { count: 0.0, squares: 0.0, total: vec![0.0; self.values.stride()] };
        for row in rows {
            let [step, square] = self.measures[row];
            sums.count += 1.0;
            sums.squares += square;
            add_scaled(&mut sums.total, step, self.values.row(row));
        }
        sums
    }
}

/// Σ rate × distance over the blocks, from the points `from` to the points `to`.
#[derive(Clone, Copy)]
pub(crate) struct Metric<'a> {
    pub from: &'a [Points],
    pub to: &'a [Points],
    pub rates: &'a [f32],
}

impl Metric<'_> {
    /// Fills each row of `out` for one of `rows` and the first `count` targets.
    pub fn measure(&self, rows: &[usize], count: usize, out: &mut [f32]) {
        let stride = out.len() / rows.len();
        let mut blocks = self.from.iter().zip(self.to).zip(self.rates);
        // The first block, which is usually the only one, needs no memory of its own.
        if let Some(((from, to), &rate)) = blocks.next() {
            from.distances(rows, to, count, out, stride);
            vectorized!(_ => for distances in out.chunks_mut(stride) {
                distances[..count].iter_mut().for_each(|value| *value = value.min(f32::MAX) * rate);
            });
        }
        for ((from, to), &rate) in blocks {
            let mut block = vec![0.0; rows.len() * count];
            from.distances(rows, to, count, &mut block, count);
            for (sums, distances) in out.chunks_mut(stride).zip(block.chunks(count)) {
                vectorized!(_ => for (sum, distance) in sums.iter_mut().zip(distances) {
                    *sum += distance.min(f32::MAX) * rate;
                });
            }
        }
    }
}

/// Sums over some points, from which their spread follows.
#[derive(Debug, Clone)]
pub(crate) struct Sums {
    count: f64,
    squares: f64,
    total: Vec<f64>,
}

impl Sums {
    /// The sums without those of a `part`; `None` if too little is left for that to be accurate.
    pub fn without(&self, part: &Self) -> Option<Self> {
        let mut total = self.total.clone();
        add_scaled(&mut total, -1.0, &part.total);
        let rest =
            Self { count: self.count - part.count, squares: self.squares - part.squares, total };
        (rest.scatter() > 1e-6 * self.squares).then_some(rest)
    }

    fn scatter(&self) -> f64 {
        self.squares - dot(&self.total, &self.total) / self.count
    }

    /// 1/σ, where σ is the root mean square distance between two of the points; 0 if they coincide.
    pub fn inverse_spread(&self) -> f32 {
        let sigma = (2.0 * self.scatter() / (self.count - 1.0)).sqrt();
        if self.scatter() > 1e-10 * self.squares && sigma > 1e-30 {
            sigma.recip() as f32
        } else {
            0.0
        }
    }
}
