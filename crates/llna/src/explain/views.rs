//! From the slopes of each view's values to scores of nodes and edges.
//!
//! A value of the bank or of the neighbourhoods is made from a count of nodes. So a node's score is
//! the sum of the slopes, by count, of the values that count it: what one more such node would add
//! to the decision. A named node or edge has a value of its own. Its score is that value's slope
//! times its excess over the training networks' mean, so what all of them share scores nothing.

use llna_eval::Slope;
use llna_features::{Bank, Measured, Names, neighborhood_scores};
use netgraph::{Contents, Graph};

use super::explanation::EdgeScore;
use crate::Descriptor;

/// A descriptor that can be followed back to the nodes.
pub(super) enum View {
    Bank(Box<Bank>),
    /// With whether the values are the roots of the counts.
    Neighborhoods(Contents, bool),
    NamedNodes,
    NamedEdges(Names),
}

impl View {
    pub fn new(descriptor: &Descriptor) -> Option<Self> {
        match descriptor {
            Descriptor::Bank { .. } => descriptor.bank().map(|bank| Self::Bank(bank.into())),
            Descriptor::Neighborhoods { reads, roots } => {
                Some(Self::Neighborhoods(reads.clone(), *roots))
            }
            Descriptor::NamedNodes { .. } => Some(Self::NamedNodes),
            Descriptor::NamedEdges { names, .. } => Some(Self::NamedEdges(*names)),
            Descriptor::Structural { .. } | Descriptor::Evolved { .. } => None,
        }
    }
}

/// The parts of an [`Explanation`](super::Explanation) that the views give.
pub(super) struct Scores {
    pub nodes: Vec<f64>,
    pub edges: Vec<EdgeScore>,
    pub by_name: bool,
    pub directed: bool,
}

impl Scores {
    /// Adds up all `views`, each with its `slopes`.
    pub fn new(graph: &Graph, views: &[View], slopes: &[Vec<Slope>]) -> Self {
        let mut counted = vec![0.0; graph.node_count()];
        let mut add =
            |scores: Vec<f64>| counted.iter_mut().zip(scores).for_each(|(sum, x)| *sum += x);
        let mut all = Self {
            nodes: vec![0.0; graph.node_count()],
            edges: Vec::new(),
            by_name: false,
            directed: false,
        };
        let mut measured = None;
        for (view, slopes) in views.iter().zip(slopes) {
            match view {
                View::Bank(bank) => {
                    let by_count = bank.slopes(&Vec::from_iter(slopes.iter().map(|one| one.value)));
                    let weights: Vec<_> =
                        slopes.iter().zip(by_count).map(|(one, inner)| one.slope * inner).collect();
                    add(bank.node_scores(
                        measured.get_or_insert_with(|| Measured::new(graph)),
                        &weights,
                    ));
                }
                View::Neighborhoods(reads, are_roots) => {
                    let by_count = |one: &Slope| {
                        if *are_roots { one.slope / (2.0 * one.value) } else { one.slope }
                    };
                    add(neighborhood_scores(graph, reads, |key| {
                        find(slopes, key).map_or(0.0, by_count)
                    }));
                }
                View::NamedNodes => {
                    all.by_name = true;
                    for (node, score) in graph.nodes().zip(&mut all.nodes) {
                        *score += contribution(slopes, graph.node_key(node));
                    }
                }
                View::NamedEdges(names) => all.add_edges(graph, names, slopes),
            }
        }
        all.nodes
            .iter_mut()
            .zip(shared_with_neighbors(graph, &counted))
            .for_each(|(sum, x)| *sum += x);
        all
    }

    fn add_edges(&mut self, graph: &Graph, names: &Names, slopes: &[Slope]) {
        (self.by_name, self.directed) = (true, names.direction);
        names.for_each_edge(graph, |from, to, _| {
            let score = contribution(slopes, names.edge_key(graph, from, to));
            self.edges.push(EdgeScore { ends: [from, to], score });
            [from, to].iter().for_each(|&end| self.nodes[end as usize] += score / 2.0);
        });
    }
}

fn find(slopes: &[Slope], key: u64) -> Option<&Slope> {
    slopes.binary_search_by_key(&key, |one| one.key).ok().map(|place| &slopes[place])
}

fn contribution(slopes: &[Slope], key: u64) -> f64 {
    find(slopes, key).map_or(0.0, |one| one.slope * one.excess)
}

/// What a node is counted as depends on its neighbours, so they share its score: a node v of
/// degree kᵥ gets (sᵥ + Σ sᵤ / √(kᵤ·kᵥ)) / 2, over its neighbours u. An isolated node keeps its own.
fn shared_with_neighbors(graph: &Graph, scores: &[f64]) -> Vec<f64> {
    let largest = scores.iter().fold(0.0, |most: f64, score| most.max(score.abs()));
    if largest < 1e-280 {
        return scores.into();
    }
    // Sums of integers are the same in any order, so symmetric nodes keep exactly equal scores.
    let unit = largest / (1u64 << 52) as f64;
    let root = |node: u32| f64::from(graph.degree(node)).sqrt();
    let gifts: Vec<_> =
        graph.nodes().map(|node| (scores[node as usize] / unit / root(node)) as i64).collect();
    let shared = |(node, &own): (u32, &f64)| match graph.neighbors(node) {
        [] => own,
        neighbors => {
            let sum: i128 = neighbors.iter().map(|&other| i128::from(gifts[other as usize])).sum();
            (own + sum as f64 * unit / root(node)) / 2.0
        }
    };
    graph.nodes().zip(scores).map(shared).collect()
}
