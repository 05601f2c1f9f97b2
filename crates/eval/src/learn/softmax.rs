//! Probabilities from decision values: Platt scaling, for any number of classes.
//!
//! Class k gets a probability proportional to exp(a·sₖ + bₖ), where s holds a row's decision values.
//! With two classes s₁ = −s₀, and this is Platt's sigmoid (Platt 1999). The slope a and the
//! intercepts b maximise the likelihood of held-out rows, by Newton's method. With the features
//! φₖ = (sₖ, eₖ), a row adds Σ (pₖ − tₖ)·φₖ to the gradient, and the covariance of φ under p to the
//! Hessian. Its targets t give its own class 1 − ε and share ε among the others, which keeps the
//! slope finite where the classes are separable.

use serde::{Deserialize, Serialize};

use super::cholesky::Cholesky;

/// Decision values are cut here, so that a far outlier cannot set the slope.
const FARTHEST: f64 = 30.0;
/// Rows without signal would have a slope of 0 or less, which would erase or reverse their ranking.
const LEAST_SLOPE: f64 = 1e-3;
/// With more classes the intercepts stay at the classes' log shares.
const MOST_FREE_INTERCEPTS: usize = 64;
const MAX_STEPS: usize = 50;

/// Class k has a probability proportional to exp(slope·sₖ + intercepts\[k\]).
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Softmax {
    /// Positive.
    pub slope: f64,
    /// One for each class index.
    pub intercepts: Vec<f64>,
}

/// A held-out row.
pub(super) struct Observation<'a> {
    pub scores: &'a [f64],
    pub class: usize,
    pub weight: f64,
}

/// The classes that have observations, and those observations over these classes alone.
struct Likelihood {
    classes: Vec<usize>,
    scores: Vec<f64>,
    /// Each row's place in `classes`, its weight and its ε.
    rows: Vec<(usize, f64, f64)>,
}

impl Softmax {
    /// Fits `width` classes. `doubt` gives ε from the number of observations of a row's class.
    pub(super) fn fit(
        observations: &[Observation],
        width: usize,
        doubt: impl Fn(usize) -> f64,
    ) -> Self {
        let (mut counts, mut shares) = (vec![0; width], vec![0.0; width]);
        let total: f64 = observations.iter().map(|one| one.weight).sum();
        for one in observations {
            counts[one.class] += 1;
            shares[one.class] += one.weight / total;
        }
        let classes: Vec<usize> = (0..width).filter(|&class| counts[class] > 0).collect();
        if classes.len() < 2 {
            // Nothing can be measured. This slope gives a row on the margin 88%.
            return Self { slope: 1.0, intercepts: vec![0.0; width] };
        }
        let scores =
            observations.iter().flat_map(|one| classes.iter().map(|&k| cut(one.scores[k])));
        let rows = observations.iter().map(|one| {
            let place = classes.partition_point(|&class| class < one.class);
            (place, one.weight / total, doubt(counts[one.class]))
        });
        let likelihood = Likelihood { scores: scores.collect(), rows: rows.collect(), classes };

        let log_shares = likelihood.classes.iter().map(|&class| libm::log(shares[class]));
        let start: Vec<f64> = [LEAST_SLOPE].into_iter().chain(log_shares).collect();
        let free = if start.len() - 1 > MOST_FREE_INTERCEPTS { 1 } else { start.len() };
        let mut parameters = likelihood.maximise(start.clone(), 0..free);
        if parameters[0] < LEAST_SLOPE {
            parameters = likelihood.maximise(start, 1..free);
        }
        // A class that could not be held out is at most as likely as the least of the others.
        let mut intercepts = vec![parameters[1..].iter().copied().fold(f64::MAX, f64::min); width];
        likelihood.classes.iter().zip(&parameters[1..]).for_each(|(&k, &b)| intercepts[k] = b);
        Self { slope: parameters[0], intercepts }
    }

