//! `llna generate`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use llna::Host;
use netgen::{Generator, Model};
use rayon::prelude::*;
use serde_json::json;

use crate::Terminal;
use crate::output::{create_folder, print, print_json};

/// An edge list with more lines may pass the size of the files that are read.
const MOST_LINES: f64 = 1e8;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// The model; ws and ba are the paper's variants
    #[arg(value_parser = Model::NAMES, ignore_case = true)]
    model: String,
    /// The number of nodes
    #[arg(long, value_name = "N")]
    nodes: usize,
    /// The mean degree; an even number except for er and geo
    #[arg(long, value_name = "K")]
    mean_degree: f64,
    /// The number of networks
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    count: u32,
    /// ba: the exponent of preferential attachment [default: 1]
    #[arg(long)]
    alpha: Option<f64>,
    /// ws: the probability of rewiring [default: 0.1]
    #[arg(long, value_name = "P")]
    rewiring: Option<f64>,
    /// From 0 to 1: remove half this share of the edges, and add as many at random
    #[arg(long, value_name = "SIGMA")]
    noise: Option<f64>,
    /// What every random choice follows from
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The folder to write to
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let model = Model::named(&args.model, args.alpha, args.rewiring)?;
    let generator = Generator::new(model, args.nodes, args.mean_degree)?;
    ensure!(
        args.nodes as f64 * (args.mean_degree / 2.0).max(1.0) <= MOST_LINES,
        "a network may have up to 100 million nodes and edges, so that its file can be read again"
    );
    // A name holds every setting, so that a file is only ever replaced by its equal.
    let mut stem = format!("{}_n{}_k{}", model.name(), args.nodes, args.mean_degree);
    for (tag, value) in [("a", args.alpha), ("p", args.rewiring), ("noise", args.noise)] {
        stem.extend(value.map(|value| format!("_{tag}{value}")));
    }
    let terminal = Terminal::default();
    terminal.begin("Generating networks", args.count as usize);
    let write = |index: u32| {
        let graph = generator.nth(args.seed, index.into(), args.noise)?;
        // Only now, so that refused noise leaves no folder behind.
        if !args.output.is_dir() {
            create_folder(&args.output)?;
        }
        let file = args.output.join(format!("{stem}_s{}_{index:03}.edges", args.seed));
        netio::write_edge_list(&file, &graph)?;
        let _ = terminal.advance(1);
        Ok((file, graph.edge_count()))
    };
    let written: Vec<_> = (0..args.count).into_par_iter().map(write).collect::<Result<_>>()?;
    terminal.clear();
    if args.json {
        let entry = |(file, edges): &(PathBuf, usize)| json!({ "file": file.to_string_lossy(), "nodes": args.nodes, "edges": edges });
        return print_json(&written.iter().map(entry).collect::<Vec<_>>());
    }
    print(format_args!("Wrote {} to {}", super::networks(written.len()), args.output.display()))
}
