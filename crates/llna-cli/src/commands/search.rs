//! `llna search`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use llna::files::Corpus;
use llna::search::{HeldOut, Part, Search, Shard};
use llna::{Networks, Options};
use serde_json::{Value, json};

use crate::Terminal;
use crate::args::{DATASET, DatasetArgs, RunArgs, SearchArgs};
use crate::output::{
    accuracy, check_writable, create_folder, percent, print, print_json, table, write_in,
};

#[derive(clap::Args)]
pub struct Args {
    #[arg(help = DATASET)]
    dataset: PathBuf,
    /// The number of rules to print
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    top: u32,
    /// Scan only part I of N, counted from 1, and save it in the checkpoint folder
    #[arg(long, value_name = "I/N", conflicts_with = "merge")]
    shard: Option<Part>,
    /// Rank from saved shards: these files or folders, or else those in the checkpoint folder
    #[arg(long, value_name = "PATH", num_args = 0..)]
    merge: Option<Vec<PathBuf>>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    reading: DatasetArgs,
}

pub fn run(args: Args) -> Result<()> {
    let mut options = Options { search: args.search.options()?, ..args.run.options() };
    options.search.shortlist = options.search.shortlist.max(args.top as usize);
    options.evolution()?;
    let terminal = args.search.terminal();
    let dataset = args.reading.open(std::slice::from_ref(&args.dataset))?;
    let corpus = Corpus::read(dataset, &terminal)?;
    let classes = super::classes(&corpus, &args.dataset)?;
    let search = Search::new(&corpus, &classes, None, &options)
        .map_err(|error| super::blame(&args.dataset, error))?;
    if let Some(part) = args.shard {
        return scan_shard(&search, part, &terminal, args.json);
    }
    let ranking = match &args.merge {
        Some(paths) => search.rank(&read_shards(&search, paths, &terminal)?, &terminal)?,
        None => search.run(&terminal)?,
    };
    let rules = [ranking.best(), ranking.median()];
    let held_out = search.check_held_out(rules, &corpus, &classes, &terminal)?;
    terminal.clear();

    let top = &ranking.rules()[..ranking.rules().len().min(args.top as usize)];
    let selected = search.selection().len();
    if args.json {
        let mut list: Vec<Value> = top.iter().map(|ranked| json!(ranked)).collect();
        list[0]["selection"] = search.selection().iter().map(|&i| corpus.name(i)).collect();
        list[0]["held_out"] = json!(held_out.map(|HeldOut { networks, best, median }| json!({
            "networks": networks,
            "accuracy": best.accuracy,
            "std": best.std,
            "median_rule": ranking.median(),
            "median_rule_accuracy": median.accuracy,
        })));
        return print_json(&list);
    }
    let rows = top.iter().map(|ranked| {
        vec![ranked.rule.to_string(), format!("{:.4}", ranked.score), percent(ranked.accuracy)]
    });
    let verdict = match held_out {
        Some(HeldOut { networks, best, median }) => format!(
            "On the {networks} networks that took no part in the selection:\n{}",
            table(
                &["", "Rule", "Accuracy %"],
                [2],
                [
                    vec!["Winner".into(), ranking.best().to_string(), accuracy(&best)],
                    vec!["Median".into(), ranking.median().to_string(), accuracy(&median)],
                ]
            )
        ),
        None => "Too few networks remain to test the winner on; these figures lean high.".into(),
    };
    print(format_args!(
        "The best of {} rules, on a selection of {selected} networks:\n{}\n\n{verdict}",
        search.rules().len(),
        table(&["Rule", "Score", "Accuracy %"], 1..3, rows),
    ))
}

fn checkpoint_folder(terminal: &Terminal) -> Result<&Path> {
    terminal.checkpoint_folder().context("this user has no cache folder; give --checkpoints DIR")
}

fn scan_shard(search: &Search, part: Part, terminal: &Terminal, json: bool) -> Result<()> {
    let (folder, name) = (checkpoint_folder(terminal)?, search.shard_name(part));
    let file = folder.join(&name);
    create_folder(folder)?;
    check_writable(&file)?;
    write_in(folder, &name, &search.scan(part, terminal)?.to_bytes())?;
    terminal.clear();
    if json {
        return print_json(&json!({ "shard": part.to_string(), "file": file.to_string_lossy() }));
    }
    print(format_args!("Wrote shard {part} to {}", file.display()))
}

/// The shards that `paths` name. A folder may hold those of other searches too.
fn read_shards(search: &Search, paths: &[PathBuf], terminal: &Terminal) -> Result<Vec<Shard>> {
    let default = if paths.is_empty() { Some(checkpoint_folder(terminal)?) } else { None };
    let mut files = Vec::new();
    for path in paths.iter().map(PathBuf::as_path).chain(default) {
        if !path.is_dir() {
            files.push(path.to_owned());
            continue;
        }
        let mut names = Vec::new();
        for entry in path.read_dir().with_context(|| path.display().to_string())? {
            names.extend(entry?.file_name().into_string().ok());
        }
        names.retain(|name| name.starts_with(&search.shard_prefix()) && name.ends_with(".shard"));
        // The checkpoint of an unsplit run that was given up is no part of a split.
        if names.len() > 1 {
            names.retain(|name| *name != search.shard_name(Part::WHOLE));
        }
        ensure!(
            !names.is_empty(),
            "{}: no shard here is of this search; give the same dataset and options as to --shard",
            path.display()
        );
        files.extend(names.iter().map(|name| path.join(name)));
    }
    let read = |file: &PathBuf| -> Result<Shard> {
        let shard = Shard::from_bytes(&std::fs::read(file)?)?;
        search.check_shard(&shard)?;
        Ok(shard)
    };
    files.iter().map(|file| read(file).with_context(|| file.display().to_string())).collect()
}
