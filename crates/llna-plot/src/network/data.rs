//! What a drawing is made from.

use crate::error::{PlotError, require_count, require_drawable, require_indices};

/// A network whose nodes, and perhaps edges, speak for or against something.
///
/// `kinds`, `weights` and `edge_scores` may each be empty.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct ScoredNetwork {
    /// The heading of the picture.
    pub title: String,
    /// What a negative and a positive score mean, as in "Against toxic" and "For toxic".
    pub meanings: [String; 2],
    /// Each node's name.
    pub names: Vec<String>,
    /// Each node's score.
    pub scores: Vec<f64>,
    /// Each node's type, such as an atom's element. Short ones are written inside the nodes.
    pub kinds: Vec<String>,
    /// The ends of each edge, as indices of nodes.
    pub edges: Vec<[u32; 2]>,
    /// Whether each edge points from its first end to its second.
    pub directed: bool,
    /// Each edge's weight. Of too many edges without scores, the heaviest are drawn.
    pub weights: Vec<f64>,
    /// Each edge's score.
    pub edge_scores: Vec<f64>,
}

impl ScoredNetwork {
    pub(crate) fn check(&self) -> Result<(), PlotError> {
        let (nodes, edges) = (self.names.len(), self.edges.len());
        require_count("scores of nodes", nodes, self.scores.len())?;
        for (what, expected, found) in [
            ("kinds of nodes", nodes, self.kinds.len()),
            ("weights", edges, self.weights.len()),
            ("scores of edges", edges, self.edge_scores.len()),
        ] {
            require_count(what, expected, if found == 0 { expected } else { found })?;
        }
        require_indices("node", nodes, self.edges.as_flattened().iter().map(|&end| end as usize))?;
        require_drawable("weight", self.weights.iter().copied())?;
        require_drawable("score", self.scores.iter().chain(&self.edge_scores).copied())
    }
}
