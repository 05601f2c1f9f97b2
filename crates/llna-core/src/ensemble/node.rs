//! The many-automata kernel's update of a node.
//!
//! Neighbours are added up in binary, a digit a vector. From the digits come the lanes with *at
//! least* so many alive neighbours, which select the next state and are what the tally counts.
//!
//! For example, a node with the neighbours a, b and c, in four lanes:
//!
//! ```text
//! a               0 1 1 1
//! b               0 0 1 1
//! c               0 0 0 1
//! ones            0 1 0 1    a ^ b ^ c
//! twos            0 0 1 1    the majority of a, b and c
//! at least 1      0 1 1 1    twos | ones    these lanes climb from ninth 0 to ninth 3,
//! at least 2      0 0 1 1    twos           these from there to ninth 6,
//! at least 3      0 0 0 1    twos & ones    and these to ninth 8
//! ```
//!
//! To climb is to flip the next state in those lanes whose rule differs between the two ninths.

use super::RuleBlock;
use super::sight::Sight;
use crate::by_degree::MAX_UNROLLED;
use crate::rule::ninth;
use crate::simd::{BATCH, Bits, add_batch, add_numbers, bit_width};

/// The rules of one vector's lanes, for dead and alive nodes.
#[derive(Clone, Copy)]
pub(super) struct LaneRules<V> {
    next_states: [[V; 9]; 2],
}

impl<V: Bits> LaneRules<V> {
    #[inline(always)]
    pub fn new(rules: &RuleBlock, part: usize) -> Self {
        Self { next_states: rules.next_states().map(|ninths| ninths.map(|bits| bits.part(part))) }
    }

    #[inline(always)]
    fn in_lowest_ninth(&self) -> [V; 2] {
        [self.next_states[0][0], self.next_states[1][0]]
    }

    /// Moves the `lanes` of `next` from one ninth to another.
    #[inline(always)]
    fn climb(&self, next: &mut [V; 2], lanes: V, from: usize, to: usize) {
        for (next, ninths) in next.iter_mut().zip(&self.next_states) {
            *next = next.xor(lanes.and(ninths[from].xor(ninths[to])));
        }
    }
}

#[inline(always)]
fn by_state<V: Bits>([if_dead, if_alive]: [V; 2], state: V) -> V {
    if_dead.without(state).or(if_alive.and(state))
}

/// Sets `at_least[n]` to the lanes whose number, given as binary `digits`, is `n` or more.
/// Entries that the digits cannot reach are left alone.
#[inline(always)]
fn compare_with_all<V: Bits>(digits: &[V], at_least: &mut [V]) {
    at_least[0] = V::ones();
    for (place, &digit) in digits.iter().enumerate() {
        for lower in 0..at_least.len().min(1 << place) {
            if lower + (1 << place) < at_least.len() {
                at_least[lower + (1 << place)] = at_least[lower].and(digit);
            }
            at_least[lower] = at_least[lower].or(digit);
        }
    }
}

/// Adds `count` bits of equal weight: returns their digit, and leaves `count / 2` carries in front.
#[inline(always)]
fn reduce<V: Bits>(bits: &mut [V], count: usize) -> V {
    let mut digit = if count > 0 { bits[0] } else { V::zero() };
    for pair in 0..count / 2 {
        let first = bits[2 * pair + 1];
        (digit, bits[pair]) = if 2 * pair + 2 < count {
            digit.full_add(first, bits[2 * pair + 2])
        } else {
            (digit.xor(first), digit.and(first))
        };
    }
    digit
}

/// Advances up to [`BATCH`] nodes of a low degree, whose states are `own`. Fills `reached` for the
/// thresholds 1 to `DEGREE`.
#[inline(always)]
pub(super) fn advance_low<V: Bits, const DEGREE: usize>(
    rule: &LaneRules<V>,
    arcs: (&[u32], impl Sight),
    now: &[V],
    own: &[V],
    next: &mut [V],
    reached: &mut [[V; BATCH]],
) {
    V::apart(
        #[inline(always)]
        move || advance_unrolled::<V, DEGREE>(*rule, arcs, now, own, next, reached),
    );
}

