//! `cargo xtask`: generates the databases, reproduces the paper and runs the benchmarks.

mod bench;
mod console;
mod explanations;
mod gen_synthetic;
mod machine;
mod markdown;
mod programs;
mod recipe;
mod reproduce;
mod sets;
mod synthetic;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use machine::in_repository;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    task: Task,
    /// The folder of recipes and databases
    #[arg(long, global = true, value_name = "DIR", default_value_os_t = in_repository("datasets"))]
    #[arg(hide_default_value = true)]
    datasets: PathBuf,
    /// The number of threads, which never changes a result [default: all cores]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<usize>,
}

#[derive(Subcommand)]
enum Task {
    /// Generate the synthetic databases under datasets/
    GenSynthetic(gen_synthetic::Args),
    /// Regenerate a table or figure under results/, generating any database that is missing
    Reproduce(reproduce::Args),
    /// Measure speed, as ratios to a plain C program and to peers
    Bench(bench::Args),
    /// Measure how well explanations find the atoms that make molecules mutagenic
    Explanations(explanations::Args),
}

fn main() -> ExitCode {
    match run(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(std::io::stderr(), "error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(Cli { task, datasets, threads }: Cli) -> Result<()> {
    rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).build_global()?;
    match task {
        Task::GenSynthetic(args) => gen_synthetic::run(&args, &datasets),
        Task::Reproduce(args) => reproduce::run(&args, &datasets),
        Task::Bench(args) => bench::run(&args, &datasets),
        Task::Explanations(args) => explanations::run(&args),
    }
}
