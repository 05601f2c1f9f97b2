//! The reading options.

use serde::{Deserialize, Serialize};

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
    /// A weight below this is no edge. A weight of zero never is one.
    pub min_weight: Option<f64>,
    /// The node attribute whose values become node labels.
    #[serde(rename = "node_labels")]
    pub node_label_attribute: Option<String>,
    /// SBML: make one node of a metabolite's copies in all compartments.
    pub merge_compartments: bool,
    /// SBML: metabolites to leave out, by id (with or without its compartment) or by name.
    pub drop_metabolites: Vec<String>,
}
