//! `cargo xtask bench`. Each ratio is of two times taken in the same run.

mod against;
mod commands;
mod data;
mod formats;
mod kernels;
mod many;
mod molecules;
mod networks;
mod peers;
mod scaling;
mod search;
mod tables;
mod timing;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::ValueEnum;

use crate::console::print;

#[derive(clap::Args)]
pub struct Args {
    /// What to measure [default: evolution, describe, large and search]
    #[arg(value_delimiter = ',')]
    suites: Vec<Suite>,
    /// search and gpu: time these datasets instead of generated ones
    #[arg(long, value_name = "PATH")]
    dataset: Vec<PathBuf>,
    /// scaling: the sizes of the networks
    #[arg(long, value_delimiter = ',', default_value = "10000,100000,1000000")]
    #[arg(value_parser = clap::value_parser!(u32).range(10..))]
    nodes: Vec<u32>,
    /// peers and python: a Python that has llna, networkx, igraph and GraKeL. molecules: one
    /// that has rdkit, scikit-learn, igraph and wwl
    #[arg(long, default_value = "python3")]
    python: PathBuf,
    /// against: another build of the llna command
    #[arg(long, value_name = "PROGRAM")]
    other: Option<PathBuf>,
    /// The folder for each suite's tables [default: results/speed]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Suite {
    /// One rule with its census, on each CPU path
    Evolution,
    /// From a graph in memory to each method's vector
    Describe,
    /// One network of a million nodes, on one and two threads
    Large,
    /// The whole `llna search` command, over all rules
    Search,
    /// Each method and generator, on inputs ten and a hundred times as large
    Scaling,
    /// Reading each file format, and ten times as much of it
    Formats,
    /// Each command, on many, odd and tiny inputs
    Commands,
    /// The cost of weights and attributes, and 1,000 dense matrices
    Data,
    /// Up to a million networks, and a thousand classes
    Many,
    /// Whole commands against another build, such as the last release
    Against,
    /// The Python package, on many and large networks
    Python,
    /// Against scikit-learn, igraph and GraKeL
    Peers,
    /// From SMILES to vectors and to scores, against RDKit and scikit-learn
    Molecules,
    /// The whole `llna search --device gpu` command
    Gpu,
}

pub fn run(args: &Args, datasets: &Path) -> Result<()> {
    let default = [Suite::Evolution, Suite::Describe, Suite::Large, Suite::Search];
    let scratch = tempfile::tempdir()?;
    let scratch = scratch.path();
    let out = args.out.clone().unwrap_or_else(|| crate::machine::in_repository("results/speed"));
    std::fs::create_dir_all(&out).with_context(|| out.display().to_string())?;
    let (version, hardware) = (env!("CARGO_PKG_VERSION"), crate::machine::hardware());
    let conditions = format!("llna {version} on {hardware}; one thread unless stated.\n");
    print(&conditions)?;
    for suite in if args.suites.is_empty() { &default[..] } else { &args.suites } {
        let yardstick = || timing::Yardstick::build(scratch);
        timing::on_threads(1, || match suite {
            Suite::Evolution => kernels::evolution(&yardstick()?),
            Suite::Describe => kernels::describe(&yardstick()?),
            Suite::Large => kernels::large(&yardstick()?),
            Suite::Search => search::run(&yardstick()?, &args.dataset, scratch),
            Suite::Scaling => scaling::run(&args.nodes),
            Suite::Formats => formats::run(scratch),
            Suite::Commands => commands::run(scratch),
            Suite::Data => data::run(datasets, scratch),
            Suite::Many => many::run(scratch),
            Suite::Against => against::run(
                args.other.as_ref().context("give --other PROGRAM")?,
                datasets,
                scratch,
            ),
            Suite::Python => commands::python(&args.python, scratch),
            Suite::Peers => peers::run(&args.python, datasets, scratch),
            Suite::Molecules => molecules::run(&args.python, datasets),
            Suite::Gpu => search::gpu(&args.dataset, scratch),
        })?;
        let name = suite.to_possible_value().context("a suite has a name")?.get_name().to_owned();
        let tables = tables::take_shown().join("\n");
        let page = format!("# `cargo xtask bench {name}`\n\n{conditions}\n{tables}");
        netio::write_atomically(out.join(name + ".md"), page)?;
    }
    Ok(())
}
