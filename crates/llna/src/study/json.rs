//! A study as JSON, the same for every front.

use llna_eval::{Score, by_group};
use serde_json::{Map, Value, json};

use super::{Assessment, Figures, Study};
use crate::twins::first_of_equals;
use crate::{Descriptor, TargetName};

type Fields = Map<String, Value>;

fn fields<const N: usize>(pairs: [(&str, Value); N]) -> Fields {
    pairs.into_iter().map(|(key, value)| (key.into(), value)).collect()
}

fn figures(get: impl Fn(&str) -> Option<f64>, interval: [f64; 2]) -> Fields {
    let named =
        Figures::NAMES.into_iter().filter_map(|name| Some((name.into(), get(name)?.into())));
    named.chain([("interval".into(), json!(interval))]).collect()
}

impl Study {
    /// The first method's fields, then those of the whole run.
    pub fn to_json(&self) -> Value {
        let baselines = self.baselines.iter().map(|baseline| {
            (baseline.key, figures(|name| baseline.figure(name), baseline.interval))
        });
        let sets = self.twins.sets.iter().map(|set| set.iter().map(|&at| &*self.names[at]));
        let mut all = self.method_fields(&self.methods[0]);
        all.extend(fields([
            ("networks", json!(self.names.len())),
            ("classes", json!(self.targets.names()[0].classes)),
            ("folds", json!(self.folds.per_repeat())),
            ("repeats", json!(self.folds.repeats())),
            ("seed", json!(self.seed)),
            ("score", json!(self.score_name())),
            (
                "lead",
                json!({
                    "over": self.baselines[self.strongest_baseline].key,
                    "value": self.lead.value,
                    "interval": self.lead.interval,
                    "evident": self.has_lead(),
                }),
            ),
            (
                "twins",
                json!({
                    "sets": sets.map(Vec::from_iter).collect::<Vec<_>>(),
                    "leaked": self.twins.leaked,
                    "ungrouped_score": self.twins.ungrouped_score,
                }),
            ),
            ("duplicates", json!(self.duplicates)),
            ("baselines", baselines.collect()),
            ("methods", self.methods.iter().map(|method| self.method_fields(method)).collect()),
        ]));
        all.into()
    }

    /// The key of the headline score among the figures.
    pub fn score_name(&self) -> &'static str {
        match self.score {
            Score::Accuracy => "accuracy",
            Score::BalancedAccuracy => "balanced_accuracy",
            Score::Rmse => "rmse",
        }
    }

    /// Each named group with its tested networks and their accuracy or RMSE, for a `method` and
    /// the target at `index`.
    pub fn group_scores(&self, method: &Assessment, index: usize) -> Vec<(&str, usize, f64)> {
        let found = self
            .protocol
            .groups()
            .zip(self.targets.values().get(index))
            .zip(method.targets.get(index));
        let Some(((names, target), figures)) = found else { return Vec::new() };
        let scores = by_group(target, &figures.answers, &first_of_equals(names));
        scores.into_iter().map(|score| (&*names[score.group], score.rows, score.value)).collect()
    }

    fn method_fields(&self, method: &Assessment) -> Fields {
        let folds = || method.targets.iter().flat_map(|figures| &figures.answers);
        let choices = method
            .choices
            .iter()
            .map(|(choice, folds)| json!({ "choice": choice, "folds": folds }));
        let reads = Descriptor::all_reads(&method.descriptors);
        let mut targets: Vec<_> =
            (0..method.targets.len()).map(|at| self.target_fields(method, at)).collect();
        let mut all = match targets.len() {
            1 => targets.remove(0),
            _ => figures(|name| method.figure(name), method.interval),
        };
        all.extend(fields([
            ("method", json!(method.key)),
            ("settings", json!(method.title)),
            ("rules", json!(method.rules)),
            ("views", method.descriptors.iter().map(Descriptor::to_string).collect()),
            ("choices", choices.collect()),
            ("node_labels", json!(!reads.node_labels.is_empty())),
            ("approximation", json!(folds().filter_map(|fold| fold.approximation).max())),
            ("p_value", json!(method.p_value)),
        ]));
        if !targets.is_empty() {
            all.insert("targets".into(), json!(targets));
        }
        all
    }

    fn target_fields(&self, method: &Assessment, index: usize) -> Fields {
        let (own, TargetName { name, classes }) =
            (&method.targets[index], &self.targets.names()[index]);
        let mut all = figures(|name| own.get(name), own.interval);
        all.insert("target".into(), json!(name));
        if self.protocol.groups().is_some() {
            let key = if classes.is_empty() { "rmse" } else { "accuracy" };
            let groups = self.group_scores(method, index).into_iter();
            let groups = groups
                .map(|(group, size, value)| json!({ "group": group, "size": size, key: value }));
            all.insert("per_group".into(), groups.collect());
        }
        if let Some(evaluation) = &own.evaluation {
            let per_class = classes.iter().zip(&evaluation.classes).map(|(name, class)| {
                json!({ "class": name, "size": class.size, "recall": class.recall, "precision": class.precision })
            });
            // Whole counts stay integers.
            let count =
                |mean: f64| if mean.fract() == 0.0 { json!(mean as u64) } else { json!(mean) };
            let confusion = evaluation.confusion_per_repeat().into_iter();
            let ranked = own.forecast.as_ref().filter(|_| classes.len() == 2);
            all.extend(fields([
                ("per_class", per_class.collect()),
                (
                    "confusion",
                    confusion.map(|row| Value::from_iter(row.into_iter().map(count))).collect(),
                ),
                ("fold_accuracies", json!(evaluation.fold_accuracies)),
                (
                    "positive_class",
                    json!(ranked.map(|forecast| &classes[forecast.ranked_classes()[0]])),
                ),
            ]));
        }
        all
    }
}
