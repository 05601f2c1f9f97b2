//! `llna predict`.

mod answer;
mod tables;

use std::path::PathBuf;

use anyhow::Result;
use llna::files::{Batch, Dataset, for_each_batch, read_like};
use llna::{Host, Task};

use self::answer::Answer;
use crate::Terminal;
use crate::args::{DatasetArgs, INPUT};
use crate::output::{Deferred, TableFile, json_text, spare_inputs};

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

pub fn run(args: Args) -> Result<()> {
    let model = super::load_model(&args.model)?;
    let terminal = Terminal::default();
    let read = read_like(&model.reading()?, &args.reading.read.options()?, &terminal);
    let options = args.reading.options(read);
    let mut datasets = Dataset::open_in_chunks(&args.inputs, &options);
    let first = datasets.next().transpose()?;
    if let Some(output) = &args.output {
        spare_inputs(output, first.as_ref(), args.reading.files().chain([args.model.as_path()]))?;
    }
    let file = args.output.as_deref().map(TableFile::create).transpose()?;
    let mut results = Results {
        file,
        screen: Deferred::new(),
        json: args.json,
        with_smiles: false,
        count: 0,
        novel: 0,
    };

    let datasets = first.map(Ok).into_iter().chain(datasets);
    for_each_batch(datasets, &terminal, |batch: &Batch| {
        let found = model.infer(batch, true, &NewNotes(&terminal))?.into_iter().enumerate();
        results.add(&Vec::from_iter(found.map(|(at, one)| Answer::new(&model, batch, at, one))))
    })?;

    results.file.map(TableFile::commit).transpose()?;
    if results.novel > 0 {
        let networks = super::networks(results.novel);
        let answer = if model.task() == Task::Classify { "class" } else { "value" };
        terminal.note(&format!("{networks} unlike any in training: the {answer} given is a guess"));
    }
    terminal.clear();
    results.screen.print(if args.json { "\n]" } else { "" })
}

/// Passes on each note once, and no progress: the bar of reading stands for all the work, since
/// each batch is answered as it is read.
struct NewNotes<'a>(&'a Terminal);

impl Host for NewNotes<'_> {
    fn note(&self, text: &str) {
        if !self.0.notes().iter().any(|earlier| earlier == text) {
            self.0.note(text);
        }
    }

    fn advise(&self, message: &netio::Message) {
        self.note(&message.worded(crate::hints::word));
    }
}

/// Where the answers go. Nothing shows until all are there, so a failure leaves no part behind.
struct Results {
    file: Option<TableFile>,
    screen: Deferred,
    json: bool,
    with_smiles: bool,
    count: usize,
    novel: usize,
}

impl Results {
    fn add(&mut self, answers: &[Answer]) -> Result<()> {
        let is_first = self.count == 0;
        if let Some(file) = &mut self.file {
            if is_first {
                self.with_smiles = answers.iter().any(|answer| answer.smiles.is_some());
                file.write(tables::exact_row(&answers[0], true, self.with_smiles))?;
            }
            for answer in answers {
                file.write(tables::exact_row(answer, false, self.with_smiles))?;
            }
        }
        // Later batches carry on the first one's list, or its table.
        let text = if self.json { json_text(&answers)? } else { tables::aligned(answers) };
        let text = if self.json { text.trim_end_matches("\n]") } else { &text };
        let start = if is_first { 0 } else { text.find('\n').unwrap_or(0) };
        self.screen.push(if self.json && !is_first { "," } else { "" })?;
        self.screen.push(&text[start..])?;
        self.count += answers.len();
        self.novel += answers.iter().filter(|answer| answer.novel).count();
        Ok(())
    }
}
