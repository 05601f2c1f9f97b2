#![doc = include_str!("../README.md")]

mod adjacency;
mod aromaticity;
mod draft;
mod element;
mod error;
mod graph;
mod kekulize;
mod molecule;
mod parse;
mod parts;
mod rings;
mod roles;
mod scaffold;
mod structure;

pub use element::Element;
pub use error::{Cause, MAX_ATOMS, MAX_BONDS, PartsError, SmilesError};
pub use molecule::Molecule;
pub use parts::{Atom, Bond, BondOrder};
