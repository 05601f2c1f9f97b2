//! The nodes and edges that matter most over many networks that share names.

use std::collections::{BTreeMap, HashMap};

use netgraph::{Graph, Naming};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;

use super::explanation::Explanation;

/// The networks of each side are dealt into this many blocks, and resampling draws whole blocks.
/// So memory grows with the names, not with the networks.
const BLOCKS: usize = 20;
const RESAMPLES: usize = 200;

/// The most nodes, and the most edges, that are ranked.
const MAX_RANKED: usize = 20_000;

/// A node, or an edge, and its place among its kind.
#[derive(Debug, Clone, PartialEq)]
pub struct Ranked {
    /// The node's name, or that of the edge's first end.
    pub node: String,
    /// The name of the edge's other end.
    pub other: Option<String>,
    /// How much it supports the model's answers on average, with each answer counting alike
    /// however many networks got it. A network that lacks it counts with 0.
    pub score: f64,
    /// The networks that have it.
    pub networks: usize,
    /// Its ranks, from 1, in the middle 90% of resamples of the networks.
    pub ranks: [usize; 2],
    /// The share of those resamples in which it is among the first ten.
    pub stability: f64,
}

/// Sums of scores by name. Networks are added one at a time.
#[derive(Debug, Default)]
pub struct Ranking {
    /// By the key of a node.
    names: HashMap<u64, String>,
    nodes: Tally<u64>,
    edges: Tally<[u64; 2]>,
    /// How many networks each side has.
    sizes: BTreeMap<Side, usize>,
}

/// The networks that are explained towards one class, and that got it or did not.
type Side = (Option<usize>, bool);

#[derive(Debug, Default)]
struct Tally<K> {
    places: HashMap<K, usize>,
    /// Each item's key, and the networks that have it.
    items: Vec<(K, usize)>,
    /// For each side and item, the sum of its scores in each block.
    sums: BTreeMap<Side, Vec<[f32; BLOCKS]>>,
}

/// For each side, what each block's sum is multiplied by.
type Weights = BTreeMap<Side, [f32; BLOCKS]>;

impl Ranking {
    /// Adds a network, with a `name` for each node. It is passed over if its nodes are only
    /// numbered, unless the model rests on those numbers.
    pub fn add<S: Into<String>>(
        &mut self,
        graph: &Graph,
        explanation: &Explanation,
        name: impl Fn(usize) -> S,
    ) {
        if graph.naming() == Naming::Numbers && !explanation.by_name {
            return;
        }
        for node in graph.nodes() {
            self.names.entry(graph.node_key(node)).or_insert_with(|| name(node as usize).into());
        }
        let side = (explanation.class, explanation.favored);
        let size = self.sizes.entry(side).or_default();
        let block = *size % BLOCKS;
        *size += 1;
        let nodes =
            graph.nodes().map(|node| graph.node_key(node)).zip(explanation.nodes.iter().copied());
        self.nodes.add(side, block, nodes);
        let edges = explanation.edges.iter().map(|edge| {
            let [from, to] = edge.ends.map(|end| graph.node_key(end));
            (if explanation.directed || from < to { [from, to] } else { [to, from] }, edge.score)
        });
        self.edges.add(side, block, edges);
    }

    /// The nodes that at least two networks have, the most telling first. There are none unless
    /// the networks mostly share their names.
    pub fn nodes(&self) -> Vec<Ranked> {
        self.ranked(&self.nodes, |key| (key, None))
    }

    /// As [`Ranking::nodes`], where the model scores edges.
    pub fn edges(&self) -> Vec<Ranked> {
        self.ranked(&self.edges, |[from, to]| (from, Some(to)))
    }

    fn are_shared(&self) -> bool {
        let networks = self.nodes.items.iter().map(|&(_, networks)| networks);
        2 * networks.clone().filter(|&count| count > 1).sum::<usize>() > networks.sum()
    }

