//! The methods' names.

use std::fmt;
use std::str::FromStr;

use crate::Error;

/// A way to turn a network into what a learner sees.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Method {
    /// Whichever of the bank's and the names' views, and whichever kernel, does best in training.
    Auto,
    /// The automaton bank: many short runs from starts that the network decides.
    Bank,
    /// Which named nodes and edges are present, and their weights.
    Names,
    /// The paper's Ω, from the D-TEP and SD-TEP of one rule.
    Dtep,
    /// LLNA-BP: binary patterns in the TEP.
    Bp,
    /// The original LLNA: entropy, word length and Lempel-Ziv complexity.
    Llna,
    /// Classical structural measures.
    Structural,
}

impl Method {
    /// Every method.
    pub const ALL: [Self; 7] =
        [Self::Auto, Self::Bank, Self::Names, Self::Dtep, Self::Bp, Self::Llna, Self::Structural];

    /// The name that users give it by.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Bank => "bank",
            Self::Names => "names",
            Self::Dtep => "dtep",
            Self::Bp => "bp",
            Self::Llna => "llna",
            Self::Structural => "structural",
        }
    }

    /// Whether it is one of the paper's, which run one rule.
    pub fn has_rule(self) -> bool {
        matches!(self, Self::Dtep | Self::Bp | Self::Llna)
    }
}

impl fmt::Display for Method {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found = Self::ALL.into_iter().find(|m| m.name().eq_ignore_ascii_case(name.trim()));
        found.ok_or_else(|| {
            let known = Self::ALL.map(Self::name).join(", ");
            Error::Setting(format!("{name:?} is not a method; choose from {known}"))
        })
    }
}
