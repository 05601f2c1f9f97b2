//! Rows that have been read once, for training on any part of them, towards any target.

use std::sync::OnceLock;

use rayon::prelude::*;

use super::geometry::{Geometry, first_of_equals};
use super::job::{Job, Training};
use super::learner::{Candidate, Fit, Learner, Solver};
use super::local::{Experts, NeighborList};
use super::nested::{Learnt, Run};
use super::ridge::Ridge;
use super::select::Selector;
use super::svm::{ClassOrder, DistinctColumns, KernelSvm, LinearSvm};
use crate::error::expect_count;
use crate::limits::{EXACT_KERNEL_ROWS, SAMPLED_ROWS};
use crate::metric::Metric;
use crate::{EvalError, Rows, Target};

/// Rows in the form that a learner needs. For kernel learners that includes their distances, so
/// that any number of folds, targets and permutations can share them.
pub struct Prepared {
    learner: Learner,
    candidates: Vec<Candidate>,
    rows: usize,
    data: Data,
    /// For each candidate that needs local experts, each row's nearest rows.
    neighbors: Vec<OnceLock<Vec<NeighborList>>>,
}

enum Data {
    Columns { columns: DistinctColumns, c: f64, solver: Solver },
    Distances { geometry: Geometry, selector: Selector },
}

impl Prepared {
    /// Reads `rows` for `learner`. They are stored class by class of the `likely` target, which
    /// saves a copy when that is learnt.
    pub fn new(
        rows: &(impl Rows + ?Sized),
        learner: &Learner,
        likely: &Target,
    ) -> Result<Self, EvalError> {
        let rows: &dyn Rows = &rows;
        learner.check(rows.width(), rows.sparse_parts())?;
        likely.check(rows.len())?;
        let mut order = Vec::from_iter(0..rows.len());
        order.sort_by_key(|&row| likely.class(row).unwrap_or(usize::MAX));
        let candidates = learner.candidates(rows.width());
        let data = match *learner {
            Learner::Linear { c, solver } => {
                Data::Columns { columns: DistinctColumns::read(rows, order)?, c, solver }
            }
            _ => {
                let geometry = Geometry::read(rows, &learner.views(rows.width()), order)?;
                Data::Distances { selector: Selector::new(&geometry, &candidates)?, geometry }
            }
        };
        let neighbors = vec![OnceLock::new(); candidates.len()];
        Ok(Self { learner: learner.clone(), candidates, rows: rows.len(), data, neighbors })
    }

    /// The learner.
    pub fn learner(&self) -> &Learner {
        &self.learner
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// For each row, the first row that the learner cannot tell from it; itself if there is none
    /// before it. Such twins must share a fold, or the test is one of memory.
    pub fn twins(&self) -> Vec<usize> {
        match &self.data {
            Data::Distances { geometry, .. } => geometry.twins(),
            Data::Columns { columns, .. } => first_of_equals(self.rows, |row, hasher| {
                hasher.update(bytemuck::cast_slice(columns.row(row)));
            }),
        }
    }

    /// Checks what is to be learnt against these rows, of which the caller expects `rows`.
    pub(crate) fn check(
        &self,
        targets: &[Target],
        training: &Training,
        rows: usize,
    ) -> Result<(), EvalError> {
        expect_count("samples", self.rows, rows)?;
        if targets.is_empty() {
            return Err(EvalError::parameter("the number of targets", "at least 1", 0));
        }
        targets.iter().try_for_each(|target| training.check(target, rows))
    }

    /// The distances of a kernel learner.
    pub(crate) fn into_metric(self) -> Option<Metric> {
        match self.data {
            Data::Distances { geometry, .. } => Some(geometry.metric),
            Data::Columns { .. } => None,
        }
    }

    /// Does the `jobs`, whose targets have been checked, calling `progress` after each. This is
    /// the only place that tells the learners apart.
    pub(crate) fn learn(
        &self,
        jobs: &[Job],
        training: &Training,
        progress: &(dyn Fn() -> Result<(), EvalError> + Sync),
    ) -> Result<Vec<Learnt>, EvalError> {
        let choose = |job| match &self.data {
            Data::Distances { selector, .. } => selector.choose(job, training),
            Data::Columns { .. } => 0,
        };
        let choices: Vec<usize> = jobs.par_iter().map(choose).collect();
        let is_ridge = |choice: usize| {
            self.candidates.get(choice).is_some_and(|one| matches!(one.fit, Fit::Ridge { .. }))
        };
        // Ridge shares its work among targets. An SVM has the rows in one target's order.
        let share_trainer = |&a: &usize, &b: &usize| {
            choices[a] == choices[b]
                && (is_ridge(choices[a]) || std::ptr::eq(jobs[a].target, jobs[b].target))
        };
        let mut queue = Vec::from_iter(0..jobs.len());
        queue.sort_by_key(|&job| choices[job]);
        let mut learnt = Vec::with_capacity(jobs.len());
        for shared in queue.chunk_by(share_trainer) {
            let (candidate, jobs) = (choices[shared[0]], shared.iter().map(|&job| jobs[job]));
            let most_rows = match &self.data {
                Data::Distances { .. } if is_ridge(candidate) || self.rows > EXACT_KERNEL_ROWS => {
                    SAMPLED_ROWS
                }
                _ => usize::MAX,
            };
            let experts = (self.rows > most_rows).then(|| self.experts(candidate)).flatten();
            let (jobs, experts) = (&jobs.collect::<Vec<_>>(), experts.as_ref());
            let run = Run { jobs, training, candidate, most_rows, experts, progress };
            learnt.extend(shared.iter().zip(self.dispatch(run)?));
        }
        learnt.sort_by_key(|(job, _)| **job);
        Ok(learnt.into_iter().map(|(_, learnt)| learnt).collect())
    }

    fn experts(&self, candidate: usize) -> Option<Experts<'_>> {
        let Data::Distances { geometry, .. } = &self.data else { return None };
        let neighbors = self.neighbors[candidate].get_or_init(|| vec![OnceLock::new(); self.rows]);
        let kernel = geometry.scaled(&self.candidates[candidate].kernel);
        Some(Experts { metric: &geometry.metric, kernel, neighbors })
    }

    fn dispatch(&self, run: Run) -> Result<Vec<Learnt>, EvalError> {
        let target = run.jobs[0].target;
        let geometry = match &self.data {
            Data::Distances { geometry, .. } => geometry,
            Data::Columns { columns, c, solver } => {
                let order = ClassOrder::new(target, target.known())?;
                return run.with(&LinearSvm::new(columns, order, *c, *solver));
            }
        };
        let Candidate { kernel, fit, .. } = &self.candidates[run.candidate];
        match *fit {
            Fit::Svm { c } => {
                let rows = if geometry.table.is_some() { target.known() } else { run.pool(true) };
                run.with(&KernelSvm::new(geometry, ClassOrder::new(target, rows)?, kernel, c))
            }
            Fit::Ridge { lambda } => {
                let (pool, weights) = (run.pool(false), run.training.sample_weights);
                run.with(&Ridge::new(geometry, kernel, lambda, pool, weights, run.workload())?)
            }
        }
    }
}
