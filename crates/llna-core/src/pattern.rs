//! The two density patterns, and the bins of their histograms.

use crate::Error;

/// What a cell of a time-evolution pattern holds, beyond the node's state.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Pattern {
    /// D-TEP: the share of alive neighbours, in \[0, 1\]; 0 for an isolated node.
    Density,
    /// SD-TEP: that share, negated where the node itself is dead.
    StateDensity,
}

impl Pattern {
    /// Both patterns, in the order that feature vectors have them.
    pub const BOTH: [Self; 2] = [Self::Density, Self::StateDensity];

    /// The cell of a node with `alive` of its `degree` neighbours alive.
    #[inline]
    pub fn value(self, degree: u32, state: bool, alive: u32) -> f64 {
        let density = f64::from(alive) / f64::from(degree.max(1));
        if self == Self::StateDensity && !state { 0.0 - density } else { density }
    }

    /// The bin of that cell, worked in integers. Bins are equal and closed on the left, the last
    /// on both sides. Nothing else knows where the bins lie.
    #[inline]
    pub fn bin(self, bins: Bins, degree: u32, state: bool, alive: u32) -> usize {
        let (degree, alive) = (u64::from(degree.max(1)), u64::from(alive));
        let (above_lowest, span) = match (self, state) {
            (Self::Density, _) => (alive, degree),
            (Self::StateDensity, true) => (degree + alive, 2 * degree),
            (Self::StateDensity, false) => (degree.saturating_sub(alive), 2 * degree),
        };
        (bins.0 as u64 * above_lowest / span).min(bins.0 as u64 - 1) as usize
    }
}

/// The number of bins of a histogram.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(try_from = "usize", into = "usize")]
pub struct Bins(usize);

impl Bins {
    /// The most bins that a histogram may have.
    pub const MAX: usize = crate::limits::MAX_BINS;

    /// Checks that `count` is from 1 to [`Bins::MAX`].
    pub const fn new(count: usize) -> Result<Self, Error> {
        if count >= 1 && count <= Self::MAX { Ok(Self(count)) } else { Err(Error::Bins(count)) }
    }

    /// A constant number of bins, checked by the compiler.
    pub const fn of<const COUNT: usize>() -> Self {
        const { assert!(COUNT >= 1 && COUNT <= Self::MAX) };
        Self(COUNT)
    }

    /// The number itself.
    pub const fn count(self) -> usize {
        self.0
    }
}

impl TryFrom<usize> for Bins {
    type Error = Error;

    fn try_from(count: usize) -> Result<Self, Error> {
        Self::new(count)
    }
}

impl From<Bins> for usize {
    fn from(bins: Bins) -> Self {
        bins.0
    }
}
