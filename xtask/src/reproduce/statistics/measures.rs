//! What is measured in each case, as the cells of its row.

use anyhow::{Result, bail};
use llna::study::constant_baseline;
use llna_eval::{
    Answer, Estimate, FoldAnswers, Folds, Forecast, Score, Target, permutation_p_value,
};

use super::cases::Case;
use super::population::{Groups, New, Sample};
use crate::reproduce::results::in_percent;

/// The new rows on which a model's true figures are taken.
const NEW: usize = 4000;
const SHUFFLES: usize = 39;

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}

fn most(values: impl Iterator<Item = f64>) -> f64 {
    values.fold(f64::MIN, f64::max)
}

fn share<T>(runs: &[T], holds: impl Fn(&T) -> bool) -> String {
    in_percent(mean(runs.iter().map(|run| f64::from(holds(run)))), 1)
}

fn covers([low, high]: [f64; 2], truth: f64) -> bool {
    (low..=high).contains(&truth)
}

fn headline(target: &Target) -> Score {
    match target {
        Target::Numbers(_) => Score::Rmse,
        _ if target.is_imbalanced() => Score::BalancedAccuracy,
        _ => Score::Accuracy,
    }
}

/// The score on `new` rows of giving each its `value`.
fn score_on(new: &Sample, score: Score, value: impl FnMut(usize) -> f64) -> Result<Estimate> {
    let answers = FoldAnswers::of_baseline(&new.target, &new.target.known(), value);
    Ok(Estimate::of(score, &new.target, &Folds::given(2, vec![vec![0]])?, &[answers]))
}

fn value(answer: &Answer) -> f64 {
    match *answer {
        Answer::Class { class, .. } => class as f64,
        Answer::Number { value, .. } => value,
    }
}

/// How often the intervals of the score and of the lead over a constant answer hold the truth.
pub fn intervals(Case { population, size, runs }: Case, seed: u64) -> Result<Vec<String>> {
    let is_chance = !population.has_signal() && !population.shares.is_empty();
    let new = if is_chance { population.shares.len() } else { NEW };
    // More repeats would only steady the score, which makes covering easier.
    let repeats = (400 / size).clamp(1, 10);
    let runs = population.each(size, New::Even(new), runs, seed, |sample, new, seed| {
        let (target, groups, prepared) =
            (&sample.target, sample.groups.as_deref(), sample.prepare()?);
        let (score, (folds, answers)) =
            (headline(target), sample.validate(&prepared, target, repeats, seed)?);
        let estimate = Estimate::of(score, target, &folds, &answers);
        let baseline = Estimate::of(score, target, &folds, &constant_baseline(target, &folds));
        // The first class is a largest one.
        let centre = mean((0..size).map(|row| target.value(row).unwrap_or(0.0)));
        let constant = score_on(new, score, |_| if score == Score::Rmse { centre } else { 0.0 })?;
        let truth = if is_chance {
            constant.clone()
        } else {
            let answers = sample.answer(prepared, new)?;
            score_on(new, score, |row| value(&answers[row]))?
        };
        let (interval, lead) = (estimate.interval(groups), estimate.lead_over(&baseline, groups));
        let binomial = 2.0 * 1.96 * (truth.value * (1.0 - truth.value) / size as f64).sqrt();
        Ok([
            truth.value,
            f64::from(covers(interval, truth.value)),
            f64::from(covers(lead.interval, truth.merit() - constant.merit())),
            f64::from(lead.interval[0] > 0.0),
            interval[1] - interval[0],
            binomial,
        ])
    })?;
    let [truth, covered, lead_covered, leads, width, binomial] =
        std::array::from_fn(|at| mean(runs.iter().map(|run| run[at])));
    let is_binomial = matches!(population.groups, Groups::None)
        && population.shares.iter().all(|&share| share == 1)
        && !population.shares.is_empty();
    let mut cells = vec![format!("{truth:.3}")];
    cells.extend([covered, lead_covered, leads].map(|share| in_percent(share, 1)));
    cells.push(format!("{width:.3}"));
    cells.extend(is_binomial.then(|| format!("{:.2}", width / binomial)));
    Ok(cells)
}

/// The share of p-values at or below some levels.
pub fn p_values(Case { population, size, runs }: Case, seed: u64) -> Result<Vec<String>> {
    let runs = population.each(size, New::Even(0), runs, seed, |sample, _, seed| {
        let prepared = sample.prepare()?;
        let merit = |targets: &[Target]| {
            let (folds, answers) = sample.validate(&prepared, &targets[0], 1, seed)?;
            Ok(Estimate::of(headline(&sample.target), &targets[0], &folds, &answers).merit())
        };
        let targets = std::slice::from_ref(&sample.target);
        permutation_p_value(targets, sample.groups.as_deref(), SHUFFLES, seed, merit)
    })?;
    Ok([0.05, 0.1, 0.25, 0.5, 0.75].map(|level| share(&runs, |&p| p <= level)).into())
}

/// The share of new rows within their prediction intervals.
pub fn prediction_intervals(
    Case { population, size, runs }: Case,
    seed: u64,
) -> Result<Vec<String>> {
    let runs = population.each(size, New::Alike(NEW), runs, seed, |sample, new, _| {
        let answers = sample.answer(sample.prepare()?, new)?;
        Ok(mean(answers.iter().enumerate().map(|(row, answer)| {
            let Answer::Number { interval: Some(interval), .. } = answer else { return 0.0 };
            f64::from(new.target.value(row).is_some_and(|truth| covers(*interval, truth)))
        })))
    })?;
    let all = || runs.iter().copied();
    let figures = [mean(all()), -most(all().map(|share| -share)), most(all())];
    Ok(figures.map(|share| in_percent(share, 1)).into())
}

/// A model's answers for the `new` rows, and its probabilities.
fn forecast(sample: &Sample, new: &Sample) -> Result<(Vec<Answer>, Forecast)> {
    let answers = sample.answer(sample.prepare()?, new)?;
    let probabilities = answers.iter().flat_map(|answer| match answer {
        Answer::Class { probabilities, .. } => probabilities.clone(),
        Answer::Number { .. } => Vec::new(),
    });
    match Forecast::new(new.target.strata(), probabilities.collect()) {
        Some(forecast) => Ok((answers, forecast)),
        None => bail!("a model gave no probabilities"),
    }
}

/// The calibration error on new rows.
pub fn calibration(Case { population, size, runs }: Case, seed: u64) -> Result<Vec<String>> {
    let runs = population.each(size, New::Alike(NEW), runs, seed, |sample, new, _| {
        Ok(forecast(sample, new)?.1.calibration_error())
    })?;
    let errors = [mean(runs.iter().copied()), most(runs.iter().copied())];
    Ok(errors.map(|error| format!("{error:.3}")).into())
}

/// Balanced accuracy on new rows, beside that of the threshold that suits those very rows best.
pub fn thresholds(Case { population, size, runs }: Case, seed: u64) -> Result<Vec<String>> {
    let runs = population.each(size, New::Even(NEW), runs, seed, |sample, new, _| {
        let (answers, forecast) = forecast(sample, new)?;
        let own = score_on(new, Score::BalancedAccuracy, |row| value(&answers[row]))?.value;
        let cuts = forecast.roc(1).into_iter();
        Ok([own, most(cuts.map(|[wrong, right]| (1.0 - wrong + right) / 2.0))])
    })?;
    let [own, best] = [0, 1].map(|at| mean(runs.iter().map(|run| run[at])));
    let worst = most(runs.iter().map(|[own, best]| best - own));
    Ok([own, best, best - own, worst].map(|share| in_percent(share, 1)).into())
}
