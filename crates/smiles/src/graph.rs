//! The molecule as a labelled graph.
//!
//! Edges have no labels. The atoms' hydrogens and roles imply the bonds' orders, and with labels
//! for them predictions were no better.
//!
//! Stored models rest on these columns and on the texts of their labels, so neither may change.

use std::sync::{Arc, LazyLock};

use netgraph::{Column, Graph, Label};

use crate::element::Element;
use crate::rings::smallest_rings;
use crate::roles::roles;
use crate::structure::Structure;

static NAMES: LazyLock<[Arc<str>; 6]> =
    LazyLock::new(|| ["element", "hydrogens", "charge", "role", "polar", "ring"].map(Arc::from));

pub(crate) fn to_graph(structure: &Structure) -> Graph {
    let Structure { atoms, bonds, .. } = structure;
    let [element, hydrogens, charge, role, polar, ring] = NAMES.clone();
    // Rings of five and six are left to the topology: marking them too only
    // made similar atoms look different, and predictions worse.
    let unusual = |size: u8| if matches!(size, 5 | 6) { 0 } else { size.into() };
    let is_polar = |element| matches!(element, Element::N | Element::O);
    let node_labels = vec![
        column(element, atoms.iter().map(|atom| Label::of(atom.element.symbol()))),
        column(hydrogens, atoms.iter().map(|atom| number_label(atom.hydrogens.into()))),
        column(charge, atoms.iter().map(|atom| number_label(atom.charge.into()))),
        column(role, roles(structure).map(Label::of)),
        column(polar, atoms.iter().map(|atom| number_label(is_polar(atom.element).into()))),
        column(ring, smallest_rings(structure).into_iter().map(unusual).map(number_label)),
    ];
    Graph::from_edges(atoms.len(), bonds.iter().map(|bond| bond.atoms.into()))
        .and_then(|graph| graph.with_node_labels(node_labels))
        .expect("bonds join atoms of the molecule")
}

fn column(name: Arc<str>, labels: impl Iterator<Item = Label>) -> Column<Label> {
    Column::new(name, labels.collect())
}

fn number_label(number: i32) -> Label {
    match usize::try_from(number) {
        Ok(digit @ 0..10) => Label::of(&"0123456789"[digit..=digit]),
        _ => Label::of(&number.to_string()),
    }
}
