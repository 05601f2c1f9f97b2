//! `llna explain`.

mod files;
mod printed;

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use llna::explain::{Explainer, Ranking};
use llna::files::{Batch, Dataset, for_each_batch, read_like};
use llna::{Host, Model};

use crate::Terminal;
use crate::args::{DatasetArgs, INPUT};
use crate::output::check_outputs;
use files::{FileArgs, Files};
use printed::Printed;

#[derive(clap::Args)]
pub struct Args {
    /// A file from `llna train`. Networks are read with the options that it was trained with
    model: PathBuf,
    #[arg(required = true, value_name = "INPUT", help = INPUT)]
    inputs: Vec<PathBuf>,
    /// Score the nodes for or against this class [default: each network's predicted class]
    #[arg(long, value_name = "C", allow_hyphen_values = true)]
    class: Option<String>,
    #[command(flatten)]
    files: FileArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: DatasetArgs,
}

pub fn run(args: Args) -> Result<()> {
    let model = super::load_model(&args.model)?;
    let terminal = Terminal::default();
    let read = read_like(&model.reading()?, &args.reading.read.options()?, &terminal);
    let mut options = args.reading.options(read);
    // The target is one of the model's, which the networks need not have.
    let target = target(&model, &std::mem::take(&mut options.target))?;
    let explainer =
        Explainer::new(&model, target).map_err(|error| super::blame(&args.model, error))?;
    let class = args.class.as_deref().map(|name| explainer.class(name)).transpose()?;
    ensure!(
        args.files.edges.is_none() || explainer.scores_edges(),
        "--edges needs a model that rests on named edges, and this one is {}",
        model.title()
    );
    let mut datasets = Dataset::open_in_chunks(&args.inputs, &options);
    let first = datasets.next().transpose()?;
    check_outputs(args.files.tables(), first.as_ref(), args.reading.files().chain([&*args.model]))?;

    explainer.caveat().inspect(|caveat| terminal.note(caveat));
    let mut files = Files::create(&args.files, explainer.target())?;
    let (mut printed, mut ranking) =
        (Printed::new(explainer.target(), args.json), Ranking::default());
    let needs_ranks = !args.json || args.files.ranking.is_some();
    for_each_batch(first.map(Ok).into_iter().chain(datasets), &terminal, |batch: &Batch| {
        let explanations = explainer.explain(batch, class, &())?;
        for (network, explanation) in batch.networks().zip(&explanations) {
            printed.add(network, explanation)?;
            if needs_ranks {
                ranking.add(&network.graph, explanation, |node| network.node_names.get(node));
            }
        }
        files.add(batch, &explanations)
    })?;
    terminal.clear();

    let ranks = [ranking.nodes(), ranking.edges()];
    files.finish(&ranks)?;
    if args.files.tables().into_iter().flatten().any(|path| path == "/dev/stdout") {
        return Ok(());
    }
    printed.print(&ranks)
}

/// The index of the model's target that `names` picks.
fn target(model: &Model, names: &[String]) -> Result<usize> {
    let all: Vec<_> = model.targets().iter().map(|target| target.name.as_str()).collect();
    match (names, all.iter().position(|own| names == [*own])) {
        (_, Some(index)) => Ok(index),
        ([], _) if all.len() == 1 => Ok(0),
        _ => bail!("choose one of the model's targets with --target: {}", all.join(", ")),
    }
}
