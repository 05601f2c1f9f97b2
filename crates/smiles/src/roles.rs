//! What an atom does, in the coarse terms of a pharmacophore.
//!
//! Elements alone say neither that chlorine is like bromine, nor that an amine's nitrogen is
//! unlike an amide's.

use crate::element::Element;
use crate::parts::BondOrder;
use crate::structure::Structure;

/// Each atom's role: the first of these that fits.
///
/// | Role | Atom |
/// |---|---|
/// | `acid` | The OH or O⁻ of a carboxylic, sulfonic, phosphonic or similar acid |
/// | `base` | The nitrogen of an aliphatic amine, or of its ion |
/// | `donor` | Any other N or O with hydrogen |
/// | `acceptor` | Any other oxygen; the nitrogen of pyridine, an imine or a nitrile |
/// | `inert` | Any other nitrogen, as in a tertiary amide or a nitro group |
/// | `halogen` | F, Cl, Br or I |
/// | `aromatic` | With an aromatic bond |
/// | `unsaturated` | With a multiple bond |
/// | `saturated` | Carbon or sulfur |
/// | `other` | Metals and the rest |
pub(crate) fn roles(structure: &Structure) -> impl Iterator<Item = &'static str> {
    #[derive(Clone, Copy, Default)]
    struct Bonding {
        aromatic: bool,
        unsaturated: bool,
        /// The centre of C=O, S=O and the like, but not of a nitro group.
        acyl: bool,
    }
    let Structure { atoms, bonds, adjacency, .. } = structure;
    let mut bonding = vec![Bonding::default(); atoms.len()];
    for bond in bonds.iter().filter(|bond| bond.order != BondOrder::Single) {
        let [first, second] = bond.ends();
        for (atom, other) in [(first, second), (second, first)] {
            bonding[atom].aromatic |= bond.order == BondOrder::Aromatic;
            bonding[atom].unsaturated = true;
            bonding[atom].acyl |= bond.order == BondOrder::Double
                && atoms[other].element == Element::O
                && atoms[atom].element != Element::N;
        }
    }
    atoms.iter().enumerate().map(move |(index, atom)| {
        let (own, links) = (bonding[index], adjacency.of(index));
        let mut around = links.iter().map(|link| bonding[link.atom]);
        match atom.element {
            Element::O if !own.unsaturated && links.len() == 1 && around.any(|it| it.acyl) => {
                "acid"
            }
            Element::N if around.all(|it| !it.unsaturated) => "base",
            Element::N | Element::O if atom.hydrogens > 0 => "donor",
            Element::O => "acceptor",
            Element::N if own.unsaturated && links.len() < 3 => "acceptor",
            Element::N => "inert",
            Element::F | Element::CL | Element::BR | Element::I => "halogen",
            _ if own.aromatic => "aromatic",
            _ if own.unsaturated => "unsaturated",
            Element::C | Element::S => "saturated",
            _ => "other",
        }
    })
}
