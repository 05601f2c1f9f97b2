//! Triangle counts that stay fast on hubs and in dense cores.
//!
//! Nodes are ranked by descending degree. Each edge's common neighbours are counted once, by testing
//! the neighbours of its end of lower degree against a bitset of the other end's. A node of high
//! degree keeps its best-ranked neighbours as bits too, so that one instruction tests 512.
//!
//! For example, in a triangle 0, 1, 2 with a leaf 3 at node 0, the edges 01, 02 and 12 each have one
//! common neighbour and 03 has none. Added to both ends that gives 2, 2, 2, 0: twice the triangles.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::{dispatch, prelude::*, u64x8};
use llna_core::{LANES, LaneBits};
use netgraph::Graph;
use prefetch_index::prefetch_index;
use rayon::prelude::*;

use crate::large::{is_uncached, parts};

/// The list entries that the caches hold.
const CACHED_TAILS: usize = 1 << 21;

/// The number of triangles that each node is a corner of.
pub(crate) fn triangles_per_node(graph: &Graph) -> Vec<u64> {
    dispatch!(crate::simd::level(), simd => count(simd, graph))
}

#[inline(always)]
fn count<S: Simd>(simd: S, graph: &Graph) -> Vec<u64> {
    let rows = RankedNeighbors::new(simd, graph);
    let mut twice = vec![0; graph.node_count()];
    let from_other_parts: Vec<_> = graph.nodes().map(|_| AtomicU64::new(0)).collect();
    parts(graph, &mut twice).for_each(|(nodes, twice)| {
        simd.vectorize(
            #[inline(always)]
            || rows.count_part(nodes, twice, &from_other_parts),
        )
    });
    let sums = twice.into_iter().zip(from_other_parts);
    sums.map(|(own, more)| (own + more.into_inner()) / 2).collect()
}

#[inline(always)]
fn word_mut(blocks: &mut [LaneBits], rank: u32) -> &mut u64 {
    &mut cast_slice_mut(blocks)[rank as usize / 64]
}

#[inline(always)]
fn bit(rank: u32) -> u64 {
    1 << (rank % 64)
}

/// The ranks of each node's neighbours: the first ranks as a bitset, the others as a list.
struct RankedNeighbors<'a, S: Simd> {
    graph: &'a Graph,
    simd: S,
    ranks: Vec<u32>,
    heads: Vec<LaneBits>,
    tails: Vec<u32>,
    /// Where each row starts in `heads` and in `tails`, then where they end.
    starts: Vec<(usize, usize)>,
}

impl<'a, S: Simd> RankedNeighbors<'a, S> {
    #[inline(always)]
    fn new(simd: S, graph: &'a Graph) -> Self {
        // For each degree, the nodes that have at least that.
        let mut at_least = vec![0u32; graph.max_degree() as usize + 2];
        graph.nodes().for_each(|node| at_least[graph.degree(node) as usize] += 1);
        (1..at_least.len()).rev().for_each(|degree| at_least[degree - 1] += at_least[degree]);
        let mut unused = at_least[1..].to_vec();
        let take_rank = |node| {
            let rank = &mut unused[graph.degree(node) as usize];
            std::mem::replace(rank, *rank + 1)
        };
        let ranks: Vec<u32> = graph.nodes().map(take_rank).collect();

        let mut heads = Vec::new();
        let mut tails = Vec::with_capacity(2 * graph.edge_count());
        let mut starts = Vec::with_capacity(graph.node_count() + 1);
        for node in graph.nodes() {
            // The bitset covers the nodes with at least an eighth of this degree, and costs at most
            // eight bytes a neighbour.
            let eighth = graph.degree(node) as usize / 8;
            let mut blocks = (at_least[eighth] as usize).div_ceil(LANES).min(eighth);
            let ranks = graph.neighbors(node).iter().map(|&neighbor| ranks[neighbor as usize]);
            // Where most neighbours would stay in the list, it is only more memory to read.
            let covered = || ranks.clone().filter(|&rank| (rank as usize) < blocks * LANES).count();
            if (1..graph.node_count().div_ceil(LANES)).contains(&blocks)
                && 3 * covered() < ranks.len()
            {
                blocks = 0;
            }
            let start = heads.len();
            starts.push((start, tails.len()));
            heads.resize(start + blocks, LaneBits::default());
            if blocks == 0 {
                tails.extend(ranks);
                continue;
            }
            for rank in ranks {
                if (rank as usize) < blocks * LANES {
                    *word_mut(&mut heads[start..], rank) |= bit(rank);
                } else {
                    tails.push(rank);
                }
            }
        }
        starts.push((heads.len(), tails.len()));
        Self { graph, simd, ranks, heads, tails, starts }
    }

