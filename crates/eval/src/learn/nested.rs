//! The one loop in which every learner trains, is calibrated and answers.

use std::collections::HashSet;

use rayon::prelude::*;

use super::function::Function;
use super::job::{Effort, Job, Training, Weights, weighted};
use super::learner::{Approximation, Stop};
use super::link::{Answers, HeldOut, Link};
use super::local::{Experts, best_share, blend};
use super::trainer::{Inputs, Part, Trainer};
use crate::{EvalError, Folds, Target};

/// The inner folds, and the held-out rows of each class after which no more folds are run. A
/// predictor is fitted once and used for long, so it gets more of both.
const INNER_FOLDS: (usize, usize) = (5, 150);
const PREDICTOR_FOLDS: (usize, usize) = (10, 1500);

/// What came of a [`Job`].
pub(crate) struct Learnt {
    /// The index of the candidate that was chosen.
    pub candidate: usize,
    /// The test rows that have a target.
    pub rows: Vec<usize>,
    pub answers: Answers,
    pub link: Link,
    pub stop: Stop,
    pub approximation: Option<Approximation>,
    /// With [`Effort::Predictor`].
    pub function: Option<(Function, Inputs)>,
}

/// Jobs that share a trainer, and what they have in common.
#[derive(Clone, Copy)]
pub(super) struct Run<'a> {
    pub jobs: &'a [Job<'a>],
    pub training: &'a Training<'a>,
    pub candidate: usize,
    pub most_rows: usize,
    /// What makes up for the rows that are left out, where a job has more than that.
    pub experts: Option<&'a Experts<'a>>,
    /// Called after each job.
    pub progress: &'a (dyn Fn() -> Result<(), EvalError> + Sync),
}

impl Run<'_> {
    /// The job on all rows. With several folds it is solved first, as their optima are near its.
    fn start(&self) -> Option<Job<'_>> {
        let all = Job { test: &[], train: None, ..self.jobs[0] };
        (self.jobs.len() > 2).then_some(all)
    }

    /// The rows that train in any job or in the start, ascending.
    pub fn pool(&self, with_start: bool) -> Vec<usize> {
        let jobs = self.jobs.par_iter().copied().chain(self.start().filter(|_| with_start));
        let weights = jobs.map(|job| job.weights(self.training, self.most_rows).population);
        let union = weights.reduce_with(|mut union, other| {
            union.iter_mut().zip(other).for_each(|(most, weight)| *most = most.max(weight));
            union
        });
        weighted(&union.unwrap_or_default())
    }

    /// About how many systems the jobs will solve, and the training rows of the first.
    pub fn workload(&self) -> (usize, usize) {
        let weights = self.jobs[0].weights(self.training, self.most_rows);
        let rows = weighted(&weights.population);
        let is_nested =
            |job: &&Job| weights.costs.is_some() || weights.is_sampled || wants_calibration(job);
        let inner = inner_folds(&self.jobs[0], self.training, &rows).len();
        (self.jobs.len() + inner * self.jobs.iter().filter(is_nested).count(), rows.len())
    }

    pub fn with<T: Trainer>(&self, trainer: &T) -> Result<Vec<Learnt>, EvalError> {
        let is_sampled = |job: &&Job| job.weights(self.training, self.most_rows).is_sampled;
        if let Some(experts) = self.experts {
            // Folds that run side by side would search for the same rows' neighbours.
            self.jobs.iter().filter(is_sampled).for_each(|job| experts.remember(job.test));
        }
        let start = self.start().filter(|_| trainer.starts_warm()).map(|job| {
            let weights = job.weights(self.training, self.most_rows);
            let weights = weights.of_training();
            trainer
                .train(Part { target: job.target, weights, is_start: true, is_rough: false }, None)
        });
        let start = start.transpose()?.map(|(solution, _)| solution);
        let learn = |job| {
            let learnt = self.learn(trainer, job, start.as_ref())?;
            (self.progress)().map(|()| learnt)
        };
        self.jobs.par_iter().with_max_len(1).map(learn).collect()
    }

    fn learn<T: Trainer>(
        &self,
        trainer: &T,
        job: &Job,
        start: Option<&T::Solution>,
    ) -> Result<Learnt, EvalError> {
        let (target, weights) = (job.target, job.weights(self.training, self.most_rows));
        // A sample holds the rare classes whole, so it shifts the thresholds too.
        let sets_thresholds =
            weights.costs.is_some() || (weights.is_sampled && target.class_count().is_some());
        let experts = self.experts.filter(|_| weights.is_sampled);
        let is_nested = sets_thresholds || experts.is_some() || wants_calibration(job);
        let part =
            Part { target, weights: weights.of_training(), is_start: is_nested, is_rough: false };
        let (mut solution, mut stop) = trainer.train(part, start)?;
        if stop != Stop::Converged && start.is_some() {
            // Short of the optimum a solution depends on its start, which has seen the test rows.
            (solution, stop) = trainer.train(part, None)?;
        }

        let mut link = Link::default();
        if is_nested {
            let folds = inner_folds(job, self.training, &weighted(&weights.population));
            let mut held_out = hold_out(trainer, target, &folds, &weights, &solution)?;
            if let Some(experts) = experts {
                let local =
                    folds.iter().flat_map(|fold| self.ask(experts, job, fold)).collect::<Vec<_>>();
                let share = best_share(target, &held_out.rows, &held_out.values, &local);
                blend(&mut held_out.values, held_out.width, &local, share);
                link.local_share = Some(share);
            }
            if sets_thresholds {
                link.offsets = held_out.offsets(weights.of_training());
            }
            match target.class_count() {
                _ if !wants_calibration(job) => {}
                Some(_) => link.softmax = Some(held_out.softmax(&weights.population)),
                None => link.half_width = held_out.half_width(),
            }
        }
        let rows: Vec<_> =
            job.test.iter().copied().filter(|&r| target.value(r).is_some()).collect();
        let mut decisions = trainer.decide(&solution, &rows);
        if let Some((experts, share)) = experts.zip(link.local_share) {
            let all = job.weights(self.training, usize::MAX).population;
            decisions.blend(&experts.values(&rows, target, &|row| all[row] > 0.0), share);
        }
        let mut answers = link.answers(decisions);
        if job.effort == Effort::Answers {
            answers.scores = Vec::new();
        }
        Ok(Learnt {
            candidate: self.candidate,
            rows,
            answers,
            link,
            stop,
            approximation: weights
                .is_sampled
                .then_some(Approximation { landmarks: self.most_rows }),
            function: (job.effort == Effort::Predictor).then(|| trainer.export(solution)),
        })
    }

    /// The experts' values for a `fold` of the training rows, which is held out with its groups.
    fn ask(&self, experts: &Experts, job: &Job, fold: &[usize]) -> Vec<f64> {
        let group = |row: usize| self.training.groups.map_or(row, |groups| groups[row]);
        let held_out: HashSet<usize> = fold.iter().map(|&row| group(row)).collect();
        let all = job.weights(self.training, usize::MAX).population;
        experts.values(fold, job.target, &|row| all[row] > 0.0 && !held_out.contains(&group(row)))
    }
}

