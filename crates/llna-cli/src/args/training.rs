//! The options that `train` and `evaluate` share.

use anyhow::{Result, ensure};
use llna::search::SearchOptions;
use llna::{Options, Solver};

use super::{MethodArgs, SearchArgs};

#[derive(clap::Args)]
pub struct TrainingArgs {
    #[command(flatten)]
    method: MethodArgs,
    /// What solves the linear SVM; linfa is a slow second opinion
    #[arg(long, default_value = "fast", value_parser = ["fast", "linfa"], help_heading = "Method")]
    solver: String,
    #[command(flatten)]
    pub search: SearchArgs,
}

impl TrainingArgs {
    /// The options, checked before any network is read.
    pub fn options(&self) -> Result<Options> {
        let solver = if self.solver == "linfa" { Solver::Linfa } else { Solver::Fast };
        let options = Options { solver, search: self.search.options()?, ..self.method.options() };
        ensure!(
            options.searches_rule() || options.search == SearchOptions::default(),
            "--per-class, --rules, --sample and --device go with --rule auto"
        );
        options.descriptors(false)?;
        Ok(options)
    }
}
