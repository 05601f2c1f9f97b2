//! Rows rounded to 16-bit integers, for fast Euclidean distances.
//!
//! A row x is kept as s·q, where q is the vector of integers nearest to x/s and the step s makes
//! its length 32,767. That moves a row of 4,096 columns by 0.04% of its distance from the origin.
//! Then d² = |x|² + |y|² − 2·sₓ·s_y·(qₓ·q_y). The product is one of integers, so distances are the
//! same on every CPU, and exactly 0 for equal rows.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::space::Frame;
use crate::matrix::Matrix;
use crate::rows::{Batch, is_sound, try_each};
use crate::simd::{add_scaled, dot, integer_products, vectorized};
use crate::{EvalError, Rows, SparseRow};

/// One view of some rows.
#[derive(Debug, Clone)]
pub(crate) struct Points {
    pub(super) values: Matrix<i16>,
    /// For each row, the size of one integer step, and its squared length.
    pub(super) measures: Vec<[f64; 2]>,
    /// For each row, its sparse entries that have no coordinate.
    pub(super) rare: Vec<SparseRow>,
}

/// One view of some rows, as plain data.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PointList {
    /// The rounded coordinates, row after row.
    pub values: Vec<i16>,
    /// For each row, the size of one integer step, and its squared length.
    pub measures: Vec<[f64; 2]>,
    /// For each row, its sparse entries that have no coordinate.
    pub rare: Vec<SparseRow>,
}

/// The points that distances are measured to.
pub(crate) struct Destinations<'a> {
    values: Vec<&'a [i16]>,
    measures: Vec<[f64; 2]>,
    /// Each rare entry's key, destination and value, ascending.
    postings: Vec<(u64, u32, f32)>,
}

/// The part of some [`Points`] that one batch of rows is written to.
type Slots<'a> = ((&'a mut [i16], &'a mut [[f64; 2]]), &'a mut [SparseRow]);

impl Points {
    /// The points in each of `frames` of the rows at `indices`.
    pub fn read(
        frames: &[Frame],
        rows: &dyn Rows,
        indices: &[usize],
    ) -> Result<Vec<Self>, EvalError> {
        let size = Batch::size_for(rows);
        let mut points: Vec<_> = frames.iter().map(|f| Self::blank(f, indices.len())).collect();
        let mut batches: Vec<_> = indices.chunks(size).map(|batch| (batch, Vec::new())).collect();
        for points in &mut points {
            batches.iter_mut().zip(points.slots(size)).for_each(|(to, slots)| to.1.push(slots));
        }
        try_each(batches.into_par_iter(), |batch, (indices, slots)| {
            batch.read(rows, indices)?;
            frames.iter().zip(slots).for_each(|(frame, slots)| fill(frame, batch, slots));
            Ok(())
        })?;
        Ok(points)
    }

    /// The points of rows that have been read.
    pub fn of(frame: &Frame, batch: &Batch) -> Self {
        let mut points = Self::blank(frame, batch.len());
        points.slots(batch.len()).for_each(|slots| fill(frame, batch, slots));
        points
    }

    fn blank(frame: &Frame, rows: usize) -> Self {
        Self {
            values: Matrix::zeros(rows, frame.dimensions()),
            measures: vec![[0.0; 2]; rows],
            rare: vec![SparseRow::new(); rows],
        }
    }

