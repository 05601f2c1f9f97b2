//! A network's three patterns, cut down to what a picture can show.

use std::ops::Range;

use ndarray::Array2;

use crate::draw::colour::{Ramp, Rgb};
use crate::draw::numbers::{Tick, evenly, round_ticks};
use crate::error::{PlotError, require_some, require_within};

pub(crate) const MAX_COLUMNS: usize = 500;
const MAX_ROWS: usize = 700;

/// The highest level of a cell. It is even, so that the middle of a range has a level.
const TOP_LEVEL: u8 = 254;

/// One of the three patterns.
pub(crate) struct Kind {
    pub(crate) name: &'static str,
    pub(crate) meaning: &'static str,
    pub(crate) ramp: Ramp,
    low: f64,
}

pub(crate) const KINDS: [Kind; 3] = [
    Kind { name: "TEP", meaning: "State", ramp: Ramp::Binary, low: 0.0 },
    Kind { name: "D-TEP", meaning: "Density of alive neighbours", ramp: Ramp::Viridis, low: 0.0 },
    Kind { name: "SD-TEP", meaning: "Density, negative if dead", ramp: Ramp::BlueToRed, low: -1.0 },
];

impl Kind {
    /// The colour of each level.
    pub(crate) fn palette(&self) -> Vec<Rgb> {
        (0..=TOP_LEVEL).map(|level| self.ramp.at(f64::from(level) / f64::from(TOP_LEVEL))).collect()
    }

    /// The labels of its colour bar.
    pub(crate) fn ticks(&self) -> Vec<Tick> {
        match self.ramp {
            Ramp::Binary => [(0.25, "dead"), (0.75, "alive")]
                .map(|(position, label)| Tick { position, label: label.into() })
                .into(),
            _ => round_ticks([self.low, 1.0], 2),
        }
    }
}

/// The TEP, D-TEP and SD-TEP of one network, in at most 1 MB.
///
/// Of more than 500 nodes it keeps 500, evenly spaced from the first to the last. Of more than 700
/// steps it keeps every n-th, with n odd so that blinking nodes still blink. Nothing is averaged,
/// so each cell drawn is a value of the run, and the pictures say what was left out.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Patterns {
    /// The levels of the three kinds, by row and column.
    pub(crate) cells: Array2<[u8; 3]>,
    /// The degree of each column.
    pub(crate) degrees: Vec<u32>,
    pub(crate) nodes: usize,
    pub(crate) first_step: usize,
    pub(crate) stride: usize,
}

impl Patterns {
    /// `cell(step, node)` gives the three patterns' values, where `node` indexes `degrees`, which
    /// are sorted up or down. It is asked only for the cells that are kept, in order of step.
    pub fn from_fn(
        steps: Range<usize>,
        degrees: &[u32],
        mut cell: impl FnMut(usize, usize) -> [f64; 3],
    ) -> Result<Self, PlotError> {
        require_some("steps", steps.len())?;
        require_some("nodes", degrees.len())?;
        let stride = steps.len().div_ceil(MAX_ROWS) | 1;
        let nodes: Vec<_> = evenly(degrees.len(), MAX_COLUMNS).collect();
        let mut cells = Array2::default((steps.len().div_ceil(stride), nodes.len()));
        for ((row, column), levels) in cells.indexed_iter_mut() {
            let levels: &mut [u8; 3] = levels;
            let values = cell(steps.start + row * stride, nodes[column]);
            for ((level, value), kind) in levels.iter_mut().zip(values).zip(&KINDS) {
                require_within(kind.name, kind.low..=1.0, value)?;
                *level =
                    ((value - kind.low) / (1.0 - kind.low) * f64::from(TOP_LEVEL)).round() as u8;
            }
        }
        Ok(Self {
            cells,
            degrees: nodes.iter().map(|&node| degrees[node]).collect(),
            nodes: degrees.len(),
            first_step: steps.start,
            stride,
        })
    }
}
