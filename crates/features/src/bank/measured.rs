//! The work on a network that does not depend on the bank.

use std::borrow::Cow;
use std::cell::OnceCell;

use llna_core::Ensemble;
use netgraph::Graph;

use super::measures::{Profile, profiles};
use crate::large::is_uncached;

/// A network whose nodes are measured when a [`Bank`](super::Bank) first needs that. Several banks
/// can share it, and so about half their work.
pub struct Measured<'a> {
    /// The network, renumbered if it is large.
    pub(super) graph: Cow<'a, Graph>,
    /// Each node's old number, if it was renumbered.
    pub(super) old_numbers: Option<Vec<u32>>,
    topology: OnceCell<Topology>,
}

/// A topology, measured and laid out for running.
pub(super) struct Topology {
    pub ensemble: Ensemble,
    pub profiles: Vec<Profile>,
}

impl<'a> Measured<'a> {
    /// Prepares `graph`.
    pub fn new(graph: &'a Graph) -> Self {
        let (graph, old_numbers) = match is_uncached(graph).then(|| graph.in_breadth_first_order())
        {
            Some((renumbered, old_numbers)) => (Cow::Owned(renumbered), Some(old_numbers)),
            None => (Cow::Borrowed(graph), None),
        };
        Self { graph, old_numbers, topology: OnceCell::new() }
    }

    pub(super) fn topology(&self) -> &Topology {
        self.topology.get_or_init(|| Topology::new(&self.graph))
    }
}

impl Topology {
    pub fn new(graph: &Graph) -> Self {
        Self { profiles: profiles(graph), ensemble: Ensemble::new(graph) }
    }
}
