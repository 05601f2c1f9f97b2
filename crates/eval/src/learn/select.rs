//! Choosing a candidate inside the training rows, by the leave-one-out error of kernel ridge.
//!
//! That error has a closed form (see [`super::ridge::Inverse`]), and ranks kernels for an SVM
//! nearly as its own cross-validation would. Each candidate's matrix is inverted once, on a fixed
//! random sample of the rows and with no target. A job then takes its test rows out of the inverse.

use rayon::prelude::*;

use super::geometry::Geometry;
use super::job::{Job, Training, sample_by_class};
use super::learner::{Candidate, Fit};
use super::ridge::{Inverse, responses, system};
use crate::{EvalError, Target};

/// The sample has an eighth of the rows, within these bounds.
const SAMPLE: (usize, usize) = (640, 1536);

/// An SVM of cost C is judged by ridge with λ = this/C.
const LAMBDA_TIMES_C: f64 = 0.4;

/// With fewer groups than this, holding one out says too little, and single rows are held out.
const FEWEST_GROUPS: usize = 3;

pub(super) struct Selector {
    /// The rows of the sample, ascending.
    sample: Vec<usize>,
    /// Empty if there is no choice.
    contenders: Vec<Contender>,
    /// The candidate that is taken where there is no evidence.
    default: usize,
}

struct Contender {
    candidate: usize,
    tier: u8,
    inverse: Inverse,
}

impl Selector {
    pub fn new(geometry: &Geometry, candidates: &[Candidate]) -> Result<Self, EvalError> {
        // A view in which all rows coincide has nothing to offer.
        let is_alive = |&at: &usize| {
            candidates[at].kernel.iter().all(|term| geometry.metric.rates[term.view] > 0.0)
        };
        let alive: Vec<usize> = (0..candidates.len()).filter(is_alive).collect();
        let default = alive.iter().copied().min_by_key(|&at| candidates[at].tier).unwrap_or(0);
        if alive.len() < 2 {
            return Ok(Self { sample: Vec::new(), contenders: Vec::new(), default });
        }
        let rows = geometry.metric.len();
        let size = (rows / 8).clamp(SAMPLE.0, SAMPLE.1);
        let sample = sample_by_class(&Target::Numbers(Vec::new()), (0..rows).collect(), size);
        let table = geometry.table_of(sample.clone(), |_| true);
        let contend = |candidate: usize| {
            let Candidate { kernel, fit, tier } = &candidates[candidate];
            let lambda = match *fit {
                Fit::Ridge { lambda } => lambda,
                Fit::Svm { c } => (LAMBDA_TIMES_C / c).max(1e-3),
            };
            let matrix = system(&table, &geometry.scaled(kernel), &sample, |_| lambda);
            Ok(Contender { candidate, tier: *tier, inverse: Inverse::of(matrix)? })
        };
        let contenders = alive.into_par_iter().map(contend).collect::<Result<_, EvalError>>()?;
        Ok(Self { sample, contenders, default })
    }

    /// The index of the candidate for `job`. Only its training rows' targets are read.
    pub fn choose(&self, job: &Job, training: &Training) -> usize {
        if self.contenders.is_empty() {
            return self.default;
        }
        let weights = job.weights(training, usize::MAX).population;
        let (mut kept, held): (Vec<usize>, Vec<usize>) =
            (0..self.sample.len()).partition(|&at| weights[self.sample[at]] > 0.0);
        if kept.len() < FEWEST_GROUPS {
            return self.default;
        }
        let group = |at: &usize| training.groups.map_or(*at, |groups| groups[self.sample[*at]]);
        kept.sort_by_key(group);
        let mut groups: Vec<&[usize]> = kept.chunk_by(|a, b| group(a) == group(b)).collect();
        if groups.len() < FEWEST_GROUPS {
            groups = kept.chunks(1).collect();
        }
        let (outputs, responses) = responses(job.target, &self.sample, &weights);
        let are_classes = !outputs.classes().is_empty();
        let losses_of = |contender: &Contender| {
            let errors = contender.inverse.without(&held).ok()?.errors(&responses, &groups).ok()?;
            let loss = |&at: &usize| {
                let squares = (0..errors.ncols()).map(|output| {
                    let (error, response) = (errors[(at, output)], responses[(at, output)]);
                    // Beyond ±1 a class is only more certain, which is no error.
                    let fitted = response - error;
                    (response - if are_classes { fitted.clamp(-1.0, 1.0) } else { fitted }).powi(2)
                });
                f64::from(weights[self.sample[at]]) * squares.sum::<f64>()
            };
            Some(groups.iter().map(|group| group.iter().map(loss).sum()).collect::<Vec<f64>>())
        };
        let judged = self.contenders.par_iter().filter_map(|one| Some((one, losses_of(one)?)));
        simplest_good(judged.collect()).unwrap_or(self.default)
    }
}

/// The best candidate of the lowest tier whose best is within one standard error of the best of
/// all, given each contender's loss on each group.
fn simplest_good(mut judged: Vec<(&Contender, Vec<f64>)>) -> Option<usize> {
    let total = |losses: &[f64]| losses.iter().sum::<f64>();
    judged.sort_by(|a, b| a.0.tier.cmp(&b.0.tier).then(total(&a.1).total_cmp(&total(&b.1))));
    judged.dedup_by_key(|(contender, _)| contender.tier);
    let best = &judged.iter().min_by(|a, b| total(&a.1).total_cmp(&total(&b.1)))?.1;
    let is_good = |losses: &[f64]| {
        let excess: Vec<f64> = losses.iter().zip(best).map(|(own, best)| own - best).collect();
        let mean = total(&excess) / excess.len() as f64;
        total(&excess) <= excess.iter().map(|x| (x - mean).powi(2)).sum::<f64>().sqrt()
    };
    judged.iter().find(|(_, losses)| is_good(losses)).map(|(contender, _)| contender.candidate)
}
