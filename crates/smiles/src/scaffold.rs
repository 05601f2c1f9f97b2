//! The scaffold of a molecule, as a key.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::element::Element;
use crate::structure::Structure;

/// An atom's hash takes in all that lies within this many bonds.
const MOST_ROUNDS: usize = 32;

/// A hash of the scaffold's elements, charges and bonds, by colour refinement.
pub(crate) fn scaffold_key(structure: &Structure) -> u64 {
    let Structure { atoms, bonds, adjacency, in_ring } = structure;
    let kept = scaffold_atoms(structure);
    let members: Vec<usize> = (0..atoms.len()).filter(|&atom| kept[atom]).collect();
    let hash = |value: u64, seed: u64| xxh3_64_with_seed(&value.to_le_bytes(), seed);
    let mut colours: Vec<u64> =
        atoms.iter().map(|atom| hash(atom.charge as u64, atom.element.number().into())).collect();
    let mut next = colours.clone();
    for _ in 0..members.len().min(MOST_ROUNDS) {
        for &atom in &members {
            let around = adjacency.of(atom).iter().filter(|link| kept[link.atom]).map(|link| {
                let kind = 2 * bonds[link.bond].order as u64 + u64::from(in_ring[link.bond]);
                hash(colours[link.atom], kind)
            });
            next[atom] = hash(around.fold(0, u64::wrapping_add), colours[atom]);
        }
        std::mem::swap(&mut colours, &mut next);
    }
    members.iter().map(|&atom| colours[atom]).fold(0, u64::wrapping_add)
}

/// Strips atoms off the ends of chains until none is left that may go.
fn scaffold_atoms(structure: &Structure) -> Vec<bool> {
    let Structure { atoms, bonds, adjacency, in_ring } = structure;
    let multiple_bonds =
        |atom: usize| adjacency.of(atom).iter().filter(|link| bonds[link.bond].order.is_multiple());
    let has_rings = in_ring.contains(&true);
    let may_go = |atom: usize| match atoms[atom].element {
        Element::C => has_rings || multiple_bonds(atom).next().is_none(),
        element => has_rings || element == Element::H,
    };
    let mut degrees: Vec<usize> = (0..atoms.len()).map(|atom| adjacency.of(atom).len()).collect();
    let mut ends: Vec<usize> = (0..atoms.len()).filter(|&atom| degrees[atom] <= 1).collect();
    let mut kept = vec![true; atoms.len()];
    while let Some(end) = ends.pop() {
        if may_go(end) {
            kept[end] = false;
            for link in adjacency.of(end) {
                degrees[link.atom] -= 1;
                ends.extend((degrees[link.atom] == 1).then_some(link.atom));
            }
        }
    }
    // The oxygen of a ketone in a ring, or of an amide between rings, belongs to the scaffold.
    (0..atoms.len())
        .map(|atom| kept[atom] || multiple_bonds(atom).any(|link| kept[link.atom]))
        .collect()
}
