//! An active-set method for the dual of a linear SVM (after Scheinberg 2006).
//!
//! Correlated columns and overlapping classes make SMO zigzag for millions of steps. This method
//! moves all free coefficients at once, by Newton steps, so conditioning does not slow it.
//!
//! For the basis B of rows that move, the step Δ solves K_BB·Δ = g_B − μ·1 with Σ Δ = 0. With
//! K_BB = RᵀR, s = R⁻ᵀ·g_B and o = R⁻ᵀ·1, that is μ = o·s/(o·o) and Δ = R⁻¹·(s − μ·o). A row that
//! meets a bound on the way leaves the basis, and rows that violate the optimality conditions enter.

use crate::learn::cholesky::Cholesky;
use crate::learn::svm::dual::Dual;
use crate::matrix::Matrix;
use crate::simd::{add_scaled, dot, products};

/// Damps each step by this share of the kernel's diagonal. That covers the rounding of the products
/// and makes dependent rows no special case, yet leaves the optimum where it is.
const RIDGE: f64 = 2e-6;

/// The most rows whose products are taken at once.
const BAND: usize = 48;

struct Solver<'a> {
    dual: &'a mut Dual,
    rows: &'a [&'a [f32]],
    /// The rows whose coefficients move, in the order of `factor`.
    basis: Vec<usize>,
    is_basic: Vec<bool>,
    /// Of their kernel matrix plus `offset` everywhere, which Σβ = 0 makes harmless.
    factor: &'a mut Cholesky,
    offset: f64,
}

/// Improves `dual`, whose kernel is the products of `rows`, until its gap is below `tolerance` or
/// `steps` are used up. Its gradient must be current, up to a constant, and stays so.
pub(super) fn optimise(
    dual: &mut Dual,
    rows: &Matrix<f32>,
    factor: &mut Cholesky,
    tolerance: f32,
    steps: &mut usize,
) {
    factor.clear();
    let rows = &rows.rows();
    let offset = f64::from(rows[0].iter().map(|value| value * value).sum::<f32>()).max(1e-3);
    let is_basic = vec![false; dual.len()];
    let mut solver = Solver { dual, rows, basis: Vec::new(), is_basic, factor, offset };
    // No more rows than columns are independent. Other free ones wait until they violate.
    let largest_basis = 2 * rows[0].len() + BAND;
    let free = (0..rows.len()).filter(|&row| solver.dual.is_free(row));
    let mut entering: Vec<usize> = free.take(largest_basis / 2).collect();
    let mut is_stuck = false;
    loop {
        let (bias, gap) = solver.dual.bias_and_gap();
        if gap < tolerance || *steps == 0 {
            return;
        }
        if !(2..largest_basis).contains(&(solver.basis.len() + entering.len())) {
            entering = solver.restart();
        } else if entering.is_empty() {
            entering = solver.violators(tolerance / 4.0);
        }
        entering.chunks(BAND).for_each(|band| solver.admit(band));
        entering.clear();
        let before = solver.basis.iter().map(|&row| (row, solver.dual.coefficients[row])).collect();
        *steps = steps.saturating_sub(solver.descend(bias));
        if solver.refresh_gradient(before) {
            is_stuck = false;
        } else if std::mem::replace(&mut is_stuck, true) {
            return;
        } else {
            entering = solver.restart();
        }
    }
}

