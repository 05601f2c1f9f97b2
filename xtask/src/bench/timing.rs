//! Timing our code, other programs, and the yardstick.

use std::ffi::OsStr;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result};
use llna::Graph;
use llna_core::Schedule;
use serde_json::Value;

use crate::programs::{output, python_job};

/// How long short work is repeated for.
const PATIENCE: f64 = 0.25;

/// The mean seconds of `work`, which is run at least once.
pub fn seconds<T>(mut work: impl FnMut() -> Result<T>) -> Result<f64> {
    let (began, mut runs) = (Instant::now(), 0);
    while runs == 0 || began.elapsed().as_secs_f64() < PATIENCE {
        black_box(work()?);
        runs += 1;
    }
    Ok(began.elapsed().as_secs_f64() / f64::from(runs))
}

pub fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build()?.install(work)
}

/// Builds the `llna` command, and gives its path; or gives the one that `LLNA_PROGRAM` names.
pub fn build_llna(features: &str) -> Result<PathBuf> {
    if let Some(program) = std::env::var_os("LLNA_PROGRAM") {
        return Ok(Path::new(&program).canonicalize()?);
    }
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(crate::machine::in_repository("xtask"));
    cargo.args(["build", "--release", "--package", "llna-cli", "--message-format", "json"]);
    let (messages, _) = output(cargo.args(["--features", features]))?;
    let executable = |line: &str| {
        let message: Value = serde_json::from_str(line).ok()?;
        Some(PathBuf::from(message["executable"].as_str()?))
    };
    messages.lines().rev().find_map(executable).context("cargo built no executable")
}

/// Runs one job of xtask/peers.py, which prints the seconds of the timed part.
pub fn time_in_python(python: &Path, job: &str, arguments: &[&dyn AsRef<OsStr>]) -> Result<f64> {
    Ok(python_job(python, "peers.py", job, arguments)?.trim().parse()?)
}

/// xtask/yardstick.c, compiled for this very CPU.
pub struct Yardstick {
    program: PathBuf,
}

impl Yardstick {
    pub fn build(scratch: &Path) -> Result<Self> {
        let (source, program) =
            (crate::machine::in_repository("xtask/yardstick.c"), scratch.join("yardstick"));
        output(Command::new("cc").args(["-O3", "-march=native", "-o"]).args([&program, &source]))?;
        Ok(Self { program })
    }

    /// Its seconds for one run of the published length on `graph`.
    pub fn seconds(&self, graph: &Graph) -> Result<f64> {
        let file = self.program.with_extension("edges");
        std::fs::write(
            &file,
            graph.edges().map(|(u, v)| format!("{u} {v}\n")).collect::<String>(),
        )?;
        let rate: f64 = output(Command::new(&self.program).arg(file))?.0.trim().parse()?;
        Ok((graph.node_count() * Schedule::PUBLISHED.steps()) as f64 / rate)
    }
}
