//! A cross-validated score with its 95% interval, and its lead over a baseline's.
//!
//! A score is a weighted mean Σ wᵢ·lᵢ of each row's result lᵢ, averaged over the repeats. Repeats
//! test the same rows again, so only rows, or their groups, count as observations. Its variance is
//! that of a [clustered sample](super::clusters).
//!
//! In cross-validation each row also helps to train the others' learners, which ties their errors
//! together (Bengio and Grandvalet 2004). Where there is no signal that doubles the variance of a
//! kernel learner's score, since a pair of rows then affects both of its members alike. The effect
//! fades as errors become rare. The variance is raised by that much.

use super::clusters::{Clusters, Term};
use super::out_of_fold::FoldAnswers;
use crate::{Folds, Target};

/// The error rate from which on the variance is doubled in full.
const TIED_ERRORS: f64 = 0.25;

/// A figure of merit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Score {
    /// The share of right answers.
    Accuracy,
    /// The mean of the classes' recalls.
    BalancedAccuracy,
    /// The root of the mean squared error. Less is better.
    Rmse,
}

/// A score, and what each row did to it.
#[derive(Debug, Clone, PartialEq)]
pub struct Estimate {
    /// What is measured.
    pub score: Score,
    /// Its value.
    pub value: f64,
    rows: Vec<Share>,
    /// Whether tested rows train in other folds.
    reuses_rows: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
struct Share {
    /// 0 for numbers, and in a mean of several targets.
    class: usize,
    weight: f64,
    /// wᵢ·(lᵢ − mean).
    influence: f64,
    /// The same from the mean of the row's class. Stratified folds fix the classes' sizes.
    influence_in_class: f64,
}

impl Share {
    fn term(&self, influence: f64) -> Term {
        Term { class: self.class, weight: self.weight, influence }
    }
}

/// By how much one score is better than another on the same folds.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Lead {
    /// Positive if it is better.
    pub value: f64,
    /// Its 95% interval.
    pub interval: [f64; 2],
}

/// How the rows of one group fared.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct GroupScore {
    /// The group.
    pub group: usize,
    /// Its rows that were tested.
    pub rows: usize,
    /// Their accuracy, or for numbers their RMSE.
    pub value: f64,
}

/// For each row, its tests, and the sum of its hits or its squared errors.
fn tally(target: &Target, folds: &[FoldAnswers]) -> Vec<(f64, f64)> {
    let mut tally = vec![(0.0, 0.0); target.rows()];
    for (row, actual, predicted) in folds.iter().flat_map(|fold| fold.pairs(target)) {
        tally[row].0 += 1.0;
        tally[row].1 += match target {
            Target::Classes(_) => f64::from(actual == predicted),
            Target::Numbers(_) => (actual - predicted).powi(2),
        };
    }
    tally
}

/// The score of each group that was tested, ascending by group.
pub fn by_group(target: &Target, folds: &[FoldAnswers], groups: &[usize]) -> Vec<GroupScore> {
    let mut rows: Vec<_> =
        groups.iter().zip(tally(target, folds)).filter(|x| x.1.0 > 0.0).collect();
    rows.sort_by_key(|row| row.0);
    let score = |own: &[(&usize, (f64, f64))]| {
        let mean = own.iter().map(|x| x.1.1).sum::<f64>() / own.iter().map(|x| x.1.0).sum::<f64>();
        let value = if target.class_count().is_some() { mean } else { mean.sqrt() };
        GroupScore { group: *own[0].0, rows: own.len(), value }
    };
    rows.chunk_by(|a, b| a.0 == b.0).map(score).collect()
}

