//! The draw of one automaton.

use llna_core::{Draws, Rule};

use super::measures::RANGES;

/// The updates of a run.
pub(super) const STEPS: usize = 4;

/// The chance that a rule treats a ninth otherwise than the one below it.
const SWITCH_CHANCE: f64 = 0.25;

/// Whether one of a node's measures is above a threshold.
#[derive(Debug, Clone, Copy)]
pub(super) struct Question {
    pub measure: usize,
    pub threshold: u16,
}

/// A rule, a start and what is counted.
#[derive(Debug, Clone)]
pub(super) struct Automaton {
    pub rule: Rule,
    /// A node starts alive if exactly one of these holds.
    pub questions: [Question; 2],
    /// With node labels: whether the questions still count.
    pub heeds_structure: bool,
    /// With node labels: whether a random half of the labels invert the start.
    pub heeds_labels: bool,
    /// For each update, the states before and after it of the nodes that are counted.
    pub counted: [[bool; 2]; STEPS],
}

impl Automaton {
    /// Draws the automaton that has the place `index` in its bank.
    pub fn draw(index: usize, random: &mut Draws) -> Self {
        Self {
            rule: draw_rule(random),
            questions: [draw_question(random), draw_question(random)],
            heeds_structure: index % 8 < 6,
            heeds_labels: !index.is_multiple_of(8),
            counted: std::array::from_fn(|_| [random.bit(), random.bit()]),
        }
    }
}

/// Neighbouring ninths mostly agree, so that similar networks evolve similarly.
fn draw_rule(random: &mut Draws) -> Rule {
    let (mut index, mut listed) = (0, false);
    for place in 0..18 {
        listed ^= random.chance(if place % 9 == 0 { 0.5 } else { SWITCH_CHANCE });
        index |= u32::from(listed) << place;
    }
    Rule::from_index(index)
}

fn draw_question(random: &mut Draws) -> Question {
    let mut ticket = random.below(RANGES.iter().map(|range| range.weight).sum::<u32>());
    let mut measure = 0;
    while ticket >= RANGES[measure].weight {
        ticket -= RANGES[measure].weight;
        measure += 1;
    }
    Question { measure, threshold: RANGES[measure].threshold(random.fraction()) }
}