    /// Adds the common neighbours of each edge whose higher end is among `nodes` to both its ends.
    #[inline(always)]
    fn count_part(&self, nodes: Range<u32>, own: &mut [u64], others: &[AtomicU64]) {
        let Self { graph, ranks, .. } = self;
        let mut marked = vec![LaneBits::default(); graph.node_count().div_ceil(LANES)];
        let mut lesser = Vec::new();
        for node in nodes.clone() {
            if is_uncached(graph) && node + 4 < nodes.end {
                self.look_ahead(node);
            }
            let (neighbors, rank) = (graph.neighbors(node), ranks[node as usize]);
            lesser.resize(neighbors.len(), 0);
            let mut lesser_count = 0;
            for &neighbor in neighbors {
                let other = ranks[neighbor as usize];
                *word_mut(&mut marked, other) |= bit(other);
                lesser[lesser_count] = neighbor;
                lesser_count += usize::from(other > rank);
            }
            for (at, &other) in lesser[..lesser_count].iter().enumerate() {
                if self.tails.len() > CACHED_TAILS && at + 2 < lesser_count {
                    self.fetch_tail(lesser[at + 2]);
                }
                let common = self.count_marked(other, &marked);
                // In a large network the other end's sum is far away, so it is left alone if it can be.
                if common == 0 && own.len() < others.len() {
                    continue;
                }
                own[(node - nodes.start) as usize] += common;
                match own.get_mut(other.wrapping_sub(nodes.start) as usize) {
                    Some(sum) => *sum += common,
                    None => _ = others[other as usize].fetch_add(common, Ordering::Relaxed),
                }
            }
            for &neighbor in neighbors {
                *word_mut(&mut marked, ranks[neighbor as usize]) = 0;
            }
        }
    }

    #[inline(always)]
    fn look_ahead(&self, node: u32) {
        for &neighbor in self.graph.neighbors(node + 4) {
            prefetch_index(&self.starts, neighbor as usize);
            prefetch_index(&self.ranks, neighbor as usize);
        }
        for &neighbor in self.graph.neighbors(node + 2) {
            prefetch_index(&self.tails, self.starts[neighbor as usize].1);
        }
    }

    #[inline(always)]
    fn fetch_tail(&self, node: u32) {
        let entries = self.starts[node as usize].1..self.starts[node as usize + 1].1;
        entries.step_by(16).take(32).for_each(|entry| prefetch_index(&self.tails, entry));
    }

    /// How many neighbours of `node` are in `marked`.
    #[inline(always)]
    fn count_marked(&self, node: u32, marked: &[LaneBits]) -> u64 {
        let (start, end) = (self.starts[node as usize], self.starts[node as usize + 1]);
        let mut count = 0;
        if start.0 < end.0 {
            let (load, mut counts) =
                (|bits| u64x8::simd_from(self.simd, bits), u64x8::splat(self.simd, 0));
            for (head, marks) in self.heads[start.0..end.0].iter().zip(marked) {
                counts += (load(head.0) & load(marks.0)).count_ones();
            }
            count = counts.iter().sum();
        }
        let words: &[u64] = cast_slice(marked);
        let last = words.len() - 1;
        // The bound changes no index, and spares each a check.
        let is_marked = |&rank: &u32| words[(rank as usize / 64).min(last)] >> (rank % 64) & 1;
        count + self.tails[start.1..end.1].iter().map(is_marked).sum::<u64>()
    }
}
