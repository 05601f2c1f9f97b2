//! The crate's error type.

use crate::limits::{LANES, MAX_BINS, MAX_STEPS};

/// Why an automaton could not be set up or run.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant and fields mean")]
pub enum Error {
    #[error("{text:?} is not a rule: {cause}; write one like B3/S23, with digits 0 to 8")]
    Rule { text: String, cause: String },
    #[error("a transient of {transient} leaves none of the {steps} steps")]
    Transient { steps: usize, transient: usize },
    #[error("{0} steps are more than the limit of {MAX_STEPS}")]
    TooManySteps(usize),
    #[error("a histogram has 1 to {MAX_BINS} bins, not {0}")]
    Bins(usize),
    #[error("{states} states were given for {nodes} nodes")]
    StateCount { states: usize, nodes: usize },
    #[error("{types} types were given for {arcs} arcs")]
    TypeCount { types: usize, arcs: usize },
    #[error("an arc has the type {highest}, but there are {rows} rows of inverted lanes")]
    UnknownType { highest: u32, rows: usize },
    #[error("{0} rules are more than the {LANES} that run at once")]
    TooManyRules(usize),
    #[error("{rows} rows of {nodes} nodes are more than the limit of {limit} cells")]
    TooManyCells { rows: usize, nodes: usize, limit: u64 },
}

impl Error {
    pub(crate) fn check_states(states: usize, nodes: usize) -> Result<(), Self> {
        if states == nodes { Ok(()) } else { Err(Self::StateCount { states, nodes }) }
    }

    pub(crate) fn check_cells(rows: usize, nodes: usize, limit: u64) -> Result<(), Self> {
        let fits = rows as u64 * nodes as u64 <= limit;
        if fits { Ok(()) } else { Err(Self::TooManyCells { rows, nodes, limit }) }
    }
}
