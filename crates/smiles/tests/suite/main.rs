//! The crate's tests, in one binary.

mod columns;
mod errors;
mod grammar;
mod scaffolds;
mod spellings;

use llna_smiles::Molecule;

fn read(smiles: &str) -> Molecule {
    Molecule::from_smiles(smiles).unwrap_or_else(|error| panic!("{smiles}: {error}"))
}
