//! The results of an evaluation, as text and as JSON.

use std::fmt;

use llna::{Classes, Descriptor, Evaluation, MethodScore, Rule};
use serde_json::{Map, Value, json};

use crate::output::{accuracy, percent, printable, table};

/// With more classes, a terminal's line cannot hold the confusion matrix.
const MOST_CLASSES_IN_MATRIX: usize = 12;
/// Where the classes' names would make a line longer, their numbers head the matrix instead.
const LINE_WIDTH: usize = 100;

pub struct Summary {
    pub dataset: String,
    pub protocol: String,
    pub seed: u64,
    pub names: Vec<String>,
    pub classes: Classes,
    /// At least one; details are shown for the first.
    pub methods: Vec<Line>,
    pub baselines: Vec<Line>,
    /// Unknown for a table of features.
    pub duplicates: Option<usize>,
    pub skipped: usize,
}

/// A method or a baseline.
pub struct Line {
    key: &'static str,
    pub title: String,
    rules: Vec<Rule>,
    node_labels: bool,
    pub evaluation: Evaluation,
}

impl Line {
    pub fn named(key: &'static str, title: &str, evaluation: Evaluation) -> Self {
        Self { key, title: title.into(), rules: Vec::new(), node_labels: false, evaluation }
    }

    fn to_json(&self) -> Map<String, Value> {
        let Evaluation { accuracy, std, balanced_accuracy, .. } = self.evaluation;
        let figures =
            [("accuracy", accuracy), ("std", std), ("balanced_accuracy", balanced_accuracy)];
        figures.into_iter().map(|(key, figure)| (key.into(), figure.into())).collect()
    }

    fn to_detailed_json(&self, classes: &Classes) -> Map<String, Value> {
        let evaluation = &self.evaluation;
        let per_class = classes.names().iter().zip(&evaluation.classes).map(|(name, class)| {
            json!({ "class": name, "size": class.size, "recall": class.recall, "precision": class.precision })
        });
        let mut fields = self.to_json();
        fields.extend(
            [
                ("method", json!(self.key)),
                ("settings", json!(self.title)),
                ("rules", json!(self.rules)),
                ("node_labels", json!(self.node_labels)),
                ("approximation", json!(evaluation.approximation)),
                ("per_class", per_class.collect()),
                ("confusion", json!(evaluation.confusion)),
                ("fold_accuracies", json!(evaluation.fold_accuracies)),
            ]
            .map(|(key, value)| (key.into(), value)),
        );
        fields
    }
}

impl From<MethodScore> for Line {
    fn from(
        MethodScore { descriptor, searched_rules: mut rules, evaluation }: MethodScore,
    ) -> Self {
        let mut title = descriptor.to_string();
        if let Some(first) = rules.first() {
            let found: Vec<_> = rules.iter().map(Rule::to_string).collect();
            title = title.replace(&first.to_string(), &format!("auto ({})", found.join(" and ")));
        } else {
            rules.extend(descriptor.evolution().map(|evolution| evolution.rule));
        }
        let node_labels = matches!(descriptor, Descriptor::Bank { node_labels: true, .. });
        Self { key: descriptor.method().name(), title, rules, node_labels, evaluation }
    }
}

impl Summary {
    /// The first method's fields, then those of the whole run.
    pub fn to_json(&self) -> Value {
        let first = &self.methods[0];
        let methods =
            self.methods.iter().map(|line| Value::from(line.to_detailed_json(&self.classes)));
        let baselines = self.baselines.iter().map(|line| (line.key, line.to_json()));
        let mut fields = Value::from(first.to_detailed_json(&self.classes));
        for (key, value) in [
            ("dataset", json!(self.dataset)),
            ("networks", json!(self.names.len())),
            ("classes", json!(self.classes.names())),
            ("folds", json!(first.evaluation.folds)),
            ("repeats", json!(first.evaluation.repeats)),
            ("seed", json!(self.seed)),
            ("duplicates", json!(self.duplicates)),
            ("skipped", json!(self.skipped)),
            ("baselines", baselines.collect()),
            ("methods", methods.collect()),
        ] {
            fields[key] = value;
        }
        fields
    }

    pub fn duplicates_note(&self) -> Option<String> {
        let (duplicates, networks) = (self.duplicates?, self.names.len());
        let effect = if duplicates > 0 { ", which can raise the accuracy" } else { "" };
        Some(format!(
            "Structural duplicates: {duplicates} of {networks} networks repeat another{effect}."
        ))
    }

    /// Explains the errors that no method can avoid.
    pub fn lone_classes_note(&self) -> Option<String> {
        let classes = self.classes.names().iter().zip(&self.methods[0].evaluation.classes);
        let mut lone = classes.filter(|(_, class)| class.size == 1).map(|(name, _)| name);
        let (first, others) = (lone.next()?, lone.count());
        let more = if others > 0 { format!(" and {others} more") } else { String::new() };
        Some(format!("a class of one network cannot be both learnt and tested: {first}{more}"))
    }

    /// The first method's figures for each class, beside its confusion matrix if that fits.
    fn class_table(&self) -> String {
        let named = self.class_table_with(false);
        let fits = named.lines().skip(1).all(|line| line.chars().count() <= LINE_WIDTH);
        if fits { named } else { self.class_table_with(true) }
    }

    fn class_table_with(&self, numbers: bool) -> String {
        let (evaluation, names) = (&self.methods[0].evaluation, self.classes.names());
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
        let rows = names.zip(&evaluation.classes).zip(&evaluation.confusion).map(
            |((name, class), predicted)| {
                let mut row =
                    vec![name, class.size.to_string(), rate(class.recall), rate(class.precision)];
                row.extend(predicted[..shown].iter().map(usize::to_string));
                row
            },
        );
        let caption = match shown {
            0 => "the confusion matrix is in --json and --report",
            _ => "the columns with → count its answers over all folds",
        };
        format!(
            "By class, for {}; {caption}:\n{}",
            self.methods[0].key,
            table(&header, 1..header.len(), rows)
        )
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (networks, classes) = (self.names.len(), self.classes.names().len());
        write!(
            formatter,
            "{}: {networks} networks in {classes} classes",
            printable(&self.dataset)
        )?;
        if self.skipped > 0 {
            write!(formatter, ", and {} skipped", self.skipped)?;
        }
        writeln!(formatter, "\n{}\n", self.protocol)?;
        let row = |prefix: &str, Line { title, evaluation, .. }: &Line| {
            vec![
                format!("{prefix}{title}"),
                accuracy(evaluation),
                percent(evaluation.balanced_accuracy),
            ]
        };
        let methods = self.methods.iter().map(|line| row("", line));
        let rows = methods.chain(self.baselines.iter().map(|line| row("baseline: ", line)));
        writeln!(formatter, "{}\n", table(&["Method", "Accuracy %", "Balanced %"], 1..3, rows))?;
        write!(formatter, "{}", self.class_table())?;
        self.duplicates_note().map_or(Ok(()), |note| write!(formatter, "\n\n{note}"))
    }
}
