//! One training problem: which rows train, and how much each counts.

use xxhash_rust::xxh3::xxh3_64;

use crate::error::expect_count;
use crate::{ClassWeight, EvalError, Target};

/// How rows train, whatever the learner.
#[derive(Debug, Clone, Default)]
pub struct Training<'a> {
    /// Each row's group. Wherever training holds rows out, to choose a candidate or to fit
    /// probabilities, it holds out whole groups.
    pub groups: Option<&'a [usize]>,
    /// How much each class counts. With unequal weights, thresholds are fitted too.
    pub class_weight: ClassWeight,
    /// How much each row counts, from 0 to 1e9; by default 1.
    pub sample_weights: Option<&'a [f64]>,
}

/// What is wanted of a job. Each level includes those before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Effort {
    /// The test rows' classes or numbers.
    Answers,
    /// Their decision values.
    Scores,
    /// Their probabilities.
    Probabilities,
    /// The function itself, with finer probabilities, or a prediction interval.
    Predictor,
}

#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub target: &'a Target,
    pub test: &'a [usize],
    /// By default, all rows that are not tested.
    pub train: Option<&'a [usize]>,
    pub effort: Effort,
}

/// How much each row counts in a job; 0 if it does not train.
pub(crate) struct Weights {
    /// As a share of the population, which probabilities refer to.
    pub population: Vec<f32>,
    /// With the class weights too, if they are unequal.
    pub costs: Option<Vec<f32>>,
    /// Whether only a sample of the training rows has a weight.
    pub is_sampled: bool,
}

impl Training<'_> {
    pub(crate) fn check(&self, target: &Target, rows: usize) -> Result<(), EvalError> {
        target.check(rows)?;
        self.class_weight.check(target)?;
        self.groups.map_or(Ok(()), |groups| expect_count("group entries", rows, groups.len()))?;
        let Some(weights) = self.sample_weights else { return Ok(()) };
        expect_count("sample weights", rows, weights.len())?;
        if let Some(bad) = weights.iter().find(|weight| !(0.0..=1e9).contains(*weight)) {
            return Err(EvalError::parameter("a sample weight", "from 0 to 1e9", bad));
        }
        let counted: Vec<usize> = (0..rows).filter(|&row| weights[row] as f32 > 0.0).collect();
        if counted.is_empty() {
            return Err(EvalError::parameter("some sample weight", "above zero", "not"));
        }
        target.picked(&counted).check(counted.len())
    }
}

impl Job<'_> {
    /// The rows' weights, with no more than `most_rows` of them training.
    pub fn weights(&self, training: &Training, most_rows: usize) -> Weights {
        let (target, count) = (self.target, self.target.rows());
        let mut population = vec![f32::from(self.train.is_none()); count];
        self.train.unwrap_or_default().iter().for_each(|&row| population[row] = 1.0);
        self.test.iter().for_each(|&row| population[row] = 0.0);
        let mut trained = 0;
        for (row, weight) in population.iter_mut().enumerate().filter(|(_, weight)| **weight > 0.0)
        {
            let given = training.sample_weights.map_or(1.0, |weights| weights[row] as f32);
            *weight = if target.value(row).is_some() { given } else { 0.0 };
            trained += usize::from(*weight > 0.0);
        }
        let is_sampled = trained > most_rows;
        if is_sampled {
            population = sampled(target, &population, most_rows);
        }
        let weighs_classes = training.class_weight != ClassWeight::None;
        let totals = target.class_count().filter(|_| weighs_classes);
        let of_classes = totals
            .and_then(|_| training.class_weight.of_classes(&class_totals(target, &population)));
        let costs = of_classes.map(|of_classes| {
            let cost = |(row, &weight): (usize, &f32)| match weight > 0.0 {
                true => weight * of_classes[target.class(row).unwrap_or(0)] as f32,
                false => 0.0,
            };
            population.iter().enumerate().map(cost).collect()
        });
        Weights { population, costs, is_sampled }
    }
}

impl Weights {
    /// What the learner is given.
    pub fn of_training(&self) -> &[f32] {
        self.costs.as_ref().unwrap_or(&self.population)
    }
}

/// The rows that have a weight, ascending.
pub(crate) fn weighted(weights: &[f32]) -> Vec<usize> {
    (0..weights.len()).filter(|&row| weights[row] > 0.0).collect()
}

/// The weight of each class; numbers count as one class.
fn class_totals(target: &Target, weights: &[f32]) -> Vec<f64> {
    let mut totals = vec![0.0; target.class_count().unwrap_or(1)];
    for row in weighted(weights) {
        totals[target.class(row).unwrap_or(0)] += f64::from(weights[row]);
    }
    totals
}

/// Weights for a sample of `count` rows, in which each class keeps its share of the whole weight.
fn sampled(target: &Target, weights: &[f32], count: usize) -> Vec<f32> {
    let mut kept = vec![0.0; weights.len()];
    let sample = sample_by_class(target, weighted(weights), count);
    sample.iter().for_each(|&row| kept[row] = weights[row]);
    let (before, after) = (class_totals(target, weights), class_totals(target, &kept));
    let shrinkage = after.iter().sum::<f64>() / before.iter().sum::<f64>();
    for row in sample {
        let class = target.class(row).unwrap_or(0);
        kept[row] *= (shrinkage * before[class] / after[class]) as f32;
    }
    kept
}

/// At most `count` of `rows`, ascending, shared among the classes as evenly as their sizes allow.
/// Rows queue in one fixed random order, so that the samples of different folds mostly overlap.
pub fn sample_by_class(target: &Target, mut rows: Vec<usize>, count: usize) -> Vec<usize> {
    if rows.len() <= count {
        return rows;
    }
    rows.sort_by_cached_key(|&row| xxh3_64(&(row as u64).to_le_bytes()));
    let mut turns = vec![0usize; target.class_count().unwrap_or(1)];
    let mut queue = Vec::with_capacity(rows.len());
    for row in rows {
        let turn = &mut turns[target.class(row).unwrap_or(0)];
        queue.push((*turn, row));
        *turn += 1;
    }
    queue.select_nth_unstable(count);
    let mut sample: Vec<usize> = queue[..count].iter().map(|entry| entry.1).collect();
    sample.sort_unstable();
    sample
}
