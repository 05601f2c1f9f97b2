//! Sequential minimal optimisation, with the second-order choice of Fan, Chen and Lin (2005).
//!
//! A step raises βᵢ and lowers βⱼ by the same δ, which keeps Σ β = 0. The objective of
//! [`Dual`] then gains δ·(gᵢ − gⱼ) − ½·δ²·κ, with the curvature κ = Kᵢᵢ + Kⱼⱼ − 2·Kᵢⱼ. The best δ is
//! (gᵢ − gⱼ)/κ, cut at the bounds, and gains (gᵢ − gⱼ)²/2κ. So i is the row of largest gradient that
//! may rise, and j the row that may fall with the largest gain. Then g moves by δ·(Kⱼ − Kᵢ).

use fearless_simd::{f32x16, prelude::*, u32x16};

use super::cache::Cache;
use crate::learn::learner::Stop;
use crate::learn::svm::dual::Dual;
use crate::simd::{LANES, lines, lines_mut, load, vectorized};

/// Stands in for the curvature between rows that coincide.
const LEAST_CURVATURE: f32 = 1e-12;

/// libsvm's limit.
const MAX_STEPS: usize = 10_000_000;

/// Solves `dual`, two coefficients a step. Its gradient must be current, and stays so.
pub(super) fn optimise(dual: &mut Dual, kernel: &mut Cache, tolerance: f32) -> Stop {
    vectorized!(simd => iterate(simd, dual, kernel, tolerance))
}

#[inline(always)]
fn iterate<S: Simd>(simd: S, dual: &mut Dual, kernel: &mut Cache, tolerance: f32) -> Stop {
    let zeros = vec![0.0; dual.gradient.len()];
    let mut riser = shift_gradient(simd, dual, 0.0, &zeros, &zeros);
    for _ in 0..MAX_STEPS {
        let Some((rising, highest)) = riser else { return Stop::Converged };
        kernel.prepare(rising);
        let Some(falling) = best_partner(simd, dual, kernel.row(rising), highest, tolerance) else {
            return Stop::Converged;
        };
        kernel.prepare(falling);
        let (rising_row, falling_row) = (kernel.row(rising), kernel.row(falling));

        // The kernel's diagonal is all ones.
        let curvature = (2.0 - 2.0 * rising_row[falling]).max(LEAST_CURVATURE);
        let (up, down) = (dual.coefficients[rising], dual.coefficients[falling]);
        let step = f64::from((highest - dual.gradient[falling]) / curvature)
            .min(dual.bounds(rising).1 - up)
            .min(down - dual.bounds(falling).0);
        dual.set(rising, up + step);
        dual.set(falling, down - step);
        riser = shift_gradient(simd, dual, step as f32, rising_row, falling_row);
    }
    Stop::IterationLimit
}

/// Updates the gradient for a step, and finds the row with the largest one among those that may rise.
#[inline(always)]
fn shift_gradient<S: Simd>(
    simd: S,
    dual: &mut Dual,
    step: f32,
    rising: &[f32],
    falling: &[f32],
) -> Option<(usize, f32)> {
    let mut best = Best::above(simd, f32::NEG_INFINITY);
    let kernel = lines(rising).iter().zip(lines(falling));
    let state = lines_mut(&mut dual.gradient).iter_mut().zip(lines(&dual.may_rise));
    for ((gradient, mask), (rising, falling)) in state.zip(kernel) {
        let change = load(simd, falling) - load(simd, rising);
        let shifted = change.mul_add_precise(step, load(simd, gradient));
        shifted.store_array(gradient);
        best.offer(shifted + load(simd, mask));
    }
    best.winner()
}

/// The row that gains most by falling while the one with the `highest` gradient and the given
/// `kernel` values rises; `None` if the gap is within the tolerance.
#[inline(always)]
fn best_partner<S: Simd>(
    simd: S,
    dual: &Dual,
    kernel: &[f32],
    highest: f32,
    tolerance: f32,
) -> Option<usize> {
    let zero = f32x16::splat(simd, 0.0);
    let (mut best, mut gap) = (Best::above(simd, 0.0), zero);
    let state = lines(&dual.gradient).iter().zip(lines(&dual.may_fall));
    for ((gradient, mask), kernel) in state.zip(lines(kernel)) {
        let slope = (highest - (load(simd, gradient) + load(simd, mask))).max(zero);
        gap = gap.max(slope);
        best.offer(slope * slope / (1.0 - load(simd, kernel)).max(LEAST_CURVATURE));
    }
    if gap.reduce_max() < tolerance { None } else { Some(best.winner()?.0) }
}

/// The running maximum of a sequence of vectors, and where it first occurred.
struct Best<S: Simd> {
    floor: f32,
    values: f32x16<S>,
    places: u32x16<S>,
    next: u32x16<S>,
}

impl<S: Simd> Best<S> {
    #[inline(always)]
    fn above(simd: S, floor: f32) -> Self {
        let next = u32x16::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);
        Self { floor, values: f32x16::splat(simd, floor), places: next, next }
    }

    #[inline(always)]
    fn offer(&mut self, values: f32x16<S>) {
        self.places = values.simd_gt(self.values).select(self.next, self.places);
        self.values = values.max(self.values);
        self.next += LANES as u32;
    }

    /// The place and the value, if any was above the floor.
    #[inline(always)]
    fn winner(&self) -> Option<(usize, f32)> {
        let value = self.values.reduce_max();
        let nowhere = u32x16::splat(self.places.simd, u32::MAX);
        let place = self.values.simd_eq(value).select(self.places, nowhere).reduce_min();
        if value > self.floor { Some((place as usize, value)) } else { None }
    }
}
