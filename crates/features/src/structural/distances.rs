//! The distribution of distances, by 512 breadth-first searches at once, one in each bit.

use std::ops::Range;

use fearless_simd::{dispatch, prelude::*, u64x8};
use llna_core::Draws;
use netgraph::{Graph, structural_order};
use prefetch_index::prefetch_index;
use rayon::prelude::*;

use super::{far_distances, ratio};
use crate::large::{is_uncached, parts};

const LANES: usize = 512;

/// The most nodes with an edge for which every one is a source.
const EXACT_UP_TO: usize = 4096;

pub(super) struct Distances {
    /// The number of (source, target) pairs at each distance from 1.
    pairs: Vec<u64>,
    /// How many nodes each source stands for.
    source_weight: f64,
    nodes: f64,
}

impl Distances {
    pub(super) fn measure(graph: &Graph, seed: u64) -> Self {
        let mut sources: Vec<u32> = graph.nodes().filter(|&node| graph.degree(node) > 0).collect();
        let linked = sources.len() as u64;
        if sources.len() > EXACT_UP_TO {
            // Isolated nodes come last in this order, beyond the sample.
            let order = structural_order(graph);
            let offset = Draws::new(seed).below_wide(linked);
            let position = |lane| (lane * linked + offset) / LANES as u64;
            sources = (0..LANES as u64).map(|lane| order[position(lane) as usize]).collect();
        }
        Self {
            pairs: match far_distances::are_far(graph) {
                true => far_distances::count_pairs(graph, &sources),
                false => {
                    dispatch!(crate::simd::level(), simd => count_pairs(simd, graph, &sources))
                }
            },
            source_weight: ratio(linked as f64, sources.len() as f64),
            nodes: graph.node_count() as f64,
        }
    }

    /// The mean number of nodes at `distance`, which is at least 1, from a node.
    pub(super) fn mean_nodes_at(&self, distance: usize) -> f64 {
        let pairs = self.pairs.get(distance - 1).copied().unwrap_or(0);
        ratio(pairs as f64 * self.source_weight, self.nodes)
    }

    pub(super) fn mean(&self) -> f64 {
        let total: u128 = (1..).zip(&self.pairs).map(|(d, &pairs)| d * u128::from(pairs)).sum();
        ratio(total as f64, self.pairs.iter().sum::<u64>() as f64)
    }

    pub(super) fn greatest(&self) -> f64 {
        self.pairs.len() as f64
    }
}

#[inline(always)]
fn count_pairs<S: Simd>(simd: S, graph: &Graph, sources: &[u32]) -> Vec<u64> {
    let mut pairs = Vec::new();
    let mut search = Search::new(simd, graph);
    for batch in sources.chunks(LANES) {
        search.restart(batch);
        for level in 0.. {
            match (search.advance(), pairs.get_mut(level)) {
                (0, _) => break,
                (found, Some(total)) => *total += found,
                (found, None) => pairs.push(found),
            }
        }
    }
    pairs
}

struct Search<'a, S: Simd> {
    graph: &'a Graph,
    none: u64x8<S>,
    /// For each node, the sources that have reached it.
    reached: Vec<u64x8<S>>,
    /// The same one step later. Between steps it is a copy, or after a pull what was before.
    next: Vec<u64x8<S>>,
    /// The nodes that a source reached in the last step, unless that was a pull.
    frontier: Option<Vec<u32>>,
    /// The sum of their degrees.
    links: usize,
    /// The nodes that a source may reach in this step.
    candidates: Vec<u32>,
    is_candidate: Vec<bool>,
}

impl<'a, S: Simd> Search<'a, S> {
    #[inline(always)]
    fn new(simd: S, graph: &'a Graph) -> Self {
        let (none, nodes) = (u64x8::splat(simd, 0), graph.node_count());
        Self {
            graph,
            none,
            reached: vec![none; nodes],
            next: vec![none; nodes],
            frontier: None,
            links: 0,
            candidates: Vec::new(),
            is_candidate: vec![false; nodes],
        }
    }

