//! `cargo xtask reproduce`.

pub mod benchmarks;
mod bin_study;
mod figures;
mod results;
mod tables;

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};
use clap::ValueEnum;
use llna::files::Corpus;
use llna::{Classes, Evaluation, Evolution, Folds, Host, Options, RuleChoice};
use llna_cli::Terminal;
use llna_eval::{Learner, Rows, Stop};

use crate::recipe::Recipe;
use results::Results;

#[derive(clap::Args)]
pub struct Args {
    experiment: Experiment,
    /// Only these databases
    #[arg(long, value_name = "DATABASE", value_delimiter = ',')]
    only: Vec<String>,
    /// Only these columns of table2
    #[arg(long, value_delimiter = ',', value_parser = tables::METHODS)]
    methods: Vec<String>,
    /// How often the 10 folds are drawn [default: 100; 10 for fig4 and supplement]
    #[arg(long, value_name = "N")]
    repeats: Option<usize>,
    /// What the starts and the folds are drawn from
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The folder to write to [default: results]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

/// In the order that the results' README has them.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Experiment {
    /// Every method on every database
    Table2,
    /// The two Ω vectors on the real databases
    Table1,
    /// The automaton bank on TUDataset benchmarks (ours)
    Benchmarks,
    /// The three patterns of the four models
    Fig2,
    /// Global histograms of two networks
    Fig3,
    /// Accuracy for each pair of bin counts
    Fig4,
    /// Each histogram alone, and the bin counts 20 to 160
    Supplement,
    /// All of these
    All,
}

impl Experiment {
    fn each() -> impl Iterator<Item = Self> {
        Self::value_variants().iter().copied().filter(|&experiment| experiment != Self::All)
    }

    fn name(self) -> String {
        self.to_possible_value().map(|value| value.get_name().into()).unwrap_or_default()
    }
}

pub fn run(args: &Args, datasets: &Path) -> Result<()> {
    use Experiment::*;
    let wants = |experiment| args.experiment == experiment || args.experiment == All;
    let lab = Lab { args, terminal: Terminal::default() };
    let results = Results::open(args)?;
    if args.experiment == Benchmarks {
        return results.write(Benchmarks, benchmarks::run(&lab, datasets)?);
    }
    let recipes = Recipe::read_all(datasets, &args.only)?;
    if wants(Table2) || wants(Table1) {
        let scores = tables::Scores::measure(&lab, &recipes, wants(Table2))?;
        if wants(Table2) {
            results.write(Table2, scores.table2()?)?;
        }
        if wants(Table1) {
            results.write(Table1, scores.table1()?)?;
        }
    }
    if wants(Benchmarks) && args.only.is_empty() {
        results.write(Benchmarks, benchmarks::run(&lab, datasets)?)?;
    }
    if wants(Fig2) {
        results.write(Fig2, figures::patterns(args.seed)?)?;
    }
    if wants(Fig3) {
        results.write(Fig3, figures::histograms(args.seed)?)?;
    }
    if wants(Fig4) || wants(Supplement) {
        let study = bin_study::Study::measure(&lab, &recipes, wants(Supplement))?;
        if wants(Fig4) {
            results.write(Fig4, study.figure()?)?;
        }
        if wants(Supplement) {
            results.write(Supplement, study.supplement()?)?;
        }
    }
    Ok(())
}

/// What every experiment works with.
struct Lab<'a> {
    args: &'a Args,
    terminal: Terminal,
}

/// A database, ready for the paper's protocol.
struct Prepared {
    corpus: Corpus,
    classes: Classes,
    folds: Folds,
    evolution: Evolution,
}

impl Lab<'_> {
    fn prepare(&self, recipe: &Recipe, repeats: usize) -> Result<Prepared> {
        let seed = self.args.seed;
        let corpus = self.timed(&recipe.name, "generating and reading", || {
            Ok(Corpus::read(recipe.open(&self.terminal)?, &self.terminal)?)
        })?;
        let classes = corpus.classes().with_context(|| recipe.name.clone())?;
        let folds = Folds::stratified(classes.indices(), 10, repeats, seed)?;
        let options =
            Options { rule: Some(RuleChoice::Fixed(recipe.rule)), seed, ..Options::default() };
        Ok(Prepared { corpus, classes, folds, evolution: options.evolution()? })
    }

    fn validate(
        &self,
        database: &Prepared,
        rows: &dyn Rows,
        learner: &Learner,
    ) -> Result<Evaluation> {
        let Prepared { classes, folds, .. } = database;
        let evaluation =
            llna::cross_validate(rows, classes.indices(), folds, learner, &self.terminal)?;
        if evaluation.stop == Stop::IterationLimit {
            self.terminal.note("the SVM reached its iteration limit in the next item");
        }
        Ok(evaluation)
    }

    /// Reports on stderr how long `work` took, which the results leave out to stay reproducible.
    fn timed<T>(&self, database: &str, what: &str, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let began = Instant::now();
        let outcome = work().with_context(|| database.to_owned())?;
        self.terminal.note(&format!("{database}, {what}: {:.1} s", began.elapsed().as_secs_f64()));
        self.terminal.clear();
        Ok(outcome)
    }
}
