//! The Cholesky factor of a matrix that gains and loses rows.
//!
//! Linear algebra libraries offer neither that nor rounding that is the same on every CPU.

use std::ops::Range;

use fearless_simd::{f64x8, prelude::*};

use crate::matrix::Matrix;
use crate::simd::vectorized;

const LANES: usize = 8;

/// The upper triangular R for which RᵀR is the matrix.
#[derive(Debug, Default)]
pub(crate) struct Cholesky {
    /// R above its diagonal. All else is zero, so that loops can run over whole vectors.
    upper: Matrix<f64>,
    diagonal: Vec<f64>,
}

impl Cholesky {
    pub fn len(&self) -> usize {
        self.diagonal.len()
    }

    pub fn clear(&mut self) {
        let size = self.len();
        (0..size).for_each(|row| self.upper.row_mut(row)[..size].fill(0.0));
        self.diagonal.clear();
    }

    /// `values` with the padding of zeros that the other methods need.
    pub fn padded(&self, values: impl IntoIterator<Item = f64>) -> Vec<f64> {
        let mut padded = Vec::with_capacity(self.len() + LANES);
        padded.extend(values);
        padded.resize(self.len().next_multiple_of(LANES), 0.0);
        padded
    }

    /// Adds a row, given by its entries `before` the diagonal and on it, unless its squared pivot
    /// would be `least` or less. Says whether it was added.
    pub fn extend(&mut self, before: impl Iterator<Item = f64>, diagonal: f64, least: f64) -> bool {
        let (size, mut column) = (self.len(), self.padded(before));
        self.forward(&mut column);
        let rest = diagonal - crate::simd::dot(&column, &column);
        if rest > least {
            if size == self.upper.len() {
                self.grow();
            }
            (0..size).for_each(|row| self.upper.row_mut(row)[size] = column[row]);
            self.diagonal.push(rest.sqrt());
        }
        rest > least
    }

    fn grow(&mut self) {
        let capacity = (self.len() * 3 / 2).max(32).next_multiple_of(2 * LANES);
        let mut upper = Matrix::zeros(capacity, capacity + LANES);
        for (index, row) in self.upper.rows().into_iter().enumerate() {
            upper.row_mut(index)[..row.len()].copy_from_slice(row);
        }
        self.upper = upper;
    }

    /// Removes a row and its column, and keeps the results of [`Self::forward`] in `solved` current.
    pub fn remove(&mut self, index: usize, mut solved: [&mut [f64]; 2]) {
        let size = self.len() - 1;
        for row in 0..=index {
            self.upper.row_mut(row).copy_within(index + 1..size + 2, index);
        }
        // Rotations fold what the removed row held into the rows after it, which move up by one.
        let mut rest = self.upper.row(index)[..size.next_multiple_of(LANES)].to_vec();
        let mut solved_rest = [solved[0][index], solved[1][index]];
        let stride = self.upper.stride();
        vectorized!(simd => for row in index..size {
            let (old, extra) = (self.diagonal[row + 1], std::mem::take(&mut rest[row]));
            self.diagonal[row] = (old * old + extra * extra).sqrt();
            let (cos, sin) = (old / self.diagonal[row], extra / self.diagonal[row]);
            let span = span(row, size);
            let (target, source) = self.upper.flat_mut()[row * stride..].split_at_mut(stride);
            let rows = lines_mut(&mut target[span.clone()]).iter_mut().zip(lines(&source[span.start + 1..]));
            for ((target, source), rest) in rows.zip(lines_mut(&mut rest[span])) {
                let (source, left) = (load(simd, source), load(simd, rest));
                source.mul_add_precise(cos, left * sin).store_array(target);
                left.mul_add_precise(cos, source * -sin).store_array(rest);
            }
            target[size] = 0.0;
            for (values, rest) in solved.iter_mut().zip(&mut solved_rest) {
                let source = values[row + 1];
                (values[row], *rest) = (cos * source + sin * *rest, cos * *rest - sin * source);
            }
        });
        self.diagonal.pop();
        solved.into_iter().for_each(|values| values[size] = 0.0);
    }

    /// Replaces padded `values` by R⁻ᵀ times them.
    pub fn forward(&self, values: &mut [f64]) {
        vectorized!(simd => for (row, diagonal) in self.diagonal.iter().enumerate() {
            let (value, span) = (values[row] * diagonal.recip(), span(row, self.len()));
            let entries = lines(&self.upper.row(row)[span.clone()]);
            for (values, entries) in lines_mut(&mut values[span]).iter_mut().zip(entries) {
                load(simd, entries).mul_add_precise(-value, load(simd, values)).store_array(values);
            }
            values[row] = value;
        })
    }

    /// Replaces padded `values`, which are zero from `count` on, by R⁻¹ times them.
    pub fn backward(&self, values: &mut [f64], count: usize) {
        vectorized!(simd => for row in (0..count).rev() {
            let span = span(row, count);
            let entries = lines(&self.upper.row(row)[span.clone()]);
            let [mut sum, mut other] = [f64x8::splat(simd, 0.0); 2];
            // The values that were found last come last, and two sums take turns, to hide latency.
            for (values, entries) in lines(&values[span]).iter().zip(entries).rev() {
                (sum, other) = (other, load(simd, entries).mul_add_precise(load(simd, values), sum));
            }
            values[row] = (values[row] - (sum + other).reduce_sum()) * self.diagonal[row].recip();
        })
    }
}

/// The whole vectors that cover a row from its diagonal to `size`.
#[inline(always)]
fn span(row: usize, size: usize) -> Range<usize> {
    row / LANES * LANES..size.next_multiple_of(LANES)
}

#[inline(always)]
fn lines(values: &[f64]) -> &[[f64; LANES]] {
    values.as_chunks().0
}

#[inline(always)]
fn lines_mut(values: &mut [f64]) -> &mut [[f64; LANES]] {
    values.as_chunks_mut().0
}

#[inline(always)]
fn load<S: Simd>(simd: S, line: &[f64; LANES]) -> f64x8<S> {
    f64x8::load_array_ref(simd, line)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn solves_systems_while_rows_come_and_go() {
        let entry = |a: usize, b: usize| 1.0 / (1.0 + a.abs_diff(b) as f64);
        let (mut factor, mut members) = (Cholesky::default(), Vec::new());
        for row in 0..150 {
            assert!(factor.extend(members.iter().map(|&other| entry(row, other)), 1.0, 1e-9));
            members.push(row);
            let mut solution = factor.padded(members.iter().map(|&row| row as f64));
            factor.forward(&mut solution);
            if row % 3 == 2 {
                let (index, mut unused) = (row * row * 7 % members.len(), solution.clone());
                factor.remove(index, [&mut solution, &mut unused]);
                members.remove(index);
            }
            factor.backward(&mut solution, members.len());
            for &a in &members {
                let sum: f64 = members.iter().zip(&solution).map(|(&b, x)| entry(a, b) * x).sum();
                assert!((sum - a as f64).abs() < 1e-9);
            }
        }
        let copy = members.iter().map(|&other| entry(members[4], other));
        assert!(!factor.extend(copy, 1.0, 1e-9));
    }
}
