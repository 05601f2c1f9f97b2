//! Local experts, for more rows than an exact learner can take.
//!
//! The exact learner is then trained on a sample, which shows what holds everywhere. It misses what
//! only a row's near relatives show, as most of them are not in the sample. So each row also gets
//! an expert of its own: kernel ridge on its nearest training rows, found among all of them. With K
//! their kernel matrix and k their kernel values with the row, it answers Σ wⱼ·yⱼ, where
//! (K + λ)·w + μ = k and Σ w = 1. The two answers are blended in the ratio that does best on
//! held-out rows.

use std::sync::OnceLock;

use rayon::prelude::*;

use super::cholesky::Cholesky;
use super::function::{Decisions, to_margins};
use super::kernel::{ScaledTerm, kernel_rows};
use crate::Target;
use crate::matrix::Matrix;
use crate::metric::{Metric, nearest};
use crate::rows::batch_against;

/// The rows that an expert is trained on. Four times as many gain about half a point.
const NEIGHBORS: usize = 32;
/// The nearest rows that are remembered, so that most folds find their training rows among them.
const REMEMBERED: usize = 3 * NEIGHBORS;
const LAMBDA: f64 = 0.1;
/// The experts' share of the blend is tried in so many steps.
const STEPS: usize = 10;

/// A row's nearest rows, nearest first, once they are known.
pub(super) type NeighborList = OnceLock<Vec<u32>>;

/// The experts of rows that a [`Metric`] holds.
pub(super) struct Experts<'a> {
    pub metric: &'a Metric,
    pub kernel: Vec<ScaledTerm>,
    /// Each row's nearest rows under this kernel. They owe nothing to a target.
    pub neighbors: &'a [NeighborList],
}

impl Experts<'_> {
    /// Finds the nearest rows of `rows`, unless they are known.
    pub fn remember(&self, rows: &[usize]) {
        let unknown: Vec<_> =
            rows.iter().copied().filter(|&row| self.neighbors[row].get().is_none()).collect();
        for (&row, found) in unknown.iter().zip(self.search(&unknown, REMEMBERED, &|_| true)) {
            self.neighbors[row].get_or_init(|| found);
        }
    }

    /// The decision values of `rows`, from their nearest rows for which `trains` holds.
    pub fn values(
        &self,
        rows: &[usize],
        target: &Target,
        trains: &(dyn Fn(usize) -> bool + Sync),
    ) -> Vec<f64> {
        self.remember(rows);
        let among_known = |&row: &usize| {
            let known = self.neighbors[row].get().into_iter().flatten();
            known.copied().filter(|&near| trains(near as usize)).take(NEIGHBORS).collect()
        };
        let mut lists: Vec<Vec<u32>> = rows.iter().map(among_known).collect();
        // A large group that is held out whole can fill its members' lists.
        let short: Vec<_> = (0..rows.len()).filter(|&at| lists[at].len() < NEIGHBORS).collect();
        let again =
            self.search(&Vec::from_iter(short.iter().map(|&at| rows[at])), NEIGHBORS, trains);
        short.into_iter().zip(again).for_each(|(at, found)| lists[at] = found);

        let width = target.class_count().unwrap_or(1);
        let answer = |(&row, list): (&usize, &Vec<u32>)| {
            let near: Vec<usize> = list.iter().map(|&near| near as usize).collect();
            let own = kernel_block(self.metric, &self.kernel, &[row], &near);
            expert(self.metric, &self.kernel, &near, own.row(0), target, width)
        };
        rows.par_iter().zip(&lists).flat_map_iter(answer).collect()
    }

    /// For each of `rows`, the `count` rows with the highest kernel values that are `allowed`.
    fn search(
        &self,
        rows: &[usize],
        count: usize,
        allowed: &(dyn Fn(usize) -> bool + Sync),
    ) -> Vec<Vec<u32>> {
        if rows.is_empty() {
            return Vec::new();
        }
        let pool: Vec<usize> = (0..self.metric.len()).filter(|&row| allowed(row)).collect();
        let to = self.metric.destinations_in(&pool, |view| uses(&self.kernel, view));
        let found =
            rows.par_chunks(batch_against(pool.len())).with_max_len(1).flat_map_iter(|rows| {
                let distances = self.metric.distances_of(rows, &to);
                let list = |at: usize| {
                    let values =
                        kernel_rows(&self.kernel, &distances, [at].into_iter(), pool.len());
                    highest(&values.row(0)[..pool.len()], count)
                        .into_iter()
                        .map(|at| pool[at] as u32)
                        .collect()
                };
                (0..rows.len()).map(list).collect::<Vec<_>>()
            });
        found.collect()
    }
}

/// The decision values of a new row, given its kernel `values` with every row of `metric`.
pub(crate) fn expert_of_new(
    metric: &Metric,
    kernel: &[ScaledTerm],
    values: &[f32],
    target: &Target,
    width: usize,
) -> Vec<f64> {
    let mut near = highest(values, REMEMBERED);
    near.retain(|&row| target.value(row).is_some());
    if near.len() < NEIGHBORS {
        let known = target.known();
        let of_known: Vec<f32> = known.iter().map(|&row| values[row]).collect();
        near = highest(&of_known, NEIGHBORS).into_iter().map(|at| known[at]).collect();
    }
    near.truncate(NEIGHBORS);
    let own: Vec<f32> = near.iter().map(|&row| values[row]).collect();
    expert(metric, kernel, &near, &own, target, width)
}

