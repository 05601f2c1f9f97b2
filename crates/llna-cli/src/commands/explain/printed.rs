//! Explanations as text and as JSON.

use anyhow::Result;
use llna::explain::{Explanation, Ranked};
use llna::files::Network;
use llna::{Answer, TargetName};
use llna_plot::percent;
use serde::Serialize;

use crate::output::{Deferred, json_text, print, table, to_digits};

/// How many of a network's nodes a line of text names, on each side.
const NODES_SHOWN: usize = 3;
/// How many of a ranking's entries the text has.
const RANKS_SHOWN: usize = 10;
/// How many of a network's edges JSON has.
const EDGES_IN_JSON: usize = 100;

/// What will be printed once all networks are explained.
pub struct Printed<'a> {
    target: &'a TargetName,
    as_json: bool,
    rows: Vec<Vec<String>>,
    /// The list's entries so far, and how many they are.
    json: (Deferred, usize),
}

#[derive(Serialize)]
struct Record<'a> {
    graph: String,
    class: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    predicted: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<f64>,
    nodes: Vec<Node>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    edges: Vec<Edge>,
}

#[derive(Serialize)]
struct Node {
    node: String,
    score: f64,
}

#[derive(Serialize)]
struct Edge {
    source: String,
    target: String,
    score: f64,
}

/// The indices of the `count` highest of `scores`, the highest first.
fn highest(scores: impl Iterator<Item = f64>, count: usize) -> Vec<usize> {
    let mut all: Vec<_> = scores.zip(0..).collect();
    let order = |a: &(f64, usize), b: &(f64, usize)| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1));
    if all.len() > count {
        all.select_nth_unstable_by(count, order);
        all.truncate(count);
    }
    all.sort_unstable_by(order);
    all.into_iter().map(|(_, index)| index).collect()
}

impl<'a> Printed<'a> {
    pub fn new(target: &'a TargetName, as_json: bool) -> Self {
        Self { target, as_json, rows: Vec::new(), json: (Deferred::new(), 0) }
    }

    pub fn add(&mut self, network: &Network, explanation: &Explanation) -> Result<()> {
        let name = |node: usize| network.node_names.get(node).into_owned();
        let class_name = |class: usize| self.target.classes[class].as_str();
        let (predicted, value) = match explanation.answer {
            Answer::Class { class, .. } => (Some(class_name(class)), None),
            Answer::Number { value, .. } => (None, Some(value)),
        };
        let (graph, class) = (network.name.clone(), explanation.class.map(class_name));
        let Explanation { nodes, edges, .. } = explanation;
        if self.as_json {
            let strongest = highest(edges.iter().map(|edge| edge.score.abs()), EDGES_IN_JSON);
            let edges = strongest.into_iter().map(|index| {
                let [source, target] = edges[index].ends.map(|end| name(end as usize));
                Edge { source, target, score: edges[index].score }
            });
            let nodes =
                nodes.iter().enumerate().map(|(node, &score)| Node { node: name(node), score });
            let (nodes, edges) = (nodes.collect(), edges.collect());
            let record = json_text(&Record { graph, class, predicted, value, nodes, edges })?;
            self.json.1 += 1;
            self.json.0.push(if self.json.1 == 1 { "[\n" } else { ",\n" })?;
            return self.json.0.push(&record);
        }
        let side = |sign: f64| {
            let strongest =
                highest(nodes.iter().map(|score| sign * score), NODES_SHOWN).into_iter();
            let named = |node: usize| format!("{} ({})", name(node), to_digits(nodes[node], 2));
            strongest
                .filter(|&node| sign * nodes[node] > 0.0)
                .map(named)
                .collect::<Vec<_>>()
                .join(", ")
        };
        let answer = predicted.map(String::from).or(value.map(|value| to_digits(value, 4)));
        let cells =
            [Some(graph), answer, class.map(String::from), Some(side(1.0)), Some(side(-1.0))];
        self.rows.push(cells.into_iter().flatten().collect());
        Ok(())
    }

    /// Prints it all. The text ends with the `ranks` of the nodes and of the edges.
    pub fn print(self, ranks: &[Vec<Ranked>; 2]) -> Result<()> {
        if self.as_json {
            return self.json.0.print("\n]");
        }
        let header: &[&str] = match self.target.classes.is_empty() {
            true => {
                &["Network", "Predicted", "Nodes that raise it most", "Nodes that lower it most"]
            }
            false => &["Network", "Predicted", "Class", "Most for that class", "Most against it"],
        };
        let mut parts = vec![table(header, [], self.rows)];
        for (kind, ranks) in
            ["Node", "Edge"].into_iter().zip(ranks).filter(|(_, ranks)| !ranks.is_empty())
        {
            let header =
                ["Rank", kind, "Score", "Networks", "Rank in 90% of resamples", "In top ten"];
            let rows = (1..).zip(ranks).take(RANKS_SHOWN).map(|(rank, one)| ranking_row(rank, one));
            let heading = format!("The {}s that support the answers most:", kind.to_lowercase());
            parts.push(format!("{heading}\n{}", table(&header, [0, 2, 3, 4, 5], rows)));
        }
        print(parts.join("\n\n"))
    }
}

fn ranking_row(rank: usize, one: &Ranked) -> Vec<String> {
    vec![
        rank.to_string(),
        one.other
            .as_ref()
            .map_or_else(|| one.node.clone(), |other| format!("{} – {other}", one.node)),
        to_digits(one.score, 3),
        one.networks.to_string(),
        format!("{} to {}", one.ranks[0], one.ranks[1]),
        percent(one.stability, 0) + "%",
    ]
}
