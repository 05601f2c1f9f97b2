//! What the figures amount to, in words.

use llna::study::{Assessment, Grouping, Study};
use llna_eval::Score;

use super::Summary;
use crate::output::{accuracy, significant};

/// The most items that a sentence lists.
const MOST_LISTED: usize = 3;

/// The first few of `items`.
fn listed(items: impl ExactSizeIterator<Item = String>, glue: &str) -> String {
    let more = (items.len() > MOST_LISTED).then(|| "…".into());
    Vec::from_iter(items.take(MOST_LISTED).chain(more)).join(glue)
}

impl Summary {
    /// How the networks were split.
    pub fn protocol(&self) -> String {
        let Study { protocol, folds, groups, .. } = &self.study;
        let (count, repeats) = (folds.per_repeat(), folds.repeats());
        let again = if repeats > 1 { format!(", repeated {repeats} times") } else { String::new() };
        let firsts = groups.iter().flatten().enumerate().filter(|&(at, &first)| at == first);
        match (&protocol.given, protocol.groups().map(|_| firsts.count())) {
            (Some(_), _) if count == 1 => {
                let (train, test) = (folds.training(0).len(), folds.tests()[0].len());
                format!("1 given split, with {train} networks to train on and {test} to test")
            }
            (Some(_), _) => format!("{count} given splits"),
            (None, Some(groups)) if groups == count => {
                format!("{count} grouped folds: each group is tested by a model of the others")
            }
            (None, Some(groups)) => format!("{count} grouped folds of {groups} groups{again}"),
            (None, None) => format!("{count} stratified folds{again}"),
        }
    }

    /// Explains the errors that no method can avoid.
    pub fn unlearnt_classes_notes(&self) -> Vec<String> {
        let (targets, study) = (&self.study.targets, &self.study);
        let note = |index: usize| {
            let (classes, name) = (study.unlearnt_classes(index), &targets.names()[index]);
            let size = |class: &str| {
                let networks = 0..targets.networks();
                let own = networks.filter_map(|at| targets.values()[index].class(at));
                own.filter(|&at| name.classes[at] == class).count()
            };
            let cause = match size(classes.first()?) {
                1 => "a class of one network cannot be both learnt and tested",
                _ if study.protocol.given.is_some() => "a class that never trains cannot be learnt",
                _ => {
                    "a class within one group, or one set of twins, cannot be both learnt and tested"
                }
            };
            let of = (targets.names().len() > 1).then(|| format!(" in {:?}", name.name));
            let classes = listed(classes.into_iter().map(String::from), ", ");
            Some(format!("{cause}: {classes}{}", of.unwrap_or_default()))
        };
        (0..targets.names().len()).filter_map(note).collect()
    }

    /// The result, and what qualifies it; a sentence a line.
    pub(super) fn verdict(&self) -> Vec<String> {
        let study = &self.study;
        let p_value = |method: &Assessment| {
            let (p, count) = (significant(method.p_value?), study.protocol.permutations);
            let alike = (method.p_value? * (count + 1) as f64).round() - 1.0;
            Some(format!(
                "With the targets shuffled, {} did as well in {alike} of {count} tries: p = {p}.",
                method.key
            ))
        };
        let paper = self.evaluation().filter(|_| study.protocol.grouping == Grouping::Nothing);
        let paper = paper.map(|evaluation| {
            let over = if evaluation.repeats > 1 { "repeats" } else { "folds" };
            format!("Accuracy ± its deviation over the {over}: {}.", accuracy(evaluation))
        });
        let qualifiers = [self.rare_classes(), paper].into_iter().flatten();
        let p_values = study.methods.iter().filter_map(p_value);
        let twins = self.twins().into_iter().chain(self.duplicates());
        self.lead().into_iter().chain(p_values).chain(qualifiers).chain(twins).collect()
    }

