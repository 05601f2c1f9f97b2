//! What a large network needs: threads, and neighbours that lie close in memory.

use std::borrow::Cow;
use std::ops::Range;

use netgraph::Graph;
use rayon::prelude::*;

/// From this many nodes and edges on, threads pay.
const SHARED_SIZE: usize = 1 << 16;
/// From this many nodes on, a network outgrows the nearest caches.
const UNCACHED_NODES: usize = 1 << 17;

/// Whether memory should be asked for ahead of its use.
pub(crate) fn is_uncached(graph: &Graph) -> bool {
    graph.node_count() >= UNCACHED_NODES
}

/// `graph`, renumbered if it is large.
pub(crate) fn localized(graph: &Graph) -> Cow<'_, Graph> {
    if is_uncached(graph) {
        Cow::Owned(graph.in_breadth_first_order().0)
    } else {
        Cow::Borrowed(graph)
    }
}

/// Cuts `values`, one a node, into the parts that threads take; a small network is one part.
pub(crate) fn parts<'a, T: Send>(
    graph: &Graph,
    values: &'a mut [T],
) -> impl IndexedParallelIterator<Item = (Range<u32>, &'a mut [T])> + use<'a, T> {
    let is_shared = graph.node_count() + graph.edge_count() >= SHARED_SIZE;
    let count = if is_shared { 4 * rayon::current_num_threads() } else { 1 };
    let size = values.len().div_ceil(count).max(1);
    values.par_chunks_mut(size).enumerate().with_max_len(1).map(move |(part, values)| {
        ((part * size) as u32..(part * size + values.len()) as u32, values)
    })
}
