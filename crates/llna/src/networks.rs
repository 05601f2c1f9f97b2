//! Collections of networks, in memory or read on demand.

use std::borrow::Cow;

use netgraph::{Contents, Graph};
use rayon::prelude::*;

use crate::Error;

/// Networks that any thread can ask for, so that they need not all be in memory.
pub trait Networks: Sync {
    /// The number of networks.
    fn count(&self) -> usize;

    /// One network, the same every time. `index` is below [`Networks::count`].
    fn graph(&self, index: usize) -> Result<Cow<'_, Graph>, Error>;

    /// A network's numbers of nodes and edges. Where they are known, this spares reading it.
    fn size(&self, index: usize) -> Result<(usize, usize), Error> {
        self.graph(index).map(|graph| (graph.node_count(), graph.edge_count()))
    }

    /// What any of the networks holds beside its topology.
    fn contents(&self) -> Contents;

    /// What messages and models call a network.
    fn name(&self, index: usize) -> Cow<'_, str> {
        format!("network {index}").into()
    }

    /// What a network's source calls each of its nodes, if that is known.
    fn node_names(&self, _index: usize) -> Result<Option<Vec<String>>, Error> {
        Ok(None)
    }
}

impl Networks for Vec<Graph> {
    fn count(&self) -> usize {
        self.len()
    }

    fn graph(&self, index: usize) -> Result<Cow<'_, Graph>, Error> {
        Ok(Cow::Borrowed(&self[index]))
    }

    fn contents(&self) -> Contents {
        Contents::of_any(self)
    }
}

/// Some of a collection's networks.
#[derive(Clone, Copy)]
pub(crate) struct Subset<'a> {
    /// The whole collection.
    pub of: &'a dyn Networks,
    /// The members' indices in it.
    pub indices: &'a [usize],
}

impl Networks for Subset<'_> {
    fn count(&self) -> usize {
        self.indices.len()
    }

    fn graph(&self, index: usize) -> Result<Cow<'_, Graph>, Error> {
        self.of.graph(self.indices[index])
    }

    fn contents(&self) -> Contents {
        self.of.contents()
    }

    fn name(&self, index: usize) -> Cow<'_, str> {
        self.of.name(self.indices[index])
    }
}

/// [`Networks::size`] of each network.
pub(crate) fn sizes(networks: &dyn Networks) -> Result<Vec<(usize, usize)>, Error> {
    (0..networks.count()).into_par_iter().map(|index| networks.size(index)).collect()
}

/// Runs `work` on one network, and names that network if the work fails.
pub(crate) fn with_graph<T>(
    networks: &dyn Networks,
    index: usize,
    work: impl FnOnce(&Graph) -> Result<T, Error>,
) -> Result<T, Error> {
    work(&*networks.graph(index)?)
        .map_err(|cause| Error::Network { name: networks.name(index).into(), cause: cause.into() })
}
