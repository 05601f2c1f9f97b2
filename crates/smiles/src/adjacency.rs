//! The bonds at each atom, and which of them lie in rings.

use crate::parts::Bond;

/// A bond as seen from one of its atoms.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Link {
    /// The atom at the other end.
    pub atom: usize,
    pub bond: usize,
}

#[derive(Debug, Clone)]
pub(crate) struct Adjacency {
    offsets: Vec<usize>,
    links: Vec<Link>,
}

impl Adjacency {
    pub fn new(atoms: usize, bonds: &[Bond]) -> Self {
        // Each entry starts at its row's end, and filling the row backwards moves it to the start.
        let mut offsets = vec![0; atoms + 1];
        bonds.iter().flat_map(Bond::ends).for_each(|atom| offsets[atom] += 1);
        (0..atoms).for_each(|atom| offsets[atom + 1] += offsets[atom]);
        let mut links = vec![Link::default(); 2 * bonds.len()];
        for (bond, [first, second]) in bonds.iter().map(Bond::ends).enumerate().rev() {
            for (from, atom) in [(first, second), (second, first)] {
                offsets[from] -= 1;
                links[offsets[from]] = Link { atom, bond };
            }
        }
        Self { offsets, links }
    }

    pub fn of(&self, atom: usize) -> &[Link] {
        &self.links[self.offsets[atom]..self.offsets[atom + 1]]
    }

    fn atom_count(&self) -> usize {
        self.offsets.len() - 1
    }

    /// An atom that is bonded twice to an earlier one.
    pub fn repeated_bond(&self) -> Option<usize> {
        let mut seen_from = vec![usize::MAX; self.atom_count()];
        (0..self.atom_count()).find(|&atom| {
            let mut earlier = self.of(atom).iter().filter(|link| link.atom < atom);
            earlier.any(|link| std::mem::replace(&mut seen_from[link.atom], atom) == atom)
        })
    }

    /// For each bond, whether it lies on a cycle of bonds that are all `usable`.
    ///
    /// A depth-first search numbers the atoms. A bond outside its tree always closes a cycle. The
    /// tree's bond down to an atom is on one if the atom's subtree has a bond to an earlier atom.
    /// petgraph's `bridges` does the same, but needs its own graph built for every molecule.
    pub fn cycle_bonds(&self, usable: impl Fn(usize) -> bool) -> Vec<bool> {
        struct Visit<'a> {
            from_bond: usize,
            number: u32,
            /// The lowest number that a bond leads to from the subtree.
            lowest: u32,
            links: std::slice::Iter<'a, Link>,
        }
        let mut on_cycle = vec![false; self.links.len() / 2];
        let mut numbers = vec![0; self.atom_count()];
        let mut path = Vec::with_capacity(self.atom_count());
        let mut count = 0;
        let mut enter = |atom: usize, from_bond, numbers: &mut [u32]| {
            count += 1;
            numbers[atom] = count;
            Visit { from_bond, number: count, lowest: count, links: self.of(atom).iter() }
        };
        for root in 0..self.atom_count() {
            if numbers[root] == 0 {
                path.push(enter(root, usize::MAX, &mut numbers));
            }
            while let Some(visit) = path.last_mut() {
                match visit.links.next() {
                    Some(link) if link.bond == visit.from_bond || !usable(link.bond) => {}
                    Some(link) if numbers[link.atom] == 0 => {
                        path.push(enter(link.atom, link.bond, &mut numbers));
                    }
                    Some(link) => {
                        on_cycle[link.bond] = true;
                        visit.lowest = visit.lowest.min(numbers[link.atom]);
                    }
                    None => {
                        let Visit { from_bond, number, lowest, .. } = *visit;
                        path.pop();
                        if let Some(parent) = path.last_mut() {
                            on_cycle[from_bond] = lowest < number;
                            parent.lowest = parent.lowest.min(lowest);
                        }
                    }
                }
            }
        }
        on_cycle
    }
}
