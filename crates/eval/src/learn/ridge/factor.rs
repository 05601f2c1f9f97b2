//! Cholesky factors of large matrices.
//!
//! faer does the arithmetic, on one thread at a time. Threads take whole panels of a fixed width,
//! so no result depends on their number.

use faer::dyn_stack::{MemBuffer, MemStack};
use faer::linalg::cholesky::llt::factor::{cholesky_in_place, cholesky_in_place_scratch};
use faer::linalg::matmul::matmul;
use faer::linalg::triangular_solve::{
    solve_lower_triangular_in_place, solve_upper_triangular_in_place,
};
use faer::reborrow::{Reborrow, ReborrowMut};
use faer::{Accum, Mat, MatMut, MatRef, Par};
use rayon::prelude::*;

use crate::EvalError;

/// The lower triangular L for which LLᵀ is a matrix A.
pub(super) struct Factor(Mat<f64>);

/// The columns of a panel: enough for efficient products, and few enough to keep threads busy.
fn panel_width(rows: usize) -> usize {
    (rows / 16).next_multiple_of(32).clamp(64, 512)
}

/// A matrix as panels of columns, each with its first column's index.
pub(super) fn panels(matrix: MatMut<'_, f64>) -> Vec<(usize, MatMut<'_, f64>)> {
    let (mut panels, mut rest, mut start) = (Vec::new(), matrix, 0);
    while rest.ncols() > 0 {
        let width = panel_width(rest.nrows()).min(rest.ncols());
        let (panel, after) = rest.split_at_col_mut(width);
        panels.push((start, panel));
        (rest, start) = (after, start + width);
    }
    panels
}

/// Adds `factor`·`left`·`right` to `sum`.
pub(super) fn add_product(sum: MatMut<f64>, factor: f64, left: MatRef<f64>, right: MatRef<f64>) {
    matmul(sum, Accum::Add, left, right, factor, Par::Seq);
}

impl Factor {
    /// Factors the matrix whose lower triangle is given, a panel at a time.
    pub fn of(mut matrix: Mat<f64>) -> Result<Self, EvalError> {
        let width = panel_width(matrix.nrows());
        let scratch = cholesky_in_place_scratch::<f64>(width, Par::Seq, Default::default());
        let (mut scratch, mut rest) = (MemBuffer::new(scratch), matrix.as_mut());
        while rest.nrows() > 0 {
            let width = width.min(rest.nrows());
            let (mut corner, _, mut below, mut trailing) = rest.split_at_mut(width, width);
            let stack = MemStack::new(&mut scratch);
            cholesky_in_place(
                corner.rb_mut(),
                Default::default(),
                Par::Seq,
                stack,
                Default::default(),
            )
            .map_err(|_| EvalError::Singular)?;
            panels(below.rb_mut().transpose_mut()).into_par_iter().for_each(|(_, rows)| {
                solve_lower_triangular_in_place(corner.rb(), rows, Par::Seq);
            });
            panels(trailing.rb_mut()).into_par_iter().for_each(|(start, panel)| {
                let left = below.rb().get(start.., ..);
                let right = left.get(..panel.ncols(), ..).transpose();
                add_product(panel.get_mut(start.., ..), -1.0, left, right);
            });
            rest = trailing;
        }
        Ok(Self(matrix))
    }

    /// Replaces `values` by L⁻¹ times them.
    pub fn whiten(&self, values: MatMut<f64>) {
        solve_lower_triangular_in_place(self.0.as_ref(), values, Par::Seq);
    }

    /// Replaces `values` by A⁻¹ times them.
    pub fn solve(&self, values: MatMut<f64>) {
        solve_both(self.0.as_ref(), values);
    }

    /// The α for which A·α + b = y and Σ α = 0: with u = A⁻¹·1, b = u·y/Σu and α = A⁻¹·y − b·u.
    pub fn solve_with_bias(&self, responses: &Mat<f64>) -> Mat<f64> {
        let (mut alphas, mut ones) = (responses.clone(), Mat::ones(responses.nrows(), 1));
        self.solve(alphas.as_mut());
        self.solve(ones.as_mut());
        let total: f64 = ones.col_as_slice(0).iter().sum();
        for output in 0..alphas.ncols() {
            let alphas = alphas.col_as_slice_mut(output);
            let bias = alphas.iter().sum::<f64>() / total;
            crate::simd::add_scaled(alphas, -bias, ones.col_as_slice(0));
        }
        alphas
    }

    /// A⁻¹. Its lower triangle from column j on is that of the inverse of L's corner from j on.
    pub fn inverse(self) -> Mat<f64> {
        let size = self.0.nrows();
        let mut inverse = Mat::identity(size, size);
        panels(inverse.as_mut()).into_par_iter().with_max_len(1).for_each(|(start, panel)| {
            solve_both(self.0.get(start.., start..), panel.get_mut(start.., ..));
        });
        for start in (0..size).step_by(64) {
            for row in start + 1..size {
                for column in start..row.min(start + 64) {
                    inverse[(column, row)] = inverse[(row, column)];
                }
            }
        }
        inverse
    }
}

fn solve_both(lower: MatRef<f64>, mut values: MatMut<f64>) {
    solve_lower_triangular_in_place(lower, values.rb_mut(), Par::Seq);
    solve_upper_triangular_in_place(lower.transpose(), values, Par::Seq);
}