    /// The weights that give the mean of the sides' means, of the blocks that `pick` draws.
    fn weights(&self, mut pick: impl FnMut(usize, usize) -> usize) -> Weights {
        let of_side = |(&side, &size): (&Side, &usize)| {
            let (mut weights, mut networks, blocks) = ([0.0; BLOCKS], 0, size.min(BLOCKS));
            for block in (0..blocks).map(|turn| pick(turn, blocks)) {
                weights[block] += 1.0;
                networks += (size - block).div_ceil(BLOCKS);
            }
            // Against a class, or for a low number, a negative score supports the answer.
            let sign = if side.1 { 1.0 } else { -1.0 };
            (side, weights.map(|weight| sign * weight / (networks * self.sizes.len()) as f32))
        };
        self.sizes.iter().map(of_side).collect()
    }

    fn ranked<K: Copy + Sync>(
        &self,
        tally: &Tally<K>,
        ends: impl Fn(K) -> (u64, Option<u64>),
    ) -> Vec<Ranked> {
        let are_shared = self.are_shared();
        let shared = (0..tally.items.len()).filter(|&item| are_shared && tally.items[item].1 > 1);
        let mut best = tally.in_order(shared, &self.weights(|turn, _| turn));
        best.truncate(MAX_RANKED);
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
        let resamples: Vec<_> =
            (0..RESAMPLES).map(|_| self.weights(|_, blocks| rng.random_range(0..blocks))).collect();
        let ranks_in = |weights: &Weights| {
            let mut ranks = vec![0u32; best.len()];
            let order = tally.in_order(best.iter().map(|entry| entry.item), weights);
            (1..).zip(order).for_each(|(rank, entry)| ranks[entry.place] = rank);
            ranks
        };
        let ranks: Vec<_> = resamples.par_iter().map(ranks_in).collect();
        let ranked = |(place, entry): (usize, &Entry)| {
            let mut own: Vec<_> = ranks.iter().map(|ranks| ranks[place] as usize).collect();
            own.sort_unstable();
            let (key, networks) = tally.items[entry.item];
            let (node, other) = ends(key);
            Ranked {
                node: self.names[&node].clone(),
                other: other.map(|other| self.names[&other].clone()),
                score: entry.score.into(),
                networks,
                ranks: [own[RESAMPLES / 20], own[RESAMPLES - 1 - RESAMPLES / 20]],
                stability: own.partition_point(|&rank| rank <= 10) as f64 / RESAMPLES as f64,
            }
        };
        best.iter().enumerate().map(ranked).collect()
    }
}

/// An item, its place in the list that was scored, and its score.
struct Entry {
    item: usize,
    place: usize,
    score: f32,
}

impl<K: Copy + Eq + std::hash::Hash> Tally<K> {
    fn add(&mut self, side: Side, block: usize, scores: impl Iterator<Item = (K, f64)>) {
        let (sums, mut next) = (self.sums.entry(side).or_default(), 0);
        for (key, score) in scores {
            // Matrices list their items in one order, which spares the look-up.
            let item = match self.items.get(next) {
                Some(&(expected, _)) if expected == key => next,
                _ => *self.places.entry(key).or_insert_with(|| {
                    self.items.push((key, 0));
                    self.items.len() - 1
                }),
            };
            sums.resize(self.items.len(), [0.0; BLOCKS]);
            sums[item][block] += score as f32;
            self.items[item].1 += 1;
            next = item + 1;
        }
    }
}

impl<K> Tally<K> {
    /// `items` by falling score.
    fn in_order(&self, items: impl Iterator<Item = usize>, weights: &Weights) -> Vec<Entry> {
        let score = |item: usize| {
            let sides = self.sums.values().zip(weights.values());
            let blocks =
                sides.flat_map(|(sums, weights)| sums.get(item).into_iter().flatten().zip(weights));
            blocks.map(|(sum, weight)| sum * weight).sum::<f32>() + 0.0
        };
        let mut entries: Vec<_> = items
            .enumerate()
            .map(|(place, item)| Entry { item, place, score: score(item) })
            .collect();
        entries.sort_by(|a, b| b.score.total_cmp(&a.score));
        entries
    }
}
