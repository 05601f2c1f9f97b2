//! All pairs of nodes in one numbered row, and the model that treats them alike.

use crate::Edge;
use crate::random::{Random, Trials};

/// Ranks the pairs `(low, high)` in ascending order.
pub(crate) struct Pairs {
    nodes: u64,
    low: u64,
    first_rank_of_low: u64,
}

impl Pairs {
    pub(crate) fn new(nodes: u32) -> Self {
        Self { nodes: nodes.into(), low: 0, first_rank_of_low: 0 }
    }

    pub(crate) fn count(&self) -> u64 {
        self.nodes * self.nodes.saturating_sub(1) / 2
    }

    pub(crate) fn rank(&self, (low, high): Edge) -> u64 {
        let (low, high) = (u64::from(low), u64::from(high));
        low * (2 * self.nodes - low - 1) / 2 + (high - low - 1)
    }

    /// The pair of this rank, which is no lower than the last one asked for.
    pub(crate) fn advance_to(&mut self, rank: u64) -> Edge {
        while rank - self.first_rank_of_low >= self.nodes - 1 - self.low {
            self.first_rank_of_low += self.nodes - 1 - self.low;
            self.low += 1;
        }
        (self.low as u32, (self.low + 1 + rank - self.first_rank_of_low) as u32)
    }
}

/// G(N, p), in O(N + E).
pub(crate) fn erdos_renyi(nodes: u32, probability: f64, random: &mut Random) -> Vec<Edge> {
    let mut pairs = Pairs::new(nodes);
    let mut edges = Vec::new();
    Trials::new(probability, random)
        .run(pairs.count(), random, |rank, _| edges.push(pairs.advance_to(rank)));
    edges
}
