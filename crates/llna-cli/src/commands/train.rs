//! `llna train`.

use std::path::PathBuf;

use anyhow::Result;
use llna::files::Corpus;
use llna::{Model, Networks};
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
    spare_inputs(
        &args.output,
        Some(&dataset),
        args.reading.files().chain(args.training.search.files()),
    )?;
    check_writable(&args.output)?;

    let terminal = args.training.search.terminal();
    let corpus = Corpus::read(dataset, &terminal)?;
    let classes = super::classes(&corpus, &args.dataset)?;
    let model = Model::train(&corpus, &classes, &options, &terminal)
        .map_err(|error| super::blame(&args.dataset, error))?
        .with_reading(corpus.reading().into());
    netio::write_atomically(&args.output, model.to_bytes())?;

    let (descriptor, file) = (model.descriptor(), args.output.to_string_lossy());
    super::note_node_labels(&terminal, [descriptor], &args.reading.read);
    llna::note_inexact(&terminal, model.classifier().approximation(), model.classifier().stop());
    terminal.clear();
    if args.json {
        return print_json(&json!({
            "file": file,
            "method": descriptor.method().name(),
            "settings": descriptor.to_string(),
            "rule": descriptor.evolution().map(|evolution| evolution.rule),
            "networks": corpus.count(),
            "classes": model.classes(),
        }));
    }
    let (networks, classes) = (corpus.count(), model.classes().len());
    print(format_args!(
        "Wrote {file}: {descriptor}, trained on {networks} networks in {classes} classes"
    ))
}
