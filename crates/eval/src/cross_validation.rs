//! Training and testing on every fold.

use std::ops::ControlFlow;

use rayon::prelude::*;

use crate::error::expect_count;
use crate::kernel::{Cloud, Exact, Landmarks, Nystroem};
use crate::linear::{Columns, Linear};
use crate::svm::{Duel, Layout, Task, vote};
use crate::{EXACT_KERNEL_ROWS, EvalError, Evaluation, Folds, Learner, Rows, Solver, Stop};

/// Called once for each finished fold, from any thread. Breaking cancels the rest.
pub type Progress<'a> = &'a (dyn Fn() -> ControlFlow<()> + Sync);

/// Rows that have been prepared for training on any part of them.
pub(crate) trait Trainer: Sync {
    fn schedule(&self, _layout: &Layout, _folds: usize) -> Schedule {
        Schedule::Together(1)
    }

    fn train(&self, tasks: &[Task]) -> Result<Vec<Outcome<'_>>, EvalError>;
}

/// How folds are handed to a [`Trainer`]. It has no effect on the results.
pub(crate) enum Schedule {
    /// In parallel, so many to a call.
    Together(usize),
    OneAtATime,
}

/// For each of some positions, the decision value of each duel.
type Decide<'a> = dyn Fn(&Layout, &[Duel], &[usize]) -> Vec<f64> + 'a;

/// What a [`Trainer`] learned.
pub(crate) struct Outcome<'a> {
    duels: Vec<Duel>,
    decide: Box<Decide<'a>>,
}

impl<'a> Outcome<'a> {
    pub fn new(
        duels: Vec<Duel>,
        decide: impl Fn(&Layout, &[Duel], &[usize]) -> Vec<f64> + 'a,
    ) -> Self {
        Self { duels, decide: Box::new(decide) }
    }
}

/// Trains `learner` on each fold's training rows and scores it on the fold's test rows.
///
/// `classes` gives each row's class. Everything that is fitted, scaling included, comes from the
/// training rows. Folds run in parallel, with the same result at any thread count.
pub fn cross_validate(
    rows: &(impl Rows + ?Sized),
    classes: &[usize],
    folds: &Folds,
    learner: &Learner,
    progress: Progress,
) -> Result<Evaluation, EvalError> {
    run(&rows, classes, folds, learner, progress)
}

fn run(
    rows: &dyn Rows,
    classes: &[usize],
    folds: &Folds,
    learner: &Learner,
    progress: Progress,
) -> Result<Evaluation, EvalError> {
    expect_count("class entries", rows.len(), classes.len())?;
    expect_count("samples in the folds", rows.len(), folds.samples())?;
    learner.check(rows.width())?;
    let layout = Layout::new(classes)?;
    let mut positions = vec![0; classes.len()];
    for (position, &row) in layout.order.iter().enumerate() {
        positions[row] = position;
    }
    let run = Run { layout: &layout, positions, classes, folds, progress };
    let blocks = learner.blocks(rows.width());
    match *learner {
        Learner::Linear { c, solver } => {
            let columns = Columns::read(rows, &layout.order)?;
            run.evaluate(&Linear { columns, solver }, c, solver == Solver::Fast)
        }
        Learner::Kernel { c, .. } if rows.len() <= EXACT_KERNEL_ROWS => {
            run.evaluate(&Exact::new(Cloud::read(rows, &layout.order, blocks)?), c, true)
        }
        Learner::Kernel { c, .. } => {
            let landmarks = Landmarks::draw(rows, &layout, blocks)?;
            let approximation = Some(landmarks.approximation());
            // The descent stops too early for its result to be free of where it began.
            let evaluation = run.evaluate(&Nystroem::new(rows, &layout, landmarks)?, c, false)?;
            Ok(Evaluation { approximation, ..evaluation })
        }
    }
}

struct Run<'a> {
    layout: &'a Layout,
    /// The position of each of the caller's rows.
    positions: Vec<usize>,
    classes: &'a [usize],
    folds: &'a Folds,
    progress: Progress<'a>,
}

impl Run<'_> {
    fn evaluate(&self, trainer: &dyn Trainer, c: f64, warm: bool) -> Result<Evaluation, EvalError> {
        let nothing = vec![false; self.layout.len()];
        let all_rows = Task { layout: self.layout, held_out: &nothing, c, warm: None };
        // Each fold's optimum is near the one for all rows, so it is quickly found from there.
        let start = if warm && self.folds.len() > 2 {
            trainer.train(&[all_rows])?.pop().map(|outcome| outcome.duels)
        } else {
            None
        };
        let task = Task { warm: start.as_deref(), ..all_rows };
        let (test, tests) = (|tests| self.test(trainer, task, tests), self.folds.tests());
        let results: Result<Vec<_>, EvalError> = match trainer
            .schedule(self.layout, self.folds.len())
        {
            Schedule::Together(size) => tests.par_chunks(size).with_max_len(1).map(test).collect(),
            Schedule::OneAtATime => tests.chunks(1).map(test).collect(),
        };
        let (predictions, stops): (Vec<_>, Vec<_>) = results?.into_iter().flatten().unzip();
        let evaluation = Evaluation::from_predictions(self.classes, self.folds, &predictions)?;
        Ok(Evaluation { stop: stops.into_iter().max().unwrap_or_default(), ..evaluation })
    }

    /// For each list of test rows, the classes predicted after training on all other rows.
    fn test(
        &self,
        trainer: &dyn Trainer,
        task: Task,
        tests: &[Vec<usize>],
    ) -> Result<Vec<(Vec<usize>, Stop)>, EvalError> {
        let mut held_out = vec![vec![false; self.layout.len()]; tests.len()];
        for (held_out, test) in held_out.iter_mut().zip(tests) {
            test.iter().for_each(|&row| held_out[self.positions[row]] = true);
        }
        let tasks: Vec<Task> = held_out.iter().map(|held_out| Task { held_out, ..task }).collect();
        let results = trainer.train(&tasks)?.into_iter().zip(tests).map(|(outcome, test)| {
            let result = (self.predict(&outcome, test), Duel::worst_stop(&outcome.duels));
            (self.progress)().continue_value().ok_or(EvalError::Cancelled)?;
            Ok(result)
        });
        results.collect()
    }

    fn predict(&self, Outcome { duels, decide }: &Outcome, test: &[usize]) -> Vec<usize> {
        // A class that wins all its duels wins the vote, whatever the other duels say. Solving has
        // already placed each row in the duels of its own class, so the full vote is needed only
        // if one of those was lost or close. The predictions are those of a full vote on every row.
        let mut predictions: Vec<usize> = test.iter().map(|&row| self.classes[row]).collect();
        let mut doubtful: Vec<usize> =
            duels.iter().flat_map(|duel| &duel.doubtful).copied().collect();
        doubtful.sort_unstable();
        doubtful.dedup();
        for batch in doubtful.chunks(256) {
            let decisions = decide(self.layout, duels, batch);
            for (&position, decisions) in batch.iter().zip(decisions.chunks(duels.len())) {
                let (winner, _) = vote(self.layout.teams.len(), decisions.iter().copied());
                let slot = test.partition_point(|&row| row < self.layout.order[position]);
                predictions[slot] = self.layout.classes[winner];
            }
        }
        predictions
    }
}
