//! `llna features`.

use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use llna::files::for_each_network;
use llna::{Describer, Descriptor, Method};
use netio::{FeatureWriter, Network};
use serde_json::json;

use crate::Terminal;
use crate::args::{DatasetArgs, INPUT, MethodArgs};
use crate::output::{print, print_json, spare_inputs};

/// The numbers that wait to be turned into text together.
const PENDING_VALUES: usize = 1 << 19;

#[derive(clap::Args)]
pub struct Args {
    #[arg(required = true, value_name = "INPUT", help = INPUT)]
    inputs: Vec<PathBuf>,
    /// The table to write: .csv, .tsv or .npz
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Start from the states in this file, a line of `node state` each, instead of random ones
    #[arg(long, value_name = "FILE", conflicts_with = "starts")]
    init: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    method: MethodArgs,
    #[command(flatten)]
    reading: DatasetArgs,
}

pub fn run(args: Args) -> Result<()> {
    write_table(args).or_else(|error| match error.downcast_ref() {
        // The table went to a reader that has left, as `head` does.
        Some(netio::Error::Io { error, .. }) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        _ => Err(error),
    })
}

fn write_table(args: Args) -> Result<()> {
    let mut options = args.method.options();
    ensure!(!options.searches_rule(), "--rule auto is for evaluate and train; see `llna search`");
    if args.init.is_some() && !options.method()?.has_rule() {
        ensure!(options.methods.is_empty(), "--init is for the methods dtep, bp and llna");
        options.methods = vec![Method::Dtep];
    }
    // Networks are streamed, so whether they have node labels shows only as they come.
    let labelled = llna::Graph::from_edges(1, [])?.with_labels(vec![netgraph::Label(0)])?;
    let descriptors = [options.descriptor(&Vec::new())?, options.descriptor(&vec![labelled])?];
    let describers = [Describer::new(&descriptors[..1])?, Describer::new(&descriptors[1..])?];

    let (dataset, terminal) = (args.reading.open(&args.inputs)?, Terminal::default());
    spare_inputs(&args.output, Some(&dataset), args.reading.files().chain(args.init.as_deref()))?;
    let columns = descriptors[0].column_names();
    let mut writer = FeatureWriter::create(&args.output, &columns)?;
    let describe = |network: Network| {
        let start = args.init.as_ref().map(|path| netio::read_start(path, &network)).transpose()?;
        let labelled = usize::from(network.graph.labels().is_some());
        let vectors = describers[labelled].describe_from(&network.graph, start.as_deref());
        Ok((&descriptors[labelled], vectors.context(network.name)?))
    };
    let (mut first, mut rows): (Option<(usize, &Descriptor)>, _) = (None, 0);
    let mut pending = Vec::new();
    for_each_network(&dataset, &terminal, describe, |index, (used, mut vectors)| {
        let (other, expected) = *first.get_or_insert((index, used));
        ensure!(
            used == expected,
            "of {} and {} only one has node labels; use --ignore-node-labels",
            dataset.name(other),
            dataset.name(index)
        );
        rows += 1;
        pending.push((dataset.name(index), dataset.class(index), vectors.remove(0)));
        if pending.len() * columns.len() >= PENDING_VALUES {
            writer.write_rows(&std::mem::take(&mut pending))?;
        }
        Ok(())
    })?;
    writer.write_rows(&pending)?;
    writer.finish()?;

    let descriptor = first.map_or(&descriptors[0], |(_, used)| used);
    super::note_node_labels(&terminal, [descriptor], &args.reading.read);
    terminal.clear();
    let (file, columns) = (args.output.to_string_lossy(), columns.len());
    if args.json {
        let method = descriptor.to_string();
        print_json(&json!({ "file": file, "networks": rows, "columns": columns, "method": method }))
    } else if args.output.is_file() && !args.output.starts_with("/dev") {
        let networks = super::networks(rows);
        print(format_args!("Wrote {columns} features ({descriptor}) of {networks} to {file}"))
    } else {
        // The table itself may be going to stdout.
        Ok(())
    }
}
