//! Why a molecule is refused.

/// The most atoms that a molecule may be written with.
pub const MAX_ATOMS: usize = 20_000;
/// The most bonds that a molecule may be written with.
pub const MAX_BONDS: usize = 40_000;

/// Why a text is not a SMILES.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("character {column} of the SMILES: {cause}")]
pub struct SmilesError {
    /// The character at fault, counted from 1.
    pub column: usize,
    /// What is wrong there.
    pub cause: Cause,
}

/// Why atoms and bonds are not a molecule.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("the atom with index {atom}: {cause}")]
pub struct PartsError {
    /// The index of the atom at fault.
    pub atom: usize,
    /// What is wrong there.
    pub cause: Cause,
}

/// What is wrong with a molecule. An unusual valence never is.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Cause {
    #[error("there are no atoms")]
    Empty,
    #[error("{0:?} cannot stand here")]
    Unexpected(char),
    #[error("a SMILES cannot hold a space")]
    Space,
    #[error("'>' makes this a reaction, not a molecule")]
    Reaction,
    #[error("'{0}' is not an element")]
    UnknownElement(String),
    #[error("the element {0} must be written in square brackets")]
    NeedsBrackets(&'static str),
    #[error("this '[' is never closed")]
    UnclosedBracket,
    #[error("this '(' is never closed")]
    UnclosedBranch,
    #[error("this ')' closes no branch")]
    UnopenedBranch,
    #[error("ring bond {0} is never closed")]
    UnclosedRing(u32),
    #[error("the two ends of ring bond {0} have different bond symbols")]
    RingBondConflict(u32),
    #[error("'%' must be followed by two digits, or by up to three in parentheses")]
    RingNumber,
    #[error("an atom must follow {0:?}")]
    MissingAtom(char),
    #[error("this is no chirality class")]
    Chirality,
    #[error("the isotope is above {}", u16::MAX)]
    Isotope,
    #[error("an atom is bonded to itself")]
    SelfBond,
    #[error("two atoms are bonded twice")]
    RepeatedBond,
    #[error("a bond names it, but there is no such atom")]
    NoSuchAtom,
    #[error("an aromatic (lower-case) atom is in no ring")]
    AromaticOutsideRing,
    #[error(
        "the aromatic rings here cannot be drawn with single and double bonds; \
         a hydrogen, as in [nH], or a charge may be missing"
    )]
    NoKekuleForm,
    #[error("there are more atoms than the limit of {MAX_ATOMS}")]
    TooManyAtoms,
    #[error("there are more bonds than the limit of {MAX_BONDS}")]
    TooManyBonds,
}

impl Cause {
    pub(crate) fn at_atom(self, atom: usize) -> PartsError {
        PartsError { atom, cause: self }
    }
}
