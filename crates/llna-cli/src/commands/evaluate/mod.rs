//! `llna evaluate`.

mod predictions;
mod report;
mod summary;

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use llna::Host;
use llna::files::{Input, Request, Subject};

use crate::args::{DATASET, DatasetArgs, TrainingArgs};
use crate::output::{check_writable, print, print_json, spare_inputs};
use summary::Summary;

#[derive(clap::Args)]
pub struct Args {
    #[arg(help = format!("{DATASET}; or a table from `llna features`"))]
    dataset: PathBuf,
    /// The number of stratified folds [default: 10]
    #[arg(long, value_name = "N")]
    folds: Option<usize>,
    /// How often the folds are drawn afresh [default: 10]
    #[arg(long, value_name = "N")]
    repeats: Option<usize>,
    /// Use these splits instead: [{"test": [indices from 0]}, ...]; "train", or else the rest, trains
    #[arg(long, value_name = "FILE", conflicts_with_all = ["folds", "repeats", "groups"])]
    splits: Option<PathBuf>,
    /// Shuffle the targets this often, for a p-value
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    permutations: usize,
    /// Write each network's answer from the fold that tested it, in the first repeat
    #[arg(long, value_name = "FILE.csv")]
    predictions: Option<PathBuf>,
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
    let (options, terminal) = (args.training.options()?, args.training.search.terminal());
    let input = Input::open(&args.dataset, &args.reading.options(args.reading.read.options()?))?;
    args.check_outputs(&input)?;
    let request = Request {
        task: args.training.task,
        folds: args.folds,
        repeats: args.repeats,
        splits: args.splits.clone(),
        groups: args.training.groups.clone(),
        permutations: args.permutations,
    };
    let (study, subject) = (input.evaluate(&request, &options, &terminal))
        .map_err(|error| super::blame(&args.dataset, error))?;
    let mut skipped = 0;
    if let Subject::Networks(corpus) = &subject {
        let descriptors = study.methods.iter().flat_map(|method| &method.descriptors);
        super::note_node_labels(&terminal, descriptors, &args.reading.read);
        skipped = corpus.skipped();
    }
    let dataset = crate::pages::title(std::slice::from_ref(&args.dataset));
    let summary = Summary { dataset, study, skipped };
    summary.unlearnt_classes_notes().iter().for_each(|note| terminal.note(note));
    terminal.clear();

    // Printed first, so that a file that cannot be written does not cost the results.
    if args.json { print_json(&summary.to_json()) } else { print(&summary) }?;
    if let Some(path) = &args.predictions {
        predictions::write(path, &summary.study)?;
    }
    if let Some(path) = &args.report {
        let page = report::page(&summary, &subject, &options, &terminal, command_line)?;
        terminal.clear();
        netio::write_atomically(path, page)?;
    }
    Ok(())
}

impl Args {
    fn check_outputs(&self, input: &Input) -> Result<()> {
        ensure!(
            self.report.is_none() || self.report != self.predictions,
            "--report and --predictions name the same file"
        );
        let dataset = if let Input::Networks(dataset) = input { Some(dataset) } else { None };
        for output in self.report.iter().chain(&self.predictions) {
            let own = self.splits.iter().chain([&self.dataset]).map(PathBuf::as_path);
            spare_inputs(
                output,
                dataset,
                own.chain(self.reading.files()).chain(self.training.files()),
            )?;
            check_writable(output)?;
        }
        Ok(())
    }
}
