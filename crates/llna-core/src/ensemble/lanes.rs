//! Values with one lane for each automaton.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use bytemuck::{Pod, Zeroable, bytes_of, cast_slice};

use crate::simd::{BATCH, Bits, Counters, Kernel};
use crate::{CpuPath, Error, LANES, Rule};

/// One count a lane.
pub type LaneCounts = [u32; LANES];

/// One bit a lane: lane `i` is bit `i % 64` of word `i / 64`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct LaneBits(pub [u64; LANES / 64]);

impl LaneBits {
    /// The same bit in every lane.
    #[inline]
    pub fn splat(bit: bool) -> Self {
        Self([u64::from(bit).wrapping_neg(); _])
    }

    /// The bits of `bit(0)`, `bit(1)` and so on.
    pub fn from_fn(mut bit: impl FnMut(usize) -> bool) -> Self {
        Self(std::array::from_fn(|word| {
            (0..64).fold(0, |bits, place| bits | u64::from(bit(64 * word + place)) << place)
        }))
    }

    /// The bit of one lane.
    #[inline]
    pub fn get(&self, lane: usize) -> bool {
        self.0[lane / 64] >> (lane % 64) & 1 == 1
    }

    /// The lanes that vector number `part` covers.
    #[inline(always)]
    pub(super) fn part<V: Bits>(&self, part: usize) -> V {
        cast_slice(std::slice::from_ref(self))[part]
    }
}

macro_rules! lanewise {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for LaneBits {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let mut words = self.0;
                for (word, other) in words.iter_mut().zip(other.0) {
                    *word = word.$method(other);
                }
                Self(words)
            }
        }
    )*};
}
lanewise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for LaneBits {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self([u64::MAX; _])
    }
}

/// One change of state a lane, such as from dead to alive.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Transitions {
    /// The state before.
    pub from: LaneBits,
    /// The state after.
    pub to: LaneBits,
    /// The lanes in which any state after will do.
    pub to_any: LaneBits,
}

impl Transitions {
    /// The lanes in which a node with these states makes its transition.
    #[inline(always)]
    pub fn made(&self, before: &LaneBits, after: &LaneBits) -> LaneBits {
        !((*before ^ self.from) | ((*after ^ self.to) & !self.to_any))
    }

    /// For each lane, the number of nodes that make its transition. Nodes that only one of the two
    /// states has are left out.
    pub fn count(&self, before: &[LaneBits], after: &[LaneBits]) -> LaneCounts {
        let nodes = before.len().min(after.len());
        CpuPath::best().run(Count { of: self, before: &before[..nodes], after: &after[..nodes] })
    }
}

struct Count<'a> {
    of: &'a Transitions,
    before: &'a [LaneBits],
    after: &'a [LaneBits],
}

impl Kernel for Count<'_> {
    type Output = LaneCounts;

    #[inline(always)]
    fn run_bits<V: Bits>(self) -> LaneCounts {
        let mut counts = [0; LANES];
        let mut digits = Vec::new();
        for (part, counts) in counts.chunks_exact_mut(8 * size_of::<V>()).enumerate() {
            let (not_from, to) = (V::ones().xor(self.of.from.part(part)), self.of.to.part(part));
            let to_any = self.of.to_any.part(part);
            let mut counter = Counters::<V>::new(1, self.before.len().div_ceil(BATCH));
            for (before, after) in self.before.chunks(BATCH).zip(self.after.chunks(BATCH)) {
                let after = &after[..before.len()];
                counter.add(
                    0,
                    before.len(),
                    #[inline(always)]
                    |node| match before.get(node) {
                        Some(was) => not_from
                            .xor(was.part(part))
                            .without(after[node].part::<V>(part).xor(to).without(to_any)),
                        None => V::zero(),
                    },
                );
                counter.next_batch();
            }
            counter.read(0, &mut digits);
            spell_out(&digits, counts);
        }
        counts
    }
}

/// Writes each lane's number from the binary `digits` of a vertical counter.
#[inline(always)]
pub(super) fn spell_out<V: Bits>(digits: &[V], counts: &mut [u32]) {
    for (word, counts) in counts.as_chunks_mut::<32>().0.iter_mut().enumerate() {
        let mut numbers = [0; 32];
        for (place, digit) in digits.iter().take(32).enumerate() {
            let bits = u32::from_le_bytes(bytes_of(digit).as_chunks().0[word]);
            for (lane, number) in numbers.iter_mut().enumerate() {
                *number |= if bits & 1 << lane != 0 { 1 << place } else { 0 };
            }
        }
        *counts = numbers;
    }
}

/// One rule a lane.
#[derive(Debug, Clone)]
pub struct RuleBlock([[LaneBits; 9]; 2]);

impl RuleBlock {
    /// Takes up to [`LANES`] rules; in the lanes left over, every node dies.
    pub fn new(rules: &[Rule]) -> Result<Self, Error> {
        if rules.len() > LANES {
            return Err(Error::TooManyRules(rules.len()));
        }
        Ok(Self([false, true].map(|state| {
            std::array::from_fn(|ninth| {
                LaneBits::from_fn(|lane| rules.get(lane).is_some_and(|r| r.lists(state, ninth)))
            })
        })))
    }

    /// The next states, indexed by present state and ninth.
    pub fn next_states(&self) -> &[[LaneBits; 9]; 2] {
        &self.0
    }
}
