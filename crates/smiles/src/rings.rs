//! The sizes of rings.

use crate::structure::Structure;

/// Larger rings count as this large.
const LARGEST: u8 = 13;

/// For each atom, the size of the smallest ring through it; 0 if there is none.
///
/// A breadth-first search from the atom notes by which of its bonds each other atom was reached.
/// A bond between atoms that were reached by different ones closes a ring through it.
pub(crate) fn smallest_rings(structure: &Structure) -> Vec<u8> {
    #[derive(Clone, Copy)]
    struct Reached {
        from: usize,
        by_bond: usize,
        depth: u8,
    }
    let count = structure.atoms.len();
    let ring_links = |atom: usize| {
        structure.adjacency.of(atom).iter().filter(|link| structure.in_ring[link.bond])
    };
    let mut reached = vec![Reached { from: usize::MAX, by_bond: 0, depth: 0 }; count];
    let mut queue = Vec::with_capacity(count);
    let smallest_through = |from: usize| {
        queue.clear();
        for link in ring_links(from) {
            reached[link.atom] = Reached { from, by_bond: link.bond, depth: 1 };
            queue.push(link.atom);
        }
        let (mut smallest, mut next) = (if queue.is_empty() { 0 } else { LARGEST }, 0);
        while let Some(&atom) = queue.get(next)
            && 2 * reached[atom].depth + 1 < smallest
        {
            let here = reached[atom];
            for link in ring_links(atom).filter(|link| link.atom != from) {
                let there = &mut reached[link.atom];
                if there.from != from {
                    *there = Reached { depth: here.depth + 1, ..here };
                    queue.push(link.atom);
                } else if there.by_bond != here.by_bond {
                    smallest = smallest.min(here.depth + there.depth + 1);
                }
            }
            next += 1;
        }
        smallest
    };
    (0..count).map(smallest_through).collect()
}
