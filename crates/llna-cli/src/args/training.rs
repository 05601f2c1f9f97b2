//! The options that `train` and `evaluate` share.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use llna::search::SearchOptions;
use llna::{ClassWeight, Options, Solver, Task};

use super::{MethodArgs, SearchArgs};

#[derive(clap::Args)]
pub struct TrainingArgs {
    /// What is held out together: a table of each network's name and group, a column of the table
    /// of targets, scaffold, or none
    ///
    /// Networks that the method cannot tell apart are always held out together, and molecules by
    /// their scaffolds, unless this is none. In train, groups make the method's choices and its
    /// probabilities suit networks of new groups.
    #[arg(long, value_name = "FILE|COLUMN")]
    pub groups: Option<PathBuf>,
    /// Whether the targets are classes or numbers, where their values leave that open
    #[arg(long, value_parser = tasks())]
    pub task: Option<Task>,
    /// balanced makes every class count the same; auto does if one is over 5 times another
    #[arg(long, value_parser = ["auto", "none", "balanced"])]
    class_weight: Option<String>,
    #[command(flatten)]
    method: MethodArgs,
    /// What solves the linear SVM; linfa is a slow second opinion
    #[arg(long, default_value = "fast", value_parser = ["fast", "linfa"], help_heading = "Method")]
    solver: String,
    #[command(flatten)]
    pub search: SearchArgs,
}

fn tasks() -> impl TypedValueParser<Value = Task> {
    PossibleValuesParser::new(["classify", "regress"]).try_map(|name| name.parse::<Task>())
}

impl TrainingArgs {
    /// The options, checked before any network is read.
    pub fn options(&self) -> Result<Options> {
        let solver = if self.solver == "linfa" { Solver::Linfa } else { Solver::Fast };
        let class_weight =
            self.class_weight.as_deref().map(str::parse::<ClassWeight>).transpose()?;
        let search = self.search.options()?;
        let options = Options { solver, class_weight, search, ..self.method.options() };
        ensure!(
            options.searches_rule() || options.search == SearchOptions::default(),
            "--per-class, --rules, --sample and --device go with --rule auto"
        );
        options.check()?;
        Ok(options)
    }

    /// The files that these options name.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.groups.as_deref().into_iter().chain(self.search.files())
    }
}