    fn slots(&mut self, rows: usize) -> impl Iterator<Item = Slots<'_>> {
        let size = rows * self.values.stride();
        let values = self.values.flat_mut().chunks_mut(size);
        values.zip(self.measures.chunks_mut(rows)).zip(self.rare.chunks_mut(rows))
    }

    pub fn len(&self) -> usize {
        self.measures.len()
    }

    /// Adds a point to a hash, which is then the same for equal rows.
    pub fn hash(&self, row: usize, hasher: &mut Xxh3) {
        hasher.update(bytemuck::cast_slice(self.values.row(row)));
        hasher.update(bytemuck::cast_slice(&self.measures[row]));
        for (key, value) in &self.rare[row] {
            hasher.update(bytemuck::cast_slice(&[*key, value.to_bits().into()]));
        }
    }

    pub fn destinations(&self, rows: &[usize]) -> Destinations<'_> {
        let entries = (0..).zip(rows).flat_map(|(place, &row)| {
            self.rare[row].iter().map(move |&(key, value)| (key, place, value))
        });
        let mut postings: Vec<_> = entries.collect();
        postings.sort_unstable_by_key(|&(key, place, _)| (key, place));
        Destinations {
            values: self.values.select(rows.iter().copied()),
            measures: rows.iter().map(|&row| self.measures[row]).collect(),
            postings,
        }
    }

    /// Fills a row of `out` for each of `rows` with its distances to the first `count` of `to`.
    pub fn distances(&self, rows: &[usize], to: &Destinations, count: usize, out: &mut [f32]) {
        let (left, stride) = (self.values.select(rows.iter().copied()), out.len() / rows.len());
        integer_products(&left, &to.values[..count], bytemuck::cast_slice_mut(out), stride);
        let mut rare_products = vec![0.0; count];
        for (&row, out) in rows.iter().zip(out.chunks_mut(stride)) {
            let [step, square] = self.measures[row];
            to.add_rare_products(&self.rare[row], &mut rare_products);
            let others = to.measures.iter().zip(&rare_products);
            vectorized!(_ => for (out, (other, rare)) in out.iter_mut().zip(others) {
                let product = step * other[0] * f64::from(out.to_bits().cast_signed()) + rare;
                *out = ((square + other[1] - 2.0 * product).max(0.0).sqrt() as f32).min(f32::MAX);
            });
            if !self.rare[row].is_empty() {
                rare_products.fill(0.0);
            }
        }
    }

    /// The distances from each of `rows` to all of `to`.
    pub fn distances_to(&self, rows: &[usize], to: &Destinations) -> Matrix<f32> {
        let mut distances = Matrix::zeros(rows.len(), to.len());
        self.distances(rows, to, to.len(), distances.flat_mut());
        distances
    }

    /// The sums over the points at `rows`.
    pub fn sums(&self, rows: impl Iterator<Item = usize>) -> Sums {
        let total = vec![0.0; self.values.stride()];
        let (mut sums, mut rare) = (Sums { total, ..Sums::default() }, SparseRow::new());
        for row in rows {
            let [step, square] = self.measures[row];
            sums.count += 1.0;
            sums.squares += square;
            add_scaled(&mut sums.total, step, self.values.row(row));
            rare.extend(&self.rare[row]);
        }
        rare.sort_by_key(|entry| entry.0);
        let total = |run: &[(u64, f32)]| run.iter().map(|entry| f64::from(entry.1)).sum::<f64>();
        sums.rare = rare.chunk_by(|a, b| a.0 == b.0).map(|run| total(run).powi(2)).sum();
        sums
    }

    /// Each point's rounded coordinates, in a frame of `width` dimensions.
    pub fn coordinates(&self, width: usize) -> impl Iterator<Item = &[i16]> {
        (0..self.len()).map(move |row| &self.values.row(row)[..width])
    }

    /// As plain data, but for the coordinates.
    pub fn outline(&self) -> PointList {
        PointList { values: Vec::new(), measures: self.measures.clone(), rare: self.rare.clone() }
    }

    /// The points of `list`, if it holds `rows` sound ones of `width` coordinates.
    pub fn from_list(list: PointList, rows: usize, width: usize) -> Option<Self> {
        let PointList { values: flat, measures, rare } = list;
        let is_whole = [measures.len(), rare.len()] == [rows; 2]
            && Some(flat.len()) == rows.checked_mul(width)
            && measures.as_flattened().iter().all(|value| (0.0..1e200).contains(value))
            && rare.iter().all(|row| is_sound(row));
        let mut values = is_whole.then(|| Matrix::zeros(rows, width))?;
        for (index, row) in flat.chunks(width.max(1)).enumerate() {
            values.row_mut(index)[..width].copy_from_slice(row);
        }
        Some(Self { values, measures, rare })
    }
}

fn fill(frame: &Frame, batch: &Batch, ((values, measures), rare): Slots) {
    let (mut placed, stride) = (Vec::new(), values.len() / batch.len());
    for (row, out) in values.chunks_mut(stride).enumerate() {
        rare[row] = frame.place(batch, row, &mut placed);
        let [step, square] = round(&placed, out);
        let squares = rare[row].iter().map(|entry| f64::from(entry.1) * f64::from(entry.1));
        measures[row] = [step, square + squares.sum::<f64>()];
    }
}

/// Writes q, and gives s and the squared length of s·q.
pub(super) fn round(values: &[f64], out: &mut [i16]) -> [f64; 2] {
    /// Adding this leaves a float's nearest integer in its low bits.
    const ROUNDER: f64 = (3u64 << 51) as f64;
    // At this length each value fits an `i16`, and the squared length an `i32` after rounding.
    let step = dot(values, values).sqrt() / f64::from(i16::MAX);
    if step < 1e-100 {
        return [0.0; 2];
    }
    let (per_step, mut squares) = (step.recip(), 0i32);
    vectorized!(_ => for (out, value) in out.iter_mut().zip(values) {
        *out = (value * per_step + ROUNDER).to_bits() as i16;
        squares = squares.wrapping_add(i32::from(*out) * i32::from(*out));
    });
    [step, step * step * f64::from(squares)]
}

impl Destinations<'_> {
    pub fn len(&self) -> usize {
        self.measures.len()
    }

    fn add_rare_products(&self, entries: &[(u64, f32)], products: &mut [f64]) {
        let mut postings = &self.postings[..];
        for &(key, value) in entries {
            postings = &postings[postings.partition_point(|posting| posting.0 < key)..];
            for &(_, place, other) in postings.iter().take_while(|posting| posting.0 == key) {
                let Some(product) = products.get_mut(place as usize) else { break };
                *product += f64::from(value) * f64::from(other);
            }
        }
    }
}

/// Sums over n points, from which their spread follows: the mean of d² over the pairs of them is
/// σ² = 2·(Σ|x|² − |Σx|²/n)/(n − 1).
#[derive(Debug, Clone, Default)]
pub(crate) struct Sums {
    count: f64,
    squares: f64,
    total: Vec<f64>,
    /// The squared length of the sum of the rare entries.
    rare: f64,
}

impl Sums {
    /// The sums without those of a `part`; `None` if that would not be accurate.
    pub fn without(&self, part: &Self) -> Option<Self> {
        let mut total = self.total.clone();
        add_scaled(&mut total, -1.0, &part.total);
        let (count, squares) = (self.count - part.count, self.squares - part.squares);
        let rest = Self { count, squares, total, rare: 0.0 };
        (self.rare == 0.0 && rest.scatter() > 1e-6 * self.squares).then_some(rest)
    }

    fn scatter(&self) -> f64 {
        self.squares - (dot(&self.total, &self.total) + self.rare) / self.count
    }

    /// 1/σ; 0 if the points coincide.
    pub fn inverse_spread(&self) -> f32 {
        let sigma = (2.0 * self.scatter() / (self.count - 1.0)).sqrt();
        if self.scatter() > 1e-10 * self.squares && sigma > 1e-30 {
            sigma.recip() as f32
        } else {
            0.0
        }
    }
}
