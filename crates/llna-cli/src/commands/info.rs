//! `llna info`.

use std::path::PathBuf;

use anyhow::Result;
use llna::files::for_each_network;
use netio::Network;

use crate::Terminal;
use crate::args::{DatasetArgs, INPUT};
use crate::output::{print, print_json, table};

#[derive(clap::Args)]
pub struct Args {
    #[arg(required = true, value_name = "INPUT", help = INPUT)]
    inputs: Vec<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: DatasetArgs,
}

#[derive(serde::Serialize)]
struct Summary<'a> {
    name: String,
    class: Option<&'a str>,
    nodes: usize,
    edges: usize,
    mean_degree: f64,
    max_degree: u32,
    isolated_nodes: usize,
    node_labels: bool,
}

pub fn run(args: Args) -> Result<()> {
    let (dataset, terminal) = (args.reading.open(&args.inputs)?, Terminal::default());
    let summarise = |Network { name, graph, .. }| {
        anyhow::Ok(Summary {
            name,
            class: None,
            nodes: graph.node_count(),
            edges: graph.edge_count(),
            mean_degree: 2.0 * graph.edge_count() as f64 / graph.node_count().max(1) as f64,
            max_degree: graph.max_degree(),
            isolated_nodes: graph.nodes().filter(|&node| graph.degree(node) == 0).count(),
            node_labels: graph.labels().is_some(),
        })
    };
    let mut summaries = Vec::new();
    for_each_network(&dataset, &terminal, summarise, |index, summary| {
        summaries.push(Summary { class: dataset.class(index), ..summary });
        Ok(())
    })?;
    terminal.clear();
    if args.json {
        return print_json(&summaries);
    }
    let row = |summary: Summary<'_>| {
        vec![
            summary.name,
            summary.class.unwrap_or("-").into(),
            summary.nodes.to_string(),
            summary.edges.to_string(),
            format!("{:.2}", summary.mean_degree),
            summary.max_degree.to_string(),
            summary.isolated_nodes.to_string(),
            if summary.node_labels { "yes" } else { "no" }.into(),
        ]
    };
    let header = [
        "Network",
        "Class",
        "Nodes",
        "Edges",
        "Mean degree",
        "Max degree",
        "Isolated",
        "Node labels",
    ];
    print(table(&header, 2..7, summaries.into_iter().map(row)))
}
