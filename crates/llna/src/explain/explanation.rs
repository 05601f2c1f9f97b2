//! The scores of one network.

use llna_eval::Answer;

/// Why a model answers as it does for one network. A positive score speaks for `class`, or for a
/// higher number, and a negative one against.
#[derive(Debug, Clone, PartialEq)]
pub struct Explanation {
    /// The model's answer.
    pub answer: Answer,
    /// The class that the scores are about; `None` for a number.
    pub class: Option<usize>,
    /// Whether the answer is that class, or a number above the mean of the training networks'.
    pub favored: bool,
    /// Each node's score, in the network's own order.
    pub nodes: Vec<f64>,
    /// Each edge's score, if the model rests on named edges.
    pub edges: Vec<EdgeScore>,
    /// Whether the model rests on names.
    pub by_name: bool,
    /// Whether `edges` point from their first end to their second.
    pub directed: bool,
}

/// An edge and its score.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct EdgeScore {
    /// Its nodes.
    pub ends: [u32; 2],
    /// Its score, of which each end's includes half.
    pub score: f64,
}
