//! Kernels, all made of the views' distances.
//!
//! With t = d/σ in each view, K = exp(−Σ (laplace·t + gauss·t²)) − Σ linear·t². The last sum is a
//! linear kernel: −d² = 2·x·y − |x|² − |y|², and a learner with a free bias is blind to terms that
//! depend on one row alone. K is 1 between a row and itself.

use fearless_simd::{f32x16, prelude::*};
use serde::{Deserialize, Serialize};

use crate::matrix::Matrix;
use crate::simd::{LANES, decay, lines, lines_mut, load, vectorized};

/// Distances are cut at this many σ, so that their squares stay finite.
const FARTHEST: f32 = 1e6;

/// One view's part in the kernel exp(−Σ (laplace·t + gauss·t²)) − Σ linear·t², where t = d/σ.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Term {
    /// The index of the view.
    pub view: usize,
    /// The weight of t in the exponent.
    pub laplace: f32,
    /// The weight of t² in the exponent.
    pub gauss: f32,
    /// The weight of the view's linear kernel.
    pub linear: f32,
}

/// A [`Term`] with its view's spread.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct ScaledTerm {
    /// The term.
    pub term: Term,
    /// 1/σ.
    pub rate: f32,
}

impl Term {
    /// exp(−`weight`·t).
    pub fn laplace(view: usize, weight: f32) -> Self {
        Self { view, laplace: weight, ..Self::default() }
    }

    /// exp(−`weight`·t²).
    pub fn gauss(view: usize, weight: f32) -> Self {
        Self { view, gauss: weight, ..Self::default() }
    }

    /// −`weight`·t².
    pub fn linear(view: usize, weight: f32) -> Self {
        Self { view, linear: weight, ..Self::default() }
    }

    pub(crate) fn is_sound(&self, views: usize) -> bool {
        let weights = [self.laplace, self.gauss, self.linear];
        self.view < views && weights.iter().all(|weight| (0.0..=1e6).contains(weight))
    }
}

/// Sets `out` to the first `count` kernel values, given each view's `distances`.
///
/// The work is done in whole vectors, so every slice must reach to the end of the last one.
// Without fused multiply-add these loops are huge, so they must be compiled only once.
#[inline(never)]
pub(crate) fn kernel_values<'a>(
    kernel: &[ScaledTerm],
    distances: &dyn Fn(usize) -> &'a [f32],
    count: usize,
    out: &mut [f32],
) {
    let out = lines_mut(&mut out[..count.next_multiple_of(LANES)]);
    let count = out.len();
    let lines_of = |scaled: &ScaledTerm| &lines(distances(scaled.term.view))[..count];
    if let [only] = kernel
        && only.term == Term::laplace(only.term.view, 1.0)
    {
        // The usual kernel, which is most of what cross-validation costs.
        let (distances, rate) = (lines_of(only), only.rate);
        return vectorized!(simd => for (out, distances) in out.iter_mut().zip(distances) {
            decay(simd, load(simd, distances) * rate).store_array(out);
        });
    }
    let views: Vec<_> = kernel.iter().map(lines_of).collect();
    vectorized!(simd => for (line, out) in out.iter_mut().enumerate() {
        let [mut exponent, mut linear] = [f32x16::splat(simd, 0.0); 2];
        for (ScaledTerm { term, rate }, view) in kernel.iter().zip(&views) {
            let t = (load(simd, &view[line]) * *rate).min(f32x16::splat(simd, FARTHEST));
            exponent = t.mul_add_precise(term.gauss, term.laplace).mul_add_precise(t, exponent);
            linear = (t * t).mul_add_precise(term.linear, linear);
        }
        (decay(simd, exponent) - linear).store_array(out);
    })
}

/// The first `count` kernel values of each of `rows` of the views' `distances`.
pub(crate) fn kernel_rows(
    kernel: &[ScaledTerm],
    distances: &[Matrix<f32>],
    rows: impl ExactSizeIterator<Item = usize>,
    count: usize,
) -> Matrix<f32> {
    let mut values = Matrix::zeros(rows.len(), count);
    for (index, row) in rows.enumerate() {
        kernel_values(kernel, &|view| distances[view].row(row), count, values.row_mut(index));
    }
    values
}
