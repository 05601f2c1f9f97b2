//! Reading a dataset's networks in parallel, a batch at a time.

use netgraph::{Column, Graph};
use netio::{Dataset, Message, Network, Notes};
use rayon::prelude::*;

use crate::host::advance;
use crate::{Error, Host};

/// A batch of more bytes than this grows no further.
const BATCH_BYTES: usize = 24 << 20;
/// Networks that each thread gets between two hand-overs.
const BATCH_PER_THREAD: usize = 64;

/// Reads every network and runs `work` on it, in parallel, and hands the results to `take` in
/// order. Memory does not grow with their number. Tells the `host` what was dropped or skipped.
pub fn for_each_network<T: Send, E: Send + From<Error>>(
    dataset: &Dataset,
    host: &dyn Host,
    work: impl Fn(Network) -> Result<T, E> + Sync,
    mut take: impl FnMut(usize, T) -> Result<(), E>,
) -> Result<(), E> {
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
                Err(error) if dataset.options().skip_bad => {
                    host.advise(&Message::from("skipped ").then(error.message()));
                    skipped += 1;
                }
                Err(error) => return Err(Error::File(error).into()),
            }
        }
        advance(host, batch.len())?;
        // Large networks stay few at a time.
        if batch_bytes < BATCH_BYTES {
            batch_size = (2 * batch_size).min(BATCH_PER_THREAD * rayon::current_num_threads());
        }
        first = batch.end;
    }
    if skipped == dataset.len() {
        return Err(Error::Data(format!("none of the {skipped} networks could be read")).into());
    }
    notes.messages().iter().for_each(|note| host.advise(note));
    Ok(())
}

/// The memory that `graph` takes.
pub(super) fn bytes(graph: &Graph) -> usize {
    fn of_columns<T>(columns: &[Column<T>]) -> usize {
        columns.iter().map(|column| size_of_val(column) + size_of_val(&column.values[..])).sum()
    }
    let topology = size_of::<Graph>() + 8 * (graph.node_count() + graph.edge_count());
    topology
        + graph.weights().map_or(0, size_of_val)
        + graph.directions().map_or(0, size_of_val)
        + graph.node_keys().map_or(0, size_of_val)
        + of_columns(graph.node_labels())
        + of_columns(graph.node_numbers())
        + of_columns(graph.edge_labels())
        + of_columns(graph.edge_numbers())
}
