//! `llna info`.

use std::path::PathBuf;

use anyhow::Result;
use llna::files::for_each_network;
use netgraph::{Contents, Naming};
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
    directed: bool,
    /// The least and the greatest.
    weights: Option<[f32; 2]>,
    /// The name of each column, which is empty if its source gives none.
    node_label_columns: Vec<String>,
    node_attributes: Vec<String>,
    edge_labels: Vec<String>,
    edge_attributes: Vec<String>,
    node_names: bool,
    /// What the table's other columns do not show, in words.
    #[serde(skip)]
    other_data: String,
}

impl Summary<'_> {
    fn of(Network { name, graph, .. }: Network) -> Self {
        let contents = graph.contents();
        let weights = graph.weights().filter(|all| !all.is_empty()).map(|all| {
            [f32::min, f32::max].map(|extreme| all.iter().copied().fold(all[0], extreme))
        });
        Self {
            name,
            class: None,
            nodes: graph.node_count(),
            edges: graph.edge_count(),
            mean_degree: 2.0 * graph.edge_count() as f64 / graph.node_count().max(1) as f64,
            max_degree: graph.max_degree(),
            isolated_nodes: graph.nodes().filter(|&node| graph.degree(node) == 0).count(),
            other_data: other_data(&contents, weights),
            node_labels: graph.labels().is_some(),
            directed: contents.direction,
            weights,
            node_label_columns: contents.node_labels,
            node_attributes: contents.node_numbers,
            edge_labels: contents.edge_labels,
            edge_attributes: contents.edge_numbers,
            node_names: contents.naming == Naming::Text,
        }
    }

    fn cells(self) -> Vec<String> {
        vec![
            self.name,
            self.class.unwrap_or("-").into(),
            self.nodes.to_string(),
            self.edges.to_string(),
            format!("{:.2}", self.mean_degree),
            self.max_degree.to_string(),
            self.isolated_nodes.to_string(),
            if self.node_labels { "yes" } else { "no" }.into(),
            self.other_data,
        ]
    }
}

fn other_data(contents: &Contents, weights: Option<[f32; 2]>) -> String {
    let mut rest = Contents { weights: false, ..contents.clone() };
    if rest.node_labels.len() == 1 {
        rest.node_labels.clear();
    }
    if rest.naming == Naming::Rows {
        rest.naming = Naming::Numbers;
    }
    // Three digits, without the zeros that a fixed number of decimals would add.
    let short = |weight: f32| format!("{weight:.2e}").parse().unwrap_or(weight);
    let weights =
        weights.map(|ends| ends.map(short)).map(|[low, high]| format!("weights {low} to {high}"));
    let rest = (!rest.is_empty()).then(|| rest.to_string());
    Vec::from_iter(weights.into_iter().chain(rest)).join(", ")
}

pub fn run(args: Args) -> Result<()> {
    let (dataset, terminal) = (args.reading.open(&args.inputs)?, Terminal::default());
    let summarise = |network| anyhow::Ok(Summary::of(network));
    let mut summaries = Vec::new();
    for_each_network(&dataset, &terminal, summarise, |index, summary| {
        summaries.push(Summary { class: dataset.class(index), ..summary });
        Ok(())
    })?;
    terminal.clear();
    if args.json {
        return print_json(&summaries);
    }
    let has_other_data = summaries.iter().any(|summary| !summary.other_data.is_empty());
    let header = [
        "Network",
        "Class",
        "Nodes",
        "Edges",
        "Mean degree",
        "Max degree",
        "Isolated",
        "Node labels",
        if has_other_data { "Other data" } else { "" },
    ];
    print(table(&header, 2..7, summaries.into_iter().map(Summary::cells)))
}
