//! What a bank reads beyond the topology, and on what scale.

use netgraph::{Contents, Kind};
use serde::{Deserialize, Serialize};

/// The most cuts of a number on edges, which are the quantiles 1/32 to 31/32.
pub(super) const MOST_CUTS: usize = 31;

/// What a [`Bank`](super::Bank) reads beyond the topology, and the usual values of it, from which
/// its thresholds are drawn. The default reads the topology alone.
///
/// It is plain data that [`Scales::fit`] takes from some networks, without their classes. Vectors
/// are comparable only if they were made with the same scales.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Scales {
    /// Whether direction is read. If not, the two ways of an edge are merged.
    pub direction: bool,
    /// Whether an undirected network will do, as one whose edges all point both ways.
    pub direction_optional: bool,
    /// Ascending quantiles of the weights; none if they are not read.
    pub weights: Vec<f32>,
    /// Whether an unweighted network will do, as one whose weights are all 1.
    pub weights_optional: bool,
    /// The name of each column of edge labels.
    pub edge_labels: Vec<String>,
    /// The scale of each column of edge numbers.
    pub edge_numbers: Vec<EdgeScale>,
    /// The name of each column of node labels.
    pub node_labels: Vec<String>,
    /// The scale of each column of node numbers.
    pub node_numbers: Vec<NodeScale>,
    /// The scale of each number that sums up a node's edges, such as its strength or in-degree.
    pub edge_summaries: Vec<NodeScale>,
    /// Whether half the automata run on the heaviest edges alone and half on the lightest, which
    /// suits dense networks. It may be changed, and has no effect unless [`Scales::ranks_edges`].
    pub backbones: bool,
}

/// The scale of a column of edge numbers.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct EdgeScale {
    /// The column's name.
    pub name: String,
    /// Its ascending quantiles; none if it is constant, and so not read.
    pub cuts: Vec<f32>,
}

/// The scale of a number on nodes.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct NodeScale {
    /// The column's name.
    pub name: String,
    /// The median, which also stands for a missing value.
    pub center: f32,
    /// The median distance from the centre, among the values that differ from it. 0 if the number
    /// is constant, and so not read.
    pub spread: f32,
    /// The values of some nodes, which are the same nodes for all numbers.
    pub examples: Vec<f32>,
}

/// Fitted scales hold no NaN.
impl Eq for Scales {}

impl Scales {
    /// The scales that read one column of node labels, of any name, and nothing else.
    pub fn node_label() -> Self {
        Self { node_labels: vec![String::new()], ..Self::default() }
    }

    /// The data that shapes a vector.
    pub fn reads(&self) -> Contents {
        Contents {
            weights: !self.weights.is_empty(),
            direction: self.direction,
            node_labels: self.node_labels.clone(),
            node_numbers: self.node_numbers.iter().map(|scale| scale.name.clone()).collect(),
            edge_labels: self.edge_labels.clone(),
            edge_numbers: self.edge_numbers.iter().map(|scale| scale.name.clone()).collect(),
            ..Contents::default()
        }
    }

    /// The data without which a network's vector would mislead; see [`netgraph::Graph::lacks`].
    pub fn needs(&self) -> Contents {
        let optional =
            [(Kind::Weights, self.weights_optional), (Kind::Direction, self.direction_optional)];
        let optional = optional.into_iter().filter(|&(_, is_optional)| is_optional);
        self.reads().without(optional.map(|(kind, _)| kind).collect())
    }

    /// Whether edges have a weight or another number, by which backbones can be taken.
    pub fn ranks_edges(&self) -> bool {
        self.edge_cuts().next().is_some()
    }

    /// A hash that tells scales apart. There is none for the topology alone, or with just one
    /// column of node labels, where nothing was fitted.
    pub fn fingerprint(&self) -> Option<u32> {
        let read = self.reads();
        if read.node_labels.len() <= 1 && read.without(Kind::NodeLabels.into()).is_empty() {
            return None;
        }
        let mut bytes = vec![self.direction.into(), (self.backbones && self.ranks_edges()).into()];
        let mut add = |kind: u8, name: &str, numbers: &[f32]| {
            bytes.extend([kind].iter().chain(name.as_bytes()).chain(&[0xff]));
            bytes.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
        };
        add(0, "", &self.weights);
        self.edge_labels.iter().for_each(|name| add(1, name, &[]));
        self.edge_numbers.iter().for_each(|scale| add(2, &scale.name, &scale.cuts));
        self.node_labels.iter().for_each(|name| add(3, name, &[]));
        for scale in self.node_scales() {
            add(4, &scale.name, &[scale.center, scale.spread]);
            add(5, "", &scale.examples);
        }
        Some(xxhash_rust::xxh3::xxh3_64(&bytes) as u32)
    }

    /// The cuts of each number on edges that is read, the weights first. Each comes with its place
    /// in [`Scales::edge_numbers`], unless it is the weights.
    pub(super) fn edge_cuts(&self) -> impl Iterator<Item = (Option<usize>, &[f32])> {
        let numbers =
            self.edge_numbers.iter().enumerate().map(|(at, scale)| (Some(at), &scale.cuts));
        let all = [(None, &self.weights)].into_iter().chain(numbers);
        all.filter(|(_, cuts)| !cuts.is_empty())
            .map(|(place, cuts)| (place, &cuts[..cuts.len().min(MOST_CUTS)]))
    }

    /// The scale of each of a node's numbers: its own, then the summaries of its edges.
    pub(super) fn node_scales(&self) -> impl Iterator<Item = &NodeScale> + Clone {
        self.node_numbers.iter().chain(&self.edge_summaries)
    }
}

impl NodeScale {
    /// `value` in spreads from the centre, within limits that keep sums of products finite.
    #[inline]
    pub(super) fn standardize(&self, value: f32) -> f32 {
        let standard = (value - self.center) / self.spread;
        if standard.is_nan() { 0.0 } else { standard.clamp(-1e15, 1e15) }
    }
}