impl Estimate {
    /// The `score` of the `answers` that were given in `folds`.
    pub fn of(score: Score, target: &Target, folds: &Folds, answers: &[FoldAnswers]) -> Self {
        let (tally, class) = (tally(target, answers), |row| target.class(row).unwrap_or(0));
        let mut classes = vec![(0.0, 0.0); target.class_count().unwrap_or(1).max(1)];
        for (row, (tests, sum)) in tally.iter().enumerate() {
            classes[class(row)] = (classes[class(row)].0 + tests, classes[class(row)].1 + sum);
        }
        let tested: Vec<_> = classes.iter().filter(|class| class.0 > 0.0).collect();
        let all_tests: f64 = tested.iter().map(|class| class.0).sum();
        let is_balanced = score == Score::BalancedAccuracy;
        let mean = match is_balanced {
            true => {
                tested.iter().map(|(tests, sum)| sum / tests).sum::<f64>() / tested.len() as f64
            }
            false => tested.iter().map(|class| class.1).sum::<f64>() / all_tests,
        };
        let value = if score == Score::Rmse { mean.sqrt() } else { mean };
        // The root changes by half as much, relatively, as the mean does.
        let slope = if score == Score::Rmse && value > 0.0 { 0.5 / value } else { 1.0 };
        let share = |(row, &(tests, sum)): (usize, &(f64, f64))| {
            if tests == 0.0 {
                return Share::default();
            }
            let own = classes[class(row)];
            let weight = tests / if is_balanced { own.0 * tested.len() as f64 } else { all_tests };
            let from = |centre: f64| slope * weight * (sum / tests - centre);
            // The class's mean was taken from these rows, which hides one row's worth of their spread.
            let influence_in_class =
                from(own.1 / own.0) * (own.0 / (own.0 - tests).max(tests)).sqrt();
            let influence = if is_balanced { influence_in_class } else { from(mean) };
            Share { class: class(row), weight, influence, influence_in_class }
        };
        let rows = tally.iter().enumerate().map(share).collect();
        Self { score, value, rows, reuses_rows: folds.len() > 1 }
    }

    /// The mean of the same score of several targets; `None` if there is none.
    pub fn mean(estimates: &[Self]) -> Option<Self> {
        if let [only] = estimates {
            return Some(only.clone());
        }
        let (first, count) = (estimates.first()?, estimates.len() as f64);
        let mut rows = vec![Share::default(); first.rows.len()];
        for (row, own) in estimates.iter().flat_map(|one| (0..first.rows.len()).zip(&one.rows)) {
            rows[row].weight += own.weight / count;
            rows[row].influence += own.influence / count;
            rows[row].influence_in_class += own.influence_in_class / count;
        }
        let value = estimates.iter().map(|one| one.value).sum::<f64>() / count;
        Some(Self { value, rows, ..*first })
    }

    /// The value, negated where less is better.
    pub fn merit(&self) -> f64 {
        if self.score == Score::Rmse { -self.value } else { self.value }
    }

    /// The 95% interval for rows like these, of which those in one of the `groups` may be alike.
    ///
    /// For a share it is Wilson's, with as many trials as would give its variance (Korn and
    /// Graubard 1998), and never more than there are rows. For an RMSE it is normal in the logarithm.
    pub fn interval(&self, groups: Option<&[usize]>) -> [f64; 2] {
        let clusters = Clusters::of(self.rows.iter().map(|row| row.term(row.influence)), groups);
        let (p, t) = (self.value, clusters.quantile());
        if self.score == Score::Rmse {
            let error = t * (self.inflation() * clusters.variance).sqrt();
            let factor = if p > 0.0 { libm::exp(error / p) } else { 1.0 };
            return [p / factor, p * factor];
        }
        // Both sides get a quarter of an unseen group, which matters only where p is near 0 or 1.
        let (doubt, unseen) = (0.25 / clusters.effective, clusters.unseen(p - clusters.chance));
        let trials = (p * (1.0 - p) + doubt) / (clusters.variance + 0.25 * unseen);
        let z2 = t * t * self.inflation() / trials.min(clusters.effective_rows);
        let (centre, half) = (p + z2 / 2.0, (z2 * p * (1.0 - p) + z2 * z2 / 4.0).sqrt());
        [((centre - half) / (1.0 + z2)).clamp(0.0, p), ((centre + half) / (1.0 + z2)).clamp(p, 1.0)]
    }

    /// The lead over `baseline`, from the difference that each row makes to the two.
    pub fn lead_over(&self, baseline: &Self, groups: Option<&[usize]>) -> Lead {
        let pairs = self.rows.iter().zip(&baseline.rows);
        let gaps =
            pairs.map(|(own, other)| own.term(own.influence_in_class - other.influence_in_class));
        let clusters = Clusters::of(gaps, groups);
        let (value, is_share) = (self.merit() - baseline.merit(), self.score != Score::Rmse);
        let unseen = if is_share { clusters.unseen(value) } else { 0.0 };
        let inflation = self.inflation().max(baseline.inflation());
        let half = clusters.quantile() * (inflation * clusters.variance + unseen).sqrt();
        let ends = [value - half, value + half];
        Lead { value, interval: if is_share { ends.map(|end| end.clamp(-1.0, 1.0)) } else { ends } }
    }

    fn inflation(&self) -> f64 {
        match self.score {
            _ if !self.reuses_rows => 1.0,
            Score::Rmse => 2.0,
            _ => 1.0 + ((1.0 - self.value) / TIED_ERRORS).min(1.0),
        }
    }
}
