//! One pair of classes on its way through the rounds of [`super::working_set`].
//!
//! The sizes of a warm working set follow from one estimate. Holding out rows takes away the pull
//! of some m bounded support vectors. Those pulls point every which way, so in a margin that f free
//! vectors hold in place they move each decision value by about √(m·f) rows' worth: a random walk
//! of m steps, in f dimensions. The set takes the free rows twice over, and that many more.

use super::active_set;
use super::bulk_start::{BulkStart, Placement};
use crate::learn::cholesky::Cholesky;
use crate::learn::learner::Stop;
use crate::learn::svm::dual::{Dual, TOLERANCE, Violator};
use crate::learn::svm::pairs::{Pair, PairSolution, Task};
use crate::matrix::Matrix;
use crate::rows::spread;
use crate::simd::{add_scaled, products, vectorized};

/// A cold start takes this many rows of each class.
const FIRST_ROWS: usize = 32;

/// A warm start takes this many rows more than it expects to need.
const SPARE_ROWS: usize = 12;

/// With this many support vectors a column, [`BulkStart`] is the faster way to place them.
const BULK_ROWS: usize = 8;

/// So many rounds without a new violator mean that rounding errors keep the gap open.
const MAX_IDLE_ROUNDS: usize = 8;

/// The rows and the factors that standardise their columns.
#[derive(Clone, Copy)]
pub(super) struct Scaled<'a> {
    pub values: &'a Matrix<f32>,
    pub factors: &'a [f32],
}

pub(super) struct PairSolver<'a> {
    data: Scaled<'a>,
    pub index: usize,
    pub pair: &'a Pair,
    pub dual: Dual,
    /// The working set, ascending.
    set: Vec<u32>,
    /// Σ βx over the stored values.
    combination: Vec<f64>,
    pub weights: Vec<f32>,
    /// How precisely the next round solves the working set.
    tolerance: f32,
    steps_left: usize,
    idle_rounds: usize,
    is_placed: bool,
}

/// Memory that one solver hands to the next.
#[derive(Default)]
pub(super) struct Scratch {
    rows: Matrix<f32>,
    factor: Cholesky,
}

impl<'a> PairSolver<'a> {
    pub fn new(data: Scaled<'a>, task: &Task<'a>, index: usize) -> Self {
        let pair = &task.order.pairs[index];
        let mut solver = Self {
            data,
            index,
            pair,
            dual: Dual::new(task, pair),
            set: Vec::new(),
            combination: vec![0.0; data.values.stride()],
            weights: vec![0.0; data.values.stride()],
            tolerance: TOLERANCE / 2.0,
            // Hard problems take about ten steps a row.
            steps_left: 10_000 + 100 * pair.len(),
            idle_rounds: 0,
            is_placed: false,
        };
        match task.start_of(index) {
            Some(start) => solver.start_from(start),
            None => {
                let rows = solver.training_rows();
                let classes =
                    rows.split_at(rows.partition_point(|&row| pair.target(row as usize) > 0.0));
                solver.set =
                    [spread(classes.0, FIRST_ROWS), spread(classes.1, FIRST_ROWS)].concat();
            }
        }
        solver
    }

    fn training_rows(&self) -> Vec<u32> {
        (0..self.pair.len() as u32).filter(|&row| self.dual.trains(row as usize)).collect()
    }

    fn start_from(&mut self, start: &PairSolution) {
        let (free, bounded) = count_support(&start.support, start.costs.iter().copied());
        if free + bounded > BULK_ROWS * self.weights.len() {
            let held_out = self.pair.len() - self.training_rows().len();
            return self.place(|bulk| bulk.place_near(&start.weights, start.bias, held_out));
        }
        self.dual.start_from(start);
        let band = (2 * bounded).min((20 * bounded * (free + 1)).isqrt());
        self.begin(&start.near, 2 * free + band + SPARE_ROWS);
    }

    /// Starts afresh, from where `place` puts the training rows.
    fn place(&mut self, place: impl FnOnce(&BulkStart<'a>) -> Placement) {
        let training = self.training_rows();
        let positives = training.partition_point(|&row| self.pair.target(row as usize) > 0.0);
        let rows = training.iter().map(|&row| self.row(row)).collect();
        let costs = training.iter().map(|&row| self.dual.costs[row as usize].into()).collect();
        let placed = place(&BulkStart::new(rows, positives, self.data.factors, costs));
        let mut distances = Vec::with_capacity(training.len());
        for (index, &row) in training.iter().enumerate() {
            self.dual.set(row as usize, placed.coefficients[index]);
            distances.push(Violator { row, amount: -placed.distances[index] });
        }
        let near: Vec<u32> = Dual::worst(distances, BULK_ROWS * self.weights.len()).collect();
        self.dual.remove_surplus(self.dual.coefficients.iter().sum(), &near);
        self.begin(&near, near.len());
        (self.is_placed, self.tolerance) = (true, TOLERANCE / 2.0);
    }

    /// Takes over the coefficients, with the first `size` training rows of `near` as working set.
    fn begin(&mut self, near: &[u32], size: usize) {
        let near = near.iter().filter(|&&row| self.dual.trains(row as usize));
        self.set = near.take(size).copied().collect();
        self.set.sort_unstable();
        self.combination.fill(0.0);
        for (row, coefficient) in self.dual.support() {
            self.shift(row, coefficient);
        }
        self.update_weights();
    }

    fn row(&self, row: u32) -> &'a [f32] {
        self.data.values.row(self.pair.position(row as usize))
    }

