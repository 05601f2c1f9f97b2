//! `llna evaluate`.

mod report;
mod summary;

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use llna::files::Corpus;
use llna::{Classes, Evaluation, Folds, Host, Networks, Options, Protocol};
use llna_eval::Learner;
use rayon::prelude::*;

use crate::Terminal;
use crate::args::{DATASET, DatasetArgs, TrainingArgs};
use crate::output::{check_writable, print, print_json, spare_inputs};
use report::Illustrations;
use summary::{Line, Summary};

#[derive(clap::Args)]
pub struct Args {
    #[arg(help = format!("{DATASET}; or a table from `llna features`"))]
    dataset: PathBuf,
    /// The number of stratified folds
    #[arg(long, value_name = "N", default_value_t = 10)]
    folds: usize,
    /// How often the folds are drawn afresh
    #[arg(long, value_name = "N", default_value_t = 10)]
    repeats: usize,
    /// Use these splits instead: [{"test": [indices from 0]}, ...]; the rest trains
    #[arg(long, value_name = "FILE", conflicts_with_all = ["folds", "repeats", "groups"])]
    splits: Option<PathBuf>,
    /// A table of each network's name and group; a group stays in one fold
    #[arg(long, value_name = "FILE")]
    groups: Option<PathBuf>,
    /// Write a self-contained page of results and pictures too
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    training: TrainingArgs,
    #[command(flatten)]
    reading: DatasetArgs,
}

pub fn run(args: Args, command_line: &[OsString]) -> Result<()> {
    let options = args.training.options()?;
    let terminal = args.training.search.terminal();
    let (summary, illustrations) = if netio::is_features_table(&args.dataset) {
        args.evaluate_table(&options, &terminal)?
    } else {
        args.evaluate_networks(&options, &terminal)?
    };
    for line in &summary.methods {
        llna::note_inexact(&terminal, line.evaluation.approximation, line.evaluation.stop);
    }
    summary.lone_classes_note().inspect(|note| terminal.note(note));
    terminal.clear();
    // Printed first, so that a report that cannot be written does not cost the results.
    if args.json { print_json(&summary.to_json()) } else { print(&summary) }?;
    if let Some((path, illustrations)) = args.report.zip(illustrations) {
        let page = report::page(&summary, illustrations, terminal.notes(), command_line)?;
        netio::write_atomically(path, page)?;
    }
    Ok(())
}

type Outcome = (Summary, Option<Illustrations>);

impl Args {
    fn evaluate_networks(&self, options: &Options, terminal: &Terminal) -> Result<Outcome> {
        let dataset = self.reading.open(std::slice::from_ref(&self.dataset))?;
        self.check_report(Some(&dataset))?;
        let splits = self.read_splits(dataset.len())?;
        let corpus = Corpus::read(dataset, terminal)?;
        let classes = super::classes(&corpus, &self.dataset)?;
        let groups = |path| corpus.dataset().read_groups(path, &corpus.indices());
        let groups = self.groups.as_ref().map(groups).transpose()?;
        // Splits index the whole dataset, of which some networks may have been skipped.
        let places = |test: &Vec<usize>| test.iter().filter_map(|&i| corpus.place_of(i)).collect();
        let splits = splits.map(|splits| splits.iter().map(places).collect());
        let folds = self.folds(&classes, splits, groups, options)?;

        let scores = llna::evaluate(&corpus, &classes, &folds, options, terminal)
            .map_err(|error| super::blame(&self.dataset, error))?;
        super::note_node_labels(
            terminal,
            scores.iter().map(|score| &score.descriptor),
            &self.reading.read,
        );
        let illustrations = (self.report.as_ref())
            .map(|_| Illustrations::of_networks(&corpus, &classes, &scores[0], options, terminal))
            .transpose()?;
        let size_only = llna::size_baseline(&corpus, &classes, &folds)?;
        let names = (0..corpus.count()).map(|index| corpus.name(index).into()).collect();
        let methods = scores.into_iter().map(Line::from).collect();
        let mut summary = self.summary(names, classes, &folds, methods, options)?;
        summary.baselines.push(Line::named("size_only", "size only (nodes and edges)", size_only));
        summary.duplicates = Some(count_duplicates(&corpus)?);
        summary.skipped = corpus.dataset().len() - corpus.count();
        Ok((summary, illustrations))
    }

