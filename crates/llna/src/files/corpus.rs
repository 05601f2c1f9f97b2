//! Datasets as the pipeline takes them.

use std::borrow::Cow;

use netgraph::{Contents, Graph};
use netio::{Dataset, Network, ReadOptions};

use super::stream::{bytes, for_each_network};
use crate::{Classes, Error, Host, Networks};

/// Networks beyond this many bytes are not kept, but read again when they are needed.
const MEMORY_BUDGET: usize = 384 << 20;
/// The same where networks have weights. Those go through several passes, and their text takes far
/// longer to parse. This holds 1,200 dense matrices of 400 nodes.
const WEIGHTED_BUDGET: usize = 1536 << 20;

/// The readable networks of a dataset, each read once to check it.
pub struct Corpus {
    dataset: Dataset,
    members: Vec<Member>,
    contents: Contents,
}

struct Member {
    index: usize,
    size: (usize, usize),
    graph: Option<Graph>,
}

impl Corpus {
    /// Reads `dataset`. An unreadable network is an error, or a note if its options skip those.
    pub fn read(dataset: Dataset, host: &dyn Host) -> Result<Self, Error> {
        let (mut members, mut total_bytes, mut contents) = (Vec::new(), 0, Contents::default());
        let keep = |index, graph: Graph| {
            contents.add(&graph.contents());
            let size = (graph.node_count(), graph.edge_count());
            total_bytes += bytes(&graph);
            let budget = if graph.weights().is_some() { WEIGHTED_BUDGET } else { MEMORY_BUDGET };
            // A pipe cannot be read twice, so a lone network is always kept.
            let graph = (total_bytes <= budget || members.is_empty()).then_some(graph);
            members.push(Member { index, size, graph });
            Ok::<_, Error>(())
        };
        for_each_network(&dataset, host, |network| Ok(network.graph), keep)?;
        Ok(Self { dataset, members, contents })
    }

    /// The networks' classes. Those without one are named in the error.
    pub fn classes(&self) -> Result<Classes, Error> {
        Classes::new(&self.dataset.classes_of(&self.indices())?)
    }

    /// The options that its files were read with.
    pub fn reading(&self) -> &ReadOptions {
        &self.dataset.options().read
    }

    /// Reads one of its networks again, with the names of its nodes.
    pub fn network(&self, index: usize) -> Result<Network, Error> {
        Ok(self.dataset.load(self.members[index].index)?)
    }

    /// The dataset, with any networks that were skipped.
    pub fn dataset(&self) -> &Dataset {
        &self.dataset
    }

    /// The number of networks that were skipped.
    pub fn skipped(&self) -> usize {
        self.dataset.len() - self.members.len()
    }

    /// The dataset's indices of the networks that were not skipped.
    pub fn indices(&self) -> Vec<usize> {
        self.members.iter().map(|member| member.index).collect()
    }

    /// The place among these networks of the dataset's network `index`, unless it was skipped.
    pub fn place_of(&self, index: usize) -> Option<usize> {
        self.members.binary_search_by_key(&index, |member| member.index).ok()
    }
}

impl Networks for Corpus {
    fn count(&self) -> usize {
        self.members.len()
    }

    fn graph(&self, index: usize) -> Result<Cow<'_, Graph>, Error> {
        let member = &self.members[index];
        if let Some(graph) = &member.graph {
            return Ok(Cow::Borrowed(graph));
        }
        let network = self.dataset.load(member.index)?;
        Ok(Cow::Owned(network.graph))
    }

    fn size(&self, index: usize) -> Result<(usize, usize), Error> {
        Ok(self.members[index].size)
    }

    fn contents(&self) -> Contents {
        self.contents.clone()
    }

    fn name(&self, index: usize) -> Cow<'_, str> {
        self.dataset.name(self.members[index].index).into()
    }

    fn node_names(&self, index: usize) -> Result<Option<Vec<String>>, Error> {
        Ok(Some(self.network(index)?.node_names.iter().map(String::from).collect()))
    }
}
