//! Decision functions, and the decision values that they give.

use serde::{Deserialize, Serialize};

use crate::simd::{LANES, dot, vectorized};
use crate::targets::first_largest;

/// With more boundaries than this, rows are better taken side by side, a vector lane each.
const FEW_BOUNDARIES: usize = 3;

/// A weighted sum of a row's inputs: its standardised columns, or its kernel values.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Boundary {
    /// Inputs' indices, and their weights.
    pub terms: Vec<(u32, f64)>,
    /// The constant. It is infinite against a class that had no training rows.
    pub bias: f64,
}

/// What the boundaries of a [`Function`] stand for.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outputs {
    /// One for each pair of these classes, which ascend: (0, 1), (0, 2), …, (1, 2), …. It is
    /// positive on the side of the first.
    Pairs(Vec<usize>),
    /// One for each of these classes, which ascend, against the rest.
    Classes(Vec<usize>),
    /// One, which is the predicted number.
    Number,
}

/// What a learner has learnt.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Function {
    /// What the boundaries stand for.
    pub outputs: Outputs,
    /// The boundaries.
    pub boundaries: Vec<Boundary>,
}

/// The decision values of some rows.
#[derive(Debug, Clone)]
pub(crate) struct Decisions {
    /// The values a row: one for each class index, or one for a number.
    pub width: usize,
    /// For a class, its margin against its strongest rival; −∞ if it did not train.
    pub values: Vec<f64>,
    /// Each row's class; empty for numbers.
    pub winners: Vec<usize>,
    /// Each class's wins in the latest vote, kept for its memory.
    wins: Vec<usize>,
}

impl Outputs {
    /// The classes; none for a number.
    pub fn classes(&self) -> &[usize] {
        match self {
            Self::Pairs(classes) | Self::Classes(classes) => classes,
            Self::Number => &[],
        }
    }

    /// The number of boundaries.
    pub fn count(&self) -> usize {
        match self {
            Self::Pairs(classes) => classes.len() * classes.len().saturating_sub(1) / 2,
            Self::Classes(classes) => classes.len(),
            Self::Number => 1,
        }
    }

    /// The decision values a row.
    pub(crate) fn width(&self) -> usize {
        self.classes().last().map_or(1, |last| last + 1)
    }
}

impl Function {
    /// Adds the decisions for rows with these `inputs`, of which the first `count` matter.
    pub(crate) fn decide<T: Copy + Into<f64>>(
        &self,
        inputs: &[&[T]],
        count: usize,
        decisions: &mut Decisions,
    ) {
        if self.boundaries.len() <= FEW_BOUNDARIES {
            let dense: Vec<_> = self.boundaries.iter().map(|one| one.dense(count)).collect();
            for row in inputs {
                let sums = dense.iter().zip(&self.boundaries);
                decisions
                    .push(&self.outputs, sums.map(|(w, one)| one.bias + dot(w, &row[..count])));
            }
            return;
        }
        let mut lanes = vec![[0.0; LANES]; count];
        for rows in inputs.chunks(LANES) {
            for (lane, row) in rows.iter().enumerate() {
                lanes.iter_mut().zip(*row).for_each(|(lanes, &value)| lanes[lane] = value.into());
            }
            let sums: Vec<_> = self.boundaries.iter().map(|one| one.sums(&lanes)).collect();
            for lane in 0..rows.len() {
                decisions.push(&self.outputs, sums.iter().map(|sums| sums[lane]));
            }
        }
    }

    /// Replaces each input's index.
    pub(crate) fn reindex(&mut self, index: impl Fn(usize) -> usize) {
        let terms = self.boundaries.iter_mut().flat_map(|boundary| &mut boundary.terms);
        terms.for_each(|term| term.0 = index(term.0 as usize) as u32);
    }
}

impl Boundary {
    /// The weight of each of `count` inputs.
    pub(crate) fn dense(&self, count: usize) -> Vec<f64> {
        let mut weights = vec![0.0; count];
        self.terms.iter().for_each(|&(input, weight)| weights[input as usize] += weight);
        weights
    }

    fn sums(&self, inputs: &[[f64; LANES]]) -> [f64; LANES] {
        vectorized!(_ => {
            let mut sums = [self.bias; LANES];
            for &(input, weight) in &self.terms {
                for (sum, value) in sums.iter_mut().zip(inputs[input as usize]) {
                    *sum += weight * value;
                }
            }
            sums
        })
    }
}

impl Decisions {
    pub fn new(outputs: &Outputs) -> Self {
        Self { width: outputs.width(), values: Vec::new(), winners: Vec::new(), wins: Vec::new() }
    }

    /// Adds a row, given the value of each boundary.
    pub fn push(&mut self, outputs: &Outputs, sums: impl Iterator<Item = f64>) {
        let start = self.values.len();
        self.values.resize(start + self.width, f64::NEG_INFINITY);
        let values = &mut self.values[start..];
        match outputs {
            Outputs::Number => sums.for_each(|sum| values[0] = sum),
            Outputs::Classes(classes) => {
                classes.iter().zip(sums).for_each(|(&class, sum)| values[class] = sum);
                self.winners.push(to_margins(values));
            }
            // The class that wins the most pairs is the answer, as in libsvm.
            Outputs::Pairs(classes) => {
                classes.iter().for_each(|&class| values[class] = f64::INFINITY);
                self.wins.clear();
                self.wins.resize(classes.len(), 0);
                for ([first, second], sum) in pairings(classes.len()).zip(sums) {
                    self.wins[if sum > 0.0 { first } else { second }] += 1;
                    values[classes[first]] = values[classes[first]].min(sum);
                    values[classes[second]] = values[classes[second]].min(-sum);
                }
                self.winners.push(classes[first_largest(&self.wins)]);
            }
        }
    }
}

/// Every pair of `classes` places, in the order of [`Outputs::Pairs`].
pub(crate) fn pairings(classes: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..classes).flat_map(move |first| (first + 1..classes).map(move |second| [first, second]))
}

/// Replaces each value by half its lead over the largest other, and gives the first largest.
pub(crate) fn to_margins(values: &mut [f64]) -> usize {
    let top = (1..values.len()).fold(0, |top, at| if values[at] > values[top] { at } else { top });
    let others = values.iter().enumerate().filter(|&(at, _)| at != top);
    let (best, second) = (values[top], others.fold(f64::NEG_INFINITY, |most, x| most.max(*x.1)));
    for (at, value) in values.iter_mut().enumerate().filter(|(_, value)| value.is_finite()) {
        *value = (*value - if at == top { second } else { best }) / 2.0;
    }
    top
}