/// Decision values for the rows of the inner `folds`, each from a learner that did not train on it.
fn hold_out<'a, T: Trainer>(
    trainer: &T,
    target: &'a Target,
    folds: &[Vec<usize>],
    weights: &Weights,
    solution: &T::Solution,
) -> Result<HeldOut<'a>, EvalError> {
    let warm = Some(solution).filter(|_| trainer.starts_warm());
    let decide = |fold: &Vec<usize>| {
        let mut weights = weights.of_training().to_vec();
        fold.iter().for_each(|&row| weights[row] = 0.0);
        let part = Part { target, weights: &weights, is_start: false, is_rough: true };
        Ok(trainer.decide(&trainer.train(part, warm)?.0, fold).values)
    };
    let values: Vec<_> = folds.par_iter().map(decide).collect::<Result<_, EvalError>>()?;
    let width = target.class_count().unwrap_or(1);
    Ok(HeldOut { target, width, rows: folds.concat(), values: values.concat() })
}

/// Whether a job needs probabilities or a prediction interval.
fn wants_calibration(job: &Job) -> bool {
    match job.target.class_count() {
        Some(_) => job.effort >= Effort::Probabilities,
        None => job.effort == Effort::Predictor,
    }
}

/// The parts of the training `rows` that are held out in turn: as few as give enough of each class.
fn inner_folds(job: &Job, training: &Training, rows: &[usize]) -> Vec<Vec<usize>> {
    let (count, enough) =
        if job.effort == Effort::Predictor { PREDICTOR_FOLDS } else { INNER_FOLDS };
    let target = job.target.picked(rows);
    let groups = training.groups.map(|all| rows.iter().map(|&row| all[row]).collect::<Vec<_>>());
    let draw = |groups| Folds::draw(&target.strata(), groups, count, 1, 0);
    // A single group cannot be held out whole, and a single row not at all.
    let Ok(folds) = draw(groups.as_deref()).or_else(|_| draw(None)) else { return Vec::new() };
    let class = |at: usize| target.class(at).unwrap_or(0);
    let mut lacking = vec![0; target.class_count().unwrap_or(1)];
    (0..rows.len()).for_each(|at| lacking[class(at)] = enough.min(lacking[class(at)] + 1));
    let needed = folds.tests().iter().take_while(|test| {
        let is_needed = lacking.iter().any(|&count| count > 0);
        test.iter().for_each(|&at| lacking[class(at)] = lacking[class(at)].saturating_sub(1));
        is_needed
    });
    needed.map(|test| test.iter().map(|&at| rows[at]).collect()).collect()
}
