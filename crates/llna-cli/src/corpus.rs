//! Datasets as the pipeline takes them.

use std::borrow::Cow;

use anyhow::{Result, ensure};
use llna::{Classes, Graph, Host, Networks};
use netio::{Dataset, Message, Network, Notes};
use rayon::prelude::*;

/// Networks beyond this many bytes are not kept, but read again when they are needed.
const MEMORY_BUDGET: usize = 384 << 20;
/// Networks that each thread gets between two hand-overs.
const BATCH_PER_THREAD: usize = 64;

/// Reads every network and runs `work` on it, in parallel, and hands the results to `take` in
/// order. Memory does not grow with their number. Tells the `host` what was dropped or skipped.
pub fn for_each_network<T: Send>(
    dataset: &Dataset,
    skip_bad: bool,
    host: &dyn Host,
    work: impl Fn(Network) -> Result<T> + Sync,
    mut take: impl FnMut(usize, T) -> Result<()>,
) -> Result<()> {
    dataset.notes().iter().for_each(|note| host.advise(note));
    host.begin("Reading networks", dataset.len());
    let (mut notes, mut skipped) = (Notes::default(), 0);
    let (mut first, mut batch_size) = (0, rayon::current_num_threads());
    while first < dataset.len() {
        let batch = first..dataset.len().min(first + batch_size);
        let read = |index| {
            let network = dataset.load(index)?;
            let found = (network.notes.clone(), bytes(&network.graph));
            Ok((found, work(network)))
        };
        let results: Vec<netio::Result<_>> = batch.clone().into_par_iter().map(read).collect();
        let mut batch_bytes = 0;
        for (index, result) in batch.clone().zip(results) {
            match result {
                Ok(((dropped, size), outcome)) => {
                    notes.merge(&dropped);
                    batch_bytes += size;
                    take(index, outcome?)?;
                }
                Err(error) if skip_bad => {
                    host.advise(&Message::from("skipped ").then(error.message()));
                    skipped += 1;
                }
                Err(error) => return Err(error.into()),
            }
        }
        ensure!(host.advance(batch.len()).is_continue(), llna::Error::Cancelled);
        // Large networks stay few at a time.
        if batch_bytes < MEMORY_BUDGET / 16 {
            batch_size = (2 * batch_size).min(BATCH_PER_THREAD * rayon::current_num_threads());
        }
        first = batch.end;
    }
    ensure!(skipped < dataset.len(), "none of the {skipped} networks could be read");
    notes.messages().iter().for_each(|note| host.advise(note));
    Ok(())
}

fn bytes(graph: &Graph) -> usize {
    size_of::<Graph>() + 8 * (graph.node_count() + graph.edge_count())
}

/// The readable networks of a dataset, each read once to check it.
pub struct Corpus {
    dataset: Dataset,
    members: Vec<Member>,
    have_node_labels: bool,
}

struct Member {
    index: usize,
    size: (usize, usize),
    graph: Option<Graph>,
}

impl Corpus {
    /// Reads `dataset`. An unreadable network is an error, or with `skip_bad` a note.
    pub fn read(dataset: Dataset, skip_bad: bool, host: &dyn Host) -> Result<Self> {
        let (mut members, mut total_bytes, mut have_node_labels) = (Vec::new(), 0, false);
        let keep = |index, graph: Graph| {
            have_node_labels |= graph.labels().is_some();
            let size = (graph.node_count(), graph.edge_count());
            total_bytes += bytes(&graph);
            // A pipe cannot be read twice, so a lone network is always kept.
            let graph = (total_bytes <= MEMORY_BUDGET || members.is_empty()).then_some(graph);
            members.push(Member { index, size, graph });
            Ok(())
        };
        for_each_network(&dataset, skip_bad, host, |network| Ok(network.graph), keep)?;
        Ok(Self { dataset, members, have_node_labels })
    }

    /// The networks' classes. Those without one are named in the error.
    pub fn classes(&self) -> Result<Classes> {
        Ok(Classes::new(&self.dataset.classes_of(&self.indices())?)?)
    }

    pub(crate) fn dataset(&self) -> &Dataset {
        &self.dataset
    }

    /// The dataset's indices of the networks that were not skipped.
    pub(crate) fn indices(&self) -> Vec<usize> {
        self.members.iter().map(|member| member.index).collect()
    }

    /// The place among these networks of the dataset's network `index`, unless it was skipped.
    pub(crate) fn place_of(&self, index: usize) -> Option<usize> {
        self.members.binary_search_by_key(&index, |member| member.index).ok()
    }
}

impl Networks for Corpus {
    fn count(&self) -> usize {
        self.members.len()
    }

    fn graph(&self, index: usize) -> Result<Cow<'_, Graph>, llna::Error> {
        let member = &self.members[index];
        if let Some(graph) = &member.graph {
            return Ok(Cow::Borrowed(graph));
        }
        let network = self.dataset.load(member.index).map_err(|e| llna::Error::Source(e.into()))?;
        Ok(Cow::Owned(network.graph))
    }

    fn size(&self, index: usize) -> Result<(usize, usize), llna::Error> {
        Ok(self.members[index].size)
    }

    fn have_node_labels(&self) -> bool {
        self.have_node_labels
    }

    fn name(&self, index: usize) -> Cow<'_, str> {
        self.dataset.name(self.members[index].index).into()
    }
}
