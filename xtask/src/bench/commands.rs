//! Whole commands and Python calls, on all cores, with many, odd and tiny inputs.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};
use llna::Method;
use netgen::{Generator, Model};
use wait4::Wait4;

use super::formats::write_tu;
use super::networks::{METHODS, network};
use super::tables::{duration, show};
use super::timing::{build_llna, time_in_python};

/// Each dataset's name, number of networks, and the class of each network.
type Case = (&'static str, usize, fn(usize) -> usize);

const CASES: [Case; 5] = [
    ("2,000", 2000, |index| index % 2 * 30),
    ("20,000", 20_000, |index| index % 2 * 30),
    ("200,000", 200_000, |index| index % 2 * 30),
    ("5,000 in 100 classes", 5000, |index| index % 100),
    ("9,950 against 50", 10_000, |index| usize::from(index % 200 == 0) * 30),
];

/// Small networks of classes that overlap, which is the hard case for an SVM.
fn write_dataset(scratch: &Path, (_, count, class_of): Case) -> Result<PathBuf> {
    let network = |index: usize| {
        let model = Model::BaTextbook { alpha: 0.5 + class_of(index) as f64 / 100.0 };
        let generator = Generator::new(model, 20 + index / 200 % 11, 2.0)?;
        Ok((generator.nth(0, index as u64, Some(0.2))?, class_of(index)))
    };
    let folder = scratch.join(count.to_string());
    if !folder.exists() {
        write_tu(&folder, (0..count).map(network))?;
    }
    Ok(folder)
}

/// Runs one command line in `scratch`, and gives its time and peak memory.
pub fn measure(llna: &Path, scratch: &Path, line: &str) -> Result<String> {
    let mut command = Command::new(llna);
    command.current_dir(scratch).args(line.split(' ')).stdout(Stdio::null()).stderr(Stdio::null());
    // On Linux a child starts with its parent's peak, unless that is reset.
    let _ = std::fs::write("/proc/self/clear_refs", "5");
    let began = Instant::now();
    let used = command.spawn()?.wait4()?;
    ensure!(used.status.success(), "llna {line} failed");
    Ok(format!("{}, {} MB", duration(began.elapsed().as_secs_f64()), used.rusage.maxrss >> 20))
}

pub fn run(scratch: &Path) -> Result<()> {
    let llna = build_llna("")?;
    let measure = |line: &str| measure(&llna, scratch, line);
    let mut rows = Vec::new();
    for case in CASES {
        write_dataset(scratch, case)?;
        for method in METHODS {
            let data = case.1;
            rows.push(vec![
                case.0.into(),
                method.to_string(),
                measure(&format!("features {data} --method {method} -o /dev/null"))?,
                measure(&format!("evaluate {data} --method {method} --repeats 1"))?,
                measure(&format!("train {data} --method {method} -o model"))?,
                measure(&format!("predict model {data}"))?,
            ]);
        }
    }
    let header = ["Networks", "Method", "features", "evaluate", "train", "predict"];
    show("Whole commands on all cores, with networks of 20 to 30 nodes", &header, &rows)?;

    netio::write_edge_list(scratch.join("ten.edges"), &network("er", 10, 4, 0)?)?;
    netio::write_edge_list(scratch.join("million.edges"), &network("ba", 1_000_000, 8, 0)?)?;
    measure("train 2000 -o model")?;
    let lines = [
        "info ten.edges",
        "features ten.edges -o out.csv",
        "predict model ten.edges",
        "show ten.edges -o out.png",
        "info million.edges",
        "features million.edges -o out.csv",
        "show million.edges -o out.png",
        "info 200000",
        "evaluate 2000 --method dtep",
        "evaluate 2000 --steps 3500 --bins 400,1000",
        "evaluate 2000 --report out.html",
        "predict model 20000",
        "explain model 20000",
        "compare 10000 --clusters 4 --tree out.nwk --report out.html",
        "search 2000 --checkpoints checkpoints",
        "generate er --nodes 25 --mean-degree 4 --count 200000 -o many",
    ];
    let generate = |model| format!("generate {model} --nodes 1000000 --mean-degree 8 -o large");
    let lines = lines.map(String::from).into_iter().chain(Model::NAMES.map(generate));
    let rows = lines.map(|line| Ok(vec![format!("`{line}`"), measure(&line)?]));
    show("Other commands", &["Command", "Time and memory"], &rows.collect::<Result<Vec<_>>>()?)
}

pub fn python(python: &Path, scratch: &Path) -> Result<()> {
    let mut rows = Vec::new();
    for case in &CASES[1..] {
        let dataset = write_dataset(scratch, *case)?;
        for method in [Method::Bank, Method::Dtep] {
            let time =
                |step| time_in_python(python, "estimator", &[&dataset, &method.name(), &step]);
            let times = [time("fit")?, time("predict")?].map(duration);
            rows.push([case.0.into(), method.to_string()].into_iter().chain(times).collect());
        }
    }
    show("AutomataClassifier on all cores", &["Networks", "Method", "fit", "predict"], &rows)?;

    let row = |kind: &str| {
        let time = |nodes: &str| time_in_python(python, "large", &[&kind, &nodes]).map(duration);
        Ok(vec![kind.into(), time("10")?, time("100000")?, time("1000000")?])
    };
    let rows: Result<Vec<_>> =
        ["llna", "scipy", "edge_index", "igraph", "networkx"].into_iter().map(row).collect();
    let header = ["Input", "10 nodes", "100,000", "1,000,000"];
    show("AutomataFeatures on all cores, for one random network", &header, &rows?)
}
