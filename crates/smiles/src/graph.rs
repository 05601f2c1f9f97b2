//! The molecule as a labelled graph.
//!
//! Stored models rest on these columns and on the texts of their labels, so neither may change.

use std::sync::{Arc, LazyLock};

use netgraph::{Column, EdgeData, Graph, Label};

use crate::parts::BondOrder;
use crate::rings::smallest_rings;
use crate::roles::roles;
use crate::structure::Structure;

static NAMES: LazyLock<[Arc<str>; 6]> =
    LazyLock::new(|| ["element", "hydrogens", "charge", "role", "ring", "bond"].map(Arc::from));

pub(crate) fn to_graph(structure: &Structure) -> Graph {
    let Structure { atoms, bonds, .. } = structure;
    let [element, hydrogens, charge, role, ring, bond] = NAMES.clone();
    // Rings of five and six are left to the bonds' labels and the topology: marking them too only
    // made similar atoms look different, and predictions worse.
    let unusual = |size: u8| if matches!(size, 5 | 6) { 0 } else { size.into() };
    let node_labels = vec![
        column(element, atoms.iter().map(|atom| Label::of(atom.element.symbol()))),
        column(hydrogens, atoms.iter().map(|atom| number_label(atom.hydrogens.into()))),
        column(charge, atoms.iter().map(|atom| number_label(atom.charge.into()))),
        column(role, roles(structure).map(Label::of)),
        column(ring, smallest_rings(structure).into_iter().map(unusual).map(number_label)),
    ];
    let labels = vec![column(bond, bonds.iter().map(|bond| bond_label(bond.order)))];
    let ends: Vec<_> = bonds.iter().map(|bond| bond.atoms.into()).collect();
    Graph::from_edge_list(atoms.len(), &ends, EdgeData { labels, ..EdgeData::default() })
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

fn bond_label(order: BondOrder) -> Label {
    Label::of(match order {
        BondOrder::Single | BondOrder::Dative => "single",
        BondOrder::Double => "double",
        BondOrder::Triple => "triple",
        BondOrder::Quadruple => "quadruple",
        BondOrder::Aromatic => "aromatic",
    })
}
