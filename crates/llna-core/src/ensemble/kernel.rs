//! The many-automata kernel: whole runs, and their tally.
//!
//! Up to [`BATCH`] nodes are advanced, and what they reached is then added to vertical counters.
//! A low degree counts every threshold, in counters of its own. Higher degrees count only the
//! plan's cuts, and all share one set of counters, as they seldom fill a batch alone.
//!
//! For example, at degree 4 the densities from ¼ up to ¾ are those with at least 1 but not at least
//! 3 alive neighbours. If a lane's cells reach the thresholds 0 to 4 in 10, 7, 4, 2 and 1 cases,
//! that bin holds 7 − 2 = 5 of them.

use bytemuck::{cast_slice, cast_slice_mut};

use super::lanes::spell_out;
use super::node::{HubScratch, LaneRules};
use super::sight::Plain;
use super::sweep::{Observer, Sweep};
use super::{HistogramPlan, LaneBits, LaneCounts, RuleBlock};
use crate::by_degree::MAX_UNROLLED;
use crate::simd::{BATCH, Bits, Counters, Kernel, add_numbers, bit_width};
use crate::{Error, LANES};

impl HistogramPlan {
    /// Runs `rules` from `start`, and returns the cells in each D-TEP bin, then in each SD-TEP bin.
    pub fn run(&self, rules: &RuleBlock, start: &[LaneBits]) -> Result<Vec<LaneCounts>, Error> {
        let ensemble = self.ensemble();
        Error::check_states(start.len(), ensemble.nodes().len())?;
        let reached = ensemble.path.run(HistogramRun { plan: self, rules, start });
        Ok(self.bins_from(|(cut, state)| &reached[cut][usize::from(state)]))
    }
}

struct HistogramRun<'a> {
    plan: &'a HistogramPlan,
    rules: &'a RuleBlock,
    start: &'a [LaneBits],
}

impl Kernel for HistogramRun<'_> {
    /// The cells that reach each cut, dead and alive.
    type Output = Vec<[LaneCounts; 2]>;

    #[inline(always)]
    fn run_bits<V: Bits>(self) -> Self::Output {
        let (ensemble, schedule) = (self.plan.ensemble(), self.plan.schedule());
        let mut reached = vec![[[0; LANES]; 2]; self.plan.cuts()];
        // Narrow vectors run one part of the lanes after another, which keeps the state small.
        let (nodes, parts) = (self.start.len(), LANES / (8 * size_of::<V>()));
        let [mut now, mut next] =
            [(); 2].map(|()| vec![LaneBits::default(); nodes.div_ceil(parts)]);
        for part in 0..parts {
            for (state, bits) in cast_slice_mut::<_, V>(&mut now).iter_mut().zip(self.start) {
                *state = bits.part(part);
            }
            let mut sweep = Sweep::new(ensemble, LaneRules::<V>::new(self.rules, part), nodes);
            let mut tally = Tally::new(self.plan);
            for step in 0..schedule.steps() {
                tally.is_on = step >= schedule.transient();
                let to = &mut cast_slice_mut(&mut next)[..nodes];
                sweep.advance(Plain, &cast_slice(&now)[..nodes], 0, to, &mut tally);
                std::mem::swap(&mut now, &mut next);
            }
            tally.read(&mut reached, part);
        }
        reached
    }
}

struct Tally<'a, V> {
    plan: &'a HistogramPlan,
    is_on: bool,
    /// One set for each low degree, then the one that the others share.
    counters: Vec<Counters<V>>,
    /// For each cut, the lanes that reach it in each hub that is not counted yet.
    hubs_reached: Vec<[V; BATCH]>,
    waiting_hubs: usize,
}

impl<V: Bits> Observer<V> for Tally<'_, V> {
    #[inline(always)]
    fn low_degree(&mut self, class: usize, states: &[V], reached: &mut [[V; BATCH]]) {
        if self.is_on {
            count(states, true, reached, &mut self.counters[class]);
        }
    }

    #[inline(always)]
    fn hub(&mut self, class: usize, position: usize, now: &[V], alive: &HubScratch<V>) {
        let Some(counters) = self.counters.last_mut().filter(|_| self.is_on) else { return };
        let thresholds = self.plan.cut_thresholds(class);
        for (reached, &threshold) in self.hubs_reached.iter_mut().zip(thresholds) {
            reached[self.waiting_hubs % BATCH] = alive.at_least(threshold);
        }
        self.waiting_hubs += 1;
        if self.waiting_hubs == BATCH || position + 1 == now.len() {
            let states = &now[position + 1 - std::mem::take(&mut self.waiting_hubs)..=position];
            count(states, false, &mut self.hubs_reached, counters);
        }
    }
}

impl<'a, V: Bits> Tally<'a, V> {
    #[inline(always)]
    fn new(plan: &'a HistogramPlan) -> Self {
        let batches = |nodes: usize| nodes.div_ceil(BATCH) * plan.schedule().rows();
        let (mut counters, mut hubs) = (Vec::new(), plan.ensemble().nodes().len());
        for table in plan.degrees().take_while(|table| table.degree as usize <= MAX_UNROLLED) {
            let thresholds = table.degree as usize + 1;
            counters.push(Counters::new(2 * thresholds, batches(table.positions.len())));
            hubs -= table.positions.len();
        }
        counters.push(Counters::new(2 * plan.cuts(), batches(hubs)));
        let hubs_reached = vec![[V::zero(); BATCH]; plan.cuts()];
        Self { plan, is_on: false, counters, hubs_reached, waiting_hubs: 0 }
    }

    /// Sums the counters of all degrees for each cut, into this part's lanes.
    #[inline(always)]
    fn read(&self, by_cut: &mut [[LaneCounts; 2]], part: usize) {
        let Some((shared, low_degrees)) = self.counters.split_last() else { return };
        let plan = self.plan;
        let rows = plan.schedule().rows();
        let cells = rows * plan.ensemble().nodes().len();
        let (mut sum, mut digits) = (Vec::new(), Vec::new());
        let lanes = 8 * size_of::<V>();
        for (cut, by_state) in by_cut.iter_mut().enumerate() {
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
