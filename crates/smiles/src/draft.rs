//! A molecule as it was written, and the steps that bring it to a plain Kekulé form.

use crate::element::Element;
use crate::error::{Cause, MAX_ATOMS, MAX_BONDS, PartsError};
use crate::kekulize::{Need, kekulize};
use crate::parts::{Atom, Bond, BondOrder};
use crate::structure::Structure;

/// What the way of writing an atom says about it.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Spelling {
    pub lower_case: bool,
    /// Written without brackets, so that hydrogens fill it up to a normal valence.
    pub implies_hydrogens: bool,
}

/// Atoms, their spellings and bonds, of which nothing is checked yet but the bonds' indices.
#[derive(Debug)]
pub(crate) struct Draft {
    pub atoms: Vec<Atom>,
    pub spellings: Vec<Spelling>,
    pub bonds: Vec<Bond>,
}

impl Draft {
    /// The molecule with neither aromatic nor dative bonds, and with its hydrogens as counts.
    pub fn resolve(self) -> Result<Structure, PartsError> {
        self.check()?;
        let mut structure = Structure::new(self.atoms, self.bonds);
        if let Some(atom) = structure.adjacency.repeated_bond() {
            return Err(Cause::RepeatedBond.at_atom(atom));
        }
        let needs = structure.fill_valences(&self.spellings)?;
        kekulize(&mut structure.bonds, &structure.adjacency, &needs)?;
        if structure.atoms.iter().any(|atom| atom.element == Element::H) {
            structure = structure.fold_hydrogens();
        }
        (0..structure.atoms.len()).for_each(|atom| structure.separate_charges(atom));
        Ok(structure)
    }

    fn check(&self) -> Result<(), PartsError> {
        if self.atoms.is_empty() {
            return Err(Cause::Empty.at_atom(0));
        }
        if self.atoms.len() > MAX_ATOMS {
            return Err(Cause::TooManyAtoms.at_atom(MAX_ATOMS));
        }
        if let Some(bond) = self.bonds.get(MAX_BONDS) {
            return Err(Cause::TooManyBonds.at_atom(bond.ends()[0].max(bond.ends()[1])));
        }
        match self.bonds.iter().map(Bond::ends).find(|[first, second]| first == second) {
            Some([atom, _]) => Err(Cause::SelfBond.at_atom(atom)),
            None => Ok(()),
        }
    }
}

impl Structure {
    /// Adds the implied hydrogens, and says which aromatic atoms still lack a double bond.
    fn fill_valences(&mut self, spellings: &[Spelling]) -> Result<Vec<Need>, PartsError> {
        let mut valences: Vec<u32> = self.atoms.iter().map(|atom| atom.hydrogens.into()).collect();
        let mut aromatic: Vec<bool> = spellings.iter().map(|atom| atom.lower_case).collect();
        for (bond, &in_ring) in self.bonds.iter_mut().zip(&self.in_ring) {
            let [first, second] = bond.ends();
            valences[first] += bond.order.valence();
            valences[second] += bond.order.valence();
            match bond.order {
                BondOrder::Aromatic if in_ring => {
                    (aromatic[first], aromatic[second]) = (true, true)
                }
                // Biphenyl is often written without the `-` between its rings.
                BondOrder::Aromatic => bond.order = BondOrder::Single,
                BondOrder::Dative => {
                    valences[first] -= 1;
                    bond.order = BondOrder::Single;
                }
                _ => {}
            }
        }
        let mut needs = vec![Need::None; self.atoms.len()];
        for (index, need) in needs.iter_mut().enumerate() {
            if aromatic[index] && !self.atom_in_ring(index) {
                return Err(Cause::AromaticOutsideRing.at_atom(index));
            }
            let atom = &mut self.atoms[index];
            let mut free = atom.element.free_valence(atom.charge, valences[index]);
            if aromatic[index] && atom.element == Element::WILDCARD {
                *need = Need::Either;
            } else if aromatic[index] && free > 0 {
                *need = Need::DoubleBond;
                free -= 1;
            }
            if spellings[index].implies_hydrogens {
                atom.hydrogens = free as u16;
            }
        }
        Ok(needs)
    }

    /// Turns each ordinary hydrogen atom into a count on its neighbour. Isotopes, ions, bridging
    /// hydrogens and those of H₂ stay atoms, as OpenSMILES has it.
    fn fold_hydrogens(self) -> Self {
        let mut atoms = self.atoms.clone();
        let mut folded = vec![false; atoms.len()];
        for (index, atom) in self.atoms.iter().enumerate() {
            if *atom == Atom::new(Element::H)
                && let [link] = self.adjacency.of(index)
                && self.bonds[link.bond].order == BondOrder::Single
                && atoms[link.atom].element != Element::H
            {
                atoms[link.atom].hydrogens = atoms[link.atom].hydrogens.saturating_add(1);
                folded[index] = true;
            }
        }
        let mut kept = Vec::with_capacity(atoms.len());
        let mut new_index = Vec::with_capacity(atoms.len());
        for (atom, &folded) in atoms.into_iter().zip(&folded) {
            new_index.push(kept.len() as u32);
            kept.extend((!folded).then_some(atom));
        }
        let mut bonds = self.bonds;
        bonds.retain(|bond| bond.ends().iter().all(|&end| !folded[end]));
        bonds.iter_mut().for_each(|bond| bond.atoms = bond.ends().map(|end| new_index[end]));
        // `[HH]` is a common spelling of `[H][H]`.
        for index in 0..kept.len() {
            if kept[index].element == Element::H && kept[index].hydrogens == 1 {
                kept[index].hydrogens = 0;
                let atoms = [index as u32, kept.len() as u32];
                bonds.push(Bond { atoms, order: BondOrder::Single });
                kept.push(Atom::new(Element::H));
            }
        }
        Self::new(kept, bonds)
    }

    /// Rewrites the groups that are spelt both with and without charges to the form with them:
    ///
    /// | Group | From | To |
    /// |---|---|---|
    /// | Nitro, N-oxide | `N(=O)=O` | `[N+](=O)[O-]` |
    /// | Azide, diazo | `N=N#N` | `N=[N+]=[N-]` |
    /// | Perchlorate and its kin | `OCl(=O)=O` | `O[Cl+2]([O-])[O-]` |
    fn separate_charges(&mut self, atom: usize) {
        let Atom { element, charge: 0, .. } = self.atoms[atom] else { return };
        let links = self.adjacency.of(atom);
        let only_oxygens = || links.iter().all(|link| self.atoms[link.atom].element == Element::O);
        let (most, ends): (_, &[_]) = match element {
            Element::N if self.valence(atom) == 5 => {
                (1, &[(Element::O, BondOrder::Double), (Element::N, BondOrder::Triple)])
            }
            Element::CL | Element::BR | Element::I if only_oxygens() => {
                (3, &[(Element::O, BondOrder::Double)])
            }
            _ => return,
        };
        for &(end, order) in ends {
            for link in links {
                if self.atoms[atom].charge < most
                    && self.bonds[link.bond].order == order
                    && self.adjacency.of(link.atom).len() == 1
                    && matches!(self.atoms[link.atom],
                        Atom { element, hydrogens: 0, charge: 0, .. } if element == end)
                {
                    let double = order == BondOrder::Double;
                    self.bonds[link.bond].order =
                        if double { BondOrder::Single } else { BondOrder::Double };
                    self.atoms[atom].charge += 1;
                    self.atoms[link.atom].charge = -1;
                }
            }
        }
    }
}
