//! The reading options.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use crate::format::Format;

/// How graph files are read.
///
/// A field's default means "not given". Its serialised name is stored in models and is its keyword
/// in Python, so it never changes.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ReadOptions {
    /// The format; by default the extension and the content decide.
    pub format: Option<Format>,
    /// A table's columns of sources and targets, then perhaps of weights and of network ids. Each
    /// is a heading or a number from 1, and an empty one says that there is no such column.
    #[serde(deserialize_with = "names")]
    pub columns: Vec<String>,
    /// Edges point from their first end to their second, unless the source says otherwise.
    pub directed: bool,
    /// A weight below this is no edge. A weight of zero never is one.
    pub min_weight: Option<f64>,
    /// The node attributes whose values become node labels.
    #[serde(deserialize_with = "names")]
    pub node_labels: Vec<String>,
    /// The node attributes whose values are numbers to use.
    #[serde(deserialize_with = "names")]
    pub node_attributes: Vec<String>,
    /// The edge attributes whose values become edge labels.
    #[serde(deserialize_with = "names")]
    pub edge_labels: Vec<String>,
    /// The edge attributes whose values are numbers to use, beside the weight.
    #[serde(deserialize_with = "names")]
    pub edge_attributes: Vec<String>,
    /// SBML: make one node of a metabolite's copies in all compartments.
    pub merge_compartments: bool,
    /// SBML: metabolites to leave out, by id (with or without its compartment) or by name.
    pub drop_metabolites: Vec<String>,
    /// TU sets: a line of several node labels is one label. Models of format 1 were trained so.
    pub joint_node_labels: bool,
    /// What was inferred from networks that came as tensors. It has no bearing on files.
    pub tensors: Option<TensorLayout>,
}

/// What tensors do not say about themselves, and one network alone may not show.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct TensorLayout {
    /// Whether the arcs have a direction.
    pub directed: bool,
    /// For each tensor, the blocks of columns that are one-hot labels.
    pub one_hot: BTreeMap<String, Vec<Range<usize>>>,
}

/// A list of names or numbers, or one text with commas between them.
fn names<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    let wrong = |value| D::Error::custom(format!("invalid type: {value}, expected names"));
    let name = |value| match value {
        Value::String(name) => Ok(name),
        Value::Number(number) => Ok(number.to_string()),
        other => Err(wrong(other)),
    };
    match Value::deserialize(deserializer)? {
        Value::Null => Ok(Vec::new()),
        Value::String(text) => Ok(text.split(',').map(String::from).collect()),
        Value::Array(values) => values.into_iter().map(name).collect(),
        other => Err(wrong(other)),
    }
}

/// The options that choose one reading of a file, which is all that a parser may know.
#[derive(Clone, Copy)]
pub(crate) struct Choices<'a>(&'a ReadOptions);

impl<'a> Choices<'a> {
    pub fn of(options: &'a ReadOptions) -> Self {
        Self(options)
    }

    pub fn format(self) -> Option<Format> {
        self.0.format
    }

    pub fn columns(self) -> &'a [String] {
        &self.0.columns
    }

    /// The node attributes to keep as labels, and as numbers.
    pub fn of_nodes(self) -> [&'a [String]; 2] {
        [&self.0.node_labels, &self.0.node_attributes]
    }

    /// The edge attributes to keep as labels, and as numbers.
    pub fn of_edges(self) -> [&'a [String]; 2] {
        [&self.0.edge_labels, &self.0.edge_attributes]
    }

    /// Whether a model's compartments are merged, and the metabolites to leave out.
    pub fn of_metabolites(self) -> (bool, &'a [String]) {
        (self.0.merge_compartments, &self.0.drop_metabolites)
    }
}