#[inline(always)]
fn advance_unrolled<V: Bits, const DEGREE: usize>(
    rule: LaneRules<V>,
    (mut neighbors, sight): (&[u32], impl Sight),
    now: &[V],
    own: &[V],
    next: &mut [V],
    reached: &mut [[V; BATCH]],
) {
    let reached = &mut reached[..DEGREE];
    for (node, (&state, next)) in (0..BATCH).zip(own.iter().zip(next)) {
        let Some((list, rest)) = neighbors.split_first_chunk::<DEGREE>() else { break };
        neighbors = rest;
        let mut bits = [V::zero(); DEGREE];
        let sight = sight.part(node * DEGREE..(node + 1) * DEGREE);
        for (arc, (bit, &neighbor)) in bits.iter_mut().zip(list).enumerate() {
            *bit = sight.see(arc, now[neighbor as usize]);
        }
        let digits = [
            reduce(&mut bits, DEGREE),
            reduce(&mut bits, DEGREE / 2),
            reduce(&mut bits, DEGREE / 4),
            reduce(&mut bits, DEGREE / 8),
            reduce(&mut bits, DEGREE / 16),
        ];
        let mut outcome = rule.in_lowest_ninth();
        for (alive, reached) in (1usize..).zip(reached.iter_mut()) {
            let mut lanes = V::ones();
            for (place, &digit) in digits.iter().enumerate() {
                lanes = if alive >> place & 1 == 1 { lanes.and(digit) } else { lanes.or(digit) };
            }
            reached[node] = lanes;
            let (degree, alive) = (DEGREE as u32, alive as u32);
            rule.climb(&mut outcome, lanes, ninth(degree, alive - 1), ninth(degree, alive));
        }
        *next = by_state(outcome, state);
    }
}

/// The last hub's alive neighbours, as `8 * eights + rest`: two short tables answer any threshold.
pub(super) struct HubScratch<V> {
    digits: [V; 32],
    eights_at_least: Vec<V>,
    rest_at_least: [V; 8],
}

impl<V: Bits> HubScratch<V> {
    #[inline(always)]
    pub fn new(max_degree: usize) -> Self {
        let entries = if max_degree > MAX_UNROLLED { max_degree / 8 + 3 } else { 0 };
        let eights_at_least = vec![V::zero(); entries];
        Self { digits: [V::zero(); 32], eights_at_least, rest_at_least: [V::zero(); 8] }
    }

    /// The lanes with `threshold` or more alive neighbours; it is at most the degree plus one.
    #[inline(always)]
    pub fn at_least(&self, threshold: u32) -> V {
        let (eights, rest) = (threshold as usize / 8, threshold as usize % 8);
        let more = self.eights_at_least[eights + 1];
        more.or(self.eights_at_least[eights].and(self.rest_at_least[rest]))
    }
}

/// The next state of a node of any degree above 8. Leaves its count in `scratch`.
#[inline(always)]
pub(super) fn advance_hub<V: Bits>(
    rule: &LaneRules<V>,
    ninth_starts: &[u32; 8],
    (neighbors, sight): (&[u32], impl Sight),
    now: &[V],
    state: V,
    scratch: &mut HubScratch<V>,
) -> V {
    let degree = neighbors.len();
    // From the digit of weight 8 up.
    let high = &mut scratch.digits[..bit_width(degree / 8)];
    for digit in high.iter_mut() {
        *digit = V::zero();
    }
    let mut low = [V::zero(); 4];
    let (batches, rest) = neighbors.as_chunks::<BATCH>();
    for (first, batch) in (0..).step_by(BATCH).zip(batches) {
        let sight = sight.part(first..first + BATCH);
        let carry = add_batch(
            &mut low,
            BATCH,
            #[inline(always)]
            |at| sight.see(at, now[batch[at] as usize]),
        );
        add_numbers(&mut high[1..], &[carry]);
    }
    if !rest.is_empty() {
        let sight = sight.part(degree - rest.len()..degree);
        let carry = add_batch(
            &mut low,
            rest.len(),
            #[inline(always)]
            |at| match rest.get(at) {
                Some(&neighbor) => sight.see(at, now[neighbor as usize]),
                None => V::zero(),
            },
        );
        add_numbers(&mut high[1..], &[carry]);
    }
    high[0] = low[3];
    let (reachable, beyond) = scratch.eights_at_least.split_at_mut(degree / 8 + 1);
    compare_with_all(high, reachable);
    (beyond[0], beyond[1]) = (V::zero(), V::zero());
    compare_with_all(&low[..3], &mut scratch.rest_at_least);

    let mut outcome = rule.in_lowest_ninth();
    for (below, &threshold) in ninth_starts.iter().enumerate() {
        rule.climb(&mut outcome, scratch.at_least(threshold), below, below + 1);
    }
    by_state(outcome, state)
}
