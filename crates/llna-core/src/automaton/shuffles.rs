//! The one-rule kernel on byte shuffles, with one node a lane. [`Layout`] explains the terms.
//!
//! A lane's slot, `2 * alive neighbours + state`, becomes one set bit among a few bytes. That bit
//! picks the next state from the lane's own copy of the rule, and vertical counters add it up.
//!
//! For example, a node of degree 3 under B3/S6. One alive neighbour is ninth 3 and two are ninth 6,
//! so the next state is alive in slot 2 (dead, one alive) and slot 5 (alive, two alive):
//!
//! ```text
//! the lane's rule                      0b0010_0100
//! alive with two alive: slot 5         0b0010_0000    shares a bit, so it survives
//! dead with two alive: slot 4          0b0001_0000    shares none, so it stays dead
//! ```

use bytemuck::{cast_slice, cast_slice_mut};

use super::Run;
use super::columns::aligned_bytes;
use super::layout::Layout;
use crate::LaneBits;
use crate::simd::{BATCH, Bits, Bytes, Counters, Kernel};

pub(super) struct ShuffleRun<'a, 'r> {
    pub layout: &'a Layout,
    pub run: Run<'a, 'r>,
}

impl Kernel for ShuffleRun<'_, '_> {
    /// The count of each slot.
    type Output = Vec<u64>;

    fn run_bits<V: Bits>(self) -> Vec<u64> {
        unreachable!("a layout is built only for a path with shuffles")
    }

    #[inline(always)]
    fn run_bytes<V: Bytes>(self) -> Vec<u64> {
        if self.layout.wide { self.evolve::<V, true>() } else { self.evolve::<V, false>() }
    }
}

/// The lanes of one block that belong to one degree.
struct Stretch {
    block: usize,
    lanes: std::ops::Range<usize>,
    slots: std::ops::Range<usize>,
}

impl ShuffleRun<'_, '_> {
    #[inline(always)]
    fn evolve<V: Bytes, const WIDE: bool>(mut self) -> Vec<u64> {
        let (layout, schedule) = (self.layout, self.run.schedule);
        let stretches = self.stretches(size_of::<V>());
        let rule = self.rule_by_lane::<V>(&stretches);
        let mut now = aligned_bytes(layout.pages * size_of::<V::Page>());
        let mut next = now.clone();
        let words = cast_slice_mut::<_, u64>(&mut now).iter_mut();
        for (word, nodes) in words.zip(self.run.by_degree.nodes.chunks(64)) {
            let states = nodes.iter().rev().map(|&node| u64::from(self.run.start[node as usize]));
            *word = states.fold(0, |word, state| word << 1 | state);
        }

        let mut counts = vec![0; self.run.transitions.len()];
        let mut counters = Counters::new(rule.len(), schedule.rows().div_ceil(BATCH));
        let mut recent_slots = vec![[V::zero(); BATCH]; layout.blocks.len()];
        for step in 0..schedule.steps() {
            let kept_row = step.checked_sub(schedule.transient());
            let in_batch = kept_row.unwrap_or(0) % BATCH;
            if let Some(relay) = &layout.relay {
                relay.hand_over::<V>(&mut now);
            }
            advance_blocks::<V, WIDE>(layout, &rule, &now, &mut next, &mut recent_slots, in_batch);
            self.advance_hubs::<V>(&now, &mut next, &mut counts, kept_row.is_some());
            if kept_row.is_some() {
                if let Some(recorder) = &mut self.run.recorder {
                    recorder.push(cast_slice(&now).iter().copied());
                }
                if in_batch + 1 == BATCH || step + 1 == schedule.steps() {
                    tally(layout, &mut recent_slots, in_batch + 1, &mut counters);
                }
            }
            std::mem::swap(&mut now, &mut next);
        }
        read_counters(layout, &stretches, &counters, &mut counts);
        counts
    }

    fn stretches(&self, lanes: usize) -> Vec<Stretch> {
        let mut stretches = Vec::new();
        for class in &self.run.by_degree.classes {
            let mut start = class.positions.start;
            while start < class.positions.end.min(self.layout.hub_positions.start) {
                let (block, lane) = (start / lanes, start % lanes);
                let len = (class.positions.end - start).min(lanes - lane);
                stretches.push(Stretch { block, lanes: lane..lane + len, slots: class.slots() });
                start += len;
            }
        }
        stretches
    }

    /// For each group and lane, the next states of its eight slots as bits.
    #[inline(always)]
    fn rule_by_lane<V: Bytes>(&self, stretches: &[Stretch]) -> Vec<V> {
        let blocks = &self.layout.blocks;
        let mut rule = vec![V::zero(); blocks.last().map_or(0, |block| block.groups.end)];
        for stretch in stretches {
            let groups = &mut rule[blocks[stretch.block].groups.clone()];
            let transitions = self.run.transitions[stretch.slots.clone()].chunks(8);
            for (group, states) in groups.iter_mut().zip(transitions) {
                let bits = states.iter().rev().fold(0, |bits, state| bits << 1 | state);
                bytemuck::bytes_of_mut(group)[stretch.lanes.clone()].fill(bits);
            }
        }
        rule
    }

