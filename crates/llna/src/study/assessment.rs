//! The figures of one method or baseline.

use llna_eval::{Errors, Estimate, Evaluation, FoldAnswers, Folds, Forecast, Score, Target};

use crate::{Descriptor, Error, Rule};

/// How one method or baseline did.
#[derive(Debug, Clone, PartialEq)]
pub struct Assessment {
    /// The method's name, `features`, `majority_class`, `mean` or `size_only`.
    pub key: &'static str,
    /// What it is, with its settings.
    pub title: String,
    /// What it made of the networks: where it had a choice, the one that most folds made.
    pub descriptors: Vec<Descriptor>,
    /// Its rule, or those that a search found: one for each half of the folds.
    pub rules: Vec<Rule>,
    /// Where it had a choice: each that it made and in how many folds, the commonest first.
    pub choices: Vec<(String, usize)>,
    /// Its headline score; with several targets, their mean.
    pub estimate: Estimate,
    /// That score's 95% interval.
    pub interval: [f64; 2],
    /// The share of shuffles of the targets that scored as well, if any were asked for.
    pub p_value: Option<f64>,
    /// The figures of each target.
    pub targets: Vec<Figures>,
}

/// How one target was predicted.
#[derive(Debug, Clone, PartialEq)]
pub struct Figures {
    /// The answers in each fold, repeat after repeat.
    pub answers: Vec<FoldAnswers>,
    /// The headline score.
    pub estimate: Estimate,
    /// Its 95% interval.
    pub interval: [f64; 2],
    /// For classes: accuracies and confusions.
    pub evaluation: Option<Evaluation>,
    /// For classes: the probabilities of the first repeat.
    pub forecast: Option<Forecast>,
    /// For numbers.
    pub errors: Option<Errors>,
}

/// What all assessments of a study share.
#[derive(Clone, Copy)]
pub(super) struct Judge<'a> {
    pub score: Score,
    pub targets: &'a [Target],
    pub folds: &'a Folds,
    pub groups: Option<&'a [usize]>,
    /// Each network's first twin, if the groups do not hold all twins together.
    pub strays: Option<&'a [usize]>,
}

impl Judge<'_> {
    /// The mean score of each target's `answers`.
    pub fn estimate(&self, answers: &[Vec<FoldAnswers>]) -> Estimate {
        let each = self.targets.iter().zip(answers);
        let each =
            each.map(|(target, answers)| Estimate::of(self.score, target, self.folds, answers));
        Estimate::mean(&each.collect::<Vec<_>>()).expect("at least one target")
    }

    pub fn assess(
        &self,
        key: &'static str,
        title: String,
        answers: Vec<Vec<FoldAnswers>>,
    ) -> Result<Assessment, Error> {
        let figures = |(target, answers): (&Target, Vec<FoldAnswers>)| {
            if answers.iter().all(|fold| fold.rows.is_empty()) {
                return Err(Error::Data("a target has no value in any tested network".into()));
            }
            let are_classes = target.class_count().is_some();
            let estimate = Estimate::of(self.score, target, self.folds, &answers);
            let evaluation =
                are_classes.then(|| Evaluation::from_answers(target, self.folds, &answers));
            Ok(Figures {
                interval: estimate.interval(self.groups),
                estimate,
                evaluation: evaluation.transpose()?,
                forecast: Forecast::of(target, &answers),
                errors: (!are_classes).then(|| Errors::of(target, &answers)),
                answers,
            })
        };
        let targets: Vec<_> =
            self.targets.iter().zip(answers).map(figures).collect::<Result<_, _>>()?;
        let each: Vec<_> = targets.iter().map(|figures| figures.estimate.clone()).collect();
        let estimate = Estimate::mean(&each).expect("at least one target");
        Ok(Assessment {
            key,
            title,
            descriptors: Vec::new(),
            rules: Vec::new(),
            choices: Vec::new(),
            interval: estimate.interval(self.groups),
            estimate,
            p_value: None,
            targets,
        })
    }
}

impl Assessment {
    /// The mean of a figure over the targets that have it.
    pub fn mean(&self, figure: impl Fn(&Figures) -> Option<f64>) -> Option<f64> {
        let values: Vec<f64> = self.targets.iter().filter_map(figure).collect();
        (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
    }

    /// The mean over the targets of the figure with this name in [`Figures::NAMES`].
    pub fn figure(&self, name: &str) -> Option<f64> {
        self.mean(|figures| figures.get(name))
    }
}

impl Figures {
    /// The figures that [`Figures::get`] knows.
    pub const NAMES: [&str; 10] = [
        "accuracy",
        "std",
        "balanced_accuracy",
        "auc",
        "average_precision",
        "calibration_error",
        "rmse",
        "mae",
        "r2",
        "correlation",
    ];

    /// The figure with one of [`Figures::NAMES`], if it applies.
    pub fn get(&self, name: &str) -> Option<f64> {
        let (evaluation, forecast) = (self.evaluation.as_ref(), self.forecast.as_ref());
        Some(match name {
            "accuracy" => evaluation?.accuracy,
            "std" => evaluation?.std,
            "balanced_accuracy" => evaluation?.balanced_accuracy,
            "auc" => forecast?.auc(),
            "average_precision" => forecast?.average_precision(),
            "calibration_error" => forecast?.calibration_error(),
            "rmse" => self.errors?.rmse,
            "mae" => self.errors?.mae,
            "r2" => self.errors?.r2,
            "correlation" => self.errors?.correlation,
            _ => return None,
        })
    }
}
