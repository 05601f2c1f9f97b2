//! The molecule.

use netgraph::Graph;

use crate::aromaticity::mark_aromatic;
use crate::draft::{Draft, Spelling};
use crate::error::{Cause, PartsError, SmilesError};
use crate::parts::{Atom, Bond};
use crate::structure::Structure;
use crate::{graph, parse, scaffold};

/// Atoms and bonds in a form that no spelling changes, but for the order of the atoms.
///
/// Atoms keep the order in which they were written. Ordinary hydrogens are counts on their atoms,
/// aromaticity is perceived afresh, and stereochemistry is dropped.
#[derive(Debug, Clone)]
pub struct Molecule(Structure);

impl Molecule {
    /// Reads one SMILES. Space around it, and a CXSMILES extension (`|...|`) after it, are skipped.
    pub fn from_smiles(smiles: &str) -> Result<Self, SmilesError> {
        parse::parse(smiles).map(Self::perceive)
    }

    /// Takes a molecule from another toolkit, in Kekulé or aromatic form. No hydrogens are implied:
    /// each is either in its atom's count or an atom of its own.
    pub fn from_parts(atoms: Vec<Atom>, bonds: Vec<Bond>) -> Result<Self, PartsError> {
        if let Some(atom) = bonds.iter().flat_map(Bond::ends).find(|&end| end >= atoms.len()) {
            return Err(Cause::NoSuchAtom.at_atom(atom));
        }
        let spellings = vec![Spelling::default(); atoms.len()];
        Draft { atoms, spellings, bonds }.resolve().map(Self::perceive)
    }

    fn perceive(mut structure: Structure) -> Self {
        mark_aromatic(&mut structure);
        Self(structure)
    }

    /// The atoms. Hydrogens are among them only as isotopes, ions, bridges or H₂.
    pub fn atoms(&self) -> &[Atom] {
        &self.0.atoms
    }

    /// The bonds between [`Molecule::atoms`].
    pub fn bonds(&self) -> &[Bond] {
        &self.0.bonds
    }

    /// Each atom's element and its place among the atoms, from 1: `C1`, `C2`, `O3` for `CCO`.
    pub fn atom_names(&self) -> Vec<String> {
        let name = |(atom, place): (&Atom, usize)| format!("{}{place}", atom.element.symbol());
        self.atoms().iter().zip(1..).map(name).collect()
    }

    /// The graph with a node for each atom, in the same order, and an edge for each bond.
    ///
    /// The nodes have the label columns `element`, `hydrogens`, `charge`, `role` (such as `acid`,
    /// `base`, `donor` or `aromatic`), `polar` (1 for N and O) and `ring` (the size of the smallest
    /// ring through the atom, up to 13, unless that is 5 or 6; else 0).
    pub fn to_graph(&self) -> Graph {
        graph::to_graph(&self.0)
    }

    /// A hash that molecules share if they have the same scaffold, for keeping close analogues in
    /// one fold.
    ///
    /// The scaffold is Bemis and Murcko's: the rings, the chains that link them, and the atoms that
    /// a double bond joins to either. By that rule all molecules without rings would be one group,
    /// often too large for a fold. So these lose only their alkyl chains: alcohols are a group,
    /// esters another.
    pub fn scaffold_key(&self) -> u64 {
        scaffold::scaffold_key(&self.0)
    }
}
