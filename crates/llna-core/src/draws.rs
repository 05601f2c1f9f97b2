//! Random draws that never change.

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// A seeded stream of draws that is the same in every release.
///
/// Stored models and search shards hold a seed in place of what was drawn from it. The words of
/// Xoshiro256++ are fixed by its definition, but a library may change how it turns words into
/// ranges and shuffles. So that part is done here.
#[derive(Debug, Clone)]
pub struct Draws(Xoshiro256PlusPlus);

impl Draws {
    /// The stream whose state is four words of SplitMix64 from `seed`.
    #[inline]
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// 64 random bits.
    #[inline]
    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// One random bit.
    pub fn bit(&mut self) -> bool {
        self.word() >> 63 == 1
    }

    /// True with the given probability, which is below 1.
    pub fn chance(&mut self, probability: f64) -> bool {
        self.word() < (probability * (1u128 << 64) as f64) as u64
    }

    /// A number from 0 up to, but without, 1.
    pub fn fraction(&mut self) -> f64 {
        (self.word() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// A number below `bound`, or 0 if that is 0.
    pub fn below(&mut self, bound: u32) -> u32 {
        self.scaled::<32>(bound.into()) as u32
    }

    /// As [`Draws::below`], for 64 bits.
    pub fn below_wide(&mut self, bound: u64) -> u64 {
        self.scaled::<64>(bound)
    }

    /// ⌊x · bound⌋ for a random x in [0, 1). x has `BITS` digits, and as many again where those
    /// could carry into the result (Canon's method).
    fn scaled<const BITS: u32>(&mut self, bound: u64) -> u64 {
        let mut product = || u128::from(self.word() >> (64 - BITS)) * u128::from(bound);
        let mut sum = product();
        if sum % (1 << BITS) + u128::from(bound) > 1 << BITS {
            sum += product() >> BITS;
        }
        (sum >> BITS) as u64
    }

    /// Puts `items`, fewer than 2³², in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        self.sample(items, items.len());
    }

    /// Moves `count` random ones of `items`, fewer than 2³², to the end, and returns them.
    ///
    /// Each of the last places p is swapped with one of the places 0 to p (Fisher and Yates). One
    /// draw serves several places: below 2·3·4 = 24, say, its digits in the bases 2, 3 and 4.
    pub fn sample<'a, T>(&mut self, items: &'a mut [T], count: usize) -> &'a mut [T] {
        let first = items.len().saturating_sub(count);
        let (mut digits, mut left) = (0, 0);
        for place in first.max(1)..items.len() {
            let base = place as u32 + 1;
            if left == 0 {
                let mut bound = 1u32;
                while let Some(product) = bound.checked_mul(base + left) {
                    (bound, left) = (product, left + 1);
                }
                digits = self.below(bound);
            }
            items.swap(place, (digits % base) as usize);
            (digits, left) = (digits / base, left - 1);
        }
        &mut items[first..]
    }
}
