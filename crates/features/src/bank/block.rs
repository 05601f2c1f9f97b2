//! As many automata as run at once, laid out one a lane.

use fearless_simd::dispatch;
use llna_core::{Draws, Inversions, LaneBits, RuleBlock, Transitions};
use rayon::prelude::*;

use super::arc_questions::{ArcQuestions, ArcTypes};
use super::automata::{Automaton, STEPS};
use super::measured::Topology;
use super::scales::Scales;
use super::starts::{NodeValues, Starts};
use super::values::ArcValues;

/// The nodes that a thread takes at a time, whose states stay in its cache.
pub(super) const STRETCH: usize = 1 << 12;

/// If nodes have numbers, the lanes whose first count is of the nodes that start alive: the first
/// two of every four.
const START_COUNTERS: LaneBits = LaneBits([0x3333_3333_3333_3333; _]);

#[derive(Clone)]
pub(super) struct Block {
    rules: RuleBlock,
    pub starts: Starts,
    pub arcs: Option<ArcQuestions>,
    /// What each update counts.
    counted: [Transitions; STEPS],
}

/// One update of a block, with one state a node in the order of `nodes`.
pub(super) struct Update<'a> {
    /// From 0.
    pub step: usize,
    pub nodes: &'a [u32],
    pub before: &'a [LaneBits],
    pub after: &'a [LaneBits],
    pub counted: &'a Transitions,
}

impl Block {
    /// Takes one automaton for each lane. All that they ask about data is drawn from `key`.
    pub fn new(automata: &[Automaton], key: u64, scales: &Scales) -> Self {
        let rules: Vec<_> = automata.iter().map(|automaton| automaton.rule).collect();
        let states =
            |step: usize, when: usize| LaneBits::from_fn(|at| automata[at].counted[step][when]);
        let mut draws = Draws::new(key);
        Self {
            rules: RuleBlock::new(&rules).expect("one automaton a lane"),
            starts: Starts::new(automata, scales, key, &mut draws),
            arcs: ArcQuestions::draw(scales, &mut draws),
            counted: std::array::from_fn(|step| Transitions {
                from: states(step, 0),
                to: states(step, 1),
                to_any: LaneBits::default(),
            }),
        }
    }

    /// Runs the automata and shows each update to `observe`. The two states, each with an entry a
    /// node, are only memory to reuse.
    pub fn run(
        &self,
        topology: &Topology,
        nodes: &NodeValues,
        arcs: Option<(&ArcValues, &ArcTypes)>,
        [state, next]: &mut [Vec<LaneBits>; 2],
        mut observe: impl FnMut(Update<'_>),
    ) {
        let Topology { ensemble, profiles } = topology;
        let label_rows = self.starts.label_rows(nodes);
        let stretches = state.par_chunks_mut(STRETCH).zip(ensemble.nodes().par_chunks(STRETCH));
        stretches.for_each(|(state, stretch)| {
            dispatch!(crate::simd::level(), simd => {
                self.starts.fill(simd, stretch, profiles, (nodes, &label_rows), state)
            })
        });
        let answers =
            self.arcs.as_ref().zip(arcs).map(|(questions, (values, types))| {
                (questions.answers(values, types), &types.types)
            });
        let inversions = answers
            .as_ref()
            .map(|(rows, types)| Inversions::new(types, rows).expect("a row for each type"));
        let mut counted = self.counted;
        if nodes.has_own_numbers {
            // How many nodes say yes is telling in itself, and an update only blurs it.
            let first = &mut counted[0];
            (first.from, first.to_any) = (first.from | START_COUNTERS, START_COUNTERS);
        }
        for (step, counted) in counted.iter().enumerate() {
            match inversions {
                Some(inversions) => ensemble.step_inverting(&self.rules, inversions, state, next),
                None => ensemble.step(&self.rules, state, next),
            }
            .expect("one state a node, and one type an arc");
            observe(Update { step, nodes: ensemble.nodes(), before: state, after: next, counted });
            std::mem::swap(state, next);
        }
    }
}