fn uses(kernel: &[ScaledTerm], view: usize) -> bool {
    kernel.iter().any(|scaled| scaled.term.view == view)
}

fn highest(values: &[f32], count: usize) -> Vec<usize> {
    nearest(values, count, |value| -value).into_iter().map(|near| near.row).collect()
}

fn kernel_block(
    metric: &Metric,
    kernel: &[ScaledTerm],
    rows: &[usize],
    others: &[usize],
) -> Matrix<f32> {
    let to = metric.destinations_in(others, |view| uses(kernel, view));
    kernel_rows(kernel, &metric.distances_of(rows, &to), 0..rows.len(), others.len())
}

/// The `width` decision values of a row whose kernel values with the rows `near` are `own`.
fn expert(
    metric: &Metric,
    kernel: &[ScaledTerm],
    near: &[usize],
    own: &[f32],
    target: &Target,
    width: usize,
) -> Vec<f64> {
    let mut values = vec![0.0; width];
    if near.is_empty() {
        return values;
    }
    // With w₀ = 1 − Σ of the others, the others solve a positive definite system: that of the
    // kernel relative to the nearest row.
    let block = kernel_block(metric, kernel, near, near);
    let first = |at: usize| f64::from(block.row(0)[at]);
    let entry =
        |a: usize, b: usize| f64::from(block.row(a)[b]) - first(a) - first(b) + 1.0 + LAMBDA;
    let (mut factor, mut kept) = (Cholesky::default(), Vec::new());
    for at in 1..near.len() {
        if factor.extend(kept.iter().map(|&other| entry(at, other)), entry(at, at) + LAMBDA, 0.0) {
            kept.push(at);
        }
    }
    let pull = |&at: &usize| f64::from(own[at]) - f64::from(own[0]) - first(at) + 1.0 + LAMBDA;
    let mut weights = factor.padded(kept.iter().map(pull));
    factor.forward(&mut weights);
    factor.backward(&mut weights, kept.len());
    let nearest = (0, 1.0 - weights.iter().sum::<f64>());
    for (at, weight) in kept.into_iter().zip(weights).chain([nearest]) {
        match target.class(near[at]) {
            // Against the rest as ±1; the constant makes no difference to the margins.
            Some(class) => values[class] += 2.0 * weight,
            None => values[0] += weight * target.value(near[at]).unwrap_or(0.0),
        }
    }
    if width > 1 {
        to_margins(&mut values);
    }
    values
}

/// Moves each of `values`, which are `width` a row, by `share` of the way to the `local` one. Gives
/// each row's class, if they are those of classes.
pub(super) fn blend(values: &mut [f64], width: usize, local: &[f64], share: f64) -> Vec<usize> {
    for (value, local) in values.iter_mut().zip(local).filter(|(value, _)| value.is_finite()) {
        *value += share * (local - *value);
    }
    values.chunks_mut(width).filter(|_| width > 1).map(to_margins).collect()
}

impl Decisions {
    /// Blends in the experts' values, and decides afresh.
    pub(crate) fn blend(&mut self, local: &[f64], share: f64) {
        self.winners = blend(&mut self.values, self.width, local, share);
    }
}

/// The experts' share with which the held-out `rows` get the best blend of the two lists of values.
///
/// For numbers that is the least squared error. Classes get their thresholds later, so there it is
/// the highest correlation of the values with the classes, in which every class counts the same.
pub(super) fn best_share(target: &Target, rows: &[usize], global: &[f64], local: &[f64]) -> f64 {
    let width = target.class_count().unwrap_or(1);
    let mut sizes = vec![0.0; width];
    rows.iter().filter_map(|&row| target.class(row)).for_each(|class| sizes[class] += 1.0);
    let merit = |share: f64| {
        let mut values = global.to_vec();
        blend(&mut values, width, local, share);
        if width == 1 {
            let errors =
                rows.iter().zip(values).filter_map(|(&row, own)| Some(target.value(row)? - own));
            return -errors.map(|error| error * error).sum::<f64>();
        }
        // For each class: the weight of the rows, their sum and their squares, and the same sum and
        // weight for its own rows.
        let mut sums = vec![[0.0; 5]; width];
        for (&row, values) in rows.iter().zip(values.chunks(width)) {
            let Some(own) = target.class(row).filter(|_| values.iter().all(|v| *v < f64::MAX))
            else {
                continue;
            };
            let weight = f64::recip(sizes[own]);
            for (class, (sums, value)) in sums.iter_mut().zip(values).enumerate() {
                let (value, is_own) = (value.clamp(-1.0, 1.0), f64::from(class == own));
                let terms = [1.0, value, value * value, is_own * value, is_own];
                sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += weight * term);
            }
        }
        let covariance: f64 = sums.iter().map(|s| s[3] - s[1] * s[4] / s[0]).sum();
        covariance / sums.iter().map(|s| s[2] - s[1] * s[1] / s[0]).sum::<f64>().sqrt()
    };
    let shares = (0..=STEPS).map(|step| step as f64 / STEPS as f64);
    let judged = shares.map(|share| (share, merit(share))).filter(|(_, merit)| merit.is_finite());
    judged.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0.5, |best| best.0)
}
