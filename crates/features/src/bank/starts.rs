//! The starts of a block's automata: what they ask of each node, and how the answers combine.

use bytemuck::cast_slice_mut;
use fearless_simd::{prelude::*, u64x8};
use llna_core::{Draws, LANES, LaneBits};
use prefetch_index::prefetch_index;

use super::automata::Automaton;
use super::measures::{MEASURES, Profile, RANGES};
use super::node_questions::{Deck, GROUP, LabelQuestion, NumberQuestions};
use super::scales::Scales;
use super::values::CodedLabels;

/// Where each measure's rows begin in [`Starts::answers`], then where they end.
const FIRST_ROWS: [usize; MEASURES + 1] = {
    let (mut rows, mut measure) = ([0; _], 0);
    while measure < MEASURES {
        rows[measure + 1] = rows[measure] + RANGES[measure].high as usize + 1;
        measure += 1;
    }
    rows
};

/// What is read of a network's nodes.
pub(super) struct NodeValues {
    pub labels: Vec<CodedLabels>,
    /// Node after node, its standardised numbers. Empty if none are read.
    pub numbers: Vec<f32>,
    /// Whether those are more than summaries of edges.
    pub has_own_numbers: bool,
}

/// A start is made in up to three stages:
///
/// ```text
/// s = first structural question XOR second
/// s = (s AND heeds_structure) XOR the labels' bits          if there are labels
/// s = ((s XOR opposite) OR forgets) AND number question     in the lanes that ask one
/// ```
#[derive(Clone)]
pub(super) struct Starts {
    /// For each measure and value, the lanes with an odd number of questions that it says yes to.
    answers: Vec<LaneBits>,
    heeds_structure: LaneBits,
    pub labels: Vec<LabelQuestion>,
    /// The questions of the first groups of lanes; any further lanes ask none.
    pub numbers: Vec<NumberQuestions>,
    pub opposite: LaneBits,
    pub forgets: LaneBits,
}

impl Starts {
    /// Lays out the structural questions of `automata`, one a lane, and draws those about data.
    pub fn new(automata: &[Automaton], scales: &Scales, label_key: u64, draws: &mut Draws) -> Self {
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
        let heeds_labels = LaneBits::from_fn(|lane| automata[lane].heeds_labels);
        let mut labels = LabelQuestion::draw_for_nodes(scales.node_labels.len(), label_key, draws);
        labels.iter_mut().for_each(|question| question.lanes = question.lanes & heeds_labels);

        let numbers = draw_number_questions(scales, draws);
        let asks = |lane: usize| lane < GROUP * numbers.len();
        // The summaries of edges say less than a node's own numbers, so structure keeps more weight.
        let forgetting = if scales.node_numbers.is_empty() { 0.25 } else { 0.5 };
        Self {
            answers,
            heeds_structure: LaneBits::from_fn(|lane| automata[lane].heeds_structure),
            labels,
            opposite: LaneBits::from_fn(|lane| asks(lane) && draws.bit()),
            forgets: LaneBits::from_fn(|lane| asks(lane) && draws.chance(forgetting)),
            numbers,
        }
    }

    /// For each column of `values`, the bits of each of its codes.
    pub fn label_rows(&self, values: &NodeValues) -> Vec<Vec<LaneBits>> {
        let rows = |(question, coded): (&LabelQuestion, &CodedLabels)| {
            coded.labels.iter().map(|&label| question.answers(label)).collect()
        };
        self.labels.iter().zip(&values.labels).map(rows).collect()
    }

    /// Sets `state` to the starts of `nodes`.
    #[inline(always)]
    pub fn fill<S: Simd>(
        &self,
        simd: S,
        nodes: &[u32],
        profiles: &[Profile],
        (values, label_rows): (&NodeValues, &[Vec<LaneBits>]),
        state: &mut [LaneBits],
    ) {
        let answers = &self.answers[..FIRST_ROWS[MEASURES]];
        for (at, (&node, state)) in nodes.iter().zip(&mut *state).enumerate() {
            if let Some(&later) = nodes.get(at + 16) {
                let profile = &profiles[later as usize];
                [0, MEASURES - 1].into_iter().for_each(|end| prefetch_index(profile, end));
            }
            let mut bits = u64x8::splat(simd, 0);
            for (measure, &value) in profiles[node as usize].iter().enumerate() {
                let row = FIRST_ROWS[measure] + usize::from(value.min(RANGES[measure].high));
                bits ^= load(simd, &answers[row]);
            }
            if !label_rows.is_empty() {
                bits &= load(simd, &self.heeds_structure);
                for (rows, coded) in label_rows.iter().zip(&values.labels) {
                    bits ^= load(simd, &rows[coded.codes[node as usize] as usize]);
                }
            }
            bits.store_array(&mut state.0);
        }
        if !values.numbers.is_empty() {
            let width = values.numbers.len() / profiles.len();
            self.ask_numbers(simd, nodes, &values.numbers, width, state);
        }
    }

    #[inline(always)]
    fn ask_numbers<S: Simd>(
        &self,
        simd: S,
        nodes: &[u32],
        numbers: &[f32],
        width: usize,
        state: &mut [LaneBits],
    ) {
        for (nodes, state) in nodes.chunks(4).zip(state.chunks_mut(4)) {
            let row =
                |at: usize| &numbers[nodes[at.min(nodes.len() - 1)] as usize * width..][..width];
            let (rows, mut said) = ([row(0), row(1), row(2), row(3)], [LaneBits::splat(true); 4]);
            for (group, questions) in self.numbers.iter().enumerate() {
                for (said, answers) in said.iter_mut().zip(questions.answers(simd, rows)) {
                    let quarter = if cfg!(target_endian = "big") { group ^ 3 } else { group };
                    cast_slice_mut(&mut said.0)[quarter] = answers;
                }
            }
            for (state, said) in state.iter_mut().zip(&said) {
                let before = load(simd, state) ^ load(simd, &self.opposite);
                ((before | load(simd, &self.forgets)) & load(simd, said)).store_array(&mut state.0);
            }
        }
    }
}

/// If nodes have numbers of their own, all lanes ask: a quarter about any summaries of edges.
/// Otherwise half the lanes ask about those.
fn draw_number_questions(scales: &Scales, draws: &mut Draws) -> Vec<NumberQuestions> {
    const GROUPS: usize = LANES / GROUP;
    let all: Vec<_> = scales.node_scales().collect();
    let own = Deck::of(&scales.node_numbers, 0);
    let summaries = Deck::of(&scales.edge_summaries, scales.node_numbers.len());
    let shares = match (own, summaries) {
        (Some(own), Some(summaries)) => vec![(own, GROUPS * 3 / 4), (summaries, GROUPS / 4)],
        (Some(own), None) => vec![(own, GROUPS)],
        (None, Some(summaries)) => vec![(summaries, GROUPS / 2)],
        (None, None) => vec![],
    };
    let mut questions = Vec::new();
    for (mut deck, groups) in shares {
        questions.extend((0..groups).map(|_| NumberQuestions::draw(&mut deck, &all, draws)));
    }
    questions
}

#[inline(always)]
fn load<S: Simd>(simd: S, bits: &LaneBits) -> u64x8<S> {
    u64x8::simd_from(simd, bits.0)
}