    #[inline(always)]
    fn restart(&mut self, sources: &[u32]) {
        self.reached.fill(self.none);
        for (lane, &source) in sources.iter().enumerate() {
            self.reached[source as usize][lane / 64] |= 1 << (lane % 64);
        }
        self.next.copy_from_slice(&self.reached);
        self.frontier = Some(sources.to_vec());
        self.links = sources.iter().map(|&node| self.graph.degree(node) as usize).sum();
    }

    /// Takes one step, and returns the number of (source, target) pairs that it joins.
    #[inline(always)]
    fn advance(&mut self) -> u64 {
        // Pulling is faster by the edge, but would make a long path quadratic.
        let is_wide = self.links * 4 >= 2 * self.graph.edge_count() + self.graph.node_count();
        if is_wide { self.pull() } else { self.push() }
    }

    #[inline(always)]
    fn push(&mut self) -> u64 {
        let mut frontier = match self.frontier.take() {
            Some(frontier) => frontier,
            None => self.catch_up(),
        };
        for node in frontier.drain(..) {
            let sources = self.reached[node as usize];
            for &neighbor in self.graph.neighbors(node) {
                self.next[neighbor as usize] |= sources;
                if !std::mem::replace(&mut self.is_candidate[neighbor as usize], true) {
                    self.candidates.push(neighbor);
                }
            }
        }
        let (mut found, mut links) = (self.none, 0);
        for node in self.candidates.drain(..) {
            let (reached, next) = (&mut self.reached[node as usize], self.next[node as usize]);
            found += (next ^ *reached).count_ones();
            if !next.simd_eq(*reached).all_true() {
                frontier.push(node);
                links += self.graph.degree(node) as usize;
            }
            *reached = next;
            self.is_candidate[node as usize] = false;
        }
        (self.frontier, self.links) = (Some(frontier), links);
        found.iter().sum()
    }

    /// After a pull, makes `next` a copy again, and gives the nodes at which it was not.
    #[inline(always)]
    fn catch_up(&mut self) -> Vec<u32> {
        let mut changed = Vec::new();
        for (node, (next, &reached)) in (0..).zip(self.next.iter_mut().zip(&self.reached)) {
            if !next.simd_eq(reached).all_true() {
                *next = reached;
                changed.push(node);
            }
        }
        changed
    }

    #[inline(always)]
    fn pull(&mut self) -> u64 {
        let (graph, none, reached) = (self.graph, self.none, &self.reached[..]);
        let pull_part = |(nodes, next)| {
            none.simd.vectorize(
                #[inline(always)]
                || pull_into(graph, none, reached, nodes, next),
            )
        };
        let by_part = parts(graph, &mut self.next).map(pull_part);
        let (found, links) = by_part.reduce(|| (0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
        std::mem::swap(&mut self.reached, &mut self.next);
        (self.frontier, self.links) = (None, links);
        found
    }
}

/// Gives the pairs that are joined at `nodes`, and the sum of the degrees where there are any.
#[inline(always)]
fn pull_into<S: Simd>(
    graph: &Graph,
    none: u64x8<S>,
    reached: &[u64x8<S>],
    nodes: Range<u32>,
    next: &mut [u64x8<S>],
) -> (u64, usize) {
    let (mut found, mut links, is_uncached) = (none, 0, is_uncached(graph));
    for (node, next) in nodes.zip(next) {
        let (before, neighbors) = (reached[node as usize], graph.neighbors(node));
        let mut sources = before;
        if is_uncached {
            let queue = llna_core::prefetch::neighbors_from(graph, node);
            for (at, &neighbor) in neighbors.iter().enumerate() {
                prefetch_index(reached, queue.get(at + 48).map_or(0, |&later| later as usize));
                sources |= reached[neighbor as usize];
            }
        } else {
            for &neighbor in neighbors {
                sources |= reached[neighbor as usize];
            }
        }
        found += (sources ^ before).count_ones();
        links += neighbors.len() * usize::from(!sources.simd_eq(before).all_true());
        *next = sources;
    }
    (found.iter().sum(), links)
}
