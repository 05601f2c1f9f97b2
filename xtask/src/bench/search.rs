//! Whole `llna search` commands.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use llna::Rule;
use llna_core::CpuPath;
use netio::Dataset;
use serde_json::Value;

use super::networks::{MODELS, network};
use super::tables::{duration, ratio, show};
use super::timing::{Yardstick, build_llna};
use crate::programs::output;

/// The selected networks that the yardstick is run on, evenly spaced.
const YARDSTICK_RUNS: usize = 10;

/// Writes networks of 500 nodes and mean degree 8, a subfolder a model.
fn generated(scratch: &Path, models: &[&str], per_class: u64) -> Result<PathBuf> {
    let folder = scratch.join(models.join("-"));
    for model in models {
        std::fs::create_dir_all(folder.join(model))?;
        for seed in 0..per_class {
            let file = folder.join(format!("{model}/{model}{seed}.edges"));
            netio::write_edge_list(file, &network(model, 500, 8, seed)?)?;
        }
    }
    Ok(folder)
}

/// The names of the selected networks, and the command's seconds.
fn run_search(llna: &mut Command, dataset: &Path, scratch: &Path) -> Result<(Vec<String>, f64)> {
    llna.arg(dataset).args(["--per-class", "10", "--json", "--checkpoints"]).arg(scratch);
    let (json, seconds) = output(llna)?;
    let selection = serde_json::from_str::<Value>(&json)?[0]["selection"].take();
    Ok((serde_json::from_value(selection)?, seconds))
}

fn name_of(dataset: &Path) -> String {
    dataset.file_name().unwrap_or_default().to_string_lossy().into()
}

pub fn run(yardstick: &Yardstick, given: &[PathBuf], scratch: &Path) -> Result<()> {
    let llna = build_llna("")?;
    let (mut datasets, mut ways) = (given.to_vec(), vec![(CpuPath::best().name(), 1)]);
    if given.is_empty() {
        datasets.push(generated(scratch, &["er", "ws"], 10)?);
        ways.push((CpuPath::best().name(), 2));
        ways.extend(CpuPath::available()[1..].iter().map(|path| (path.name(), 1)));
    }
    let mut rows = Vec::new();
    for dataset in &datasets {
        let mut plain = None;
        for &(path, threads) in &ways {
            let mut command = Command::new(&llna);
            command.env("LLNA_CPU", path).args(["search", "--threads", &threads.to_string()]);
            let (selection, ours) = run_search(&mut command, dataset, scratch)?;
            let plain = match plain {
                Some(seconds) => seconds,
                None => *plain.insert(yardstick_search(yardstick, dataset, &selection)?),
            };
            let (networks, threads) = (selection.len().to_string(), threads.to_string());
            rows.push(vec![
                name_of(dataset),
                networks,
                path.into(),
                threads,
                duration(ours),
                ratio(plain, ours),
            ]);
        }
    }
    let header = ["Dataset", "Selected", "Path", "Threads", "Time", "Against the yardstick"];
    show("The whole `llna search` command, over all rules", &header, &rows)
}

/// The seconds that the yardstick would take to run every rule on the `selection`.
fn yardstick_search(yardstick: &Yardstick, dataset: &Path, selection: &[String]) -> Result<f64> {
    let dataset = Dataset::open(&[dataset.into()], &Default::default())?;
    let selected =
        (0..dataset.len()).filter(|&i| selection.iter().any(|name| name == dataset.name(i)));
    let graphs: Vec<_> =
        selected.map(|index| Ok(dataset.load(index)?.graph)).collect::<Result<_>>()?;
    let timed = graphs.iter().step_by(graphs.len().div_ceil(YARDSTICK_RUNS));
    let seconds = timed.clone().map(|graph| yardstick.seconds(graph)).sum::<Result<f64>>()?;
    let work = |graph: &llna::Graph| (graph.node_count() + graph.edge_count()) as f64;
    let share = timed.map(work).sum::<f64>() / graphs.iter().map(work).sum::<f64>();
    Ok(seconds / share * f64::from(Rule::COUNT))
}

pub fn gpu(given: &[PathBuf], scratch: &Path) -> Result<()> {
    let llna = build_llna("gpu")?;
    let datasets =
        if given.is_empty() { vec![generated(scratch, &MODELS, 10)?] } else { given.into() };
    let mut rows = Vec::new();
    for dataset in &datasets {
        let mut command = Command::new(&llna);
        // The command names its adapter there.
        command.stderr(std::process::Stdio::inherit()).args(["search", "--device", "gpu"]);
        let (selection, ours) = run_search(&mut command, dataset, scratch)?;
        let each = duration(ours / selection.len() as f64);
        rows.push(vec![name_of(dataset), selection.len().to_string(), duration(ours), each]);
    }
    let header = ["Dataset", "Selected", "Time", "A network"];
    show("The whole `llna search --device gpu` command, with all cores scoring", &header, &rows)
}
