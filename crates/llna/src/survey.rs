//! What a dataset's networks hold and what that suits, found without their targets.

use std::borrow::Cow;
use std::collections::HashMap;

use llna_features::{Names, Scales};
use netgraph::{Contents, Graph, Kind, Kinds, Naming};
use rayon::prelude::*;

use crate::networks::sizes;
use crate::{Descriptor, Error, Networks};

/// A sample of a dataset, and the scales that were fitted on it.
pub(crate) struct Survey<'a> {
    /// Empty if the networks hold nothing that needs a look.
    sample: Vec<Cow<'a, Graph>>,
    /// What the networks hold, but for what is ignored.
    contents: Contents,
    ignores_names: bool,
    /// The scales for all of that.
    pub scales: Scales,
}

impl<'a> Survey<'a> {
    pub fn new(networks: &'a dyn Networks, ignored: Kinds) -> Result<Self, Error> {
        let contents = networks.contents().without(ignored);
        let mut sample = Vec::new();
        if !contents.clone().without(Kind::NodeLabels.into()).is_empty() {
            let size = sizes(networks)?.into_iter().map(|(nodes, edges)| nodes + edges).sum();
            let picked = Scales::sample(networks.count(), size).into_par_iter();
            let read: Vec<_> = picked.map(|index| networks.graph(index)).collect();
            sample = read.into_iter().collect::<Result<_, _>>()?;
        }
        let mut scales = Scales::fit(&Vec::from_iter(sample.iter().map(|one| &**one)), &contents);
        // A file whose weights are all 1, or a symmetric matrix, may lie outside the sample.
        let Contents { weights, direction, .. } = scales.needs();
        if (weights || direction) && sample.len() < networks.count() {
            let needed = Contents { weights, direction, ..Contents::default() };
            let lacks = |index| Ok::<_, Error>(networks.graph(index)?.lacks(&needed).kinds());
            let lacking = (0..networks.count()).into_par_iter().map(lacks).collect::<Vec<_>>();
            for kinds in lacking {
                let kinds = kinds?;
                scales.weights_optional |= kinds.contains(Kind::Weights);
                scales.direction_optional |= kinds.contains(Kind::Direction);
            }
        }
        Ok(Self { sample, contents, ignores_names: ignored.contains(Kind::Names), scales })
    }

    /// The descriptors of the named nodes and of the named edges.
    pub fn named(&self) -> [Descriptor; 2] {
        let (naming, reads) = (self.contents.naming, self.scales.reads());
        let optional = reads.kinds().without(self.scales.needs().kinds());
        let edges = Descriptor::NamedEdges { naming, names: Names::reading(&reads), optional };
        [Descriptor::NamedNodes { naming }, edges]
    }

    /// Whether a node's name seems to mean the same thing in every network.
    ///
    /// Text names do if most of them recur. Numbers do only if the networks are matrices or have
    /// weights, and have the same nodes: an ordinary edge list's numbering is an accident.
    pub fn shares_names(&self) -> bool {
        let naming = self.contents.naming;
        if self.ignores_names || naming == Naming::Numbers && self.scales.weights.is_empty() {
            return false;
        }
        let (occurrences, nodes) = (self.occurrences(), self.sample.iter().map(|g| g.node_count()));
        let all = occurrences.len();
        match naming {
            Naming::Text => {
                let recurring: usize = occurrences.into_values().filter(|&count| count > 1).sum();
                2 * recurring >= nodes.sum()
            }
            Naming::Rows => nodes.min() == Some(all),
            // An edge list has no line for a node that happens to have no edges.
            Naming::Numbers => {
                2 * nodes.clone().filter(|&count| count == all).count() > self.sample.len()
                    && nodes.min().is_some_and(|fewest| 10 * fewest >= 9 * all)
            }
        }
    }

    /// Whether the networks differ in which text names they have.
    pub fn differs_in_names(&self) -> bool {
        self.contents.naming == Naming::Text
            && self.occurrences().into_values().any(|count| count != self.sample.len())
    }

    /// How often each name occurs in the sample.
    fn occurrences(&self) -> HashMap<u64, usize> {
        let mut counts = HashMap::new();
        for graph in &self.sample {
            graph.nodes().for_each(|node| *counts.entry(graph.node_key(node)).or_default() += 1);
        }
        counts
    }
}
