//! The dual problem of a two-class SVM, in signed form.
//!
//! It maximises Σ yᵢβᵢ − ½ Σ βᵢβⱼKᵢⱼ subject to Σ βᵢ = 0 and 0 ≤ yᵢβᵢ ≤ Cᵢ. The gradient is
//! gᵢ = yᵢ − Σ βⱼKᵢⱼ. At the optimum no coefficient that may rise has a larger gradient than one
//! that may fall, and the bias is the level between the two groups.

use fearless_simd::{f32x16, prelude::*};

use super::pairs::{Pair, PairSolution, Task};
use crate::learn::learner::Stop;
use crate::simd::{LANES, lines, load, vectorized};

/// How far the optimality conditions may be violated: libsvm's default.
pub(crate) const TOLERANCE: f32 = 1e-3;

/// The state of the solver. The `f32` lists are padded to whole vectors with rows that cannot move.
#[derive(Debug, Default)]
pub(crate) struct Dual {
    /// Each row's C; 0 for one that is held out.
    pub costs: Vec<f32>,
    /// The rows before this one are the positive ones.
    pub positives: usize,
    pub coefficients: Vec<f64>,
    pub gradient: Vec<f32>,
    /// 0 where a coefficient may rise, −∞ elsewhere; adding it to the gradient masks that.
    pub may_rise: Vec<f32>,
    /// 0 where a coefficient may fall, +∞ elsewhere.
    pub may_fall: Vec<f32>,
}

/// A row, and how far it is on the wrong side of the margin for its coefficient.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Violator {
    pub row: u32,
    pub amount: f32,
}

impl Dual {
    /// The problem of `pair` with all coefficients 0. Held-out rows are present but cannot move.
    pub fn new(task: &Task, pair: &Pair) -> Self {
        let [first, second] = pair.positions.clone().map(|span| &task.costs[span]);
        let mut dual = Self::frozen([first, second].concat(), first.len());
        for (mask, &cost) in dual.may_rise.iter_mut().zip(first) {
            *mask = if cost == 0.0 { f32::NEG_INFINITY } else { 0.0 };
        }
        for (mask, &cost) in dual.may_fall[first.len()..].iter_mut().zip(second) {
            *mask = if cost == 0.0 { f32::INFINITY } else { 0.0 };
        }
        dual.gradient[..first.len()].fill(1.0);
        dual
    }

    fn frozen(costs: Vec<f32>, positives: usize) -> Self {
        let (rows, padded) = (costs.len(), costs.len().next_multiple_of(LANES));
        Self {
            costs,
            positives,
            coefficients: vec![0.0; rows],
            gradient: vec![-1.0; padded],
            may_rise: vec![f32::NEG_INFINITY; padded],
            may_fall: vec![f32::INFINITY; padded],
        }
    }

    /// The problem over `rows` alone, which must be ascending, with the others fixed.
    pub fn restricted(&self, rows: &[u32]) -> Self {
        let positives = rows.partition_point(|&row| (row as usize) < self.positives);
        let costs = rows.iter().map(|&row| self.costs[row as usize]).collect();
        let mut part = Self::frozen(costs, positives);
        for (index, &row) in rows.iter().enumerate() {
            part.set(index, self.coefficients[row as usize]);
            part.gradient[index] = self.gradient[row as usize];
        }
        part
    }

    pub fn len(&self) -> usize {
        self.coefficients.len()
    }

    /// The least and the greatest coefficient that a training row may have.
    #[inline(always)]
    pub fn bounds(&self, row: usize) -> (f64, f64) {
        let c = f64::from(self.costs[row]);
        if row < self.positives { (0.0, c) } else { (-c, 0.0) }
    }

    /// Sets the coefficient of a training row, but not the gradient.
    #[inline(always)]
    pub fn set(&mut self, row: usize, coefficient: f64) {
        let (lower, upper) = self.bounds(row);
        // Rounding must not leave a coefficient a hair off its bound, where it would pass for free.
        let hair = 1e-12 * self.coefficients[row].abs().max(coefficient.abs());
        let (rises, falls) = (coefficient < upper - hair, coefficient > lower + hair);
        self.coefficients[row] = match (rises, falls) {
            (false, _) => upper,
            (_, false) => lower,
            _ => coefficient,
        };
        self.may_rise[row] = if rises { 0.0 } else { f32::NEG_INFINITY };
        self.may_fall[row] = if falls { 0.0 } else { f32::INFINITY };
    }

    #[inline]
    pub fn trains(&self, row: usize) -> bool {
        self.may_rise[row] == 0.0 || self.may_fall[row] == 0.0
    }

    /// Whether the coefficient is strictly between its bounds, which puts the row on the margin.
    #[inline]
    pub fn is_free(&self, row: usize) -> bool {
        self.may_rise[row] == self.may_fall[row]
    }

    /// The rows whose violation is above `least`, ascending.
    pub fn violators(&self, bias: f32, least: f32) -> Vec<Violator> {
        let mut found = Vec::new();
        let masks = lines(&self.may_rise).iter().zip(lines(&self.may_fall));
        let all = (0..).step_by(LANES).zip(lines(&self.gradient).iter().zip(masks));
        vectorized!(simd => for (first, (gradient, (rise, fall))) in all {
            let excess = load(simd, gradient) - bias;
            let amounts = (excess + load(simd, rise)).max_precise(-excess - load(simd, fall));
            let mut lanes = amounts.simd_gt(least).to_bitmask();
            while lanes != 0 {
                let lane = lanes.trailing_zeros();
                found.push(Violator { row: first + lane, amount: amounts[lane as usize] });
                lanes &= lanes - 1;
            }
        });
        found
    }

