//! One-against-one classification: every pair of classes is a two-class problem of its own.

use std::ops::Range;

use crate::learn::function::{Outputs, pairings};
use crate::learn::learner::Stop;
use crate::learn::trainer::Part;
use crate::targets::class_sizes;
use crate::{EvalError, Target};

/// The order in which rows are stored: class by class, so that a pair's rows are two ranges.
/// A *position* is a place in that order.
#[derive(Debug)]
pub(crate) struct ClassOrder {
    /// The caller's row at each position.
    pub rows: Vec<usize>,
    /// The classes that occur.
    pub outputs: Outputs,
    /// The positions of each of those classes.
    pub spans: Vec<Range<usize>>,
    pub pairs: Vec<Pair>,
}

/// The rows of two classes, numbered from 0 through both. Those of the first are the positive ones.
#[derive(Debug, Clone)]
pub(crate) struct Pair {
    /// The classes' places in [`ClassOrder::spans`].
    pub classes: [usize; 2],
    pub positions: [Range<usize>; 2],
}

/// One training problem, for all pairs.
pub(crate) struct Task<'a> {
    pub order: &'a ClassOrder,
    /// The cost C of a margin violation at each position; 0 keeps the row out of training.
    pub costs: Vec<f32>,
    /// Solutions of a similar problem to start from. They change the path, not the optimum.
    pub warm: Option<&'a [PairSolution]>,
    /// Whether other problems will start from its solutions.
    pub is_start: bool,
}

/// The solution for one pair. Its decision value is positive on the side of the first class.
#[derive(Debug, Clone, Default)]
pub(crate) struct PairSolution {
    /// The support vectors, as rows of the pair, with their signed coefficients.
    pub support: Vec<(u32, f64)>,
    /// For a linear SVM, the weight of each stored column.
    pub weights: Vec<f32>,
    pub bias: f64,
    /// For warm starts: the rows of the pair that are nearest the margin, nearest first.
    pub near: Vec<u32>,
    /// For warm starts: the cost of each support vector.
    pub costs: Vec<f32>,
    pub stop: Stop,
}

impl ClassOrder {
    /// Orders `rows`, which ascend and have classes.
    pub fn new(target: &Target, mut rows: Vec<usize>) -> Result<Self, EvalError> {
        let Target::Classes(all) = target else {
            return Err(EvalError::parameter("the target of an SVM", "classes", "numbers"));
        };
        let occurring = class_sizes(all.iter().flatten().copied())?.into_iter().enumerate();
        let classes: Vec<usize> = occurring.filter(|class| class.1 > 0).map(|x| x.0).collect();
        rows.sort_by_key(|&row| all[row]);
        let start = |class: usize| rows.partition_point(|&row| all[row] < Some(class));
        let spans: Vec<_> = classes.iter().map(|&class| start(class)..start(class + 1)).collect();
        let pairs = pairings(spans.len())
            .map(|classes| Pair { classes, positions: classes.map(|at| spans[at].clone()) });
        Ok(Self { rows, outputs: Outputs::Pairs(classes), pairs: pairs.collect(), spans })
    }
}

impl Pair {
    pub fn len(&self) -> usize {
        self.positions[0].len() + self.positions[1].len()
    }

    /// The number of rows of the first class.
    #[inline]
    pub fn positives(&self) -> usize {
        self.positions[0].len()
    }

    #[inline]
    pub fn position(&self, row: usize) -> usize {
        match row.checked_sub(self.positives()) {
            None => self.positions[0].start + row,
            Some(row) => self.positions[1].start + row,
        }
    }

    /// The decision value that `row` should reach.
    #[inline]
    pub fn target(&self, row: usize) -> f32 {
        if row < self.positives() { 1.0 } else { -1.0 }
    }
}

impl PairSolution {
    pub fn worst_stop(solutions: &[Self]) -> Stop {
        solutions.iter().map(|solution| solution.stop).max().unwrap_or_default()
    }
}

impl<'a> Task<'a> {
    pub fn new(
        order: &'a ClassOrder,
        part: Part,
        c: f64,
        warm: Option<&'a [PairSolution]>,
    ) -> Self {
        let costs = order.rows.iter().map(|&row| c as f32 * part.weights[row]).collect();
        Self { order, costs, warm, is_start: part.is_start }
    }

    /// The solution of a pair in which a class has no training rows: the other always wins.
    pub fn one_sided(&self, pair: &Pair) -> Option<PairSolution> {
        let is_absent =
            |side: &usize| self.costs[pair.positions[*side].clone()].iter().all(|&c| c == 0.0);
        let bias = [f64::NEG_INFINITY, f64::INFINITY][(0..2).find(is_absent)?];
        Some(PairSolution { bias, ..PairSolution::default() })
    }

    /// The solution that the pair at `index` starts from, if any.
    pub fn start_of(&self, index: usize) -> Option<&'a PairSolution> {
        Some(&self.warm?[index]).filter(|start| start.bias.is_finite())
    }
}
