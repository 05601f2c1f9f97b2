//! What a block's automata ask of the arcs. Where the answer is yes, a node sees that neighbour's
//! state inverted.

use llna_core::{Draws, LANES, LaneBits};

use super::node_questions::LabelQuestion;
use super::scales::Scales;
use super::values::ArcValues;

/// Each lane asks about one column of the arcs, and the other columns' rows are 0 in that lane.
#[derive(Debug, Clone)]
pub(super) struct ArcQuestions {
    /// For each number, the answers for each rank, and last for a missing number.
    pub numbers: Vec<Vec<LaneBits>>,
    pub labels: Vec<LabelQuestion>,
    /// The answers for each direction.
    pub directions: Option<Vec<LaneBits>>,
}

impl ArcQuestions {
    /// `None` if `scales` read nothing of the arcs.
    pub fn draw(scales: &Scales, draws: &mut Draws) -> Option<Self> {
        let (numbers, labels) = (scales.edge_cuts().count(), scales.edge_labels.len());
        let columns = numbers + labels + usize::from(scales.direction);
        if columns == 0 {
            return None;
        }
        let asked: [u32; LANES] = std::array::from_fn(|_| draws.below(columns as u32));
        let lanes = |column: usize| LaneBits::from_fn(|lane| asked[lane] as usize == column);
        let random_row = |draws: &mut Draws| LaneBits(std::array::from_fn(|_| draws.word()));
        // "Is it above this cut?", or in half the lanes the opposite.
        let number = |(column, (_, cuts)): (usize, (_, &[f32]))| {
            let cut: [u32; LANES] = std::array::from_fn(|_| draws.below(cuts.len() as u32));
            let (opposite, missing, lanes) = (random_row(draws), random_row(draws), lanes(column));
            let ranks = (0..=cuts.len() as u32).map(|rank| LaneBits::from_fn(|at| rank > cut[at]));
            ranks.chain([missing]).map(|row| (row ^ opposite) & lanes).collect()
        };
        Some(Self {
            numbers: scales.edge_cuts().enumerate().map(number).collect(),
            labels: (numbers..numbers + labels)
                .map(|column| LabelQuestion { key: draws.word(), lanes: lanes(column) })
                .collect(),
            directions: (scales.direction)
                .then(|| (0..3).map(|_| random_row(draws) & lanes(columns - 1)).collect()),
        })
    }

    /// The lanes that say yes to each of `types`.
    pub fn answers(&self, values: &ArcValues, types: &ArcTypes) -> Vec<LaneBits> {
        let of_labels: Vec<Vec<_>> = (self.labels.iter().zip(&values.labels))
            .map(|(asked, coded)| coded.labels.iter().map(|&label| asked.answers(label)).collect())
            .collect();
        let tables = self.numbers.iter().chain(&of_labels).chain(&self.directions);
        let Some(arcs) = &types.own else {
            return tables.fold(vec![LaneBits::default()], |rows, table| {
                rows.iter().flat_map(|&row| table.iter().map(move |&more| row ^ more)).collect()
            });
        };
        let mut rows = vec![LaneBits::default(); arcs.len()];
        for (table, (codes, _)) in tables.zip(values.columns()) {
            for (row, &arc) in rows.iter_mut().zip(arcs) {
                *row = *row ^ table[codes[arc] as usize];
            }
        }
        rows
    }
}

/// A number for each arc, such that arcs with the same number get the same answers.
pub(super) struct ArcTypes {
    /// The columns' codes as the digits of one number, or else the arc's place.
    pub types: Vec<u32>,
    /// The arcs, if each has its own type, because there are more combinations of codes than arcs.
    own: Option<Vec<usize>>,
}

impl ArcTypes {
    /// The types of `count` `arcs`, in their order.
    pub fn new(
        values: &ArcValues,
        arcs: impl Iterator<Item = usize> + Clone,
        count: usize,
    ) -> Self {
        let combinations = values.columns().fold(1, |all: usize, (_, of)| all.saturating_mul(of));
        if combinations > count {
            return Self { types: (0..count as u32).collect(), own: Some(arcs.collect()) };
        }
        let mut types = vec![0; count];
        for (codes, base) in values.columns() {
            arcs.clone().enumerate().for_each(|(at, arc)| {
                types[at] = types[at] * base as u32 + codes[arc];
            });
        }
        Self { types, own: None }
    }
}
