//! The summary's tables.

use llna::Evaluation;
use llna::study::Assessment;
use llna_eval::Score;

use super::Summary;
use crate::output::{percent, significant, table};

/// With more classes, a terminal's line cannot hold the confusion matrix.
const MOST_CLASSES_IN_MATRIX: usize = 12;
/// Where the classes' names would make a line longer, their numbers head the matrix instead.
const LINE_WIDTH: usize = 100;
/// The most groups that are listed.
const MOST_GROUPS: usize = 20;

impl Summary {
    /// The headings of the figures, the headline score and its interval first.
    fn headings(&self) -> [&'static str; 5] {
        match self.study.score {
            Score::Accuracy => ["Accuracy %", "95% interval", "Balanced %", "AUC %", "AP %"],
            Score::BalancedAccuracy => {
                ["Balanced %", "95% interval", "Accuracy %", "AUC %", "AP %"]
            }
            Score::Rmse => ["RMSE", "95% interval", "MAE", "R²", "Correlation"],
        }
    }

    fn row(
        &self,
        title: String,
        interval: [f64; 2],
        get: impl Fn(&str) -> Option<f64>,
    ) -> Vec<String> {
        let cell = |name, show: fn(f64) -> String| get(name).map_or("-".into(), show);
        let ratio = |value: f64| format!("{:.3}", (value * 1e3).round() / 1e3 + 0.0);
        let mut cells = match self.study.score {
            Score::Accuracy => ["accuracy", "balanced_accuracy", "auc", "average_precision"]
                .map(|name| cell(name, percent)),
            Score::BalancedAccuracy => {
                ["balanced_accuracy", "accuracy", "auc", "average_precision"]
                    .map(|name| cell(name, percent))
            }
            Score::Rmse => [
                cell("rmse", significant),
                cell("mae", significant),
                cell("r2", ratio),
                cell("correlation", ratio),
            ],
        }
        .to_vec();
        cells.insert(1, self.range(interval));
        [title].into_iter().chain(cells).collect()
    }

    fn figures_table(&self, first: &str, rows: impl Iterator<Item = Vec<String>>) -> String {
        table(&[&[first][..], &self.headings()].concat(), 1..6, rows)
    }

    pub(super) fn methods_table(&self) -> String {
        let row = |prefix: &str, one: &Assessment| {
            // The mean differs between folds only by what each leaves out.
            let is_telling = |name: &str| (one.key, name) != ("mean", "correlation");
            let figure = |name: &str| one.figure(name).filter(|_| is_telling(name));
            self.row(format!("{prefix}{}", one.title), one.interval, figure)
        };
        let methods = self.study.methods.iter().map(|one| row("", one));
        let baselines = self.study.baselines.iter().map(|one| row("baseline: ", one));
        self.figures_table("Method", methods.chain(baselines))
    }

    pub(super) fn targets_table(&self) -> Option<String> {
        let (method, names) = (&self.study.methods[0], self.study.targets.names());
        let rows = names.iter().zip(&method.targets);
        let rows = rows
            .map(|(name, own)| self.row(name.name.clone(), own.interval, |figure| own.get(figure)));
        (names.len() > 1).then(|| {
            format!("By target, for {}:\n{}", method.key, self.figures_table("Target", rows))
        })
    }

    pub(super) fn groups_table(&self) -> Option<String> {
        let method = &self.study.methods[0];
        let scores = self.study.group_scores(method, 0);
        if method.targets.len() > 1 || scores.len() > MOST_GROUPS {
            return (!scores.is_empty()).then(|| "Each group's figure is in --json.".into());
        }
        let is_shown = !scores.is_empty();
        let heading = if self.study.score == Score::Rmse { "RMSE" } else { "Accuracy %" };
        let rows = scores
            .into_iter()
            .map(|(group, size, value)| vec![group.into(), size.to_string(), self.figure(value)]);
        is_shown.then(|| {
            format!(
                "By group, for {}:\n{}",
                method.key,
                table(&["Group", "Networks", heading], 1..3, rows)
            )
        })
    }

    /// The first method's figures for each class, beside its confusion matrix if that fits.
    pub(super) fn class_table(&self) -> Option<String> {
        let named = self.class_table_with(self.evaluation()?, false);
        let fits = named.lines().skip(1).all(|line| line.chars().count() <= LINE_WIDTH);
        Some(if fits { named } else { self.class_table_with(self.evaluation()?, true) })
    }

    fn class_table_with(&self, evaluation: &Evaluation, numbers: bool) -> String {
        let names = &self.study.targets.names()[0].classes;
        let shown = if names.len() <= MOST_CLASSES_IN_MATRIX { names.len() } else { 0 };
        // Given splits may test a network twice, or never.
        let is_given = self.study.protocol.given.is_some();
        let size = if is_given { "Tests" } else { "Networks" };
        let mut header = ["Class", size, "Recall %", "Precision %"].map(String::from).to_vec();
        header.extend((1..).zip(&names[..shown]).map(|(number, name)| match numbers {
            true => format!("→ ({number})"),
            false => format!("→ {name}"),
        }));
        let names = (1..).zip(names).map(|(number, name)| match numbers {
            true => format!("({number}) {name}"),
            false => name.clone(),
        });
        let rate = |rate: Option<f64>| rate.map_or("-".into(), percent);
        let confusion = evaluation.confusion_per_repeat();
        let decimals = usize::from(confusion.iter().flatten().any(|count| count.fract() != 0.0));
        let rows =
            names.zip(&evaluation.classes).zip(confusion).map(|((name, class), predicted)| {
                let size = format!("{:.0}", predicted.iter().sum::<f64>());
                let mut row = vec![name, size, rate(class.recall), rate(class.precision)];
                row.extend(predicted[..shown].iter().map(|count| format!("{count:.decimals$}")));
                row
            });
        let caption = match shown {
            0 => "the confusion matrix is in --json and --report",
            _ if evaluation.repeats == 1 => "the columns with → count its answers",
            _ => "the columns with → count its answers, averaged over the repeats",
        };
        let key = self.study.methods[0].key;
        format!("By class, for {key}; {caption}:\n{}", table(&header, 1..header.len(), rows))
    }
}
