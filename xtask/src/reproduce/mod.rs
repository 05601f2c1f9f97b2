//! `cargo xtask reproduce`.

mod args;
mod benchmarks;
mod beside_peers;
mod bin_study;
mod figures;
mod lab;
mod results;
mod statistics;
mod tables;

use std::path::Path;

use anyhow::Result;

use crate::console::Terminal;
use crate::recipe::Recipe;
pub use args::Args;
use args::Experiment;
use lab::Lab;
use results::Results;

pub fn run(args: &Args, datasets: &Path) -> Result<()> {
    use Experiment::*;
    let wants = |experiment| args.experiment == experiment || args.experiment == All;
    let lab = Lab { args, terminal: Terminal::default() };
    let results = Results::open(args)?;
    if args.experiment == Benchmarks {
        return results.write(Benchmarks, benchmarks::run(&lab, datasets)?);
    }
    if args.experiment == Statistics {
        return results.write(Statistics, statistics::run(&lab)?);
    }
    let recipes = Recipe::read_all(datasets, &args.only)?;
    if wants(Table2) || wants(Table1) {
        let scores = tables::Scores::measure(&lab, &recipes, wants(Table2))?;
        if wants(Table2) {
            results.write(Table2, scores.table2(&results.stored(Table2))?)?;
        }
        if wants(Table1) {
            results.write(Table1, scores.table1(&results.stored(Table1))?)?;
        }
    }
    if wants(Benchmarks) && args.only.is_empty() {
        results.write(Benchmarks, benchmarks::run(&lab, datasets)?)?;
    }
    if wants(Fig2) {
        results.write(Fig2, figures::patterns(args.seed)?)?;
    }
    if wants(Fig3) {
        results.write(Fig3, figures::histograms(args.seed)?)?;
    }
    if wants(Fig4) || wants(Supplement) {
        let study = bin_study::Study::measure(&lab, &recipes, wants(Supplement))?;
        if wants(Fig4) {
            results.write(Fig4, study.figure()?)?;
        }
        if wants(Supplement) {
            results.write(Supplement, study.supplement()?)?;
        }
    }
    Ok(())
}
