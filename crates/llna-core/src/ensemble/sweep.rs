//! The many-automata kernel's pass over the nodes.

use bytemuck::{cast_slice, cast_slice_mut};
use prefetch_index::prefetch_index;

use super::node::{HubScratch, LaneRules, advance_hub, advance_low};
use super::sight::Sight;
use super::{Ensemble, LaneBits, RuleBlock};
use crate::by_degree::{DegreeClass, MAX_UNROLLED, unroll_by_degree};
use crate::simd::{BATCH, Bits, Kernel};

/// A state of more bytes than this is not in the nearest caches.
const CACHED_BYTES: usize = 4 << 20;

/// Hears how many neighbours of each node are alive. `class` is the place of its degree.
#[allow(unused_variables)]
pub(super) trait Observer<V> {
    /// For up to [`BATCH`] nodes, their states and the lanes that reach each threshold from 1.
    #[inline(always)]
    fn low_degree(&mut self, class: usize, states: &[V], reached: &mut [[V; BATCH]]) {}

    #[inline(always)]
    fn hub(&mut self, class: usize, position: usize, now: &[V], alive: &HubScratch<V>) {}
}

impl<V> Observer<V> for () {}

pub(super) struct Sweep<'a, V> {
    ensemble: &'a Ensemble,
    rule: LaneRules<V>,
    /// For each threshold, the lanes that reach it in each node of the current batch.
    reached: Vec<[V; BATCH]>,
    scratch: HubScratch<V>,
}

impl<'a, V: Bits> Sweep<'a, V> {
    /// Makes room for the positions below `end`.
    #[inline(always)]
    pub fn new(ensemble: &'a Ensemble, rule: LaneRules<V>, end: usize) -> Self {
        let max_degree = ensemble.max_degree_before(end);
        let reached = vec![[V::zero(); BATCH]; MAX_UNROLLED.min(max_degree)];
        Self { ensemble, rule, reached, scratch: HubScratch::new(max_degree) }
    }

    /// Fills `next` with the next states of the positions from `first` on.
    #[inline(always)]
    pub fn advance(
        &mut self,
        sight: impl Sight,
        now: &[V],
        first: usize,
        next: &mut [V],
        observer: &mut impl Observer<V>,
    ) {
        let Self { ensemble, rule, reached, scratch } = self;
        let (end, is_large) = (first + next.len(), size_of_val(now) > CACHED_BYTES);
        for (index, class) in ensemble.by_degree.classes.iter().enumerate() {
            let degree = class.degree as usize;
            let (from, to) = (class.positions.start.max(first), class.positions.end.min(end));
            if degree <= MAX_UNROLLED {
                for start in (from..to).step_by(BATCH) {
                    let positions = start..to.min(start + BATCH);
                    let neighbors = lists(ensemble, class, &positions, is_large.then_some(now));
                    let next = &mut next[start - first..positions.end - first];
                    let (sight, own) = (sight.part(class.neighbors(&positions)), &now[positions]);
                    unroll_by_degree!(
                        degree,
                        advance_low::<V>(rule, (neighbors, sight), now, own, next, reached),
                        unreachable!("checked above")
                    );
                    observer.low_degree(index, own, &mut reached[..degree]);
                }
                continue;
            }
            for position in from..to {
                let positions = position..position + 1;
                let neighbors = lists(ensemble, class, &positions, is_large.then_some(now));
                let arcs = (neighbors, sight.part(class.neighbors(&positions)));
                let ninth_starts = &ensemble.ninth_starts[index];
                next[position - first] =
                    advance_hub(rule, ninth_starts, arcs, now, now[position], scratch);
                observer.hub(index, position, now, scratch);
            }
        }
    }
}

/// The neighbours of `positions`. Asks for as many of the following ones' `states` to be cached.
#[inline(always)]
fn lists<'a, V>(
    ensemble: &'a Ensemble,
    class: &DegreeClass,
    positions: &std::ops::Range<usize>,
    states: Option<&[V]>,
) -> &'a [u32] {
    let entries = class.neighbors(positions);
    if let Some(states) = states {
        for &neighbor in ensemble.neighbors[entries.end..].iter().take(entries.len().min(256)) {
            prefetch_index(states, neighbor as usize);
        }
    }
    &ensemble.neighbors[entries]
}

/// One update of some positions, in all lanes at once.
pub(super) struct Step<'a, S> {
    pub ensemble: &'a Ensemble,
    pub rules: &'a RuleBlock,
    pub sight: S,
    pub state: &'a [LaneBits],
    pub first: usize,
    pub next: &'a mut [LaneBits],
}

impl<S: Sight> Kernel for Step<'_, S> {
    type Output = ();

    #[inline(always)]
    fn run_bits<V: Bits>(self) {
        let Self { ensemble, rules, sight, state, first, next } = self;
        let rule = LaneRules::<V::Line>::new(rules, 0);
        let mut sweep = Sweep::new(ensemble, rule, first + next.len());
        sweep.advance(sight, cast_slice(state), first, cast_slice_mut(next), &mut ());
    }
}
