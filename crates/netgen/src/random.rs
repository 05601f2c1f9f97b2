//! Seeds, and ways to pick few out of many without visiting the many.

use rand::{Rng, RngExt, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

pub(crate) type Random = Xoshiro256PlusPlus;

/// The `index`-th seed of the family that `seed` stands for.
///
/// Unlike with `seed + index`, the families of nearby seeds are unrelated. Nest calls for several
/// indices.
pub fn derive_seed(seed: u64, index: u64) -> u64 {
    let mix = |word| SplitMix64::seed_from_u64(word).next_u64();
    mix(mix(seed).wrapping_add(index))
}

/// An endless row of independent trials, walked by jumping from one success to the next
/// (Batagelj and Brandes 2005).
pub(crate) struct Trials {
    ln_failure: f64,
    failures_ahead: u64,
}

impl Trials {
    /// Trials that each succeed with `probability`.
    pub(crate) fn new(probability: f64, random: &mut Random) -> Self {
        let mut trials = Self { ln_failure: libm::log1p(-probability), failures_ahead: 0 };
        trials.failures_ahead = trials.draw_failures(random);
        trials
    }

    #[inline]
    fn draw_failures(&self, random: &mut Random) -> u64 {
        // More than there are pairs of nodes, yet safe to add to.
        const NEVER: u64 = 1 << 62;
        if self.ln_failure == f64::NEG_INFINITY {
            0
        } else if self.ln_failure == 0.0 {
            NEVER
        } else {
            NEVER.min((libm::log(1.0 - random.random::<f64>()) / self.ln_failure) as u64)
        }
    }

    /// Runs the next `count` trials, and reports the successes' positions among them, ascending.
    #[inline]
    pub(crate) fn run(
        &mut self,
        count: u64,
        random: &mut Random,
        mut success: impl FnMut(u64, &mut Random),
    ) {
        let mut position = self.failures_ahead;
        while position < count {
            success(position, random);
            position += 1 + self.draw_failures(random);
        }
        self.failures_ahead = position - count;
    }
}

/// A uniformly random set of `count` numbers below `bound`, ascending.
pub(crate) fn ascending_sample(bound: u64, count: usize, random: &mut Random) -> Vec<u64> {
    let mut sample = Vec::with_capacity(count);
    if count as u64 > bound / 16 {
        for number in 0..bound {
            if random.random_range(number..bound) - number < (count - sample.len()) as u64 {
                sample.push(number);
            }
        }
    }
    while sample.len() < count {
        sample.resize_with(count, || random.random_range(0..bound));
        // The stable sort merges the few new numbers into the sorted ones in linear time.
        sample.sort();
        sample.dedup();
    }
    sample
}
