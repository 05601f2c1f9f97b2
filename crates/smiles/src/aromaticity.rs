//! Which bonds are aromatic, decided alike for every Kekulé form and every order of the atoms.
//!
//! Two Kekulé forms of a molecule differ only around cycles in which every atom has a multiple
//! bond in a ring. So they agree on which atoms have one, and on the order of every bond outside
//! such *conjugated cycles*. The rules below use nothing else. A bond is aromatic if it lies
//!
//! 1. on a conjugated cycle of any length: benzene, azulene, porphyrin, but also
//!    cyclooctatetraene, whose double bonds could otherwise be written in two places; or
//! 2. on a cycle of at most ten atoms with 4n + 2 π electrons: pyrrole, 2-pyridone, indolizine.
//!
//! All cycles count, because a "smallest set of rings" depends on the order of the atoms.

use crate::adjacency::Link;
use crate::element::Element;
use crate::parts::BondOrder;
use crate::structure::Structure;

/// The rim of two fused six-membered rings.
const LONGEST_CYCLE: usize = 10;

/// Gives the aromatic bonds of a Kekulé form the order [`BondOrder::Aromatic`].
pub(crate) fn mark_aromatic(structure: &mut Structure) {
    let Structure { atoms, bonds, adjacency, in_ring } = &*structure;
    let mut unsaturated = vec![false; atoms.len()];
    for (bond, &in_ring) in bonds.iter().zip(in_ring) {
        if in_ring && bond.order.is_multiple() {
            bond.ends().into_iter().for_each(|end| unsaturated[end] = true);
        }
    }
    let mut aromatic = adjacency.cycle_bonds(|bond| {
        in_ring[bond] && bonds[bond].ends().iter().all(|&end| unsaturated[end])
    });

    let electrons = (0..atoms.len()).map(|atom| pi_electrons(structure, atom, unsaturated[atom]));
    let mut search = HuckelSearch { structure, electrons: electrons.collect(), path: Vec::new() };
    for (bond, [start, atom]) in bonds.iter().map(|bond| bond.ends()).enumerate() {
        if in_ring[bond] && !aromatic[bond] && search.closes(start, Link { atom, bond }, 0) {
            search.path.drain(..).for_each(|link| aromatic[link.bond] = true);
        }
    }
    for (bond, _) in structure.bonds.iter_mut().zip(aromatic).filter(|(_, aromatic)| *aromatic) {
        bond.order = BondOrder::Aromatic;
    }
}

/// The electrons that an atom gives to a ring, or `None` if it has no p orbital to offer.
fn pi_electrons(structure: &Structure, index: usize, unsaturated: bool) -> Option<u8> {
    let (atom, links) = (structure.atoms[index], structure.adjacency.of(index));
    let neighbours = links.len() as u32 + u32::from(atom.hydrogens);
    if neighbours > 3 || !structure.atom_in_ring(index) {
        return None;
    }
    if unsaturated {
        return Some(1);
    }
    if atom.element == Element::WILDCARD {
        return Some(2);
    }
    let unshared =
        atom.element.outer_electrons()? - i32::from(atom.charge) - structure.valence(index) as i32;
    let outward = links.iter().find(|link| structure.bonds[link.bond].order.is_multiple());
    match (outward, unshared) {
        // A double bond out of the ring takes the electron with it, unless it leads to carbon.
        (Some(link), 0) => Some((structure.atoms[link.atom].element == Element::C).into()),
        (None, 0) => Some(0),
        (None, 2 | 4) => Some(2),
        _ => None,
    }
}

/// A depth-first search for cycles. Its atoms have at most three bonds, so it tries at most 2⁹ paths.
struct HuckelSearch<'a> {
    structure: &'a Structure,
    electrons: Vec<Option<u8>>,
    path: Vec<Link>,
}

impl HuckelSearch<'_> {
    /// Whether the path from `start`, which holds `sum` electrons, can go on along `link` to become
    /// an aromatic cycle. If so it is left as that cycle, and otherwise as it was.
    fn closes(&mut self, start: usize, link: Link, sum: usize) -> bool {
        let (Some(_), Some(electrons)) = (self.electrons[start], self.electrons[link.atom]) else {
            return false;
        };
        if self.path.iter().any(|step| step.atom == link.atom || step.bond == link.bond) {
            return false;
        }
        let (structure, sum) = (self.structure, sum + usize::from(electrons));
        self.path.push(link);
        let closes = if link.atom == start {
            // A ring of lone pairs alone, such as S₅, has no bonding to share.
            sum % 4 == 2 && sum < 2 * self.path.len()
        } else {
            let mut onward = structure.adjacency.of(link.atom).iter();
            self.path.len() < LONGEST_CYCLE
                && onward.any(|&next| structure.in_ring[next.bond] && self.closes(start, next, sum))
        };
        if !closes {
            self.path.pop();
        }
        closes
    }
}
