//! Atoms and bonds, with the indexes that every step needs.

use crate::adjacency::Adjacency;
use crate::parts::{Atom, Bond, BondOrder};

#[derive(Debug, Clone)]
pub(crate) struct Structure {
    pub atoms: Vec<Atom>,
    pub bonds: Vec<Bond>,
    pub adjacency: Adjacency,
    /// For each bond, whether it lies in a ring.
    pub in_ring: Vec<bool>,
}

impl Structure {
    pub fn new(atoms: Vec<Atom>, bonds: Vec<Bond>) -> Self {
        let adjacency = Adjacency::new(atoms.len(), &bonds);
        let in_ring = adjacency.cycle_bonds(|_| true);
        Self { atoms, bonds, adjacency, in_ring }
    }

    /// The sum of an atom's bond orders, its hydrogens included.
    pub fn valence(&self, atom: usize) -> u32 {
        let orders = self.adjacency.of(atom).iter().map(|link| self.bonds[link.bond].order);
        u32::from(self.atoms[atom].hydrogens) + orders.map(BondOrder::valence).sum::<u32>()
    }

    pub fn atom_in_ring(&self, atom: usize) -> bool {
        self.adjacency.of(atom).iter().any(|link| self.in_ring[link.bond])
    }
}
