//! What a model remembers of its training networks beside their vectors, to notice strangers.

use std::collections::HashSet;
use std::sync::{Mutex, RwLock};

use netgraph::{Graph, Naming};

use crate::one_hot::Coding;
use crate::{Descriptor, Error, Networks};

/// How many times below or above the training range a size is unfamiliar.
const LEEWAY: f64 = 2.0;

/// The number of nodes, and one more than the mean degree.
type Size = [f64; 2];

/// The sizes in training. Some descriptors hardly see size, so the distance between vectors alone
/// would let a network of a wholly other scale pass as familiar.
#[derive(Debug, Clone)]
pub(crate) struct SizeRange {
    pub least: Size,
    pub most: Size,
}

impl SizeRange {
    pub fn of(networks: &dyn Networks) -> Result<Self, Error> {
        let sizes = sizes(networks)?;
        let extreme = |pick: fn(f64, f64) -> f64| {
            [0, 1].map(|axis| sizes.iter().map(|size| size[axis]).reduce(pick).unwrap_or(0.0))
        };
        Ok(Self { least: extreme(f64::min), most: extreme(f64::max) })
    }

    /// For each network, whether it is far outside the range.
    pub fn excludes(&self, networks: &dyn Networks) -> Result<Vec<bool>, Error> {
        let familiar = |axis: usize| self.least[axis] / LEEWAY..=self.most[axis] * LEEWAY;
        let is_outside = |size: Size| (0..2).any(|axis| !familiar(axis).contains(&size[axis]));
        Ok(sizes(networks)?.into_iter().map(is_outside).collect())
    }
}

fn sizes(networks: &dyn Networks) -> Result<Vec<Size>, Error> {
    let size = |(nodes, edges): (usize, usize)| {
        [nodes as f64, 1.0 + 2.0 * edges as f64 / nodes.max(1) as f64]
    };
    Ok(crate::networks::sizes(networks)?.into_iter().map(size).collect())
}

/// The hashes of the node labels and the node names in training, ascending. A list is empty if the
/// model does not rest on it.
#[derive(Debug, Clone, Default)]
pub(crate) struct Vocabulary {
    pub labels: Vec<u64>,
    pub names: Vec<u64>,
    pub coding: Coding,
}

/// The labels in a graph's first column of them, which is the one that names a node's kind.
pub(crate) fn labels(graph: &Graph) -> impl Iterator<Item = u64> + Clone {
    graph.labels().unwrap_or_default().iter().map(|label| label.0)
}

pub(crate) fn names(graph: &Graph) -> impl Iterator<Item = u64> + Clone {
    graph.nodes().map(|node| graph.node_key(node))
}

/// Refuses a network that shares too few of the `known` names, if there are any, for its vector to
/// mean what those in training did.
pub(crate) fn check_names(
    known: &[u64],
    naming: Naming,
    sizes: &SizeRange,
    graph: &Graph,
) -> Result<(), Error> {
    if known.is_empty() {
        return Ok(());
    }
    let (nodes, all, fewest) = (graph.node_count(), known.len(), sizes.least[0] as usize);
    let unknown = unknown(known, names(graph));
    // Among other nodes, a number most likely stands for something else: a region of another atlas.
    let is_fixed_set = naming != Naming::Text && 10 * fewest >= 9 * all;
    let is_same_set = match naming {
        Naming::Rows => unknown == 0 && nodes >= fewest,
        _ => unknown == 0 && 10 * nodes >= 9 * fewest,
    };
    let cause = if 2 * unknown > nodes {
        format!("{unknown} of these {nodes} did not occur in training")
    } else if is_fixed_set && !is_same_set {
        format!("these {nodes} nodes are not the {all} numbered ones of the training networks")
    } else if 4 * (nodes - unknown) < fewest {
        format!(
            "this network has only {} of them, where all in training had {fewest} or more",
            nodes - unknown
        )
    } else {
        return Ok(());
    };
    Err(Error::Data(format!("the model rests on the nodes' names, but {cause}")))
}

/// How many of `words` the ascending list `known` lacks.
pub(crate) fn unknown(known: &[u64], words: impl Iterator<Item = u64>) -> usize {
    words.filter(|word| known.binary_search(word).is_err()).count()
}

/// A set that many threads add to, mostly what it has already.
#[derive(Default)]
pub(crate) struct SharedSet(RwLock<HashSet<u64>>);

impl SharedSet {
    pub fn add(&self, words: impl Iterator<Item = u64> + Clone) {
        let is_known = |set: &HashSet<u64>| words.clone().all(|word| set.contains(&word));
        if !self.0.read().is_ok_and(|set| is_known(&set))
            && let Ok(mut set) = self.0.write()
        {
            set.extend(words);
        }
    }

    pub fn into_sorted(self) -> Vec<u64> {
        let mut words = Vec::from_iter(self.0.into_inner().unwrap_or_default());
        words.sort_unstable();
        words
    }
}

/// The [`Coding`] of the networks that many threads show it.
pub(crate) struct SharedCoding {
    read: [bool; 2],
    found: Mutex<Coding>,
}

impl SharedCoding {
    /// Adds to `known` whatever labels the `descriptors` read.
    pub fn new(known: Coding, descriptors: &[Descriptor]) -> Self {
        let reads = Descriptor::all_reads(descriptors);
        let read = [reads.node_labels, reads.edge_labels].map(|columns| !columns.is_empty());
        Self { read, found: known.into() }
    }

    pub fn add(&self, graph: &Graph) {
        let coding = self.read.contains(&true).then(|| Coding::of(graph, self.read));
        if let Some(coding) = coding
            && let Ok(mut found) = self.found.lock()
        {
            found.add(coding);
        }
    }

    /// The coding, unless the networks [disagree](Coding::check).
    pub fn checked(&self) -> Result<Coding, Error> {
        let coding = self.found.lock().map(|found| *found).unwrap_or_default();
        coding.check().map(|()| coding)
    }
}
