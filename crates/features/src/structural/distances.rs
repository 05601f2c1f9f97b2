//! The distribution of distances, by 512 breadth-first searches at once, one in each bit.

use fearless_simd::{Level, dispatch, prelude::*, u64x8};
use netgraph::{Graph, structural_order};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{far_distances, ratio};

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
            let offset = Xoshiro256PlusPlus::seed_from_u64(seed).random_range(0..linked);
            let position = |lane| (lane * linked + offset) / LANES as u64;
            sources = (0..LANES as u64).map(|lane| order[position(lane) as usize]).collect();
        }
        Self {
            pairs: far_distances::count_pairs(graph, &sources).unwrap_or_else(
                || dispatch!(Level::new(), simd => count_pairs(simd, graph, &sources)),
            ),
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
    /// The same one step later; between steps, a copy.
    next: Vec<u64x8<S>>,
    /// The nodes that a source reached in the last step.
    frontier: Vec<u32>,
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
            frontier: Vec::new(),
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
        self.frontier = sources.to_vec();
    }

    /// Takes one step, and returns the number of (source, target) pairs that it joins.
    #[inline(always)]
    fn advance(&mut self) -> u64 {
        let graph = self.graph;
        let links: usize = self.frontier.iter().map(|&node| graph.degree(node) as usize).sum();
        self.candidates.clear();
        // Pulling is faster by the edge, but would make a long path quadratic.
        if links * 4 < 2 * graph.edge_count() + graph.node_count() {
            self.push();
        } else {
            self.pull();
        }
        let mut found = self.none;
        self.frontier.clear();
        for &node in &self.candidates {
            let (reached, next) = (&mut self.reached[node as usize], self.next[node as usize]);
            found += (next ^ *reached).count_ones();
            if !next.simd_eq(*reached).all_true() {
                self.frontier.push(node);
            }
            *reached = next;
            self.is_candidate[node as usize] = false;
        }
        found.iter().sum()
    }

    #[inline(always)]
    fn push(&mut self) {
        for &node in &self.frontier {
            let sources = self.reached[node as usize];
            for &neighbor in self.graph.neighbors(node) {
                self.next[neighbor as usize] |= sources;
                if !std::mem::replace(&mut self.is_candidate[neighbor as usize], true) {
                    self.candidates.push(neighbor);
                }
            }
        }
    }

    #[inline(always)]
    fn pull(&mut self) {
        for (node, next) in self.graph.nodes().zip(&mut self.next) {
            let mut sources = *next;
            for &neighbor in self.graph.neighbors(node) {
                sources |= self.reached[neighbor as usize];
            }
            *next = sources;
        }
        self.candidates.extend(self.graph.nodes());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn single_searches_count_the_same_pairs() {
        // A narrow lattice with its nodes scattered, then an edge apart and an isolated node.
        let scatter = |node: u32| node * 7 % 1200;
        let lattice = (3..1200).flat_map(|v| [(v - 3, v), (v - v % 3, v)]);
        let edges = lattice.map(|(u, v)| (scatter(u), scatter(v))).chain([(1200, 1201)]);
        let graph = Graph::from_edges(1203, edges).unwrap();
        let sources: Vec<_> = (0..1202).step_by(2).collect();
        let together = dispatch!(Level::new(), simd => count_pairs(simd, &graph, &sources));
        assert_eq!(far_distances::count_pairs(&graph, &sources), Some(together));
    }
}
