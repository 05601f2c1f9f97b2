//! The bank's scales in model format 2, as JSON.

use llna_features::{EdgeScale, NodeScale, Scales};
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct StoredScales {
    direction: bool,
    direction_optional: bool,
    weights: Vec<f32>,
    weights_optional: bool,
    edge_labels: Vec<String>,
    /// Each column's name and cuts.
    edge_numbers: Vec<(String, Vec<f32>)>,
    node_labels: Vec<String>,
    node_numbers: Vec<StoredNodeScale>,
    edge_summaries: Vec<StoredNodeScale>,
    backbones: bool,
}

/// The name, centre, spread and examples.
type StoredNodeScale = (String, f32, f32, Vec<f32>);

impl From<Scales> for StoredScales {
    fn from(scales: Scales) -> Self {
        let of_nodes = |all: Vec<NodeScale>| {
            all.into_iter().map(|one| (one.name, one.center, one.spread, one.examples)).collect()
        };
        Self {
            direction: scales.direction,
            direction_optional: scales.direction_optional,
            weights: scales.weights,
            weights_optional: scales.weights_optional,
            edge_labels: scales.edge_labels,
            edge_numbers: scales.edge_numbers.into_iter().map(|one| (one.name, one.cuts)).collect(),
            node_labels: scales.node_labels,
            node_numbers: of_nodes(scales.node_numbers),
            edge_summaries: of_nodes(scales.edge_summaries),
            backbones: scales.backbones,
        }
    }
}

impl From<StoredScales> for Scales {
    fn from(stored: StoredScales) -> Self {
        let of_edges = |(name, cuts)| EdgeScale { name, cuts };
        let of_nodes =
            |(name, center, spread, examples)| NodeScale { name, center, spread, examples };
        Self {
            direction: stored.direction,
            direction_optional: stored.direction_optional,
            weights: stored.weights,
            weights_optional: stored.weights_optional,
            edge_labels: stored.edge_labels,
            edge_numbers: stored.edge_numbers.into_iter().map(of_edges).collect(),
            node_labels: stored.node_labels,
            node_numbers: stored.node_numbers.into_iter().map(of_nodes).collect(),
            edge_summaries: stored.edge_summaries.into_iter().map(of_nodes).collect(),
            backbones: stored.backbones,
        }
    }
}
