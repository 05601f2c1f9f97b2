//! The automaton bank: many short runs of random rules from starts that structure decides.

use std::ops::Range;

use llna_core::{Ensemble, LANES, LaneBits, Rule, RuleBlock};
use netgraph::Graph;
use rand::{Rng, RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::structural::triangles::triangles_per_node;

const STEPS: usize = 4;
const COUNTS: usize = 2 * STEPS * LANES;

/// A bank of automata, drawn from a seed.
#[derive(Debug, Clone)]
pub struct Bank {
    rules: RuleBlock,
    by_degree: Vec<LaneBits>,
    by_clustering: Vec<LaneBits>,
    keeps_structure: LaneBits,
    takes_label: LaneBits,
    label_key: u64,
}

impl Bank {
    /// The SVM's cost of a margin violation.
    pub const C: f64 = 10.0;

    /// Draws the rules and the starts.
    pub fn new(seed: u64) -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let rules: Vec<_> = (0..LANES).map(|_| Rule::from_index(random.next_u32())).collect();
        let bits: Vec<u128> = (0..LANES).map(|_| random.random()).collect();
        let uniform: Vec<f64> = (0..LANES).map(|_| random.random()).collect();
        let by_degree = (0..4096u32).map(|degree| {
            let class = if degree < 8 { degree } else { degree.pow(2).ilog2() * 3 / 2 - 1 };
            LaneBits::from_fn(|lane| match lane % 8 {
                0..4 => bits[lane] >> class & 1 == 1,
                4..7 => f64::from(degree) > libm::pow(64.0, uniform[lane]),
                _ => false,
            })
        });
        let by_clustering = (0..=256).map(|level| {
            LaneBits::from_fn(|lane| lane % 8 == 7 && f64::from(level) > 256.0 * uniform[lane])
        });
        Self {
            rules: RuleBlock::new(&rules).expect("one rule a lane"),
            by_degree: by_degree.collect(),
            by_clustering: by_clustering.collect(),
            keeps_structure: LaneBits::from_fn(|lane| lane % 3 != 1),
            takes_label: LaneBits::from_fn(|lane| lane % 3 != 0),
            label_key: random.random(),
        }
    }

    /// The name of each value of [`Bank::describe`].
    pub fn column_names() -> Vec<String> {
        let names = |block| (0..COUNTS).map(move |count| format!("{block}_{count}"));
        names("log").chain(names("share")).collect()
    }

    /// The blocks of columns over which the SVM's kernel takes distances.
    pub fn blocks() -> Vec<Range<usize>> {
        vec![0..COUNTS, COUNTS..2 * COUNTS]
    }

    /// The row that the SVM takes, all finite.
    pub fn describe(&self, graph: &Graph, use_node_labels: bool) -> Vec<f64> {
        let ensemble = Ensemble::new(graph);
        let triangles = triangles_per_node(graph);
        let start = |&node: &u32| {
            let degree = u64::from(graph.degree(node));
            let level = 512 * triangles[node as usize] / (degree * degree - degree).max(1);
            let bits =
                self.by_degree[degree.min(4095) as usize] | self.by_clustering[level as usize];
            let Some(labels) = graph.labels().filter(|_| use_node_labels) else { return bits };
            let key = labels[node as usize].0 ^ self.label_key;
            let label = LaneBits(Xoshiro256PlusPlus::seed_from_u64(key).random());
            (bits & self.keeps_structure) ^ (label & self.takes_label)
        };
        let mut state: Vec<_> = ensemble.nodes().iter().map(start).collect();
        let mut counts = Vec::with_capacity(COUNTS);
        for _ in 0..STEPS {
            let next = ensemble.step(&self.rules, &state).expect("one state a node");
            state.iter_mut().zip(&next).for_each(|(before, &after)| *before = *before & after);
            counts.extend(LaneBits::count(&next));
            counts.extend(LaneBits::count(&state));
            state = next;
        }
        let nodes = graph.node_count().max(1) as f64;
        let logs = counts.iter().map(|&count| libm::log1p(count.into()));
        logs.chain(counts.iter().map(|&count| (f64::from(count) / nodes).sqrt())).collect()
    }
}
