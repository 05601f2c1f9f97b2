//! The reading options.

use crate::format::Format;

/// How graph files are read.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct ReadOptions {
    /// The format; by default the extension and the content decide.
    pub format: Option<Format>,
    /// A weight below this is no edge. A weight of zero never is one.
    pub min_weight: Option<f64>,
    /// The node attribute whose values become node labels.
    pub node_label_attribute: Option<String>,
    /// SBML: make one node of a metabolite's copies in all compartments.
    pub merge_compartments: bool,
    /// SBML: metabolites to leave out, by id (with or without its compartment) or by name.
    pub drop_metabolites: Vec<String>,
}