    fn lead(&self) -> [String; 2] {
        let Study { methods, baselines, strongest_baseline, lead, score, .. } = &self.study;
        let (method, baseline) = (methods[0].key, &baselines[*strongest_baseline].title);
        let verdict = match self.study.has_lead() {
            true => format!("{method} leads the strongest baseline, {baseline}."),
            false => format!(
                "There is no evidence that {method} leads the strongest baseline, {baseline}."
            ),
        };
        let (value, range) = (self.figure(lead.value), self.range(lead.interval));
        let amount = match score {
            Score::Rmse => format!("The lead, as a drop in RMSE, is {value}"),
            _ => format!("The lead is {value} points"),
        };
        [verdict, format!("{amount}, with a 95% interval of {range}.")]
    }

    fn rare_classes(&self) -> Option<String> {
        let is_rare = self.study.targets.values().iter().any(|target| target.is_imbalanced());
        is_rare.then(|| match self.study.score {
            Score::Accuracy => "Some classes are rare, so accuracy says little about them.".into(),
            _ => "Some classes are rare, so every class counts the same, in training and in the score.".into(),
        })
    }

    /// Names the networks that cannot be told apart, and says what became of them.
    fn twins(&self) -> Vec<String> {
        let Study { twins, names, score, .. } = &self.study;
        let count: usize = twins.sets.iter().map(Vec::len).sum();
        if count == 0 {
            return Vec::new();
        }
        let set = |set: &Vec<usize>| listed(set.iter().map(|&at| names[at].clone()), " = ");
        let unit = if *score == Score::Rmse { " as the RMSE" } else { "%" };
        let fate = match (twins.leaked, twins.ungrouped_score) {
            (Some(0), _) => "None was tested by a model that had trained on its twin.".into(),
            (Some(leaked), _) => format!(
                "A model that had trained on a twin tested {leaked} of them, which can flatter the score."
            ),
            (None, Some(score)) => format!(
                "Twins were kept in one fold. Training on one and testing on another would give {}{unit}.",
                self.figure(score)
            ),
            (None, None) => "Twins were kept in one fold.".into(),
        };
        let (all, examples) = (names.len(), listed(twins.sets.iter().map(set), "; "));
        vec![
            format!(
                "{count} of {all} networks have a twin that cannot be told from them: {examples}."
            ),
            fate,
        ]
    }

    /// Where more networks share a topology than are twins, as complete weighted ones do.
    fn duplicates(&self) -> Option<String> {
        let Study { twins, names, duplicates, .. } = &self.study;
        let repeats: usize = twins.sets.iter().map(|set| set.len() - 1).sum();
        let (count, all) = (duplicates.filter(|&count| count > repeats)?, names.len());
        Some(format!(
            "{count} of {all} networks repeat the topology of another. Where they differ in their other data, they are no twins."
        ))
    }

    /// What each method that has a choice chose most often.
    pub(super) fn choices(&self) -> Vec<String> {
        let each = |method: &Assessment| {
            let folds: usize = method.choices.iter().map(|choice| choice.1).sum();
            let choice = |(choice, count): &(String, usize)| match *count == folds {
                true => format!("{} used {choice}.", method.key),
                false => format!("{} used {choice}, in {count} of {folds} folds.", method.key),
            };
            Vec::from_iter(method.choices.iter().take(MOST_LISTED).map(choice))
        };
        self.study.methods.iter().flat_map(each).collect()
    }

    /// What the columns mean.
    pub(super) fn terms(&self) -> Vec<String> {
        if self.study.score == Score::Rmse {
            return vec![
                "RMSE and MAE are typical errors, in the target's unit; RMSE weighs large ones more.".into(),
                "R² is the share of the variance that is explained: 1 is perfect, and 0 is guessing the mean.".into(),
            ];
        }
        let figures = &self.study.methods[0].targets;
        let positive = match (&figures[..], &self.study.targets.names()[0].classes[..]) {
            ([only], classes @ [_, _]) => {
                only.forecast.as_ref().map(|forecast| &classes[forecast.ranked_classes()[0]])
            }
            _ => None,
        };
        let ranked = positive.map_or("each class".into(), |class| format!("the class {class}"));
        vec![
            "Recall is the share of a class that is found, and balanced accuracy the mean of the recalls.".into(),
            format!("AUC (50 is chance) and AP, average precision, say how well probabilities rank {ranked}."),
        ]
    }
}
