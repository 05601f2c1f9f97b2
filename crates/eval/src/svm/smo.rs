//! Sequential minimal optimisation, with the second-order choice of Fan, Chen and Lin (2005).

use fearless_simd::{f32x16, prelude::*, u32x16};

use super::Dual;
use crate::Stop;
use crate::matrix::Matrix;
use crate::simd::{LANES, lines, lines_mut, load, vectorized};

/// Stands in for the curvature between rows that coincide.
const LEAST_CURVATURE: f32 = 1e-12;

/// The kernel matrix of a [`Dual`], row by row. Its padding must be finite.
pub(crate) trait Kernel {
    fn diagonal(&self, row: usize) -> f32;

    /// Makes `row` available, and keeps the row that was prepared before it.
    fn prepare(&mut self, row: usize);

    fn row(&self, row: usize) -> &[f32];
}

impl Kernel for Matrix<f32> {
    fn diagonal(&self, row: usize) -> f32 {
        self.row(row)[row]
    }

    #[inline(always)]
    fn prepare(&mut self, _: usize) {}

    #[inline(always)]
    fn row(&self, row: usize) -> &[f32] {
        Matrix::row(self, row)
    }
}

/// Improves `dual`, two coefficients a step, until its gap is below `tolerance` or `steps` are used
/// up. Its gradient must be current, up to a constant, and stays so.
pub(crate) fn optimise(
    dual: &mut Dual,
    kernel: &mut impl Kernel,
    tolerance: f32,
    steps: &mut usize,
) -> Stop {
    let mut diagonal: Vec<f32> = (0..dual.len()).map(|row| kernel.diagonal(row)).collect();
    diagonal.resize(dual.gradient.len(), 0.0);
    vectorized!(simd => iterate(simd, dual, kernel, &diagonal, tolerance, steps))
}

#[inline(always)]
fn iterate<S: Simd>(
    simd: S,
    dual: &mut Dual,
    kernel: &mut impl Kernel,
    diagonal: &[f32],
    tolerance: f32,
    steps: &mut usize,
) -> Stop {
    let mut riser = shift_gradient(simd, dual, 0.0, diagonal, diagonal);
    loop {
        let Some((rising, highest)) = riser else { return Stop::Converged };
        kernel.prepare(rising);
        let partner = best_partner(simd, dual, kernel.row(rising), diagonal, rising, tolerance);
        let Some(falling) = partner else { return Stop::Converged };
        let Some(left) = steps.checked_sub(1) else { return Stop::IterationLimit };
        *steps = left;
        kernel.prepare(falling);
        let (rising_row, falling_row) = (kernel.row(rising), kernel.row(falling));

        let curvature = diagonal[rising] + diagonal[falling] - 2.0 * rising_row[falling];
        let (up, down) = (dual.coefficients[rising], dual.coefficients[falling]);
        let step = f64::from((highest - dual.gradient[falling]) / curvature.max(LEAST_CURVATURE))
            .min(dual.bounds(rising).1 - up)
            .min(down - dual.bounds(falling).0);
        dual.set(rising, up + step);
        dual.set(falling, down - step);
        riser = shift_gradient(simd, dual, step as f32, rising_row, falling_row);
    }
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

/// The row that gains most by falling while `rising` rises; `None` if the gap is within `tolerance`.
#[inline(always)]
fn best_partner<S: Simd>(
    simd: S,
    dual: &Dual,
    kernel: &[f32],
    diagonal: &[f32],
    rising: usize,
    tolerance: f32,
) -> Option<usize> {
    let zero = f32x16::splat(simd, 0.0);
    let (highest, own) = (zero + dual.gradient[rising], zero + diagonal[rising]);
    let (mut best, mut gap) = (Best::above(simd, 0.0), zero);
    let state = lines(&dual.gradient).iter().zip(lines(&dual.may_fall));
    for ((gradient, mask), (kernel, diagonal)) in
        state.zip(lines(kernel).iter().zip(lines(diagonal)))
    {
        let slope = (highest - (load(simd, gradient) + load(simd, mask))).max(zero);
        let curvature = load(simd, kernel).mul_add_precise(-2.0, own + load(simd, diagonal));
        gap = gap.max(slope);
        best.offer(slope * slope / curvature.max(LEAST_CURVATURE));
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