    /// The rows of the `count` worst violators, worst first.
    pub fn worst(mut violators: Vec<Violator>, count: usize) -> impl Iterator<Item = u32> {
        let order =
            |a: &Violator, b: &Violator| b.amount.total_cmp(&a.amount).then(a.row.cmp(&b.row));
        if violators.len() > count {
            violators.select_nth_unstable_by(count, order);
            violators.truncate(count);
        }
        violators.sort_unstable_by(order);
        violators.into_iter().map(|violator| violator.row)
    }

    /// Takes the coefficients of `start` for the rows that train, but not the gradient.
    pub fn start_from(&mut self, start: &PairSolution) {
        let mut surplus = 0.0;
        for (&(row, coefficient), &cost) in start.support.iter().zip(&start.costs) {
            let row = row as usize;
            if self.trains(row) {
                // A coefficient at its bound stays there, though the costs may differ.
                self.set(row, coefficient * (f64::from(self.costs[row]) / f64::from(cost)));
                surplus += self.coefficients[row];
            }
        }
        self.remove_surplus(surplus, &start.near);
    }

    /// Lowers the sum of the coefficients by `surplus`, at the cost of the `preferred` rows first.
    pub fn remove_surplus(&mut self, mut surplus: f64, preferred: &[u32]) {
        for row in preferred.iter().map(|&row| row as usize).chain(0..self.len()) {
            if surplus == 0.0 {
                return;
            }
            let coefficient = self.coefficients[row];
            if coefficient * surplus > 0.0 {
                let cut = if coefficient.abs() < surplus.abs() { coefficient } else { surplus };
                self.set(row, coefficient - cut);
                surplus -= cut;
            }
        }
    }

    /// The bias, and by how much the optimality conditions are violated.
    pub fn bias_and_gap(&self) -> (f32, f32) {
        vectorized!(simd => {
            let zero = f32x16::splat(simd, 0.0);
            let (mut highest, mut lowest) = (zero - f32::INFINITY, zero + f32::INFINITY);
            let (mut free_sum, mut free_count) = (zero, zero);
            let masks = lines(&self.may_rise).iter().zip(lines(&self.may_fall));
            for (gradient, (rise, fall)) in lines(&self.gradient).iter().zip(masks) {
                let (gradient, rise, fall) = (load(simd, gradient), load(simd, rise), load(simd, fall));
                highest = highest.max_precise(gradient + rise);
                lowest = lowest.min_precise(gradient + fall);
                let free = rise.simd_eq(fall);
                free_sum += free.select(gradient, zero);
                free_count += free.select(zero + 1.0, zero);
            }
            let (highest, lowest) = (highest.reduce_max(), lowest.reduce_min());
            let bias = match free_count.reduce_sum() {
                0.0 => (highest + lowest) / 2.0,
                count => free_sum.reduce_sum() / count,
            };
            (bias, highest - lowest)
        })
    }

    /// The bias of a solution.
    ///
    /// With no free coefficient a whole interval is optimal, and libsvm takes its middle. A rounding
    /// residue that passed for free would pick an end instead, so such residues are cleared first.
    fn final_bias(&mut self) -> f32 {
        const HAIR: f64 = 1e-7;
        let support = self.support();
        let shares =
            support.iter().map(|&(row, value)| value / f64::from(self.costs[row as usize]));
        let shares: Vec<f64> = shares.collect();
        if shares.iter().all(|share| share.abs() < HAIR || share.abs() > 1.0 - HAIR)
            && shares.iter().any(|share| share.abs() > HAIR)
        {
            for (&(row, _), share) in support.iter().zip(shares) {
                self.set(row as usize, share.round() * f64::from(self.costs[row as usize]));
            }
        }
        self.bias_and_gap().0
    }

    /// Sums up a solution, whose gradient must be current for every row that trains.
    pub fn solution(&mut self, task: &Task, stop: Stop) -> PairSolution {
        let (bias, support) = (self.final_bias(), self.support());
        let mut solution = PairSolution { bias: bias.into(), stop, ..PairSolution::default() };
        if task.is_start {
            solution.near = self.nearest_to_margin(bias);
            solution.costs = support.iter().map(|term| self.costs[term.0 as usize]).collect();
        }
        PairSolution { support, ..solution }
    }

    /// The rows whose coefficients are not 0, with those coefficients.
    pub fn support(&self) -> Vec<(u32, f64)> {
        let mut support = Vec::new();
        for (first, values) in (0..).step_by(8).zip(self.coefficients.chunks(8)) {
            if values.iter().fold(false, |any, &value| any | (value != 0.0)) {
                support.extend((first..).zip(values.iter().copied()).filter(|term| term.1 != 0.0));
            }
        }
        support
    }

    /// The training rows, those on the margin first and those farthest from it last.
    fn nearest_to_margin(&self, bias: f32) -> Vec<u32> {
        let rows = (0..self.len()).filter(|&row| self.trains(row));
        let distance =
            |row| if self.is_free(row) { 0.0 } else { (self.gradient[row] - bias).abs() };
        // Floats that are not negative sort as their bits do.
        let mut keys: Vec<u64> =
            rows.map(|row| u64::from(distance(row).to_bits()) << 32 | row as u64).collect();
        keys.sort_unstable();
        keys.into_iter().map(|key| key as u32).collect()
    }
}
