//! Triangle counts that stay fast on hubs and in dense cores.
//!
//! Nodes are ranked by descending degree. Each edge's common neighbours are counted once, by testing
//! the neighbours of its end of lower degree against a bitset of the other end's. A node of high
//! degree keeps its best-ranked neighbours as bits too, so that one instruction tests 512.

use std::cmp::Reverse;

use fearless_simd::{Level, dispatch, prelude::*, u64x8};
use netgraph::Graph;

const BLOCK_BITS: usize = 512;

/// The number of triangles that each node is a corner of.
pub(crate) fn triangles_per_node(graph: &Graph) -> Vec<u64> {
    dispatch!(Level::new(), simd => count(simd, graph))
}

#[inline(always)]
fn count<S: Simd>(simd: S, graph: &Graph) -> Vec<u64> {
    let none = u64x8::splat(simd, 0);
    let mut order: Vec<u32> = graph.nodes().collect();
    order.sort_by_key(|&node| Reverse(graph.degree(node)));
    let mut ranks = vec![0; order.len()];
    for (rank, &node) in (0..).zip(&order) {
        ranks[node as usize] = rank;
    }
    let rows = Rows::new(graph, &order, &ranks, none);

    let mut twice = vec![0u64; order.len()];
    let mut marked = vec![none; order.len().div_ceil(BLOCK_BITS)];
    let mut lesser = Vec::new();
    for (rank, &node) in (0..).zip(&order) {
        let neighbors = graph.neighbors(node);
        lesser.resize(neighbors.len(), 0);
        let mut lesser_count = 0;
        for &neighbor in neighbors {
            let other = ranks[neighbor as usize];
            *word_mut(&mut marked, other) |= bit(other);
            lesser[lesser_count] = other;
            lesser_count += usize::from(other > rank);
        }
        for &other in &lesser[..lesser_count] {
            let common = rows.count_marked(other, &marked, none);
            twice[rank as usize] += common;
            twice[other as usize] += common;
        }
        for &neighbor in neighbors {
            *word_mut(&mut marked, ranks[neighbor as usize]) = 0;
        }
    }
    ranks.iter().map(|&rank| twice[rank as usize] / 2).collect()
}

#[inline(always)]
fn word_mut<S: Simd>(blocks: &mut [u64x8<S>], rank: u32) -> &mut u64 {
    &mut blocks[rank as usize / BLOCK_BITS][rank as usize / 64 % 8]
}

#[inline(always)]
fn bit(rank: u32) -> u64 {
    1 << (rank % 64)
}

/// Each rank's neighbours: the first ranks as a bitset, the others as a list.
struct Rows<S: Simd> {
    heads: Vec<u64x8<S>>,
    tails: Vec<u32>,
    /// Where each row starts in `heads` and in `tails`, then where they end.
    starts: Vec<(usize, usize)>,
}

impl<S: Simd> Rows<S> {
    #[inline(always)]
    fn new(graph: &Graph, order: &[u32], ranks: &[u32], none: u64x8<S>) -> Self {
        let mut rows = Self { heads: Vec::new(), tails: Vec::new(), starts: vec![(0, 0)] };
        let mut peers = 0;
        for &node in order {
            // The bitset covers the nodes with at least an eighth of this degree, and costs at most
            // eight bytes a neighbour.
            let eighth = graph.degree(node) / 8;
            while order.get(peers).is_some_and(|&peer| graph.degree(peer) >= eighth) {
                peers += 1;
            }
            let blocks = peers.div_ceil(BLOCK_BITS).min(eighth as usize);
            let start = rows.heads.len();
            rows.heads.resize(start + blocks, none);
            for &neighbor in graph.neighbors(node) {
                let rank = ranks[neighbor as usize];
                if (rank as usize) < blocks * BLOCK_BITS {
                    *word_mut(&mut rows.heads[start..], rank) |= bit(rank);
                } else {
                    rows.tails.push(rank);
                }
            }
            rows.starts.push((rows.heads.len(), rows.tails.len()));
        }
        rows
    }

    /// How many neighbours of `rank` are in `marked`.
    #[inline(always)]
    fn count_marked(&self, rank: u32, marked: &[u64x8<S>], none: u64x8<S>) -> u64 {
        let (start, end) = (self.starts[rank as usize], self.starts[rank as usize + 1]);
        let mut counts = none;
        for (&head, &marks) in self.heads[start.0..end.0].iter().zip(marked) {
            counts += (head & marks).count_ones();
        }
        let mut count = counts.iter().sum();
        for &other in &self.tails[start.1..end.1] {
            let word = marked[other as usize / BLOCK_BITS][other as usize / 64 % 8];
            count += u64::from(word & bit(other) != 0);
        }
        count
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;

    #[test]
    fn counts_equal_those_of_testing_every_pair_of_neighbours() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
        for (nodes, edges) in [(1, 0), (9, 20), (70, 3000), (513, 9000), (3000, 25_000)] {
            // Squaring makes hubs, so rows have both a bitset and a list.
            let mut end = || (random.random::<f64>().powi(2) * nodes as f64) as u32;
            let edges: Vec<_> = (0..edges).map(|_| (end(), end())).collect();
            let graph = Graph::from_edges(nodes, edges).unwrap();
            let plain = graph.nodes().map(|node| {
                let row = graph.neighbors(node);
                let pairs = row.iter().flat_map(|&u| row.iter().map(move |&v| (u, v)));
                pairs.filter(|&(u, v)| u < v && graph.has_edge(u, v)).count() as u64
            });
            assert_eq!(triangles_per_node(&graph), plain.collect::<Vec<_>>());
        }
    }
}
