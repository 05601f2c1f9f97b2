//! The molecule as a labelled graph.

use netgraph::{Graph, NodeLabel};

use crate::draft::Structure;
use crate::parts::Atom;

pub(crate) fn to_graph(structure: &Structure) -> Graph {
    let label = |Atom { element, hydrogens, charge, .. }: &Atom| {
        NodeLabel::of(&format!("{}H{hydrogens}{charge:+}", element.symbol()))
    };
    let edges = structure.bonds.iter().map(|bond| bond.atoms.into());
    Graph::from_edges(structure.atoms.len(), edges)
        .and_then(|graph| graph.with_labels(structure.atoms.iter().map(label).collect()))
        .expect("bonds join atoms of the molecule")
}