    fn shift(&mut self, row: u32, change: f64) {
        let values = self.row(row);
        add_scaled(&mut self.combination, change, values);
    }

    fn update_weights(&mut self) {
        let columns = self.weights.iter_mut().zip(self.combination.iter().zip(self.data.factors));
        vectorized!(_ => for (weight, (sum, &factor)) in columns {
            *weight = (sum * f64::from(factor) * f64::from(factor)) as f32;
        });
    }

    /// Solves the problem on the working set.
    pub fn improve(&mut self, scratch: &mut Scratch) {
        let rows: Vec<&[f32]> = self.set.iter().map(|&row| self.row(row)).collect();
        let mut part = self.dual.restricted(&self.set);
        products(&[&self.weights], &rows, &mut part.gradient, 0);
        for (gradient, &row) in part.gradient.iter_mut().zip(&self.set) {
            *gradient = self.pair.target(row as usize) - *gradient;
        }

        // Measuring from one of the rows keeps the products small, and so their rounding errors.
        let (scaled, centre) = (&mut scratch.rows, rows[rows.len() / 2]);
        scaled.reshape(rows.len(), self.weights.len());
        vectorized!(_ => for (index, row) in rows.iter().enumerate() {
            let columns = row.iter().zip(centre).zip(self.data.factors);
            for (out, ((value, centre), factor)) in scaled.row_mut(index).iter_mut().zip(columns) {
                *out = (value - centre) * factor;
            }
        });
        let steps = &mut self.steps_left;
        active_set::optimise(&mut part, scaled, &mut scratch.factor, self.tolerance, steps);

        for (index, &coefficient) in part.coefficients.iter().enumerate() {
            let row = self.set[index];
            let change = coefficient - self.dual.coefficients[row as usize];
            if change != 0.0 {
                self.shift(row, change);
                self.dual.set(row as usize, coefficient);
            }
        }
        self.update_weights();
    }

    /// With the gradient current for all rows: the solution, or else a larger working set.
    pub fn check(&mut self, task: &Task) -> Option<PairSolution> {
        let (bias, gap) = self.dual.bias_and_gap();
        let stop = if gap < TOLERANCE {
            Stop::Converged
        } else if self.steps_left == 0 || self.idle_rounds == MAX_IDLE_ROUNDS {
            Stop::IterationLimit
        } else {
            self.grow(bias);
            return None;
        };
        let weights = std::mem::take(&mut self.weights);
        Some(PairSolution { weights, ..self.dual.solution(task, stop) })
    }

    /// Adds the rows that violate the optimality conditions most, and some that nearly do.
    fn grow(&mut self, bias: f32) {
        let mut outsiders = self.dual.violators(bias, -0.1);
        outsiders.retain(|outsider| self.set.binary_search(&outsider.row).is_err());
        let violators = outsiders.iter().filter(|outsider| outsider.amount > 0.0).count();
        if violators > BULK_ROWS * self.weights.len() && !self.is_placed {
            let support = self.dual.support();
            let costs = support.iter().map(|term| self.dual.costs[term.0 as usize]);
            let (free, bounded) = count_support(&support, costs);
            if bounded > free {
                return self.place(BulkStart::place);
            }
        }
        let count = (2 * violators + 4).min(self.set.len().max(2 * FIRST_ROWS));
        self.idle_rounds += usize::from(violators == 0);
        // While violators must wait, the working set's solution is a passing one.
        self.tolerance = if violators > count { 0.1 } else { TOLERANCE / 2.0 };
        self.set.extend(Dual::worst(outsiders, count));
        self.set.sort_unstable();
    }
}

/// How many support vectors are on the margin, and how many at their bound.
fn count_support(support: &[(u32, f64)], costs: impl Iterator<Item = f32>) -> (usize, usize) {
    let free = support.iter().zip(costs).filter(|(term, c)| term.1.abs() < f64::from(*c)).count();
    (free, support.len() - free)
}