    /// Appends a row's probabilities to `out`. A class whose score is −∞ gets 0.
    pub(super) fn extend(&self, scores: &[f64], out: &mut Vec<f64>) {
        let start = out.len();
        out.extend(scores.iter().zip(&self.intercepts).map(|(&score, intercept)| match score {
            f64::NEG_INFINITY => f64::MIN,
            _ => self.slope * score.clamp(-1e6, 1e6) + intercept,
        }));
        normalise(&mut out[start..]);
    }
}

fn cut(score: f64) -> f64 {
    score.clamp(-FARTHEST, FARTHEST)
}

/// Turns logits into probabilities, and gives the logarithm of the sum of their exponentials.
fn normalise(logits: &mut [f64]) -> f64 {
    let most = logits.iter().copied().fold(f64::MIN, f64::max);
    logits.iter_mut().for_each(|logit| *logit = libm::exp(*logit - most));
    let sum: f64 = logits.iter().sum();
    logits.iter_mut().for_each(|value| *value /= sum);
    most + libm::log(sum)
}

impl Likelihood {
    /// Moves the `free` ones of the `parameters`, which are a and then b, to their optimum.
    fn maximise(&self, mut parameters: Vec<f64>, free: std::ops::Range<usize>) -> Vec<f64> {
        let size = free.end;
        let (mut loss, mut gradient, mut hessian) = self.derivatives(&parameters, size);
        for _ in 0..MAX_STEPS {
            let mut factor = Cholesky::default();
            for row in free.clone() {
                // Adding a constant to all intercepts changes nothing, so the diagonal needs a little.
                let entries = &hessian[row * size..][..size];
                factor.extend(entries[free.start..row].iter().copied(), entries[row] + 1e-9, 0.0);
            }
            if factor.len() < free.len() {
                break;
            }
            let mut step = factor.padded(gradient[free.clone()].iter().copied());
            factor.forward(&mut step);
            if step.iter().map(|value| value * value).sum::<f64>() < 1e-14 {
                break;
            }
            factor.backward(&mut step, free.len());
            let attempt = |halvings: i32| {
                let mut moved = parameters.clone();
                let moving = moved[free.clone()].iter_mut().zip(&step);
                moving.for_each(|(value, step)| *value -= step * 0.5f64.powi(halvings));
                let found = self.derivatives(&moved, size);
                (found.0 < loss).then_some((moved, found))
            };
            let Some(better) = (0..20).find_map(attempt) else { break };
            (parameters, (loss, gradient, hessian)) = better;
        }
        parameters
    }

    /// The loss, and its gradient and the lower half of its Hessian in the first `size` parameters.
    fn derivatives(&self, parameters: &[f64], size: usize) -> (f64, Vec<f64>, Vec<f64>) {
        let (slope, intercepts, count) = (parameters[0], &parameters[1..], self.classes.len());
        let (mut loss, mut gradient, mut hessian) = (0.0, vec![0.0; size], vec![0.0; size * size]);
        let mut p = vec![0.0; count];
        for (scores, &(own, weight, doubt)) in self.scores.chunks(count).zip(&self.rows) {
            let target = |k: usize| if k == own { 1.0 - doubt } else { doubt / (count - 1) as f64 };
            for k in 0..count {
                p[k] = slope * scores[k] + intercepts[k];
                loss -= weight * target(k) * p[k];
            }
            loss += weight * normalise(&mut p);
            let mean: f64 = p.iter().zip(scores).map(|(p, score)| p * score).sum();
            for k in 0..count {
                let (excess, deviation) = (weight * (p[k] - target(k)), scores[k] - mean);
                gradient[0] += excess * scores[k];
                hessian[0] += weight * p[k] * deviation * deviation;
                if size > 1 {
                    gradient[1 + k] += excess;
                    let row = &mut hessian[(1 + k) * size..][..k + 2];
                    row[0] += weight * p[k] * deviation;
                    row[1..].iter_mut().zip(&p).for_each(|(h, other)| *h -= weight * p[k] * other);
                    row[1 + k] += weight * p[k];
                }
            }
        }
        (loss, gradient, hessian)
    }
}
