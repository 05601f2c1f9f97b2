//! The results of an evaluation, as a page.

mod illustrations;
mod outcomes;

use std::collections::HashMap;
use std::ffi::OsString;

use anyhow::Result;
use llna::Options;
use llna::files::Subject;
use llna::study::{Assessment, Figures, Study};
use llna_plot::{
    Choice, Group, Lead, Measure, PermutationTest, Report, Score, TwinHandling, Twins,
};

use super::summary::Summary;
use crate::{Terminal, pages};

/// The figures that the page shows, by their names in a study.
const MEASURES: [(&str, Measure); 7] = [
    ("accuracy", Measure::Accuracy),
    ("balanced_accuracy", Measure::BalancedAccuracy),
    ("auc", Measure::Auc),
    ("average_precision", Measure::AveragePrecision),
    ("rmse", Measure::Rmse),
    ("mae", Measure::Mae),
    ("r2", Measure::R2),
];

pub fn page(
    summary: &Summary,
    subject: &Subject,
    options: &Options,
    terminal: &Terminal,
    command_line: &[OsString],
) -> Result<String> {
    let (study, first) = (&summary.study, &summary.study.methods[0]);
    let headline = MEASURES.into_iter().find(|(name, _)| *name == study.score_name());
    let measure = headline.unwrap_or_default().1;
    let titles = study.methods.iter().chain(&study.baselines).map(|one| &*one.title);
    let choice = |(name, folds): &(String, usize)| Choice { name: name.clone(), folds: *folds };
    let permutations = study.protocol.permutations;
    let mut report = Report {
        title: summary.dataset.clone(),
        protocol: summary.protocol(),
        measure,
        methods: study.methods.iter().map(score).collect(),
        baselines: study.baselines.iter().map(score).collect(),
        terms: pages::terms(titles.chain(first.choices.iter().map(|choice| &*choice.0))),
        lead: Some(Lead { baseline: study.strongest_baseline, interval: study.lead.interval }),
        permutations: first.p_value.map(|p_value| PermutationTest { permutations, p_value }),
        choices: first.choices.iter().map(choice).collect(),
        networks: study.names.clone(),
        targets: outcomes::targets(study),
        target_scores: first.targets.iter().map(target_score).collect(),
        groups: groups(study),
        group_measure: if measure == Measure::Rmse { measure } else { Measure::Accuracy },
        twins: Some(twins(study)),

        provenance: pages::provenance(command_line, study.seed)?,
        ..Report::default()
    };
    if let Some(((_, meaning), (choice, _))) = report.terms.first_mut().zip(first.choices.first()) {
        *meaning += &format!(" Its commonest choice was “{choice}”.");
    }
    illustrations::add(&mut report, study, subject, options, terminal)?;
    report.notes = terminal.notes();
    Ok(report.to_html()?)
}

fn others(figure: impl Fn(&str) -> Option<f64>) -> Vec<(Measure, f64)> {
    let each = MEASURES.into_iter().filter_map(|(name, measure)| Some((measure, figure(name)?)));
    each.filter(|(_, value)| value.is_finite()).collect()
}

fn score(one: &Assessment) -> Score {
    let others = others(|name| one.figure(name));
    Score {
        name: one.title.clone(),
        value: one.estimate.value,
        interval: Some(one.interval),
        others,
    }
}

fn target_score(one: &Figures) -> Score {
    let others = others(|name| one.get(name));
    Score { value: one.estimate.value, interval: Some(one.interval), others, ..Score::default() }
}

/// A scaffold's own name is a hash, so it is called after its first molecule.
fn groups(study: &Study) -> Vec<Group> {
    let members = study.protocol.groups().unwrap_or_default().iter().zip(&study.names);
    let firsts: HashMap<_, _> = members.rev().map(|(group, first)| (&**group, first)).collect();
    let group = |(name, networks, value): (&str, _, _)| {
        let is_scaffold = name.strip_prefix("scaffold ").is_some_and(|hash| hash.len() == 16);
        let name = if is_scaffold { format!("scaffold of {}", firsts[name]) } else { name.into() };
        Group { name, networks, value }
    };
    study.group_scores(&study.methods[0], 0).into_iter().map(group).collect()
}

fn twins(Study { twins, .. }: &Study) -> Twins {
    let handling = match twins.leaked {
        Some(leaked) => TwinHandling::AsGiven { leaked },
        None => TwinHandling::KeptTogether { ungrouped: twins.ungrouped_score },
    };
    Twins { sets: twins.sets.clone(), handling }
}
