//! Dot products of every row in one list with every row in another.
//!
//! The rows are used where they lie, so a scattered selection costs no more than a block.

use bytemuck::Pod;
use fearless_simd::{f32x16, i16x32, i32x16, prelude::*};

use super::vectorized;
use crate::matrix::Matrix;

/// How many bytes of right-hand rows are kept in the second-level cache at a time.
const CACHED_BYTES: usize = 512 << 10;

/// A number type that rows can have.
pub(crate) trait Element: Pod {
    /// A cache line of them.
    type Line: Pod;
    type Sum: Copy;
    type Sums<S: Simd>: Copy;

    fn zero<S: Simd>(simd: S) -> Self::Sums<S>;
    fn add_products<S: Simd>(
        simd: S,
        sums: Self::Sums<S>,
        left: &Self::Line,
        right: &Self::Line,
    ) -> Self::Sums<S>;
    fn total<S: Simd>(sums: Self::Sums<S>) -> Self::Sum;
}

impl Element for f32 {
    type Line = [f32; 16];
    type Sum = f32;
    type Sums<S: Simd> = f32x16<S>;

    #[inline(always)]
    fn zero<S: Simd>(simd: S) -> f32x16<S> {
        f32x16::splat(simd, 0.0)
    }

    #[inline(always)]
    fn add_products<S: Simd>(simd: S, sums: f32x16<S>, a: &[f32; 16], b: &[f32; 16]) -> f32x16<S> {
        super::load(simd, a).mul_add_precise(super::load(simd, b), sums)
    }

    #[inline(always)]
    fn total<S: Simd>(sums: f32x16<S>) -> f32 {
        sums.reduce_sum()
    }
}

/// Exact as long as the rows' squared lengths fit in an `i32`.
impl Element for i16 {
    type Line = [i16; 32];
    type Sum = i32;
    type Sums<S: Simd> = i32x16<S>;

    #[inline(always)]
    fn zero<S: Simd>(simd: S) -> i32x16<S> {
        i32x16::splat(simd, 0)
    }

    #[inline(always)]
    fn add_products<S: Simd>(simd: S, sums: i32x16<S>, a: &[i16; 32], b: &[i16; 32]) -> i32x16<S> {
        let (a, b) = (i16x32::load_array_ref(simd, a), i16x32::load_array_ref(simd, b));
        sums + simd.pairwise_dot_product_i16x32(a, b)
    }

    #[inline(always)]
    fn total<S: Simd>(sums: i32x16<S>) -> i32 {
        sums.reduce_sum()
    }
}

/// Sets `out[i * stride + j]` to the product of `left[i]` and `right[j]`.
///
/// All rows have the same length, of whole cache lines.
pub(crate) fn products<T: Element>(
    left: &[&[T]],
    right: &[&[T]],
    out: &mut [T::Sum],
    stride: usize,
) {
    vectorized!(simd => blocked(simd, left, right, out, stride))
}

/// The square matrix of the products of `rows` with each other.
pub(crate) fn gram(rows: &[&[f32]]) -> Matrix<f32> {
    const BAND: usize = 24;
    let mut out = Matrix::zeros(rows.len(), rows.len());
    let stride = out.stride();
    for top in (0..rows.len()).step_by(BAND) {
        let end = rows.len().min(top + BAND);
        products(&rows[top..end], &rows[..end], &mut out.flat_mut()[top * stride..], stride);
    }
    out.mirror();
    out
}

#[inline(always)]
fn blocked<S: Simd, T: Element>(
    simd: S,
    left: &[&[T]],
    right: &[&[T]],
    out: &mut [T::Sum],
    stride: usize,
) {
    let Some(first) = right.first() else { return };
    let block = (CACHED_BYTES / size_of_val(*first).max(1)).max(1).next_multiple_of(4);
    for (index, right) in right.chunks(block).enumerate() {
        let mut top = 0;
        while top < left.len() {
            let (left, out) = (&left[top..], &mut out[top * stride + index * block..]);
            // A tile's sums must fit in the registers. As a constant, this spares compiling the
            // large tiles for narrow registers.
            top += if left.len() == 1 {
                strip::<S, T, 1, 4>(simd, left, right, out, stride)
            } else if const { S::f32s::LEN == 16 } {
                match left.len() {
                    6 | 9.. => strip::<S, T, 6, 4>(simd, left, right, out, stride),
                    4.. => strip::<S, T, 4, 4>(simd, left, right, out, stride),
                    3 => strip::<S, T, 3, 4>(simd, left, right, out, stride),
                    _ => strip::<S, T, 2, 4>(simd, left, right, out, stride),
                }
            } else {
                strip::<S, T, 2, 2>(simd, left, right, out, stride)
            };
        }
    }
}

/// The products of the first `R` left rows with all right ones, `C` at a time. Returns `R`.
#[inline(always)]
fn strip<S: Simd, T: Element, const R: usize, const C: usize>(
    simd: S,
    left: &[&[T]],
    right: &[&[T]],
    out: &mut [T::Sum],
    stride: usize,
) -> usize {
    let length = size_of_val(left[0]) / size_of::<T::Line>();
    let left = first_rows::<T, R>(left, length);
    for start in (0..right.len()).step_by(C) {
        let columns = first_rows::<T, C>(&right[start..], length);
        let mut sums = [[T::zero(simd); C]; R];
        for line in 0..length {
            for r in 0..R {
                for c in 0..C {
                    sums[r][c] =
                        T::add_products(simd, sums[r][c], &left[r][line], &columns[c][line]);
                }
            }
        }
        for r in 0..R {
            let mut totals = [T::total(sums[r][0]); C];
            for c in 1..C {
                totals[c] = T::total(sums[r][c]);
            }
            let out = &mut out[r * stride + start..];
            match right.len() - start {
                rest if rest < C => out[..rest].copy_from_slice(&totals[..rest]),
                _ => out[..C].copy_from_slice(&totals),
            }
        }
    }
    R
}

/// The first `N` rows as `length` lines each. If there are fewer, the last is repeated.
#[inline(always)]
fn first_rows<'a, T: Element, const N: usize>(
    rows: &[&'a [T]],
    length: usize,
) -> [&'a [T::Line]; N] {
    let mut lines: [&[T::Line]; N] = [&[]; N];
    for (index, lines) in lines.iter_mut().enumerate() {
        *lines = &bytemuck::cast_slice(rows[index.min(rows.len() - 1)])[..length];
    }
    lines
}
