//! The many-automata kernel: whole runs, and their tally.
//!
//! Up to [`BATCH`] nodes are advanced, and what they reached is then added to vertical counters.
//! A low degree counts every threshold, in counters of its own. Higher degrees count only the
//! plan's cuts, and all share one set of counters, as they seldom fill a batch alone.

use bytemuck::{cast_slice, cast_slice_mut};

use super::lanes::spell_out;
use super::node::{HubScratch, LaneRules, advance_hub, advance_low};
use super::{Ensemble, HistogramPlan, LANES, LaneBits, LaneCounts, RuleBlock};
use crate::by_degree::{MAX_UNROLLED, unroll_by_degree};
use crate::simd::{BATCH, Bits, Counters, Kernel, add_numbers, bit_width};

/// A whole run with its `tally`, or one step without.
pub(super) struct Evolution<'a> {
    pub ensemble: &'a Ensemble,
    pub rules: &'a RuleBlock,
    pub start: &'a [LaneBits],
    /// Receives the state after the last step.
    pub end: &'a mut Vec<LaneBits>,
    pub tally: Option<Tally<'a>>,
}

pub(super) struct Tally<'a> {
    pub plan: &'a HistogramPlan,
    /// Receives the cells that reach each cut, dead and alive.
    pub reached: &'a mut [[LaneCounts; 2]],
}

impl Kernel for Evolution<'_> {
    type Output = ();

    #[inline(always)]
    fn run_bits<V: Bits>(mut self) {
        let (ensemble, plan) = (self.ensemble, self.tally.as_ref().map(|tally| tally.plan));
        let (steps, transient) =
            plan.map_or((1, 1), |plan| (plan.schedule().steps(), plan.schedule().transient()));
        // Narrow vectors run one part of the lanes after another, which keeps the state small.
        // Vectors as wide as the lanes need no copy of the start or of the end.
        let (nodes, parts) = (self.start.len(), LANES / (8 * size_of::<V>()));
        let (mut now, mut next) = (Vec::new(), Vec::new());
        if parts == 1 {
            std::mem::swap(self.end, &mut next);
        }
        for part in 0..parts {
            let rule = LaneRules::<V>::new(self.rules, part);
            if parts > 1 {
                now.resize(nodes.div_ceil(parts), LaneBits::default());
                for (state, bits) in cast_slice_mut::<_, V>(&mut now).iter_mut().zip(self.start) {
                    *state = bits.part(part);
                }
            }
            let mut work = Workspace::new(ensemble, plan);
            for step in 0..steps {
                let from = cast_slice(if parts == 1 && step == 0 { self.start } else { &now });
                next.resize(nodes.div_ceil(parts), LaneBits::default());
                let plan = plan.filter(|_| step >= transient);
                work.step(ensemble, plan, &rule, &from[..nodes], cast_slice_mut(&mut next));
                std::mem::swap(&mut now, &mut next);
            }
            if parts > 1 {
                self.end.resize(nodes, LaneBits::default());
                for (bits, &state) in self.end.iter_mut().zip(cast_slice::<_, V>(&now)) {
                    cast_slice_mut(std::slice::from_mut(bits))[part] = state;
                }
            }
            if let Some(tally) = &mut self.tally {
                work.read(tally, part);
            }
        }
        if parts == 1 {
            *self.end = now;
        }
    }
}

struct Workspace<V> {
    /// For each threshold, the lanes that reach it in each node of the current batch.
    reached: Vec<[V; BATCH]>,
    scratch: HubScratch<V>,
    /// One set for each low degree, then the one that the others share.
    counters: Vec<Counters<V>>,
}

impl<V: Bits> Workspace<V> {
    #[inline(always)]
    fn new(ensemble: &Ensemble, plan: Option<&HistogramPlan>) -> Self {
        let classes = &ensemble.by_degree.classes;
        let mut counters = Vec::new();
        if let Some(plan) = plan {
            let batches = |nodes: usize| nodes.div_ceil(BATCH) * plan.schedule().rows();
            let mut hubs = ensemble.nodes().len();
            for class in classes.iter().take_while(|class| class.degree as usize <= MAX_UNROLLED) {
                let thresholds = class.degree as usize + 1;
                counters.push(Counters::new(2 * thresholds, batches(class.positions.len())));
                hubs -= class.positions.len();
            }
            counters.push(Counters::new(2 * plan.cuts(), batches(hubs)));
        }
        let max_degree = classes.last().map_or(0, |class| class.degree as usize);
        let thresholds = plan.map_or(0, HistogramPlan::cuts).max(MAX_UNROLLED.min(max_degree));
        let reached = vec![[V::zero(); BATCH]; thresholds];
        Self { reached, scratch: HubScratch::new(max_degree), counters }
    }

