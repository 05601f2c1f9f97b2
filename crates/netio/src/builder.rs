//! Collects what a parser finds, and makes a simple graph of it.

use netgraph::{Graph, NodeLabel};

use crate::error::{Fault, Parsed, quoted};
use crate::limits::{self, MAX_EDGES, MAX_NODES};
use crate::names::{Interner, NodeNames};
use crate::network::Network;
use crate::notes::{Note, Notes};
use crate::options::ReadOptions;
use crate::text::{number_or_truth, whole_number};

pub(crate) const EMPTY: &str = "the file is empty: it has no nodes or edges";

/// The edges and node labels of one network.
pub(crate) struct Builder<'a> {
    pub options: &'a ReadOptions,
    pub notes: Notes,
    /// The file says that its edges have a direction.
    pub directed: bool,
    /// The format lists an undirected edge from both ends, which is then no repeat.
    pub mirrored: bool,
    pub edges: Vec<(u32, u32)>,
    /// Some edge has a weight.
    has_weights: bool,
    /// Some weight says more than "there is an edge".
    pub weighted: bool,
    /// `None` for a format without node attributes.
    pub labels: Option<Vec<Option<NodeLabel>>>,
}

/// The weight that `text` spells.
#[inline]
pub(crate) fn weight(text: &str) -> Parsed<f64> {
    number_or_truth(text).ok_or_else(|| match text {
        "" => Fault::new("the weight is missing"),
        _ => Fault::new(format!("the weight {} is not a number", quoted(text))),
    })
}

/// The label that a node attribute's value stands for. Writers differ in whether 6 is `6` or `6.0`,
/// and truth `true` or `True`, so those are the same.
pub fn node_label(text: &str) -> NodeLabel {
    let is_whole = |number: &&str| whole_number(number.trim_start_matches('-')).is_some();
    NodeLabel::of(match text {
        "True" => "true",
        "False" => "false",
        _ => text.strip_suffix(".0").filter(is_whole).unwrap_or(text),
    })
}

impl<'a> Builder<'a> {
    pub fn new(options: &'a ReadOptions) -> Self {
        Self {
            options,
            notes: Notes::of_one_network(),
            directed: false,
            mirrored: false,
            edges: Vec::new(),
            has_weights: false,
            weighted: false,
            labels: None,
        }
    }

    /// For a format with node attributes, where the attribute that was asked for must exist.
    pub fn with_attributes(options: &'a ReadOptions) -> Self {
        Self { labels: Some(Vec::new()), ..Self::new(options) }
    }

    #[inline]
    pub fn edge(&mut self, u: u32, v: u32, weight: Option<f64>) {
        if let Some(weight) = weight {
            self.has_weights = true;
            if weight == 0.0 {
                return self.notes.add(Note::ZeroWeights, true);
            }
            self.weighted |= weight != 1.0;
            if self.options.min_weight.is_some_and(|min| weight < min) {
                return self.notes.add(Note::LightEdges, true);
            }
            if weight < 0.0 {
                self.notes.add(Note::NegativeWeights, true);
            }
        }
        self.edges.push((u, v));
    }

    /// A cell of a dense matrix, where zeros are not worth a note.
    #[inline]
    pub fn cell(&mut self, row: usize, column: usize, value: f64) {
        if value != 0.0 {
            self.edge(row as u32, column as u32, Some(value));
        }
    }

    pub fn edges(&self) -> &[(u32, u32)] {
        &self.edges
    }

    /// Whether `attribute` is the one that holds the node labels.
    #[inline]
    pub fn labels_by(&self, attribute: &str) -> bool {
        self.options.node_label_attribute.as_deref() == Some(attribute)
    }

    pub fn label(&mut self, node: u32, text: &str) {
        let labels = self.labels.get_or_insert_default();
        if labels.len() <= node as usize {
            labels.resize(node as usize + 1, None);
        }
        labels[node as usize] = Some(node_label(text));
    }

    /// Finishes a network whose nodes were numbered by `names`.
    pub fn finish_named(mut self, names: Interner) -> Parsed<Network> {
        let (names, renumbered) = names.finish();
        if let Some(new) = renumbered {
            for (u, v) in &mut self.edges {
                (*u, *v) = (new[*u as usize], new[*v as usize]);
            }
            if let Some(labels) = self.labels.as_mut().filter(|labels| !labels.is_empty()) {
                let old = std::mem::replace(labels, vec![None; new.len()]);
                new.iter().zip(old).for_each(|(&node, label)| labels[node as usize] = label);
            }
        }
        self.finish(names)
    }

    pub fn finish(mut self, node_names: NodeNames) -> Parsed<Network> {
        let nodes = node_names.len();
        if nodes == 0 {
            return Err(Fault::new(EMPTY));
        }
        limits::check(nodes, MAX_NODES, "nodes")?;
        limits::check(self.edges.len(), MAX_EDGES, "edges")?;
        let graph = simple_graph(nodes, &self.edges, self.mirrored, &mut self.notes)?;
        self.finish_with(graph, node_names)
    }

    /// Finishes a network whose edges are `graph`'s.
    pub fn finish_with(mut self, mut graph: Graph, node_names: NodeNames) -> Parsed<Network> {
        let nodes = graph.node_count();
        let complete = nodes > 3 && graph.edge_count() == nodes * (nodes - 1) / 2;
        let unused_threshold = self.options.min_weight.is_some() && !self.has_weights;
        self.notes.add(Note::NoEdges, graph.edge_count() == 0);
        self.notes.add(Note::Direction, self.directed);
        self.notes.add(Note::Weights, self.weighted);
        self.notes.add(Note::Complete, self.weighted && complete);
        self.notes.add(Note::NothingToThreshold, unused_threshold);
        match (&self.options.node_label_attribute, self.labels) {
            (None, _) => {}
            (Some(_), None) => self.notes.add(Note::NoNodeLabels, true),
            (Some(attribute), Some(labels)) if labels.is_empty() => {
                return Err(Fault::new(format!("no node has the attribute {}", quoted(attribute))));
            }
            (Some(_), Some(mut labels)) => {
                labels.resize(nodes, None);
                self.notes.add(Note::UnlabelledNodes, nodes - labels.iter().flatten().count());
                let labels = labels.iter().map(|label| label.unwrap_or_else(|| NodeLabel::of("")));
                graph = graph.with_labels(labels.collect()).map_err(Fault::new)?;
            }
        }
        Ok(Network { name: String::new(), graph, node_names, notes: self.notes })
    }
}

/// The simple graph of `arcs`, with a note of what that lost. See [`Builder::mirrored`].
pub(crate) fn simple_graph(
    nodes: usize,
    arcs: &[(u32, u32)],
    mirrored: bool,
    notes: &mut Notes,
) -> Parsed<Graph> {
    let graph = Graph::from_edges(nodes, arcs.iter().copied()).map_err(Fault::new)?;
    let rising = arcs.iter().filter(|(u, v)| u < v).count();
    let falling = arcs.iter().filter(|(u, v)| u > v).count();
    let edges = graph.edge_count();
    notes.add(Note::SelfLoops, arcs.len() - rising - falling);
    if mirrored && rising == falling && rising >= edges {
        notes.add(Note::Repeats, rising - edges);
    } else {
        notes.add(Note::Repeats, rising + falling - edges);
        notes.add(Note::Direction, mirrored && rising + falling > edges && rising.min(falling) > 0);
    }
    Ok(graph)
}
