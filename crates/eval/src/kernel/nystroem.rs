//! The Nyström approximation (Williams and Seeger 2001), in time and memory linear in the rows.
//!
//! With K = LLᵀ the kernel matrix of some landmark rows, a row's features are L⁻¹ times its kernel
//! values with the landmarks. Their dot products approximate the kernel, so a linear SVM follows.

use std::ops::Range;

use rayon::prelude::*;

use super::{descent, kernel_values};
use crate::cholesky::Cholesky;
use crate::cross_validation::{Outcome, Schedule, Trainer};
use crate::matrix::Matrix;
use crate::points::{Points, Space};
use crate::rows::{BATCH, origin, read, try_each};
use crate::simd::{LANES, add_scaled, products, vectorized};
use crate::svm::{Duel, Layout, Task};
use crate::{Approximation, EvalError, Rows, linear};

/// Rows times landmarks stay below this until only the fewest landmarks are left.
const MAX_FEATURES: usize = 300_000_000;
const FEWEST_LANDMARKS: usize = 512;
const MOST_LANDMARKS: usize = 2048;

/// A landmark is dropped if those before it explain all but this much of its kernel value of 1.
const LEAST_NOVELTY: f64 = 1e-3;

/// A random sample of the rows.
pub(crate) struct Landmarks {
    pub space: Space,
    /// Ascending.
    pub positions: Vec<usize>,
    pub points: Vec<Points>,
    /// For each block, the distances among them.
    distances: Vec<Matrix<f32>>,
}

/// The map from distances to features, for one set of training rows.
pub(crate) struct FeatureMap {
    pub rates: Vec<f32>,
    /// L⁻¹: a row for each feature, a column for each landmark. It ignores held-out landmarks.
    whitening: Matrix<f32>,
    /// For each feature, the last landmark that it involves.
    pivots: Vec<usize>,
}

/// The distances from all rows to the landmarks, kept so that every fold can use them.
pub(crate) struct Nystroem {
    landmarks: Landmarks,
    /// For each batch of rows and each block: the distances in 16 bits, and each row's unit.
    batches: Vec<Vec<(Vec<u16>, Vec<f32>)>>,
}

impl Landmarks {
    pub fn draw(
        rows: &dyn Rows,
        layout: &Layout,
        blocks: Vec<Range<usize>>,
    ) -> Result<Self, EvalError> {
        let count = (MAX_FEATURES / layout.len()).clamp(FEWEST_LANDMARKS, MOST_LANDMARKS);
        let positions = layout.sample(count);
        let indices = layout.rows_at(&positions);
        let space = Space::unscaled(origin(rows, &indices)?, blocks);
        let points = space.read(rows, &indices)?;
        let distances = points.par_iter().map(|points| points.distances_to(points)).collect();
        Ok(Self { space, positions, points, distances })
    }

    pub fn approximation(&self) -> Approximation {
        Approximation { landmarks: self.positions.len() }
    }

    /// Reads a batch of rows, and gives each block's distances from them to the landmarks.
    fn measure(
        &self,
        rows: &dyn Rows,
        batch: &[usize],
        buffer: &mut Vec<f64>,
    ) -> Result<Vec<Matrix<f32>>, EvalError> {
        let points = self.space.encode(read(rows, batch, buffer)?);
        Ok(points.iter().zip(&self.points).map(|(from, to)| from.distances_to(to)).collect())
    }

    /// The map that the training rows among the landmarks give. They also set each σ.
    fn feature_map(&self, held_out: &[bool]) -> FeatureMap {
        let count = self.positions.len();
        let used: Vec<usize> = (0..count).filter(|&at| !held_out[self.positions[at]]).collect();
        let rate = |points: &Points| points.sums(used.iter().copied()).inverse_spread();
        let rates: Vec<f32> = self.points.iter().map(rate).collect();
        let kernel = kernel_matrix(&self.distances, &rates);
        let (mut factor, mut pivots) = (Cholesky::default(), Vec::new());
        for &landmark in &used {
            let row = kernel.row(landmark);
            let known = pivots.iter().map(|&pivot: &usize| f64::from(row[pivot]));
            if factor.extend(known, 1.0, LEAST_NOVELTY) {
                pivots.push(landmark);
            }
        }
        let mut whitening = Matrix::zeros(pivots.len(), count);
        whitening.bands_mut(1).enumerate().for_each(|(feature, out)| {
            let mut values = factor.padded((0..=feature).map(|at| f64::from(at == feature)));
            factor.backward(&mut values, feature + 1);
            for (&pivot, value) in pivots.iter().zip(values) {
                // Values this small add nothing, and subnormal ones would be slow.
                out[pivot] = if value.abs() < 1e-15 { 0.0 } else { value as f32 };
            }
        });
        FeatureMap { rates, whitening, pivots }
    }

