//! The kernel's exponential.

use fearless_simd::{f32x16, i32x16, prelude::*};

/// exp(−x) for x ≥ 0, within a few units of the last place, and exactly 1 at 0.
#[inline(always)]
pub(crate) fn decay<S: Simd>(simd: S, x: f32x16<S>) -> f32x16<S> {
    /// The Taylor series of 2^f, highest power first.
    const SERIES: [f32; 7] = [
        1.540_353e-4,
        1.333_355_8e-3,
        9.618_129e-3,
        5.550_411e-2,
        0.240_226_5,
        std::f32::consts::LN_2,
        1.0,
    ];
    /// Adding this leaves a float's nearest integer in its low bits.
    const ROUNDER: f32 = 12_582_912.0;
    // The cap keeps products of kernel values clear of slow subnormal numbers.
    let power = x.min(f32x16::splat(simd, 30.0)) * -std::f32::consts::LOG2_E;
    let rounded = power + ROUNDER;
    let fraction = power - (rounded - ROUNDER);
    let mut value = f32x16::splat(simd, SERIES[0]);
    for coefficient in &SERIES[1..] {
        value = value.mul_add_precise(fraction, *coefficient);
    }
    let (value, exponent): (i32x16<S>, i32x16<S>) = (value.bitcast(), rounded.bitcast());
    (value + (exponent << 23)).bitcast()
}
