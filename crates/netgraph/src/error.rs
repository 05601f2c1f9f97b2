//! Why a graph could not be built.

/// The most nodes that a graph may have.
pub const MAX_NODES: usize = 1 << 28;

/// Why a graph could not be built.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum GraphError {
    /// The node count is above [`MAX_NODES`].
    #[error("{0} nodes are more than the limit of {MAX_NODES}")]
    TooManyNodes(usize),
    /// An edge names a node that the graph lacks.
    #[error("edge ({}, {}) names a node outside 0..{nodes}", edge.0, edge.1)]
    EdgeOutOfRange {
        /// The offending edge.
        edge: (u32, u32),
        /// The node count.
        nodes: usize,
    },
    /// The node labels are not one a node.
    #[error("{labels} node labels were given for {nodes} nodes")]
    LabelCount {
        /// The number of labels given.
        labels: usize,
        /// The node count.
        nodes: usize,
    },
    /// Some other data is not one value a node, or not one an edge.
    #[error("{values} {what} were given where {expected} are needed")]
    ValueCount {
        /// What the values are, such as "weights".
        what: &'static str,
        /// The number of values given.
        values: usize,
        /// The number of nodes or edges.
        expected: usize,
    },
    /// The offsets of compressed rows do not rise from 0 to the number of entries.
    #[error("the matrix's row offsets are damaged")]
    DamagedRows,
}

pub(crate) fn check_count(
    what: &'static str,
    values: usize,
    expected: usize,
) -> Result<(), GraphError> {
    (values == expected).then_some(()).ok_or(GraphError::ValueCount { what, values, expected })
}
