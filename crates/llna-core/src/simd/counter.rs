//! Vertical counters: one count for each bit position of a vector, kept as binary digits.
//!
//! For example, adding the vectors 1101, 0101 and 0100 leaves the digit of weight 1 at 1100 and
//! that of weight 2 at 0101. Read downwards, the four counts are 1, 3, 0 and 2.

use super::Bits;

/// The most vectors that one carry-save tree adds.
pub(crate) const BATCH: usize = 16;

/// The digits that such a tree keeps; what they cannot hold leaves as a carry of weight 16.
const LOW_DIGITS: usize = 4;

/// The number of binary digits of `value`.
#[inline(always)]
pub(crate) const fn bit_width(value: usize) -> usize {
    (usize::BITS - value.leading_zeros()) as usize
}

#[inline(always)]
fn absorb<V: Bits>(digit: &mut V, a: V, b: V) -> V {
    let carry;
    (*digit, carry) = digit.full_add(a, b);
    carry
}

#[inline(always)]
fn absorb_one<V: Bits>(digit: &mut V, a: V) -> V {
    let carry = digit.and(a);
    *digit = digit.xor(a);
    carry
}

#[inline(always)]
fn add_four<V: Bits>(digits: &mut [V; 4], first: usize, input: &impl Fn(usize) -> V) -> V {
    let a = absorb(&mut digits[0], input(first), input(first + 1));
    let b = absorb(&mut digits[0], input(first + 2), input(first + 3));
    absorb(&mut digits[1], a, b)
}

/// Adds `input(0..len)` to four digits and returns the carry of weight 16. `len` is at most
/// [`BATCH`], and the inputs from there to the next multiple of four must be zero.
#[inline(always)]
pub(crate) fn add_batch<V: Bits>(digits: &mut [V; 4], len: usize, input: impl Fn(usize) -> V) -> V {
    let fours = add_four(digits, 0, &input);
    if len <= 4 {
        let eights = absorb_one(&mut digits[2], fours);
        return absorb_one(&mut digits[3], eights);
    }
    let more_fours = add_four(digits, 4, &input);
    let eights = absorb(&mut digits[2], fours, more_fours);
    if len <= 8 {
        return absorb_one(&mut digits[3], eights);
    }
    let fours = add_four(digits, 8, &input);
    let more_fours = if len <= 12 { V::zero() } else { add_four(digits, 12, &input) };
    let more_eights = absorb(&mut digits[2], fours, more_fours);
    absorb(&mut digits[3], eights, more_eights)
}

/// Adds `addend` to `sum`, both lowest digit first. The result must fit in `sum`.
#[inline(always)]
pub(crate) fn add_numbers<V: Bits>(sum: &mut [V], addend: &[V]) {
    let mut carry = V::zero();
    for (place, digit) in sum.iter_mut().enumerate() {
        carry = match addend.get(place) {
            Some(&other) => absorb(digit, other, carry),
            None => absorb_one(digit, carry),
        };
    }
}

/// Counters that are all fed a batch at a time, at a cost that does not grow with their length:
/// a carry waits at its digit until a second one arrives, so half as many reach each next digit.
pub(crate) struct Counters<V> {
    low: Vec<[V; LOW_DIGITS]>,
    /// For each place and counter, the digit and the carry that waits there.
    high: Vec<[V; 2]>,
    batches: usize,
}

impl<V: Bits> Counters<V> {
    #[inline(always)]
    pub fn new(counters: usize, most_batches: usize) -> Self {
        let high = vec![[V::zero(); 2]; counters * bit_width(most_batches)];
        Self { low: vec![[V::zero(); LOW_DIGITS]; counters], high, batches: 0 }
    }

    /// Feeds one counter its part of the current batch, as [`add_batch`] takes it.
    #[inline(always)]
    pub fn add(&mut self, counter: usize, len: usize, input: impl Fn(usize) -> V) {
        let mut digits = self.low[counter];
        let mut carry = add_batch(&mut digits, len, input);
        self.low[counter] = digits;
        let mut place = counter;
        for _ in 0..self.batches.trailing_ones() {
            let [digit, waiting] = &mut self.high[place];
            carry = absorb(digit, *waiting, carry);
            place += self.low.len();
        }
        self.high[place][1] = carry;
    }

    /// Ends a batch, after every counter was fed once.
    #[inline(always)]
    pub fn next_batch(&mut self) {
        self.batches += 1;
    }

    /// Replaces `digits` with those of one counter, lowest first.
    #[inline(always)]
    pub fn read(&self, counter: usize, digits: &mut Vec<V>) {
        digits.clear();
        digits.extend_from_slice(&self.low[counter]);
        let mut carry = V::zero();
        for place in 0..bit_width(self.batches) {
            let [mut digit, waiting] = self.high[place * self.low.len() + counter];
            let waiting = if self.batches >> place & 1 == 1 { waiting } else { V::zero() };
            carry = absorb(&mut digit, waiting, carry);
            digits.push(digit);
        }
    }
}
