//! Whether a TU set is directed, which only its arcs tell.
//!
//! | The arcs | The set is |
//! |---|---|
//! | Each is listed both ways, as the format asks of undirected edges | undirected |
//! | Some rise and some fall, without their reverses | directed |
//! | All rise, or all fall: one triangle of the matrix | undirected, unless each graph is a flow |
//!
//! A triangle is how a careless export lists undirected edges, but also how acyclic graphs look once
//! they are sorted. A flow has one source and one sink, as a neural architecture or a workflow
//! does, which the accident of a numbering does not give every graph of a set.

use super::graphs::PackedGraphs;
use crate::error::Parsed;

/// What one pass over all the arcs shows.
#[derive(Default)]
pub(super) struct Balance {
    rising: usize,
    falling: usize,
    /// The hashes of the rising arcs less those of the falling ones, so zero if they pair up.
    sum: u64,
}

impl Balance {
    #[inline]
    pub fn add(&mut self, from: usize, to: usize) {
        self.rising += usize::from(from < to);
        self.falling += usize::from(from > to);
        let pair = (from.min(to) as u64) << 32 ^ from.max(to) as u64;
        let mixed = pair.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let hash = (mixed ^ mixed >> 32).wrapping_mul(mixed | 1);
        self.sum = self.sum.wrapping_add(hash.wrapping_mul(from.cmp(&to) as u64));
    }

    /// Whether there are arcs, and they all lie in one triangle.
    pub fn is_triangle(&self) -> bool {
        (self.rising == 0) != (self.falling == 0)
    }

    pub fn is_directed(&self, graphs: &PackedGraphs) -> Parsed<bool> {
        if self.sum == 0 && self.rising == self.falling {
            return Ok(false);
        }
        let mut has_sparse_flow = false;
        for graph in 0..graphs.len() {
            let (mut ends, nodes) = (graphs.ends(graph)?, graphs.node_count(graph));
            ends.retain(|(u, v)| u != v);
            ends.sort_unstable();
            ends.dedup();
            if !self.is_triangle() {
                if ends.iter().any(|&(u, v)| ends.binary_search(&(v, u)).is_err()) {
                    return Ok(true);
                }
            } else if is_flow(nodes, &ends) {
                // Any numbering makes a flow of a nearly complete graph.
                has_sparse_flow |= 3 * ends.len() < nodes * nodes.saturating_sub(1);
            } else {
                return Ok(false);
            }
        }
        Ok(has_sparse_flow)
    }
}

fn is_flow(nodes: usize, arcs: &[(u32, u32)]) -> bool {
    let [mut is_source, mut is_sink] = [(); 2].map(|()| vec![true; nodes]);
    for &(from, to) in arcs {
        (is_sink[from as usize], is_source[to as usize]) = (false, false);
    }
    [is_source, is_sink].iter().all(|marks| marks.iter().filter(|&&mark| mark).count() <= 1)
}