impl Solver<'_> {
    /// Empties the basis and gives the most violating pair, which can always move.
    fn restart(&mut self) -> Vec<usize> {
        self.basis.drain(..).for_each(|row| self.is_basic[row] = false);
        self.factor.clear();
        let Dual { gradient, may_rise, may_fall, .. } = &*self.dual;
        let by = |mask: &[f32], a: &usize, b: &usize| {
            (gradient[*a] + mask[*a]).total_cmp(&(gradient[*b] + mask[*b]))
        };
        let rising = (0..self.rows.len()).max_by(|a, b| by(may_rise, a, b));
        let falling = (0..self.rows.len()).min_by(|a, b| by(may_fall, a, b));
        rising.into_iter().chain(falling).collect()
    }

    /// The few rows outside the basis that violate most, and by more than `least`.
    fn violators(&self, least: f32) -> Vec<usize> {
        // Against any other bias than the basis's own, a violator might be sent straight back.
        let sum: f64 = self.basis.iter().map(|&row| f64::from(self.dual.gradient[row])).sum();
        let mut violators = self.dual.violators((sum / self.basis.len() as f64) as f32, least);
        violators.retain(|violator| !self.is_basic[violator.row as usize]);
        // Several enter at once, because updating the gradient costs more than a step.
        Dual::worst(violators, 4 + self.basis.len() / 16).map(|row| row as usize).collect()
    }

    fn admit(&mut self, entering: &[usize]) {
        let known = self.basis.len();
        let all: Vec<&[f32]> =
            self.basis.iter().chain(entering).map(|&row| self.rows[row]).collect();
        let mut kernel = vec![0.0; entering.len() * all.len()];
        products(&all[known..], &all, &mut kernel, all.len());
        let mut columns: Vec<usize> = (0..known).collect();
        for ((own, &row), kernel) in (known..).zip(entering).zip(kernel.chunks(all.len())) {
            let entry = |&column: &usize| f64::from(kernel[column]) + self.offset;
            let ridge = RIDGE * f64::from(kernel[own]) + 1e-10 * self.offset;
            if self.factor.extend(columns.iter().map(entry), entry(&own) + ridge, ridge / 4.0) {
                columns.push(own);
                self.basis.push(row);
                self.is_basic[row] = true;
            }
        }
    }

    /// Moves the basis to its optimum, dropping each row that meets a bound on the way. Gives the
    /// number of steps.
    fn descend(&mut self, bias: f32) -> usize {
        let slopes = self.basis.iter().map(|&row| f64::from(self.dual.gradient[row] - bias));
        let mut slopes = self.factor.padded(slopes);
        let mut ones = self.factor.padded(self.basis.iter().map(|_| 1.0));
        self.factor.forward(&mut slopes);
        self.factor.forward(&mut ones);
        let (mut direction, mut steps) = (slopes.clone(), 1);
        while self.basis.len() > 1 {
            // With this part taken out, the step keeps the sum of the coefficients.
            let level = dot(&ones, &slopes) / dot(&ones, &ones);
            add_scaled(&mut slopes, -level, &ones);
            direction.copy_from_slice(&slopes);
            self.factor.backward(&mut direction, self.basis.len());

            let (mut length, mut blocked) = (1.0, None);
            for (index, (&row, &change)) in self.basis.iter().zip(&direction).enumerate() {
                let ((lower, upper), value) = (self.dual.bounds(row), self.dual.coefficients[row]);
                let bound = if change > 0.0 { upper } else { lower };
                if (bound - value).abs() < length * change.abs() {
                    (length, blocked) = ((bound - value) / change, Some((index, bound)));
                }
            }
            for (&row, change) in self.basis.iter().zip(&direction) {
                self.dual.coefficients[row] += length * change;
            }
            let Some((index, bound)) = blocked else { break };
            let row = self.basis.remove(index);
            (self.dual.coefficients[row], self.is_basic[row]) = (bound, false);
            slopes.iter_mut().for_each(|slope| *slope *= 1.0 - length);
            self.factor.remove(index, [&mut slopes, &mut ones]);
            steps += 1;
        }
        steps
    }

    /// Accounts for the change of the coefficients from what they were `before`, if there is any.
    fn refresh_gradient(&mut self, before: Vec<(usize, f64)>) -> bool {
        let (mut shift, mut has_moved) = (vec![0.0; self.rows[0].len()], false);
        for (row, before) in before {
            self.dual.set(row, self.dual.coefficients[row]);
            if self.dual.coefficients[row] != before {
                add_scaled(&mut shift, self.dual.coefficients[row] - before, self.rows[row]);
                has_moved = true;
            }
        }
        let shift: Vec<f32> = shift.into_iter().map(|value| value as f32).collect();
        let mut changes = vec![0.0; self.rows.len()];
        products(&[&shift], self.rows, &mut changes, 0);
        self.dual
            .gradient
            .iter_mut()
            .zip(changes)
            .for_each(|(gradient, change)| *gradient -= change);
        has_moved
    }
}
