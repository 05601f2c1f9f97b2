//! The results of an evaluation, as text and as JSON.

mod sentences;
mod tables;

use std::fmt;

use llna::Evaluation;
use llna::study::Study;
use llna_eval::Score;
use serde_json::{Value, json};

use crate::commands::subject;
use crate::output::{percent, printable, significant};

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

    /// The first method's evaluation, where there is one target of classes.
    fn evaluation(&self) -> Option<&Evaluation> {
        let [only] = &self.study.methods[0].targets[..] else { return None };
        only.evaluation.as_ref()
    }

    /// A headline score, or a difference of two.
    fn figure(&self, value: f64) -> String {
        if self.study.score == Score::Rmse { significant(value) } else { percent(value) }
    }

    fn range(&self, [low, high]: [f64; 2]) -> String {
        format!("{} to {}", self.figure(low), self.figure(high))
    }

    fn title(&self) -> String {
        let (targets, networks) = (&self.study.targets, self.study.names.len());
        let mut title =
            format!("{}: {networks} networks {}", self.dataset, subject(targets.names()));
        if targets.names().len() > 1 {
            title += ", whose figures are averaged";
        }
        if let gaps @ 1.. = targets.gaps() {
            title += &format!(", {gaps} of them left out for lack of a value");
        }
        if self.skipped > 0 {
            title += &format!(", and {} skipped", self.skipped);
        }
        title
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines = |lines: Vec<String>| {
            Some(Vec::from_iter(lines.iter().map(|line| printable(line))).join("\n"))
        };
        let paragraphs = [
            lines(vec![self.title(), self.protocol()]),
            Some(self.methods_table()),
            lines(self.verdict()),
            self.class_table(),
            self.targets_table(),
            self.groups_table(),
            lines([self.choices(), self.terms()].concat()),
        ];
        formatter.write_str(&Vec::from_iter(paragraphs.into_iter().flatten()).join("\n\n"))
    }
}
