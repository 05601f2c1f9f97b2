//! The kernel SVM: exact on stored distances, or approximated on landmarks.

mod cache;
mod descent;
mod exact;
mod nystroem;
mod smo;

pub(crate) use exact::{Cloud, Exact};
use fearless_simd::{f32x16, prelude::*};
pub(crate) use nystroem::{Landmarks, Nystroem};

use crate::simd::{LANES, decay, lines, lines_mut, load, vectorized};

/// Sets `out` to the kernel values for each block's distances and its rate 1/σ.
///
/// The work is done in whole vectors, so every slice must reach to the end of the last one.
pub(crate) fn kernel_values<'a>(
    blocks: impl Iterator<Item = (&'a [f32], f32)>,
    count: usize,
    out: &mut [f32],
) {
    let out = lines_mut(&mut out[..count.next_multiple_of(LANES)]);
    let mut blocks = blocks.peekable();
    let mut is_first = true;
    // Two blocks are taken at a time, which makes the usual case a single pass.
    while let Some((one, one_rate)) = blocks.next() {
        let (two, two_rate) = blocks.next().unwrap_or((one, 0.0));
        let is_last = blocks.peek().is_none();
        let distances = lines(one)[..out.len()].iter().zip(lines(two));
        vectorized!(simd => for (out, (one, two)) in out.iter_mut().zip(distances) {
            let sum = if is_first { f32x16::splat(simd, 0.0) } else { load(simd, out) };
            let sum = load(simd, one).mul_add_precise(one_rate, sum);
            let sum = load(simd, two).mul_add_precise(two_rate, sum);
            if is_last { decay(simd, sum) } else { sum }.store_array(out);
        });
        is_first = false;
    }
}
