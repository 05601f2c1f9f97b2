//! As many automata as run at once, laid out one a lane.

use std::sync::{Mutex, PoisonError};

use fearless_simd::{dispatch, prelude::*, u64x8};
use llna_core::{Draws, Ensemble, LANES, LaneBits, LaneCounts, RuleBlock};
use netgraph::NodeLabel;
use prefetch_index::prefetch_index;
use rayon::prelude::*;

use super::STEPS;
use super::automata::Automaton;
use super::measures::{MEASURES, Profile, SCALES};

/// The nodes that a thread takes at a time, whose states stay in its cache.
const STRETCH: usize = 1 << 12;

/// Where each measure's rows begin in [`Crew::answers`], then where they end.
const FIRST_ROWS: [usize; MEASURES + 1] = {
    let (mut rows, mut measure) = ([0; _], 0);
    while measure < MEASURES {
        rows[measure + 1] = rows[measure] + SCALES[measure].high as usize + 1;
        measure += 1;
    }
    rows
};

#[derive(Clone)]
pub(super) struct Crew {
    rules: RuleBlock,
    /// For each measure and value, the lanes with an odd number of questions that it says yes to.
    answers: Vec<LaneBits>,
    heeds_structure: LaneBits,
    heeds_labels: LaneBits,
    label_key: u64,
    /// For each update, the lanes that count the dead before it, and those that do after it.
    counts_dead: [[LaneBits; 2]; STEPS],
}

impl Crew {
    /// Takes one automaton for each lane.
    pub fn new(automata: &[Automaton], label_key: u64) -> Self {
        let mut answers = vec![LaneBits::default(); FIRST_ROWS[MEASURES]];
        for (lane, automaton) in automata.iter().enumerate() {
            for question in automaton.questions {
                let first_yes = FIRST_ROWS[question.measure] + usize::from(question.threshold) + 1;
                answers[first_yes].0[lane / 64] ^= 1 << (lane % 64);
            }
        }
        for rows in FIRST_ROWS.windows(2) {
            for row in rows[0] + 1..rows[1] {
                answers[row] = answers[row] ^ answers[row - 1];
            }
        }
        let rules: Vec<_> = automata.iter().map(|automaton| automaton.rule).collect();
        Self {
            rules: RuleBlock::new(&rules).expect("one automaton a lane"),
            answers,
            heeds_structure: LaneBits::from_fn(|lane| automata[lane].heeds_structure),
            heeds_labels: LaneBits::from_fn(|lane| automata[lane].heeds_labels),
            label_key,
            counts_dead: std::array::from_fn(|step| {
                [0, 1].map(|when| LaneBits::from_fn(|lane| !automata[lane].counted[step][when]))
            }),
        }
    }

    /// Runs the automata and hands each update's counts to `record`. The two states, each with an
    /// entry a node, are only memory to reuse.
    pub fn run(
        &self,
        ensemble: &Ensemble,
        profiles: &[Profile],
        labels: Option<&[NodeLabel]>,
        [state, next]: &mut [Vec<LaneBits>; 2],
        mut record: impl FnMut(&LaneCounts),
    ) {
        let stretches = state.par_chunks_mut(STRETCH).zip(ensemble.nodes().par_chunks(STRETCH));
        stretches.for_each(|(state, nodes)| {
            dispatch!(crate::simd::level(), simd => self.start(simd, nodes, profiles, labels, state))
        });
        for [dead_before, dead_after] in &self.counts_dead {
            ensemble.step(&self.rules, state, next).expect("one state a node");
            let total = Mutex::new([0; LANES]);
            state.par_chunks_mut(STRETCH).zip(next.par_chunks(STRETCH)).for_each(|(state, next)| {
                dispatch!(crate::simd::level(), simd => for (bits, after) in state.iter_mut().zip(next) {
                    let was = load(simd, bits) ^ load(simd, dead_before);
                    (was & (load(simd, after) ^ load(simd, dead_after))).store_array(&mut bits.0);
                });
                let counts = LaneBits::count(state);
                let mut total = total.lock().unwrap_or_else(PoisonError::into_inner);
                total.iter_mut().zip(&counts).for_each(|(total, count)| *total += count);
            });
            record(&total.lock().unwrap_or_else(PoisonError::into_inner));
            std::mem::swap(state, next);
        }
    }

    #[inline(always)]
    fn start<S: Simd>(
        &self,
        simd: S,
        nodes: &[u32],
        profiles: &[Profile],
        labels: Option<&[NodeLabel]>,
        state: &mut [LaneBits],
    ) {
        let answers = &self.answers[..FIRST_ROWS[MEASURES]];
        for (at, (&node, state)) in nodes.iter().zip(state).enumerate() {
            if let Some(&later) = nodes.get(at + 16) {
                let profile = &profiles[later as usize];
                [0, MEASURES - 1].into_iter().for_each(|end| prefetch_index(profile, end));
            }
            let mut bits = u64x8::splat(simd, 0);
            for (measure, &value) in profiles[node as usize].iter().enumerate() {
                let row = FIRST_ROWS[measure] + usize::from(value.min(SCALES[measure].high));
                bits ^= load(simd, &answers[row]);
            }
            if let Some(labels) = labels {
                let inverted = self.label_bits(labels[node as usize]) & self.heeds_labels;
                bits = (bits & load(simd, &self.heeds_structure)) ^ load(simd, &inverted);
            }
            bits.store_array(&mut state.0);
        }
    }

    /// A random bit a lane that the label decides, so that no label needs to be known beforehand.
    #[inline(always)]
    pub fn label_bits(&self, label: NodeLabel) -> LaneBits {
        let mut draws = Draws::new(label.0 ^ self.label_key);
        LaneBits(std::array::from_fn(|_| draws.word()))
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, bits: &LaneBits) -> u64x8<S> {
    u64x8::simd_from(simd, bits.0)
}
