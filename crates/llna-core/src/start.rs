//! Seeded random starts.

use netgraph::{Graph, structural_order};

use crate::Draws;

/// The random starts of one network. States are dealt in [`structural_order`], so they follow
/// the nodes through any renaming.
#[derive(Debug, Clone)]
pub struct Starts {
    order: Vec<u32>,
    seed: u64,
}

impl Starts {
    /// Orders the nodes, once for all starts.
    pub fn new(graph: &Graph, seed: u64) -> Self {
        Self { order: structural_order(graph), seed }
    }

    /// Start number `index`: each node's state, alive with probability ½.
    pub fn deal(&self, index: u64) -> Vec<bool> {
        let mut draws = Draws::new(Draws::new(self.seed).word().wrapping_add(index));
        let mut states = vec![false; self.order.len()];
        for nodes in self.order.chunks(64) {
            let bits = draws.word();
            for (bit, &node) in nodes.iter().enumerate() {
                states[node as usize] = bits >> bit & 1 == 1;
            }
        }
        states
    }
}
