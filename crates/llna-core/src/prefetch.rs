//! Hints for walking a graph that is larger than the processor's caches.

use netgraph::Graph;
use prefetch_index::prefetch_index;

/// How many nodes ahead a neighbour list is asked for. Where it lies is asked twice as early.
const AHEAD: usize = 8;

/// A hint that the neighbours of the nodes in `queue` will be read in turn. Give it anew at each
/// node, with what is left of the queue.
#[inline]
pub fn look_ahead(graph: &Graph, queue: &[u32]) {
    if let Some(&later) = queue.get(2 * AHEAD) {
        let (offsets, neighbors) = graph.rows();
        prefetch_index(offsets, later as usize);
        prefetch_index(neighbors, offsets[queue[AHEAD] as usize]);
    }
}

/// The neighbours of `node` and of all later nodes, end to end: the queue for [`look_ahead`] in a
/// walk over each node's neighbours' neighbours.
#[inline]
pub fn neighbors_from(graph: &Graph, node: u32) -> &[u32] {
    &graph.rows().1[graph.arcs(node).start..]
}
