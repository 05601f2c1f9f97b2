//! What the experiments share: their arguments, their databases and the paper's protocol.

use std::time::Instant;

use anyhow::{Context, Result};
use llna::files::Corpus;
use llna::{Classes, Evaluation, Evolution, Folds, Host, Options, RuleChoice};
use llna_eval::{Learner, Rows, Stop};

use super::args::Args;
use crate::console::Terminal;
use crate::recipe::Recipe;

/// The number of seeds over which a benchmark is averaged.
pub const SEEDS: u64 = 3;

/// What every experiment works with.
pub struct Lab<'a> {
    pub args: &'a Args,
    pub terminal: Terminal,
}

/// A database, ready for the paper's protocol.
pub struct Prepared {
    pub corpus: Corpus,
    pub classes: Classes,
    pub folds: Folds,
    pub evolution: Evolution,
}

impl Lab<'_> {
    pub fn seeds(&self) -> impl Iterator<Item = u64> {
        (0..SEEDS).map(|offset| self.args.seed.wrapping_add(offset))
    }

    pub fn prepare(&self, recipe: &Recipe, repeats: usize) -> Result<Prepared> {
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

    pub fn validate(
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
    pub fn timed<T>(
        &self,
        database: &str,
        what: &str,
        work: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let began = Instant::now();
        let outcome = work().with_context(|| database.to_owned())?;
        self.terminal.note(&format!("{database}, {what}: {:.1} s", began.elapsed().as_secs_f64()));
        self.terminal.clear();
        Ok(outcome)
    }
}
