//! Atoms and bonds.

use crate::element::Element;

/// An atom with the hydrogens attached to it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Atom {
    /// The element.
    pub element: Element,
    /// The attached hydrogens that are not atoms of their own.
    pub hydrogens: u16,
    /// The formal charge.
    pub charge: i8,
    /// The mass number, if one was given.
    pub isotope: Option<u16>,
}

impl Atom {
    /// A neutral atom without hydrogens.
    pub fn new(element: Element) -> Self {
        Self { element, hydrogens: 0, charge: 0, isotope: None }
    }
}

/// A bond between two atoms.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Bond {
    /// The indices of the atoms.
    pub atoms: [u32; 2],
    /// The kind of bond.
    pub order: BondOrder,
}

impl Bond {
    pub(crate) fn ends(&self) -> [usize; 2] {
        self.atoms.map(|atom| atom as usize)
    }
}

/// The kind of a bond.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum BondOrder {
    /// `-`
    Single,
    /// `=`
    Double,
    /// `#`
    Triple,
    /// `$`
    Quadruple,
    /// `:`. In a [`Molecule`](crate::Molecule), a bond of a ring that obeys Hückel's rule or is
    /// conjugated all the way round, however it was written.
    Aromatic,
    /// `->`, from the first atom to the second. It takes up none of the first atom's valence. A
    /// [`Molecule`](crate::Molecule) holds it as a single bond.
    Dative,
}

impl BondOrder {
    /// The bond's share of an atom's valence; for an aromatic bond, the least it can be.
    pub(crate) fn valence(self) -> u32 {
        match self {
            Self::Single | Self::Aromatic | Self::Dative => 1,
            Self::Double => 2,
            Self::Triple => 3,
            Self::Quadruple => 4,
        }
    }

    pub(crate) fn is_multiple(self) -> bool {
        self.valence() > 1
    }
}
