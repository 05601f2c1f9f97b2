//! Training and testing on every fold.

use std::ops::ControlFlow;

use rayon::prelude::*;

use crate::error::expect_count;
use crate::kernel::{Exact, Landmarks, Nystroem};
use crate::linear::{Columns, Linear};
use crate::svm::{Duel, Layout, Task, vote};
use crate::{EXACT_KERNEL_ROWS, EvalError, Evaluation, Folds, Learner, Rows, Solver, Stop};

/// Called once for each finished fold, from any thread. Breaking cancels the rest.
pub type Progress<'a> = &'a (dyn Fn() -> ControlFlow<()> + Sync);

/// Rows that have been prepared for training on any part of them.
pub(crate) trait Trainer: Sync {
    const ONE_FOLD_AT_A_TIME: bool = false;

    fn train(&self, task: &Task) -> Result<Outcome<'_>, EvalError>;
}

/// For each of some positions, the decision value of each duel.
type Decide<'a> = dyn Fn(&Layout, &[Duel], &[usize]) -> Vec<f64> + 'a;

/// What a [`Trainer`] learned.
pub(crate) struct Outcome<'a> {
    pub duels: Vec<Duel>,
    pub decide: Box<Decide<'a>>,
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
            run.evaluate(&Exact::new(rows, &layout, blocks)?, c, true)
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
    fn evaluate<T: Trainer>(
        &self,
        trainer: &T,
        c: f64,
        warm: bool,
    ) -> Result<Evaluation, EvalError> {
        let nothing = vec![false; self.layout.len()];
        let all_rows = Task { layout: self.layout, held_out: &nothing, c, warm: None };
        // Each fold's optimum is near the one for all rows, so it is quickly found from there.
        let start =
            if warm && self.folds.len() > 2 { Some(trainer.train(&all_rows)?.duels) } else { None };
        let task = Task { warm: start.as_deref(), ..all_rows };
        let fold = |test: &Vec<usize>| {
            let result = self.predict(trainer, task, test)?;
            (self.progress)().continue_value().ok_or(EvalError::Cancelled)?;
            Ok(result)
        };
        let results: Result<Vec<_>, EvalError> = if T::ONE_FOLD_AT_A_TIME {
            self.folds.tests().iter().map(fold).collect()
        } else {
            self.folds.tests().par_iter().with_max_len(1).map(fold).collect()
        };
        let (predictions, stops): (Vec<_>, Vec<_>) = results?.into_iter().unzip();
        let evaluation = Evaluation::from_predictions(self.classes, self.folds, &predictions)?;
        Ok(Evaluation { stop: stops.into_iter().max().unwrap_or_default(), ..evaluation })
    }

    /// The classes predicted for the `test` rows after training on all others.
    fn predict(
        &self,
        trainer: &impl Trainer,
        task: Task,
        test: &[usize],
    ) -> Result<(Vec<usize>, Stop), EvalError> {
        let mut held_out = vec![false; self.layout.len()];
        test.iter().for_each(|&row| held_out[self.positions[row]] = true);
        let Outcome { duels, decide } = trainer.train(&Task { held_out: &held_out, ..task })?;

        // A class that wins all its duels wins the vote, whatever the other duels say. Solving has
        // already placed each row in the duels of its own class, so only a row that lost one of
        // those needs the rest.
        let mut predictions: Vec<usize> = test.iter().map(|&row| self.classes[row]).collect();
        let mut doubtful: Vec<usize> = duels.iter().flat_map(|duel| &duel.lost).copied().collect();
        doubtful.sort_unstable();
        doubtful.dedup();
        for batch in doubtful.chunks(256) {
            let winners: Vec<usize> = if duels.len() == 1 {
                batch.iter().map(|&position| 1 - self.layout.team_at(position)).collect()
            } else {
                let decisions = decide(self.layout, &duels, batch);
                let winner = |row: &[f64]| vote(self.layout.teams.len(), row.iter().copied()).0;
                decisions.chunks(duels.len()).map(winner).collect()
            };
            for (&position, winner) in batch.iter().zip(winners) {
                let slot = test.partition_point(|&row| row < self.layout.order[position]);
                predictions[slot] = self.layout.classes[winner];
            }
        }
        Ok((predictions, Duel::worst_stop(&duels)))
    }
}
