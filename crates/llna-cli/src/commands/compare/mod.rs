//! `llna compare`.

mod findings;
mod report;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;
use llna::Networks;
use llna::compare::{Comparison, Linkage, Size};
use llna::files::Corpus;

use crate::args::{DatasetArgs, INPUT, MethodArgs};
use crate::output::{TableFile, check_outputs, print, print_json};
use crate::{Terminal, pages};
use findings::Findings;

#[derive(clap::Args)]
pub struct Args {
    #[arg(required = true, value_name = "INPUT", help = INPUT)]
    inputs: Vec<PathBuf>,
    /// Write the distance between every two networks to this .csv or .tsv file
    #[arg(short, long, value_name = "DISTANCES.csv")]
    output: Option<PathBuf>,
    /// Cut the tree of the networks into this many clusters
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u32).range(1..))]
    clusters: Option<u32>,
    /// Write that tree in Newick's notation
    #[arg(long, value_name = "FILE.nwk")]
    tree: Option<PathBuf>,
    /// How the tree joins clusters: ward, average, complete or single
    #[arg(long, default_value = "ward")]
    linkage: Linkage,
    /// Compare shape alone: count per node, and take out what still follows size in these networks
    #[arg(long)]
    shape: bool,
    /// Count per node, and take nothing else out
    #[arg(long, conflicts_with = "shape")]
    per_node: bool,
    /// Write a self-contained page with the map and the tree too
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    method: MethodArgs,
    #[command(flatten)]
    reading: DatasetArgs,
}

pub fn run(args: Args, command_line: &[OsString]) -> Result<()> {
    let (options, terminal) = (args.method.options(), Terminal::default());
    options.check()?;
    let dataset = args.reading.open(&args.inputs)?;
    check_outputs([&args.output, &args.tree, &args.report], Some(&dataset), args.reading.files())?;
    args.output.as_deref().map(TableFile::separator).transpose()?;
    Comparison::check_count(dataset.len())?;
    let corpus = Corpus::read(dataset, &terminal)?;
    let size = match (args.shape, args.per_node) {
        (true, _) => Size::Removed,
        (_, true) => Size::PerNode,
        _ => Size::Kept,
    };
    let comparison = Comparison::new(&corpus, &options, size, &terminal)?;
    let needs_tree = args.clusters.is_some() || args.tree.is_some() || args.report.is_some();
    let tree = needs_tree.then(|| comparison.tree(args.linkage));
    let clusters =
        tree.as_ref().zip(args.clusters).map(|(tree, count)| tree.clusters(count as usize));
    let names = (0..corpus.count()).map(|index| corpus.name(index).into()).collect();
    let findings = Findings::new(names, comparison, size, clusters.transpose()?);
    terminal.clear();

    // Printed first, so that a file that cannot be written does not cost the results.
    let outputs = [&args.output, &args.tree, &args.report];
    if args.json {
        print_json(&findings.to_json())?;
    } else if !outputs.into_iter().flatten().any(|path| path == "/dev/stdout") {
        print(&findings)?;
    }
    if let Some(path) = &args.output {
        write_distances(path, &findings)?;
    }
    let Some(tree) = tree else { return Ok(()) };
    if let Some(path) = &args.tree {
        netio::write_atomically(path, tree.to_newick(|index| &findings.names[index]))?;
    }
    if let Some(path) = &args.report {
        let page = llna_plot::Comparison {
            title: pages::title(&args.inputs),
            notes: terminal.notes(),
            provenance: pages::provenance(command_line, options.seed)?,
            ..report::page(&findings, &tree, args.linkage)
        };
        netio::write_atomically(path, page.to_html()?)?;
    }
    Ok(())
}

fn write_distances(path: &Path, Findings { names, comparison, .. }: &Findings) -> Result<()> {
    let mut table = TableFile::create(path)?;
    table.write_with(["graph"].into_iter().chain(names.iter().map(String::as_str)), [0.0; 0])?;
    for (name, row) in names.iter().zip(comparison.distances().rows()) {
        table.write_with([name.as_str()], row.to_vec())?;
    }
    table.commit()
}
