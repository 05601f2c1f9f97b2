//! The sizes that are fixed.

/// The number of automata that run at once.
pub const LANES: usize = 512;

pub(crate) const MAX_BINS: usize = 10_000;

pub(crate) const MAX_STEPS: usize = 10_000_000;
