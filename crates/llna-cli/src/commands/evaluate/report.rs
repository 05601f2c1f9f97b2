//! The results of an evaluation, as a page.

use std::ffi::OsString;

use anyhow::Result;
use llna::Options;
use llna::files::Subject;
use llna::study::Assessment;
use llna_plot::{
    Answer, Classification, Measure, Outcome, Prediction, Regression, Report, Score, Target,
};
use ndarray::Array2;

use super::summary::Summary;
use crate::{Terminal, pages};

pub fn page(
    summary: &Summary,
    _subject: &Subject,
    _options: &Options,
    terminal: &Terminal,
    command_line: &[OsString],
) -> Result<String> {
    let study = &summary.study;
    let score = |one: &Assessment| Score {
        name: one.title.clone(),
        value: one.estimate.value,
        interval: Some(one.interval),
        others: Vec::new(),
    };
    let each =
        study.targets.names().iter().zip(study.targets.values()).zip(&study.methods[0].targets);
    let targets = each.map(|((name, target), figures)| {
        let Some(evaluation) = &figures.evaluation else {
            let pairs = figures.answers[..study.folds.per_repeat()]
                .iter()
                .flat_map(|fold| fold.pairs(target));
            let predictions =
                pairs.map(|(network, actual, predicted)| Prediction { network, actual, predicted });
            let outcome = Outcome::Numbers(Regression { predictions: predictions.collect() });
            return Target { name: name.name.clone(), outcome };
        };
        let answers =
            target.known().into_iter().zip(&evaluation.samples).map(|(network, outcome)| Answer {
                network,
                class: target.class(network).unwrap_or(0),
                tests: outcome.tests as u32,
                errors: outcome.misses as u32,
                mistaken_for: outcome.mistaken_for,
            });
        let confusion = evaluation.confusion_per_repeat();
        let classification = Classification {
            classes: name.classes.clone(),
            confusion: Array2::from_shape_fn([confusion.len(); 2], |(a, b)| confusion[a][b]),
            answers: answers.collect(),
            ..Classification::default()
        };
        Target { name: name.name.clone(), outcome: Outcome::Classes(classification) }
    });
    let report = Report {
        title: summary.dataset.clone(),
        protocol: summary.protocol(),
        measure: match study.score {
            llna_eval::Score::Accuracy => Measure::Accuracy,
            llna_eval::Score::BalancedAccuracy => Measure::BalancedAccuracy,
            llna_eval::Score::Rmse => Measure::Rmse,
        },
        methods: study.methods.iter().map(score).collect(),
        baselines: study.baselines.iter().map(score).collect(),
        terms: pages::terms(study.methods.iter().chain(&study.baselines).map(|one| &*one.title)),
        networks: study.names.clone(),
        targets: targets.collect(),
        notes: summary.twins_note().into_iter().chain(terminal.notes()).collect(),
        provenance: pages::provenance(command_line, study.seed)?,
        ..Report::default()
    };
    Ok(report.to_html()?)
}
