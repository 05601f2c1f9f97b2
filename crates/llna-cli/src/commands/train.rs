//! `llna train`.

use std::path::PathBuf;

use anyhow::Result;
use llna::files::Corpus;
use llna::{Descriptor, Model, Networks, Samples};
use serde_json::json;

use crate::args::{DATASET, DatasetArgs, TrainingArgs};
use crate::output::{check_writable, print, print_json, spare_inputs};

#[derive(clap::Args)]
pub struct Args {
    #[arg(help = DATASET)]
    dataset: PathBuf,
    /// The model file to write
    #[arg(short, long, value_name = "MODEL")]
    output: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    training: TrainingArgs,
    #[command(flatten)]
    reading: DatasetArgs,
}

pub fn run(args: Args) -> Result<()> {
    let options = args.training.options()?;
    let dataset = args.reading.open(std::slice::from_ref(&args.dataset))?;
    spare_inputs(&args.output, Some(&dataset), args.reading.files().chain(args.training.files()))?;
    check_writable(&args.output)?;

    let terminal = args.training.search.terminal();
    let corpus = Corpus::read(dataset, &terminal)?;
    let targets = corpus.targets(args.training.task, &terminal)?;
    let grouping = corpus.grouping(args.training.groups.as_deref())?;
    let samples = Samples { groups: grouping.groups(), weights: None };
    let model = Model::train_with(&corpus, &targets, samples, &options, &terminal)
        .map_err(|error| super::blame(&args.dataset, error))?
        .with_reading(corpus.reading());
    netio::write_atomically(&args.output, model.to_bytes())?;

    let (file, title) = (args.output.to_string_lossy(), model.title());
    super::note_node_labels(&terminal, model.descriptors(), &args.reading.read);
    terminal.clear();
    if args.json {
        return print_json(&json!({
            "file": file,
            "method": model.method().name(),
            "settings": title,
            "views": model.descriptors().iter().map(Descriptor::to_string).collect::<Vec<_>>(),
            "rule": model.descriptor().evolution().map(|evolution| evolution.rule),
            "networks": corpus.count(),
            "classes": model.classes(),
            "targets": model.targets().iter().map(|target| &target.name).collect::<Vec<_>>(),
        }));
    }
    let (count, subject) = (corpus.count() - targets.gaps(), super::subject(model.targets()));
    print(format_args!("Wrote {file}: {title}, trained on {count} networks {subject}"))
}
