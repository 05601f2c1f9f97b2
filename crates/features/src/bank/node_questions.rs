//! What a block's automata ask of the nodes' labels and numbers.

use fearless_simd::{f32x16, prelude::*};
use llna_core::{Draws, LANES, LaneBits};
use netgraph::Label;

use super::scales::NodeScale;

/// The lanes that ask about the same few numbers, so that one vector of products serves them.
pub(super) const GROUP: usize = 16;

/// The numbers that a group asks about, unless more are needed to cover them all.
const NUMBERS_A_GROUP: usize = 6;

/// A random bit a lane for each label of one column, in the lanes that heed the column.
#[derive(Debug, Clone)]
pub(super) struct LabelQuestion {
    pub key: u64,
    pub lanes: LaneBits,
}

impl LabelQuestion {
    /// The label decides its bits, so that no label needs to be known beforehand.
    #[inline]
    pub fn answers(&self, label: Label) -> LaneBits {
        let mut draws = Draws::new(label.0 ^ self.key);
        LaneBits(std::array::from_fn(|_| draws.word())) & self.lanes
    }

    /// A question for each of `columns` columns of node labels, the first with `key`. A lane heeds
    /// each with the chance 1/√columns: some see one column alone, and some a few together.
    pub fn draw_for_nodes(columns: usize, key: u64, draws: &mut Draws) -> Vec<Self> {
        let chance = (columns as f64).sqrt().recip();
        let question = |column| Self {
            key: if column == 0 { key } else { draws.word() },
            lanes: LaneBits::from_fn(|_| columns == 1 || draws.chance(chance)),
        };
        (0..columns).map(question).collect()
    }
}

/// Whether a weighted sum of a node's standardised numbers is above a threshold, in each of
/// [`GROUP`] lanes.
#[derive(Debug, Clone)]
pub(super) struct NumberQuestions {
    /// Each number's place, and its weight in each lane.
    pub terms: Vec<(usize, [f32; GROUP])>,
    pub thresholds: [f32; GROUP],
}

/// Deals places in random order, each once before any comes again.
pub(super) struct Deck {
    places: Vec<usize>,
    dealt: usize,
}

impl Deck {
    /// The deck of those of `scales`, counted from `first`, that vary; `None` if none does.
    pub fn of(scales: &[NodeScale], first: usize) -> Option<Self> {
        let varying = (first..).zip(scales).filter(|(_, scale)| scale.spread > 0.0);
        let places: Vec<_> = varying.map(|(place, _)| place).collect();
        (!places.is_empty()).then_some(Self { dealt: places.len(), places })
    }

    fn deal(&mut self, draws: &mut Draws) -> Vec<usize> {
        let count = NUMBERS_A_GROUP.max(self.places.len().div_ceil(LANES / GROUP));
        let count = count.min(self.places.len());
        if self.dealt + count > self.places.len() {
            draws.shuffle(&mut self.places);
            self.dealt = 0;
        }
        self.dealt += count;
        self.places[self.dealt - count..self.dealt].to_vec()
    }
}

impl NumberQuestions {
    /// Even lanes ask about one number, and odd ones about a random mix. The threshold is the sum
    /// at a random example.
    pub fn draw(deck: &mut Deck, scales: &[&NodeScale], draws: &mut Draws) -> Self {
        let mut terms: Vec<_> = deck.deal(draws).into_iter().map(|at| (at, [0.0; GROUP])).collect();
        let examples = terms.iter().map(|&(at, _)| scales[at].examples.len()).min().unwrap_or(0);
        let mut thresholds = [0.0; GROUP];
        for (lane, threshold) in thresholds.iter_mut().enumerate() {
            let alone = (lane % 2 == 0).then(|| draws.below(terms.len() as u32) as usize);
            for (term, (_, weights)) in terms.iter_mut().enumerate() {
                // Three uniform draws add up to nearly a normal one, and round alike everywhere.
                let weight = (draws.fraction() + draws.fraction() + draws.fraction() - 1.5) as f32;
                weights[lane] = alone.map_or(weight, |one| weight * f32::from(one == term));
            }
            let sum = |example: usize| {
                terms.iter().fold(0.0, |sum, &(at, weights)| {
                    sum + weights[lane] * scales[at].standardize(scales[at].examples[example])
                })
            };
            let sums: Vec<f32> = (0..examples).map(sum).collect();
            let chosen = sums.get(draws.below(examples as u32) as usize).copied().unwrap_or(0.0);
            *threshold = chosen;
            // Nothing is above the top value, which is common if a number is a flag: ask for less.
            if sums.iter().all(|&sum| sum <= chosen) && sums.iter().any(|&sum| sum < chosen) {
                terms.iter_mut().for_each(|(_, weights)| weights[lane] *= -1.0);
                *threshold = -chosen;
            }
        }
        Self { terms, thresholds }
    }

    /// One bit a lane, for each of four nodes at once, whose sums do not wait for each other. The
    /// products are not fused with the sums, so every CPU rounds alike.
    #[inline(always)]
    pub fn answers<S: Simd>(&self, simd: S, nodes: [&[f32]; 4]) -> [u16; 4] {
        let mut sums = [f32x16::splat(simd, 0.0); 4];
        for &(at, weights) in &self.terms {
            let weights = f32x16::simd_from(simd, weights);
            for (sum, numbers) in sums.iter_mut().zip(nodes) {
                *sum += weights * numbers[at];
            }
        }
        let (thresholds, mut answers) = (f32x16::simd_from(simd, self.thresholds), [0; 4]);
        for (answer, sum) in answers.iter_mut().zip(sums) {
            *answer = sum.simd_gt(thresholds).to_bitmask() as u16;
        }
        answers
    }
}