    /// Advances every node, and counts the cells of `now` if there is a `plan`.
    #[inline(always)]
    fn step(
        &mut self,
        ensemble: &Ensemble,
        plan: Option<&HistogramPlan>,
        rule: &LaneRules<V>,
        now: &[V],
        next: &mut [V],
    ) {
        let Self { reached, scratch, counters } = self;
        let mut waiting_hubs = 0;
        for (index, class) in ensemble.by_degree.classes.iter().enumerate() {
            let degree = class.degree as usize;
            if degree <= MAX_UNROLLED {
                for positions in class.chunks(BATCH) {
                    let neighbors = &ensemble.neighbors[class.neighbors(&positions)];
                    let (own, next) = (&now[positions.clone()], &mut next[positions]);
                    unroll_by_degree!(
                        degree,
                        advance_low::<V>(rule, neighbors, now, own, next, reached),
                        unreachable!("checked above")
                    );
                    if plan.is_some() {
                        count(own, true, &mut reached[..degree], &mut counters[index]);
                    }
                }
                continue;
            }
            let lists = ensemble.neighbors[class.neighbors(&class.positions)].chunks_exact(degree);
            for (position, neighbors) in class.positions.clone().zip(lists) {
                let ninth_starts = &ensemble.ninth_starts[index];
                next[position] =
                    advance_hub(rule, ninth_starts, neighbors, now, now[position], scratch);
                let (Some(plan), Some(counters)) = (plan, counters.last_mut()) else { continue };
                let reached = &mut reached[..plan.cuts()];
                for (reached, &threshold) in reached.iter_mut().zip(plan.cut_thresholds(index)) {
                    reached[waiting_hubs % BATCH] = scratch.at_least(threshold);
                }
                waiting_hubs += 1;
                if waiting_hubs == BATCH || position + 1 == now.len() {
                    count(&now[position + 1 - waiting_hubs..=position], false, reached, counters);
                    waiting_hubs = 0;
                }
            }
        }
    }

    /// Sums the counters of all degrees for each cut, into this part's lanes.
    #[inline(always)]
    fn read(&self, tally: &mut Tally<'_>, part: usize) {
        let Some((shared, low_degrees)) = self.counters.split_last() else { return };
        let plan = tally.plan;
        let rows = plan.schedule().rows();
        let cells = rows * plan.ensemble().nodes().len();
        let (mut sum, mut digits) = (Vec::new(), Vec::new());
        let lanes = 8 * size_of::<V>();
        for (cut, by_state) in tally.reached.iter_mut().enumerate() {
            for (counter, reached) in by_state.iter_mut().enumerate() {
                shared.read(2 * cut + counter, &mut sum);
                sum.resize(bit_width(cells), V::zero());
                for (counters, table) in low_degrees.iter().zip(plan.degrees()) {
                    let threshold = table.cut_thresholds[cut];
                    if threshold <= table.degree {
                        counters.read(2 * threshold as usize + counter, &mut digits);
                        add_numbers(&mut sum, &digits);
                    }
                }
                spell_out(&sum, &mut reached[part * lanes..][..lanes]);
            }
            let low_tables = plan.degrees().take(low_degrees.len());
            let from_zero = low_tables.filter(|table| table.cut_thresholds[cut] == 0);
            let uncounted =
                from_zero.map(|table| table.positions.len() * rows).sum::<usize>() as u32;
            // The first counts were of all cells, and become those of the dead ones.
            let [dead, alive] = by_state;
            for lane in part * lanes..(part + 1) * lanes {
                dead[lane] = dead[lane] + uncounted - alive[lane];
            }
        }
    }
}

/// Adds a batch of nodes to each threshold's two counters: of all cells that reach it, and of the
/// alive ones. With `from_zero`, `reached` leaves out a first threshold that all reach, whose first
/// counter stays empty.
#[inline(always)]
fn count<V: Bits>(
    states: &[V],
    from_zero: bool,
    reached: &mut [[V; BATCH]],
    counters: &mut Counters<V>,
) {
    let mut padded = [V::zero(); BATCH];
    if let Ok(whole) = states.try_into() {
        // A whole batch gets code of its own, without the tests for a short one.
        return count_padded(whole, BATCH, from_zero, reached, counters);
    }
    for (node, padded) in padded.iter_mut().enumerate() {
        *padded = states.get(node).copied().unwrap_or(V::zero());
    }
    for node in states.len()..states.len().next_multiple_of(4) {
        reached.iter_mut().for_each(|reached| reached[node % BATCH] = V::zero());
    }
    count_padded(&padded, states.len(), from_zero, reached, counters);
}

#[inline(always)]
fn count_padded<V: Bits>(
    states: &[V; BATCH],
    len: usize,
    from_zero: bool,
    reached: &[[V; BATCH]],
    counters: &mut Counters<V>,
) {
    if from_zero {
        counters.add(
            1,
            len,
            #[inline(always)]
            |node| states[node],
        );
    }
    for (threshold, reached) in (usize::from(from_zero)..).zip(reached) {
        counters.add(
            2 * threshold,
            len,
            #[inline(always)]
            |node| reached[node],
        );
        counters.add(
            2 * threshold + 1,
            len,
            #[inline(always)]
            |node| reached[node].and(states[node]),
        );
    }
    counters.next_batch();
}
