//! A two-dimensional map of the rows.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;

use crate::kernel::Cloud;
use crate::linear::Columns;
use crate::matrix::Matrix;
use crate::points::Space;
use crate::rows::{BATCH, read, try_each};
use crate::simd::{add_scaled, dot, gram};
use crate::{EvalError, Learner, Rows};

/// The most rows from which the axes are found.
const SAMPLE: usize = 1024;

const MAX_ITERATIONS: usize = 500;

/// Each row's place on the first two principal axes, in the geometry that `learner` sees:
/// standardised columns for the linear SVM, each block divided by its σ for the kernel SVM.
///
/// Scales and axes come from a fixed random sample of at most 1,024 rows, so the cost is linear.
pub fn map_2d(rows: &(impl Rows + ?Sized), learner: &Learner) -> Result<Vec<[f64; 2]>, EvalError> {
    map(&rows, learner)
}

fn map(rows: &dyn Rows, learner: &Learner) -> Result<Vec<[f64; 2]>, EvalError> {
    learner.check(rows.width())?;
    if rows.is_empty() {
        return Ok(Vec::new());
    }
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut sample: Vec<usize> = (0..rows.len()).collect();
    sample.shuffle(&mut rng);
    sample.truncate(SAMPLE);
    let (mut space, all) = (geometry(rows, &sample, learner)?, 0..rows.width());

    let (mut buffer, mut placed) = (Vec::new(), Vec::new());
    let values = read(rows, &sample, &mut buffer)?;
    space.origin.fill(0.0);
    values.clone().for_each(|row| add_scaled(&mut space.origin, 1.0 / sample.len() as f64, row));
    let mut centred = Matrix::zeros(sample.len(), rows.width());
    for (index, row) in values.enumerate() {
        space.place(row, &all, &mut placed);
        centred
            .row_mut(index)
            .iter_mut()
            .zip(&placed)
            .for_each(|(out, &value)| *out = value as f32);
    }
    let axes = principal_axes(&centred, &mut rng);

    let mut places = vec![[0.0; 2]; rows.len()];
    try_each(places.par_chunks_mut(BATCH).enumerate(), |buffer, (batch, out)| {
        let indices: Vec<usize> = (batch * BATCH..).take(out.len()).collect();
        let mut placed = Vec::new();
        for (row, out) in read(rows, &indices, buffer)?.zip(out) {
            space.place(row, &all, &mut placed);
            *out = axes.each_ref().map(|axis| dot(&axis[..placed.len()], &placed));
        }
        Ok(())
    })?;
    Ok(places)
}

/// The scale that `learner` gives each column when it trains on `sample`.
fn geometry(rows: &dyn Rows, sample: &[usize], learner: &Learner) -> Result<Space, EvalError> {
    if let Learner::Linear { .. } = learner {
        let columns = Columns::read(rows, sample)?;
        return Ok(columns.space(&columns.factors(&vec![false; sample.len()])));
    }
    let cloud = Cloud::read(rows, sample, learner.blocks(rows.width()))?;
    let (rates, mut space) = (cloud.rates(&vec![false; sample.len()]), cloud.space);
    space.factors.fill(0.0);
    for (block, rate) in space.blocks.iter().zip(rates.into_iter().map(f64::from)) {
        for factor in &mut space.factors[block.clone()] {
            *factor = (*factor * *factor + rate * rate).sqrt();
        }
    }
    Ok(space)
}

/// The first two principal axes of centred rows, by power iteration on their Gram matrix.
fn principal_axes(rows: &Matrix<f32>, rng: &mut Xoshiro256PlusPlus) -> [Vec<f64>; 2] {
    let products = gram(&rows.rows());
    let mut found: Option<(Vec<f64>, Vec<f64>)> = None;
    [(); 2].map(|()| {
        let mut scores: Vec<f64> = (0..rows.len()).map(|_| rng.random::<f64>() - 0.5).collect();
        for _ in 0..MAX_ITERATIONS {
            let mut next = combine(&products, &scores);
            next.truncate(rows.len());
            orthonormalise(&mut next, found.as_ref().map(|first| &first.0));
            let settled = dot(&next, &scores) > 1.0 - 1e-12 && dot(&scores, &scores) < 1.0 + 1e-9;
            scores = next;
            if settled {
                break;
            }
        }
        let mut axis = combine(rows, &scores);
        orthonormalise(&mut axis, found.as_ref().map(|first| &first.1));
        found = Some((scores, axis.clone()));
        axis
    })
}

/// The sum of the rows, each times its weight.
fn combine(rows: &Matrix<f32>, weights: &[f64]) -> Vec<f64> {
    let mut sum = vec![0.0; rows.stride()];
    for (row, &weight) in rows.rows().into_iter().zip(weights) {
        add_scaled(&mut sum, weight, row);
    }
    sum
}

/// Makes `vector` a unit vector at right angles to `other`, or zero if nothing of it is left.
fn orthonormalise(vector: &mut [f64], other: Option<&Vec<f64>>) {
    let before = dot(vector, vector);
    if let Some(other) = other {
        add_scaled(vector, -dot(vector, other), other);
    }
    let after = dot(vector, vector);
    let factor = if after > 1e-12 * before { after.sqrt().recip() } else { 0.0 };
    vector.iter_mut().for_each(|value| *value *= factor);
}
