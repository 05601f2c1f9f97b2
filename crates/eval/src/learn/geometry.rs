//! The rows as the kernel learners see them.

use std::collections::HashMap;

use rayon::prelude::*;
use xxhash_rust::xxh3::Xxh3;

use super::function::{Decisions, Function};
use super::kernel::{ScaledTerm, Term, kernel_rows};
use crate::limits::EXACT_KERNEL_ROWS;
use crate::metric::{DistanceTable, Metric, Sums, View};
use crate::rows::BATCH;
use crate::{EvalError, Rows};

/// Beyond the exact learners' rows, a view is folded so that it has no more coordinates than this
/// in all: into 4,096 dimensions up to 24,000 rows, 2,048 up to 48,000, and so on.
const MOST_COORDINATES: usize = 100_000_000;
const FEWEST_DIMENSIONS: usize = 512;

pub(crate) struct Geometry {
    pub metric: Metric,
    sums: Vec<Sums>,
    /// The distances among all rows, unless there are too many.
    pub table: Option<DistanceTable>,
}

impl Geometry {
    /// Reads all rows. The table lists them in `order`.
    pub fn read(rows: &dyn Rows, views: &[View], order: Vec<usize>) -> Result<Self, EvalError> {
        let is_small = order.len() <= EXACT_KERNEL_ROWS;
        let affordable = (MOST_COORDINATES / order.len().max(1)).max(FEWEST_DIMENSIONS);
        let dimensions = if is_small { usize::MAX } else { 1 << affordable.ilog2() };
        let (metric, sums) = Metric::with_sums(rows, views, &order, dimensions)?;
        let table = is_small.then(|| DistanceTable::new(&metric.points, order, |_| true));
        Ok(Self { metric, sums, table })
    }

    /// The distances among `rows`, in the views that are `wanted`.
    pub fn table_of(&self, rows: Vec<usize>, wanted: impl Fn(usize) -> bool) -> DistanceTable {
        match &self.table {
            Some(table) => table.rearranged(rows, wanted),
            None => DistanceTable::new(&self.metric.points, rows, wanted),
        }
    }

    /// `kernel` with each σ taken from all rows.
    pub fn scaled(&self, kernel: &[Term]) -> Vec<ScaledTerm> {
        kernel.iter().map(|&term| ScaledTerm { term, rate: self.metric.rates[term.view] }).collect()
    }

    /// `kernel` with each σ taken from the rows that have a weight.
    pub fn scaled_by(&self, kernel: &[Term], weights: &[f32]) -> Vec<ScaledTerm> {
        let rows = |trains: bool| (0..weights.len()).filter(move |&r| (weights[r] > 0.0) == trains);
        let most_train = 2 * rows(true).count() > weights.len();
        let scale = |&term: &Term| {
            let points = &self.metric.points[term.view];
            let rest = most_train.then(|| self.sums[term.view].without(&points.sums(rows(false))));
            let sums = rest.flatten().unwrap_or_else(|| points.sums(rows(true)));
            ScaledTerm { term, rate: sums.inverse_spread() }
        };
        kernel.iter().map(scale).collect()
    }

    /// The decisions on `rows` of a `function` whose inputs are the places of `table`.
    pub fn decide(
        &self,
        table: &DistanceTable,
        kernel: &[ScaledTerm],
        function: &Function,
        rows: &[usize],
    ) -> Decisions {
        let places: Option<Vec<usize>> = rows.iter().map(|&row| table.place(row)).collect();
        let elsewhere = if places.is_none() { &table.rows[..] } else { &[] };
        let to = self
            .metric
            .destinations_in(elsewhere, |view| kernel.iter().any(|k| k.term.view == view));
        let decide = |(batch, rows): (usize, &[usize])| {
            let inputs = match &places {
                Some(places) => {
                    let places = places[batch * BATCH..][..rows.len()].iter().copied();
                    kernel_rows(kernel, &table.views, places, table.len())
                }
                None => {
                    let distances = self.metric.distances_of(rows, &to);
                    kernel_rows(kernel, &distances, 0..rows.len(), table.len())
                }
            };
            let mut decisions = Decisions::new(&function.outputs);
            function.decide(&inputs.rows(), table.len(), &mut decisions);
            decisions
        };
        let batches: Vec<_> = rows.par_chunks(BATCH).enumerate().map(decide).collect();
        let mut all = Decisions::new(&function.outputs);
        for batch in batches {
            all.values.extend(batch.values);
            all.winners.extend(batch.winners);
        }
        all
    }

    /// For each row, the first row that no view tells from it.
    pub fn twins(&self) -> Vec<usize> {
        first_of_equals(self.metric.len(), |row, hasher| {
            self.metric.points.iter().for_each(|points| points.hash(row, hasher));
        })
    }
}

/// For each of `count` rows, the first that adds the same to a hash.
pub(crate) fn first_of_equals(count: usize, hash: impl Fn(usize, &mut Xxh3) + Sync) -> Vec<usize> {
    let digest = |hasher: &mut Xxh3, row| {
        hasher.reset();
        hash(row, hasher);
        hasher.digest128()
    };
    let digests: Vec<u128> = (0..count).into_par_iter().map_init(Xxh3::new, digest).collect();
    let mut firsts = HashMap::with_capacity(count);
    digests.into_iter().enumerate().map(|(row, key)| *firsts.entry(key).or_insert(row)).collect()
}
