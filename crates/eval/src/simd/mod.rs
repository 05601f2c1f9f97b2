//! Vector loops, for the instruction set found at run time.
//!
//! Every loop works on 16 logical lanes, whatever the registers hold, and multiply-adds are fused
//! everywhere. Sums are thus taken in the same order, to the same bits, on every CPU.

mod exp;
mod integers;
mod products;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

pub(crate) use exp::decay;
use fearless_simd::{Level, f32x16, prelude::*};
pub(crate) use integers::integer_products;
pub(crate) use products::{gram, products};

pub(crate) const LANES: usize = 16;

/// Evaluates an expression with the CPU's best instructions. What it calls must be inlined always.
macro_rules! vectorized {
    ($simd:pat => $body:expr) => {
        fearless_simd::dispatch!($crate::simd::level(), $simd => $body)
    };
}
pub(crate) use vectorized;

#[inline]
pub(crate) fn level() -> Level {
    #[cfg(test)]
    if let Some(level) = tests::LEVEL.get() {
        return level;
    }
    *LEVEL
}

/// The best instructions, or those that the environment variable `LLNA_CPU` names.
static LEVEL: LazyLock<Level> = LazyLock::new(|| match std::env::var("LLNA_CPU").as_deref() {
    Ok("portable") => Level::baseline(),
    #[cfg(target_arch = "x86_64")]
    Ok("avx2") => Level::new().as_avx2().map_or(Level::new(), Level::Avx2),
    _ => Level::new(),
});

/// A slice as whole vectors. A shorter rest is left out.
#[inline(always)]
pub(crate) fn lines<T>(values: &[T]) -> &[[T; LANES]] {
    values.as_chunks().0
}

#[inline(always)]
pub(crate) fn lines_mut<T>(values: &mut [T]) -> &mut [[T; LANES]] {
    values.as_chunks_mut().0
}

#[inline(always)]
pub(crate) fn load<S: Simd>(simd: S, line: &[f32; LANES]) -> f32x16<S> {
    f32x16::load_array_ref(simd, line)
}

/// Adds `factor` times `values` to `sums`.
pub(crate) fn add_scaled<T: Copy + Into<f64>>(sums: &mut [f64], factor: f64, values: &[T]) {
    vectorized!(_ => for (sum, &value) in sums.iter_mut().zip(values) {
        *sum += factor * value.into();
    })
}

/// The dot product of two slices of any length.
pub(crate) fn dot<T: Copy + Into<f64>>(left: &[f64], right: &[T]) -> f64 {
    vectorized!(_ => {
        let ((left, left_rest), (right, right_rest)) = (left.as_chunks(), right.as_chunks());
        let mut sums = [0.0; LANES];
        for (left, right) in left.iter().zip(right) {
            let (left, right): (&[f64; LANES], &[T; LANES]) = (left, right);
            for lane in 0..LANES {
                sums[lane] += left[lane] * right[lane].into();
            }
        }
        let mut sum = sum_by_halves(sums);
        for (left, &right) in left_rest.iter().zip(right_rest) {
            sum += left * right.into();
        }
        sum
    })
}

#[inline(always)]
fn sum_by_halves(mut sums: [f64; LANES]) -> f64 {
    for half in [8, 4, 2, 1] {
        for lane in 0..half {
            sums[lane] += sums[lane + half];
        }
    }
    sums[0]
}
