//! The results of an evaluation, as text and as JSON.

use std::fmt;

use llna::study::{Assessment, Grouping, Study};
use llna::{Evaluation, Task};
use llna_eval::Score;
use serde_json::{Value, json};

use crate::output::{accuracy, percent, printable, significant, table};

/// With more classes, a terminal's line cannot hold the confusion matrix.
const MOST_CLASSES_IN_MATRIX: usize = 12;
/// Where the classes' names would make a line longer, their numbers head the matrix instead.
const LINE_WIDTH: usize = 100;
/// The most groups that are listed, and the most sets of twins, and of their members.
const MOST_GROUPS: usize = 20;
const MOST_TWINS: usize = 3;

pub struct Summary {
    pub dataset: String,
    pub study: Study,
    pub skipped: usize,
}

impl Summary {
    pub fn to_json(&self) -> Value {
        let mut fields = self.study.to_json();
        (fields["dataset"], fields["skipped"]) = (json!(self.dataset), json!(self.skipped));
        fields
    }

    /// How the networks were split.
    pub fn protocol(&self) -> String {
        let Study { protocol, folds, .. } = &self.study;
        let (count, repeats) = (folds.per_repeat(), folds.repeats());
        let kind = if protocol.groups().is_some() { "grouped" } else { "stratified" };
        match (&protocol.given, count, repeats) {
            (Some(_), 1, _) => "1 given split".into(),
            (Some(_), ..) => format!("{count} given splits"),
            (None, _, 1) => format!("{count} {kind} folds"),
            (None, ..) => format!("{count} {kind} folds, repeated {repeats} times"),
        }
    }

    /// The first method's evaluation, where there is one target of classes.
    fn evaluation(&self) -> Option<&Evaluation> {
        let [only] = &self.study.methods[0].targets[..] else { return None };
        only.evaluation.as_ref()
    }

    /// Explains the errors that no method can avoid.
    pub fn lone_classes_note(&self) -> Option<String> {
        let classes = self.study.targets.names()[0].classes.iter().zip(&self.evaluation()?.classes);
        let mut lone = classes.filter(|(_, class)| class.size == 1).map(|(name, _)| name);
        let (first, others) = (lone.next()?, lone.count());
        let more = if others > 0 { format!(" and {others} more") } else { String::new() };
        Some(format!("a class of one network cannot be both learnt and tested: {first}{more}"))
    }

    /// A headline score, or a difference of two.
    fn figure(&self, value: f64) -> String {
        if self.study.score == Score::Rmse { significant(value) } else { percent(value) }
    }

    fn range(&self, [low, high]: [f64; 2]) -> String {
        format!("{} to {}", self.figure(low), self.figure(high))
    }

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
        let ratio = |value| format!("{value:.3}");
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

    fn methods_table(&self) -> String {
        let row = |prefix: &str, one: &Assessment| {
            self.row(format!("{prefix}{}", one.title), one.interval, |name| one.figure(name))
        };
        let methods = self.study.methods.iter().map(|one| row("", one));
        let baselines = self.study.baselines.iter().map(|one| row("baseline: ", one));
        self.figures_table("Method", methods.chain(baselines))
    }

    /// What the figures amount to, a sentence a line.
    fn verdict(&self) -> String {
        let study = &self.study;
        let (first, baseline) =
            (&study.methods[0], &study.baselines[study.strongest_baseline].title);
        let unit = if study.score == Score::Rmse { "in RMSE" } else { "points" };
        let lead = format!(
            "{} {unit}, 95% interval {}",
            self.figure(study.lead.value),
            self.range(study.lead.interval)
        );
        let mut lines = vec![match study.has_lead() {
            true => format!("{} leads the strongest baseline, {baseline}, by {lead}.", first.key),
            false => format!(
                "There is no evidence that {} leads the strongest baseline, {baseline}: the lead is {lead}.",
                first.key
            ),
        }];
        for method in &study.methods {
            if let Some(p) = method.p_value {
                let count = study.protocol.permutations;
                lines.push(format!(
                    "{}: p = {} in {count} shuffles of the targets.",
                    method.key,
                    significant(p)
                ));
            }
            let folds: usize = method.choices.iter().map(|choice| choice.1).sum();
            let choices = method.choices.iter().take(MOST_TWINS);
            lines.extend(choices.map(|(choice, count)| {
                format!("{} chose {choice}, in {count} of {folds} folds.", method.key)
            }));
        }
        if let Some(evaluation) =
            self.evaluation().filter(|_| study.protocol.grouping == Grouping::Nothing)
        {
            let over = if evaluation.repeats > 1 { "repeats" } else { "folds" };
            lines.push(format!(
                "Accuracy ± its deviation over the {over}: {}.",
                accuracy(evaluation)
            ));
        }
        lines.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n")
    }

