//! Products of rows of 16-bit integers, which are most of what distances cost.
//!
//! The left rows are copied so that a vector holds the same two columns of 16 of them. Two columns
//! of a right row are then broadcast from where they lie, and one instruction adds their products
//! to 16 sums:
//!
//! ```text
//! left   a₀ a₁ │ b₀ b₁ │ c₀ c₁ │ …
//! right  x₀ x₁ │ x₀ x₁ │ x₀ x₁ │ …      sums += a₀x₀ + a₁x₁ │ b₀x₀ + b₁x₁ │ c₀x₀ + c₁x₁ │ …
//! ```
//!
//! Unlike products along the rows, this needs no sums across a vector, and far fewer loads. The
//! sums are exact, so their order does not matter.

use fearless_simd::{i16x32, i32x16, prelude::*};

use super::{LANES, products, vectorized};
use crate::matrix::Matrix;

/// The right rows of a tile.
const RIGHT: usize = 6;

/// Sets `out[i * stride + j]` to the product of `left[i]` and `right[j]`, all of whole cache lines.
/// It is exact as long as the rows' squared lengths fit in an `i32`.
pub(crate) fn integer_products(left: &[&[i16]], right: &[&[i16]], out: &mut [i32], stride: usize) {
    if left.len() < LANES * 3 / 4 || right.len() < 4 * RIGHT {
        return products(left, right, out, stride);
    }
    vectorized!(simd => for (band, left) in left.chunks(4 * LANES).enumerate() {
        multiply_band(simd, left, right, &mut out[band * 4 * LANES * stride..], stride);
    })
}

#[inline(always)]
fn multiply_band<S: Simd>(
    simd: S,
    left: &[&[i16]],
    right: &[&[i16]],
    out: &mut [i32],
    stride: usize,
) {
    // A tile's sums must fit in the registers. As a constant, this spares compiling the large tiles
    // for narrow registers.
    if const { S::f32s::LEN == LANES } {
        match left.len().div_ceil(LANES) {
            1 => {}
            2 => return multiply::<S, 2>(simd, left, right, out, stride),
            _ => return multiply::<S, 4>(simd, left, right, out, stride),
        }
    }
    multiply::<S, 1>(simd, left, right, out, stride)
}

/// The left rows as panels of `group` rows, each pair of columns after pair of columns.
fn interleave(left: &[&[i16]], group: usize) -> Matrix<i32> {
    let pairs = left[0].len() / 2;
    let mut panels = Matrix::zeros(left.len().div_ceil(group), pairs * group);
    for (panel, rows) in left.chunks(group).enumerate() {
        // A cache line of every row at a time keeps the writes close together.
        for (line, out) in panels.row_mut(panel).chunks_mut(LANES * group).enumerate() {
            for (place, row) in rows.iter().enumerate() {
                let values: &[i32] = bytemuck::cast_slice(&row[2 * LANES * line..][..2 * LANES]);
                values.iter().zip(out.chunks_mut(group)).for_each(|(&pair, out)| out[place] = pair);
            }
        }
    }
    panels
}

/// Multiplies by tiles of `V` vectors of left rows.
#[inline(always)]
fn multiply<S: Simd, const V: usize>(
    simd: S,
    left: &[&[i16]],
    right: &[&[i16]],
    out: &mut [i32],
    stride: usize,
) {
    let (panels, pairs) = (interleave(left, V * LANES), left[0].len() / 2);
    for start in (0..right.len()).step_by(RIGHT) {
        // At the end the last row is repeated.
        let mut rows: [&[i32]; RIGHT] = [&[]; RIGHT];
        for (at, row) in (start..).zip(&mut rows) {
            *row = &bytemuck::cast_slice(right[at.min(right.len() - 1)])[..pairs];
        }
        for panel in 0..panels.len() {
            let lines: &[[i16; 2 * LANES]] = bytemuck::cast_slice(panels.row(panel));
            let lines = &lines.as_chunks::<V>().0[..pairs];
            let mut sums = [[i32x16::splat(simd, 0); V]; RIGHT];
            for pair in 0..pairs {
                for r in 0..RIGHT {
                    let columns: i16x32<S> = i32x16::splat(simd, rows[r][pair]).bitcast();
                    for v in 0..V {
                        let line = i16x32::load_array_ref(simd, &lines[pair][v]);
                        sums[r][v] += simd.pairwise_dot_product_i16x32(line, columns);
                    }
                }
            }
            let mut tile = [[[0; LANES]; V]; RIGHT];
            for r in 0..RIGHT {
                for v in 0..V {
                    sums[r][v].store_array(&mut tile[r][v]);
                }
            }
            let (top, width) = (panel * V * LANES, RIGHT.min(right.len() - start));
            for row in 0..(V * LANES).min(left.len() - top) {
                let out = &mut out[(top + row) * stride + start..][..width];
                out.iter_mut().zip(&tile).for_each(|(out, sums)| *out = sums.as_flattened()[row]);
            }
        }
    }
}
