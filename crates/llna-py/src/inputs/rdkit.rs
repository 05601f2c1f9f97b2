//! RDKit molecules, as `llna._adapters` hands them over.

use anyhow::{Context, Result, bail};
use llna_smiles::{Atom, Bond, BondOrder, Element};
use pyo3::prelude::*;

/// `llna._adapters.Molecule`.
#[derive(FromPyObject)]
pub struct Parts {
    /// Each atom's atomic number, hydrogens, charge and mass number, which is 0 if it has none.
    atoms: Vec<(u8, u16, i8, u16)>,
    /// Each bond's two atoms and RDKit's number for its type.
    bonds: Vec<(u32, u32, u32)>,
}

impl Parts {
    pub fn size(&self) -> usize {
        self.atoms.len() + self.bonds.len()
    }

    pub fn molecule(self) -> Result<llna_smiles::Molecule> {
        let atom = |(number, hydrogens, charge, mass): (u8, u16, i8, u16)| {
            let element = Element::from_number(number)
                .with_context(|| format!("no element has the atomic number {number}"))?;
            Ok(Atom { element, hydrogens, charge, isotope: (mass > 0).then_some(mass) })
        };
        let bond = |(begin, end, kind)| {
            let order = match kind {
                1 => BondOrder::Single,
                2 => BondOrder::Double,
                3 => BondOrder::Triple,
                4 => BondOrder::Quadruple,
                12 => BondOrder::Aromatic,
                17 => BondOrder::Dative,
                _ => {
                    bail!("the bond between atoms {begin} and {end} is of a type that SMILES lacks")
                }
            };
            Ok(Bond { atoms: [begin, end], order })
        };
        let atoms = self.atoms.into_iter().map(atom).collect::<Result<_>>()?;
        let bonds = self.bonds.into_iter().map(bond).collect::<Result<_>>()?;
        Ok(llna_smiles::Molecule::from_parts(atoms, bonds)?)
    }
}
