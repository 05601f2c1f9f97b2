//! `llna.evaluate`.

use std::path::PathBuf;
use std::sync::Arc;

use llna::files::{Input, Request, Subject};
use llna::study::{Protocol, Study};
use llna::{Folds, Networks};
use llna_eval::Split;
use netio::{DatasetOptions, ReadOptions};
use pyo3::prelude::*;
use serde_json::{Value, json};

use crate::collection::Collection;
use crate::keywords::Keywords;
use crate::samples::Known;
use crate::settings::MethodSettings;
use crate::work;

/// The study as `llna evaluate --json` prints it, and the notes.
type Outcome = (Keywords<Value>, Vec<String>);

/// How the networks are to be split.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Design {
    folds: Option<usize>,
    repeats: Option<usize>,
    permutations: usize,
    splits_file: Option<PathBuf>,
    splits: Option<Vec<SplitLists>>,
}

/// A split's training networks, unless they are all the others, and its test networks.
type SplitLists = (Option<Vec<usize>>, Vec<usize>);

#[pyfunction]
pub fn evaluate_networks(
    py: Python<'_>,
    networks: &Collection,
    known: Known,
    design: Design,
    settings: MethodSettings,
    threads: usize,
) -> PyResult<Outcome> {
    let networks = Arc::clone(&networks.members);
    work::run(py, threads, move |host| {
        let targets = known.targets()?;
        let options = settings.for_classes(&targets.names()[0].classes)?;
        let from_file = design.splits_file.map(netio::read_splits).transpose()?;
        let from_file =
            from_file.map(|all| all.into_iter().map(|one| (one.train, one.test)).collect());
        let given = design.splits.or(from_file).map(|splits| {
            let splits = splits.into_iter().map(|(train, test)| Split { test, train });
            Folds::from_splits(networks.count(), splits)
        });
        let usual = Protocol::default();
        let protocol = Protocol {
            folds: design.folds.unwrap_or(usual.folds),
            repeats: design.repeats.unwrap_or(usual.repeats),
            permutations: design.permutations,
            given: given.transpose()?,
            grouping: known.grouping(&networks)?,
        };
        let study = Study::new(&*networks, targets, &protocol, &options, host);
        Ok((Keywords(fields(&study.map_err(|error| networks.blame(error))?, 0)), host.notes()))
    })
}

/// A dataset, and what its files are to say.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Files {
    path: PathBuf,
    labels: Option<PathBuf>,
    groups: Option<PathBuf>,
    task: Option<String>,
    dataset: Keywords<DatasetOptions>,
    read: Keywords<ReadOptions>,
}

#[pyfunction]
pub fn evaluate_files(
    py: Python<'_>,
    files: Files,
    design: Design,
    settings: MethodSettings,
    threads: usize,
) -> PyResult<Outcome> {
    let options = settings.options()?;
    work::run(py, threads, move |host| {
        let Files { path, labels, groups, task, dataset, read } = files;
        let Design { folds, repeats, permutations, splits_file: splits, .. } = design;
        let task = task.as_deref().map(str::parse).transpose()?;
        let request = Request { task, folds, repeats, splits, groups, permutations };
        let input = Input::open(path, &DatasetOptions { read: read.0, labels, ..dataset.0 })?;
        let (study, subject) = input.evaluate(&request, &options, host)?;
        let skipped = if let Subject::Networks(corpus) = subject { corpus.skipped() } else { 0 };
        Ok((Keywords(fields(&study, skipped)), host.notes()))
    })
}

fn fields(study: &Study, skipped: usize) -> Value {
    let mut fields = study.to_json();
    (fields["skipped"], fields["predictions"]) = (json!(skipped), predictions(study).into());
    fields
}

/// The first method's answer for each test of the first repeat, by network.
fn predictions(study: &Study) -> Vec<Value> {
    let (mut rows, targets) = (Vec::new(), &study.targets);
    for (at, figures) in study.methods[0].targets.iter().enumerate() {
        let (name, classes) = (&targets.names()[at].name, &targets.names()[at].classes);
        let shown =
            |value: f64| classes.get(value as usize).map_or(json!(value), |class| json!(class));
        for (fold, answers) in (1..).zip(&figures.answers[..study.folds.per_repeat()]) {
            let mut chances = answers.answers.probabilities.iter();
            for (network, actual, predicted) in answers.pairs(&targets.values()[at]) {
                let mut row = json!({
                    "position": network, "graph": study.names[network], "target": name, "fold": fold,
                    "actual": shown(actual), "predicted": shown(predicted),
                });
                for (class, chance) in classes.iter().zip(&mut chances) {
                    row[format!("probability_{class}")] = json!(chance);
                }
                rows.push((network, row));
            }
        }
    }
    rows.sort_by_key(|row| row.0);
    rows.into_iter().map(|row| row.1).collect()
}