    /// Names the networks that cannot be told apart, and says what became of them.
    pub fn twins_note(&self) -> Option<String> {
        let (twins, names) = (&self.study.twins, &self.study.names);
        let count: usize = twins.sets.iter().map(Vec::len).sum();
        let listed = |items: Vec<String>, all: usize, glue: &str| {
            let more = (all > MOST_TWINS).then(|| "…".into());
            items.into_iter().chain(more).collect::<Vec<_>>().join(glue)
        };
        let set = |set: &Vec<usize>| {
            listed(
                set.iter().take(MOST_TWINS).map(|&at| names[at].clone()).collect(),
                set.len(),
                " = ",
            )
        };
        let examples =
            listed(twins.sets.iter().take(MOST_TWINS).map(set).collect(), twins.sets.len(), "; ");
        let fate = match (twins.leaked, twins.ungrouped_score) {
            (Some(leaked), _) => format!(
                "In these folds {leaked} were tested while a twin trained, which can flatter the score."
            ),
            (None, Some(score)) => {
                let unit = if self.study.score == Score::Rmse { "" } else { "%" };
                format!(
                    "Twins share a fold. Folds that part them would give {}{unit}.",
                    self.figure(score)
                )
            }
            (None, None) => "Twins share a fold.".into(),
        };
        (count > 0).then(|| format!("{count} of {} networks have a twin that cannot be told from them ({examples}). {fate}", names.len()))
    }

    fn targets_table(&self) -> Option<String> {
        let (method, names) = (&self.study.methods[0], self.study.targets.names());
        let rows = names.iter().zip(&method.targets);
        let rows = rows
            .map(|(name, own)| self.row(name.name.clone(), own.interval, |figure| own.get(figure)));
        (names.len() > 1).then(|| {
            format!("By target, for {}:\n{}", method.key, self.figures_table("Target", rows))
        })
    }

    fn groups_table(&self) -> Option<String> {
        let method = &self.study.methods[0];
        let scores = self.study.group_scores(method, 0);
        let is_shown = method.targets.len() == 1 && (1..=MOST_GROUPS).contains(&scores.len());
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
    fn class_table(&self) -> Option<String> {
        let named = self.class_table_with(self.evaluation()?, false);
        let fits = named.lines().skip(1).all(|line| line.chars().count() <= LINE_WIDTH);
        Some(if fits { named } else { self.class_table_with(self.evaluation()?, true) })
    }

    fn class_table_with(&self, evaluation: &Evaluation, numbers: bool) -> String {
        let names = &self.study.targets.names()[0].classes;
        let shown = if names.len() <= MOST_CLASSES_IN_MATRIX { names.len() } else { 0 };
        let mut header =
            ["Class", "Networks", "Recall %", "Precision %"].map(String::from).to_vec();
        header.extend((1..).zip(&names[..shown]).map(|(number, name)| match numbers {
            true => format!("→ ({number})"),
            false => format!("→ {name}"),
        }));
        let names = (1..).zip(names).map(|(number, name)| match numbers {
            true => format!("({number}) {name}"),
            false => name.clone(),
        });
        let rate = |rate: Option<f64>| rate.map_or("-".into(), percent);
        let decimals = usize::from(evaluation.repeats > 1);
        let rows = names.zip(&evaluation.classes).zip(evaluation.confusion_per_repeat()).map(
            |((name, class), predicted)| {
                let mut row =
                    vec![name, class.size.to_string(), rate(class.recall), rate(class.precision)];
                row.extend(predicted[..shown].iter().map(|count| format!("{count:.decimals$}")));
                row
            },
        );
        let caption = match shown {
            0 => "the confusion matrix is in --json and --report",
            _ => "the columns with → count its answers in a mean repeat",
        };
        let key = self.study.methods[0].key;
        format!("By class, for {key}; {caption}:\n{}", table(&header, 1..header.len(), rows))
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let targets = &self.study.targets;
        let subject = match (targets.names(), targets.task()) {
            ([only], Task::Classify) => format!(" in {} classes", only.classes.len()),
            ([only], Task::Regress) => format!(", for the number {:?}", only.name),
            (several, _) => format!(", for {} targets, whose figures are averaged", several.len()),
        };
        let (dataset, networks) = (&self.dataset, self.study.names.len());
        write!(formatter, "{}", printable(&format!("{dataset}: {networks} networks{subject}")))?;
        if self.skipped > 0 {
            write!(formatter, ", and {} skipped", self.skipped)?;
        }
        write!(
            formatter,
            "\n{}\n\n{}\n\n{}",
            self.protocol(),
            self.methods_table(),
            self.verdict()
        )?;
        let twins = self.twins_note().map(|note| printable(&note));
        let details = [self.class_table(), self.targets_table(), self.groups_table(), twins];
        details.into_iter().flatten().try_for_each(|detail| write!(formatter, "\n\n{detail}"))
    }
}