    #[inline(always)]
    fn advance_hubs<V: Bytes>(
        &self,
        now: &[LaneBits],
        next: &mut [LaneBits],
        counts: &mut [u64],
        kept: bool,
    ) {
        let layout = self.layout;
        let (vectors, words) =
            (&cast_slice::<_, V>(now)[..layout.row_vectors], cast_slice::<_, u64>(now));
        let next = cast_slice_mut::<_, u64>(next);
        let mut hubs = cast_slice::<_, V>(&layout.hub_rows)
            .chunks_exact(layout.row_vectors)
            .zip(&layout.hub_slots);
        let (mut position, end) = (layout.hub_positions.start, layout.hub_positions.end);
        while position < end {
            let (word, first_bit) = (position / 64, position % 64);
            let mut next_word = next[word] & ((1 << first_bit) - 1);
            for (bit, (row, &first_slot)) in (first_bit..64).zip(&mut hubs) {
                let mut alive = V::zero();
                for (&linked, &states) in row.iter().zip(vectors) {
                    alive = alive.add_popcounts(linked.and(states));
                }
                let slot = first_slot + (2 * alive.sum_words() + (words[word] >> bit & 1)) as usize;
                counts[slot] += u64::from(kept);
                next_word |= u64::from(self.run.transitions[slot]) << bit;
            }
            next[word] = next_word;
            position = 64 * (word + 1);
        }
    }
}

#[inline(always)]
fn advance_blocks<V: Bytes, const WIDE: bool>(
    layout: &Layout,
    rule: &[V],
    now: &[LaneBits],
    next: &mut [LaneBits],
    recent_slots: &mut [[V; BATCH]],
    in_batch: usize,
) {
    let block_bytes = size_of::<V>() / 8;
    let pages = &cast_slice::<_, V::Page>(now)[..layout.pages];
    let mut columns = layout.columns.vectors::<V>();
    let states = cast_slice::<_, u8>(now).chunks_exact(block_bytes);
    let next_states = cast_slice_mut::<_, u8>(next).chunks_exact_mut(block_bytes);
    let mut visits = layout.visits.iter();
    for ((block, recent), (states, next_states)) in
        layout.blocks.iter().zip(recent_slots).zip(states.zip(next_states))
    {
        let mut alive = V::zero();
        for visit in visits.by_ref().take(block.visits) {
            let (page, own) = (pages[visit.page as usize], &columns[..visit.columns as usize]);
            columns = &columns[own.len()..];
            for &[indices, masks] in own {
                alive = alive.count_shared(V::look_up::<WIDE>(&page, indices), masks);
            }
        }
        let mut lanes = [0; 8];
        lanes[..block_bytes].copy_from_slice(states);
        let mut slots = alive.add(alive).count_lanes(u64::from_le_bytes(lanes));
        recent[in_batch % BATCH] = slots;

        let mut lives = V::zero();
        for &next_by_slot in &rule[block.groups.clone()] {
            lives = lives.or(slots.one_hot().and(next_by_slot));
            slots = slots.add(V::splat(8u8.wrapping_neg()));
        }
        next_states.copy_from_slice(&lives.shared_lanes(lives).to_le_bytes()[..block_bytes]);
    }
}

#[inline(always)]
fn tally<V: Bytes>(
    layout: &Layout,
    recent_slots: &mut [[V; BATCH]],
    rows: usize,
    counters: &mut Counters<V>,
) {
    for (block, recent) in layout.blocks.iter().zip(recent_slots) {
        // Unused rows count in slot 255, which no degree has.
        recent[rows..].fill(V::ones());
        let mut shift = V::zero();
        for group in block.groups.clone() {
            counters.add(
                group,
                BATCH,
                #[inline(always)]
                |row| recent[row].add(shift).one_hot(),
            );
            shift = shift.add(V::splat(8u8.wrapping_neg()));
        }
    }
    counters.next_batch();
}

#[inline(always)]
fn read_counters<V: Bytes>(
    layout: &Layout,
    stretches: &[Stretch],
    counters: &Counters<V>,
    counts: &mut [u64],
) {
    let mut digits = Vec::new();
    for stretch in stretches {
        let lanes = u64::MAX >> (64 - stretch.lanes.len()) << stretch.lanes.start;
        let groups = layout.blocks[stretch.block].groups.clone();
        for (group, counts) in groups.zip(counts[stretch.slots.clone()].chunks_mut(8)) {
            counters.read(group, &mut digits);
            for (bit, count) in counts.iter_mut().enumerate() {
                let slot = V::splat(1 << bit);
                for (place, digit) in digits.iter().enumerate() {
                    *count += u64::from((digit.shared_lanes(slot) & lanes).count_ones()) << place;
                }
            }
        }
    }
}