    fn evaluate_table(&self, options: &Options, terminal: &Terminal) -> Result<Outcome> {
        let (seed, solver) = (options.seed, options.solver);
        ensure!(
            *options == Options { seed, solver, ..Options::default() }
                && self.reading.files().next().is_none(),
            "{}: a table has its features and classes already, so options for making them do not apply",
            self.dataset.display()
        );
        self.check_report(None)?;
        let table = netio::read_features(&self.dataset)?;
        table.notes().iter().for_each(|note| terminal.note(note));
        let classes = Classes::new(&table.all_classes()?)
            .map_err(|error| super::blame(&self.dataset, error))?;
        let groups = self.groups.as_ref().map(|path| netio::read_groups(path, &table.names));
        let splits = self.read_splits(table.names.len())?;
        let folds = self.folds(&classes, splits, groups.transpose()?, options)?;
        let values = table.values.view();
        let (learner, evaluation) =
            llna::evaluate_features(values, &table.columns, &classes, &folds, solver, terminal)?;
        let illustrations =
            self.report.as_ref().map(|_| Illustrations::of_rows(&values, &learner)).transpose()?;
        let svm = if let Learner::Kernel { .. } = learner { "kernel" } else { "linear" };
        let title = format!("{} features, {svm} SVM", table.columns.len());
        let methods = vec![Line::named("features", &title, evaluation)];
        Ok((self.summary(table.names, classes, &folds, methods, options)?, illustrations))
    }

    fn check_report(&self, dataset: Option<&netio::Dataset>) -> Result<()> {
        let Some(report) = &self.report else { return Ok(()) };
        let own = [Some(&self.dataset), self.splits.as_ref(), self.groups.as_ref()];
        let inputs = own.into_iter().flatten().map(PathBuf::as_path);
        spare_inputs(
            report,
            dataset,
            inputs.chain(self.reading.files()).chain(self.training.search.files()),
        )?;
        check_writable(report)
    }

    fn read_splits(&self, networks: usize) -> Result<Option<Vec<Vec<usize>>>> {
        let read = |path: &Path| {
            let splits = Vec::from_iter(netio::read_splits(path)?.into_iter().map(|s| s.test));
            Folds::given(networks, splits.clone()).with_context(|| path.display().to_string())?;
            Ok(splits)
        };
        self.splits.as_deref().map(read).transpose()
    }

    fn folds(
        &self,
        classes: &Classes,
        splits: Option<Vec<Vec<usize>>>,
        groups: Option<Vec<String>>,
        options: &Options,
    ) -> Result<Folds> {
        let mut numbers = HashMap::new();
        let number = |group| {
            let unused = numbers.len();
            *numbers.entry(group).or_insert(unused)
        };
        let groups = groups.map(|groups| groups.into_iter().map(number).collect());
        let drawn = Protocol::Stratified { folds: self.folds, repeats: self.repeats, groups };
        Ok(splits.map_or(drawn, Protocol::Given).folds(classes, options)?)
    }

    fn summary(
        &self,
        names: Vec<String>,
        classes: Classes,
        folds: &Folds,
        methods: Vec<Line>,
        options: &Options,
    ) -> Result<Summary> {
        let (count, repeats) = (folds.per_repeat(), folds.repeats());
        let kind = if self.groups.is_some() { "grouped" } else { "stratified" };
        let protocol = match (&self.splits, repeats) {
            (Some(_), _) => format!("{count} given splits; ± is over the splits"),
            (None, 1) => format!("{count} {kind} folds; ± is over the folds"),
            (None, _) => {
                format!("{count} {kind} folds, repeated {repeats} times; ± is over the repeats")
            }
        };
        let majority = Evaluation::majority_baseline(classes.indices(), folds)?;
        let path = self.dataset.canonicalize().unwrap_or_else(|_| self.dataset.clone());
        Ok(Summary {
            dataset: path.file_name().unwrap_or_default().to_string_lossy().into(),
            protocol,
            seed: options.seed,
            names,
            classes,
            methods,
            baselines: vec![Line::named("majority_class", "majority class", majority)],
            duplicates: None,
            skipped: 0,
        })
    }
}

/// The networks that have the structure of an earlier one.
fn count_duplicates(networks: &dyn Networks) -> Result<usize, llna::Error> {
    let hash = |index| Ok(netgraph::structural_hash(&*networks.graph(index)?));
    let distinct: Result<HashSet<_>, llna::Error> =
        (0..networks.count()).into_par_iter().map(hash).collect();
    Ok(networks.count() - distinct?.len())
}
