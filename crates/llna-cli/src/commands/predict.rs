//! `llna predict`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use llna::files::{Corpus, read_like};
use llna::{Host, Model, Networks, Prediction};
use netio::spreadsheet_text;
use serde::Serialize;

use crate::Terminal;
use crate::args::{DatasetArgs, INPUT};
use crate::output::{check_writable, print, print_json, spare_inputs, table};

/// The nearest training networks that a table shows; JSON has them all.
const NEAREST_SHOWN: usize = 3;

#[derive(clap::Args)]
pub struct Args {
    /// A file from `llna train`. Networks are read with the options that it was trained with
    model: PathBuf,
    #[arg(required = true, value_name = "INPUT", help = INPUT)]
    inputs: Vec<PathBuf>,
    /// Write the predictions to this .csv or .tsv file too
    #[arg(short, long, value_name = "FILE.csv")]
    output: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: DatasetArgs,
}

#[derive(Serialize)]
struct Answer<'a> {
    graph: String,
    class: &'a str,
    score: f64,
    novel: bool,
    nearest: Vec<Neighbor<'a>>,
}

#[derive(Serialize)]
struct Neighbor<'a> {
    graph: &'a str,
    class: &'a str,
    distance: f64,
}

pub fn run(args: Args) -> Result<()> {
    let bytes = std::fs::read(&args.model).with_context(|| args.model.display().to_string())?;
    let model = Model::from_bytes(&bytes).map_err(|error| super::blame(&args.model, error))?;
    drop(bytes);
    let terminal = Terminal::default();
    let read = read_like(&model.reading()?, &args.reading.read.options()?, &terminal);
    let dataset = args.reading.open_with(&args.inputs, read)?;
    if let Some(output) = &args.output {
        spare_inputs(output, Some(&dataset), args.reading.files().chain([args.model.as_path()]))?;
        check_writable(output)?;
    }
    let corpus = Corpus::read(dataset, &terminal)?;
    let predictions = model.predict(&corpus, &terminal)?.into_iter().enumerate();
    let answers: Vec<_> = predictions
        .map(|(index, found)| answer(&model, corpus.name(index).into(), found))
        .collect();

    if let Some(output) = &args.output {
        write_csv(output, &answers)?;
    }
    let novel = answers.iter().filter(|answer| answer.novel).count();
    if novel > 0 {
        let networks = super::networks(novel);
        terminal.note(&format!("{networks} unlike any in training: the class given is a guess"));
    }
    terminal.clear();
    if args.json {
        return print_json(&answers);
    }
    let row = |answer: &Answer<'_>| {
        let novel = if answer.novel { "yes" } else { "no" }.into();
        let score = format!("{:.2}", answer.score);
        vec![answer.graph.clone(), answer.class.into(), score, novel, answer.nearest_names()]
    };
    let header = ["Network", "Class", "Score", "Novel", "Nearest in training"];
    print(table(&header, [2], answers.iter().map(row)))
}

fn answer(model: &Model, graph: String, prediction: Prediction) -> Answer<'_> {
    let nearest = prediction.neighbors.iter().map(|neighbor| Neighbor {
        graph: &model.training_names()[neighbor.row],
        class: &model.classes()[neighbor.class],
        distance: neighbor.distance,
    });
    let Prediction { class, score, novel, .. } = prediction;
    Answer { graph, class: &model.classes()[class], score, novel, nearest: nearest.collect() }
}

impl Answer<'_> {
    fn nearest_names(&self) -> String {
        let names = self.nearest.iter().take(NEAREST_SHOWN).map(|neighbor| neighbor.graph);
        names.collect::<Vec<_>>().join(", ")
    }
}

fn write_csv(path: &Path, answers: &[Answer<'_>]) -> Result<()> {
    let has_tabs = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("tsv"));
    let separator = if has_tabs { b'\t' } else { b',' };
    let mut table = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
    table.write_record(["graph", "class", "score", "novel", "nearest"])?;
    for answer in answers {
        let nearest = answer.nearest_names();
        let [graph, class, nearest] = [&answer.graph, answer.class, &nearest].map(spreadsheet_text);
        table.serialize((graph, class, answer.score, answer.novel, nearest))?;
    }
    Ok(netio::write_atomically(path, table.into_inner()?)?)
}
