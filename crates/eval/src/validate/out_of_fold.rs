//! Each fold's answers for the rows that it tests.

use std::ops::ControlFlow;

use crate::learn::{Effort, Job, Learnt};
use crate::{Answers, Approximation, EvalError, Folds, Prepared, Stop, Target, Training};

/// Called once for each finished fold of each target, from any thread. Breaking cancels the rest.
pub type Progress<'a> = &'a (dyn Fn() -> ControlFlow<()> + Sync);

/// What the folds of the first repeat give beside classes. Later repeats give classes alone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// Decision values.
    Scores,
    /// Probabilities too, which take some more training inside each fold.
    Probabilities,
}

/// What was answered in one fold, for one target.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct FoldAnswers {
    /// The fold's test rows whose target is known, ascending.
    pub rows: Vec<usize>,
    /// The answers for them.
    pub answers: Answers,
    /// The index of the candidate that the training rows chose.
    pub candidate: usize,
    /// Why the solver stopped.
    pub stop: Stop,
    /// Set if the kernel was approximated.
    pub approximation: Option<Approximation>,
}

impl FoldAnswers {
    /// The answers of a baseline that gives `value`, a class index or a number, for each row.
    pub fn of_baseline(
        target: &Target,
        test: &[usize],
        mut value: impl FnMut(usize) -> f64,
    ) -> Self {
        let rows: Vec<_> = test.iter().copied().filter(|&r| target.value(r).is_some()).collect();
        let (values, mut answers) = (rows.iter().map(|&row| value(row)), Answers::default());
        match target {
            Target::Classes(_) => answers.classes = values.map(|class| class as usize).collect(),
            Target::Numbers(_) => answers.numbers = values.collect(),
        }
        Self { rows, answers, ..Self::default() }
    }

    /// Each row with its true and its predicted number or class index.
    pub fn pairs<'a>(&'a self, target: &'a Target) -> impl Iterator<Item = (usize, f64, f64)> + 'a {
        let classes = self.answers.classes.iter().map(|&class| class as f64);
        let predicted = classes.chain(self.answers.numbers.iter().copied());
        self.rows
            .iter()
            .zip(predicted)
            .filter_map(|(&row, own)| Some((row, target.value(row)?, own)))
    }
}

/// For each of `targets`, the answers of each fold, from a learner that trained on its training
/// rows. Folds run in parallel, with the same result at any thread count.
pub fn answer_folds(
    prepared: &Prepared,
    targets: &[Target],
    folds: &Folds,
    training: &Training,
    detail: Detail,
    progress: Progress,
) -> Result<Vec<Vec<FoldAnswers>>, EvalError> {
    prepared.check(targets, training, folds.samples())?;
    let first = if detail == Detail::Scores { Effort::Scores } else { Effort::Probabilities };
    let jobs = targets.iter().flat_map(|target| {
        folds.tests().iter().enumerate().map(move |(fold, test)| {
            let effort = if fold < folds.per_repeat() { first } else { Effort::Answers };
            Job { target, test, train: folds.listed_training(fold), effort }
        })
    });
    let progress = || progress().continue_value().ok_or(EvalError::Cancelled);
    let learnt = prepared.learn(&jobs.collect::<Vec<_>>(), training, &progress)?.into_iter();
    let mut answers =
        learnt.map(|Learnt { rows, answers, candidate, stop, approximation, .. }| FoldAnswers {
            rows,
            answers,
            candidate,
            stop,
            approximation,
        });
    Ok(targets.iter().map(|_| answers.by_ref().take(folds.len()).collect()).collect())
}