    /// Trains on all rows, reading each once. Gives the rates, and duels whose support vectors are
    /// the landmarks.
    pub fn fit(&self, rows: &dyn Rows, task: &Task) -> Result<(Vec<f32>, Vec<Duel>), EvalError> {
        let map = self.feature_map(task.held_out);
        let mut features = Matrix::zeros(task.layout.len(), map.pivots.len());
        let batches = features.bands_mut(BATCH).zip(task.layout.order.par_chunks(BATCH));
        try_each(batches, |buffer, (out, batch)| {
            map.apply(&self.measure(rows, batch, buffer)?, out);
            Ok(())
        })?;
        let mut duels = descent::solve(&features, task);
        duels.par_iter_mut().for_each(|duel| {
            let mut coefficients = vec![0.0; self.positions.len()];
            for (row, &weight) in map.whitening.rows().into_iter().zip(&duel.weights) {
                add_scaled(&mut coefficients, f64::from(weight), row);
            }
            duel.support = (0..).zip(coefficients).filter(|term| term.1 != 0.0).collect();
        });
        Ok((map.rates, duels))
    }
}

fn kernel_matrix(distances: &[Matrix<f32>], rates: &[f32]) -> Matrix<f32> {
    let mut kernel = Matrix::zeros(distances[0].len(), distances[0].stride());
    let blocks = distances.iter().map(Matrix::flat).zip(rates.iter().copied());
    kernel_values(blocks, distances[0].flat().len(), kernel.flat_mut());
    kernel
}

impl FeatureMap {
    /// Writes the features of some rows, from each block's distances to the landmarks.
    fn apply(&self, distances: &[Matrix<f32>], out: &mut [f32]) {
        const BAND: usize = 64;
        let kernel = kernel_matrix(distances, &self.rates);
        let stride = out.len() / kernel.len();
        for (band, pivots) in self.pivots.chunks(BAND).enumerate() {
            // The matrix is triangular, so early features need only the first landmarks.
            let width = (pivots[pivots.len() - 1] + 1).next_multiple_of(LANES);
            let left: Vec<&[f32]> =
                (0..kernel.len()).map(|row| &kernel.row(row)[..width]).collect();
            let features = (band * BAND..).take(pivots.len());
            let right: Vec<&[f32]> =
                features.map(|row| &self.whitening.row(row)[..width]).collect();
            products(&left, &right, &mut out[band * BAND..], stride);
        }
    }
}

impl Nystroem {
    pub fn new(rows: &dyn Rows, layout: &Layout, landmarks: Landmarks) -> Result<Self, EvalError> {
        let mut batches = vec![Vec::new(); layout.len().div_ceil(BATCH)];
        let work = batches.par_iter_mut().zip(layout.order.par_chunks(BATCH));
        try_each(work, |buffer, (out, batch)| {
            *out = landmarks.measure(rows, batch, buffer)?.iter().map(pack).collect();
            Ok(())
        })?;
        Ok(Self { landmarks, batches })
    }
}

fn pack(distances: &Matrix<f32>) -> (Vec<u16>, Vec<f32>) {
    let (mut packed, mut units) = (Vec::with_capacity(distances.flat().len()), Vec::new());
    for row in distances.rows() {
        // Floats that are not negative sort as their bits do.
        let longest = row.iter().map(|value| value.to_bits()).max().map_or(0.0, f32::from_bits);
        let unit = (longest / f32::from(u16::MAX)).max(f32::MIN_POSITIVE);
        packed.extend(row.iter().map(|value| (value / unit + 0.5) as u16));
        units.push(unit);
    }
    (packed, units)
}

fn unpack((packed, units): &(Vec<u16>, Vec<f32>)) -> Matrix<f32> {
    let stride = packed.len() / units.len();
    let mut distances = Matrix::zeros(units.len(), stride);
    for (row, (packed, unit)) in packed.chunks(stride).zip(units).enumerate() {
        vectorized!(_ => for (out, &packed) in distances.row_mut(row).iter_mut().zip(packed) {
            *out = f32::from(packed) * unit;
        });
    }
    distances
}

impl Trainer for Nystroem {
    /// One fold's features are as large as all the stored distances.
    fn schedule(&self, _: &Layout, _: usize) -> Schedule {
        Schedule::OneAtATime
    }

    fn train(&self, tasks: &[Task]) -> Result<Vec<Outcome<'_>>, EvalError> {
        let outcomes = tasks.iter().map(|task| {
            let map = self.landmarks.feature_map(task.held_out);
            let mut features = Matrix::zeros(task.layout.len(), map.pivots.len());
            features.bands_mut(BATCH).zip(&self.batches).for_each(|(out, blocks)| {
                map.apply(&blocks.iter().map(unpack).collect::<Vec<_>>(), out);
            });
            let duels = descent::solve(&features, task);
            Outcome::new(duels, move |_, duels, rows| linear::decisions(&features, duels, rows))
        });
        Ok(outcomes.collect())
    }
}
