//! What is taken of an update: a count for each lane, or a sum for each node.

use fearless_simd::{dispatch, f32x16, mask32x16, prelude::*};
use llna_core::{LANES, LaneCounts};
use rayon::prelude::*;

use super::block::{STRETCH, Update};

impl Update<'_> {
    /// The nodes that each lane counts.
    pub fn counts(&self) -> LaneCounts {
        if self.before.len() <= STRETCH {
            return self.counted.count(self.before, self.after);
        }
        let stretches = self.before.par_chunks(STRETCH).zip(self.after.par_chunks(STRETCH));
        let counts = stretches.map(|(before, after)| self.counted.count(before, after));
        counts.reduce(|| [0; LANES], |one, other| std::array::from_fn(|at| one[at] + other[at]))
    }

    /// For each of [`Update::nodes`], the sum of the `weights` of the lanes that count it. Every
    /// node adds in the same order, so nodes that all lanes treat alike get the very same sum.
    pub fn sums(&self, weights: &[f32; LANES]) -> Vec<f32> {
        let mut sums = vec![0.0; self.nodes.len()];
        sums.par_chunks_mut(STRETCH).enumerate().for_each(|(stretch, sums)| {
            dispatch!(crate::simd::level(), simd => self.add_up(simd, weights, stretch * STRETCH, sums))
        });
        sums
    }

    #[inline(always)]
    fn add_up<S: Simd>(&self, simd: S, weights: &[f32; LANES], first: usize, sums: &mut [f32]) {
        let zero = f32x16::splat(simd, 0.0);
        for (sum, (before, after)) in
            sums.iter_mut().zip(self.before[first..].iter().zip(&self.after[first..]))
        {
            let counted = self.counted.made(before, after);
            let mut parts = [zero; 4];
            for (word, weights) in counted.0.into_iter().zip(weights.as_chunks::<64>().0) {
                for (quarter, (part, &weights)) in
                    parts.iter_mut().zip(weights.as_chunks().0).enumerate()
                {
                    let lanes = mask32x16::from_bitmask(simd, word >> (16 * quarter) & 0xffff);
                    *part = lanes.select(*part + f32x16::simd_from(simd, weights), *part);
                }
            }
            *sum = ((parts[0] + parts[1]) + (parts[2] + parts[3])).reduce_sum();
        }
    }
}
