//! Kernel ridge on any part of some rows, from one inverse for all of them.
//!
//! With u = A⁻¹·1, the matrix G = A⁻¹ − u·uᵀ/Σu maps responses to coefficients: α = G·y. Two
//! identities of block inverses do the rest (An, Liu and Venkatesh 2007):
//!
//! - Without the rows H, the other rows' matrix is G′ = G − G·,H·(G_HH)⁻¹·G_H,·.
//!   The predictions for H are −(G_HH)⁻¹·G_H,··y.
//! - If a group g is left out too, its errors y − f are (G′_gg)⁻¹·α_g.
//!
//! G holds no target, and the responses of H are never read.

use std::sync::Arc;

use faer::Mat;

use super::factor::{Factor, add_product};
use crate::EvalError;
use crate::simd::{add_scaled, dot};

/// The matrix G.
pub(in crate::learn) struct Inverse(Arc<Mat<f64>>);

/// The matrix G′.
pub(in crate::learn) struct Reduced {
    whole: Arc<Mat<f64>>,
    /// H, ascending.
    pub held: Vec<usize>,
    /// Of G_HH.
    factor: Factor,
}

impl Inverse {
    /// From the lower triangle of A.
    pub fn of(system: Mat<f64>) -> Result<Self, EvalError> {
        let mut inverse = Factor::of(system)?.inverse();
        let sums: Vec<f64> =
            (0..inverse.ncols()).map(|at| inverse.col_as_slice(at).iter().sum()).collect();
        let total: f64 = sums.iter().sum();
        for (at, sum) in sums.iter().enumerate() {
            add_scaled(inverse.col_as_slice_mut(at), -sum / total, &sums);
        }
        Ok(Self(inverse.into()))
    }

    /// Takes out the rows `held`, which are not all.
    pub fn without(&self, held: &[usize]) -> Result<Reduced, EvalError> {
        let corner = Mat::from_fn(held.len(), held.len(), |a, b| self.0[(held[a], held[b])]);
        Ok(Reduced { whole: Arc::clone(&self.0), held: held.into(), factor: Factor::of(corner)? })
    }
}

impl Reduced {
    /// G·,H.
    fn columns(&self) -> Mat<f64> {
        let mut columns = Mat::zeros(self.whole.nrows(), self.held.len());
        for (at, &row) in self.held.iter().enumerate() {
            columns.col_as_slice_mut(at).copy_from_slice(self.whole.col_as_slice(row));
        }
        columns
    }

    /// The predictions for the rows held out, given `responses` that are 0 there.
    pub fn predictions(&self, responses: &Mat<f64>) -> Mat<f64> {
        let mut predictions = Mat::zeros(self.held.len(), responses.ncols());
        add_product(predictions.as_mut(), -1.0, self.columns().transpose(), responses.as_ref());
        self.factor.solve(predictions.as_mut());
        predictions
    }

    /// α = G′·y, which is G·y with the predictions in place of the responses held out.
    pub fn coefficients(&self, responses: &Mat<f64>) -> Mat<f64> {
        let (predictions, mut filled) = (self.predictions(responses), responses.clone());
        for (at, &row) in self.held.iter().enumerate() {
            filled.row_mut(row).copy_from(predictions.row(at));
        }
        let mut alphas = Mat::zeros(responses.nrows(), responses.ncols());
        add_product(alphas.as_mut(), 1.0, Mat::as_ref(&self.whole), filled.as_ref());
        alphas
    }

    /// For each row of the `groups`, its error y − f when its group is left out too.
    pub fn errors(&self, responses: &Mat<f64>, groups: &[&[usize]]) -> Result<Mat<f64>, EvalError> {
        let mut errors = self.coefficients(responses);
        // G′ = G − WᵀW, where W = L⁻¹·G_H,· and L is the factor of G_HH.
        let (held, rows, outputs) = (&self.held, errors.nrows(), errors.ncols());
        let mut whitened = Mat::from_fn(held.len(), rows, |at, row| self.whole[(held[at], row)]);
        self.factor.whiten(whitened.as_mut());
        let entry = |a: usize, b: usize| {
            self.whole[(a, b)] - dot(whitened.col_as_slice(a), whitened.col_as_slice(b))
        };
        for &group in groups {
            if let &[row] = group {
                let diagonal = entry(row, row);
                (0..outputs).for_each(|output| errors[(row, output)] /= diagonal);
                continue;
            }
            let lower = |a: usize, b: usize| if a >= b { entry(group[a], group[b]) } else { 0.0 };
            let mut own = Mat::from_fn(group.len(), outputs, |at, k| errors[(group[at], k)]);
            Factor::of(Mat::from_fn(group.len(), group.len(), lower))?.solve(own.as_mut());
            for (at, &row) in group.iter().enumerate() {
                (0..outputs).for_each(|output| errors[(row, output)] = own[(at, output)]);
            }
        }
        Ok(errors)
    }
}
