//! The automaton bank: many short runs of random rules from starts that structure decides.

mod arc_questions;
mod automata;
mod backbone;
mod block;
mod fit;
mod measured;
mod measures;
mod node_questions;
mod observe;
mod run;
mod scales;
mod second_balls;
mod starts;
mod summaries;
mod surroundings;
#[cfg(test)]
mod tests;
mod values;

use std::fmt;
use std::sync::LazyLock;

use llna_core::{Draws, LANES};
use netgraph::Graph;

use automata::{Automaton, STEPS};
use block::Block;
pub use measured::Measured;
pub use scales::{EdgeScale, NodeScale, Scales};
pub(crate) use values::with_ways_of;

const BLOCKS: usize = 2;

/// What a count is raised by before its logarithm is taken. It keeps a difference of one node in a
/// tiny count from weighing much.
const OFFSET: f64 = 4.0;

/// What each update's columns are multiplied by if nodes have numbers. Later updates then mostly
/// stir the numbers' noise.
const FADING: [f64; STEPS] = [1.0, 0.5, 0.25, 0.25];

/// 1,024 Life-like automata, each with its own random rule and its own start, run for four updates.
///
/// A start asks two questions of each node, such as "is its degree above 5?" and "do more than 12
/// nodes lie within three edges?", and the node is alive if exactly one holds. After each update
/// an automaton counts the nodes that made one kind of transition. The columns are ln(4 + count).
///
/// With [`Scales`], starts also ask about the nodes' labels and numbers, and each automaton asks a
/// question of each arc, such as "is its weight above 0.3?". Where the answer is yes, the node sees
/// that neighbour inverted.
///
/// A vector depends on the network, the seed and the scales alone: no bit changes with the numbering of the
/// nodes or with the CPU. It is meant for an SVM with the kernel exp(−d/σ), where d is the
/// Euclidean distance of the columns as they are and σ its root mean square in training.
///
/// ```
/// use llna_features::Bank;
/// use netgraph::Graph;
///
/// let bank = Bank::new(0);
/// let path = Graph::from_edges(4, [(0, 1), (1, 2), (2, 3)])?;
/// let renumbered = Graph::from_edges(4, [(2, 0), (0, 3), (3, 1)])?;
/// assert_eq!(bank.describe(&path, false), bank.describe(&renumbered, false));
/// # Ok::<(), netgraph::GraphError>(())
/// ```
#[derive(Clone)]
pub struct Bank {
    seed: u64,
    scales: Scales,
    blocks: [Block; BLOCKS],
}

impl Bank {
    /// The cost of a margin violation that suits the SVM.
    pub const C: f64 = 4.0;

    /// The number of values in a vector.
    pub const COLUMNS: usize = BLOCKS * STEPS * LANES;

    /// The bank with [`Scales::node_label`].
    pub fn new(seed: u64) -> Self {
        Self::with_scales(seed, &Scales::node_label())
    }

    /// Draws the automata. Keep the bank: that costs as much as describing many small networks.
    pub fn with_scales(seed: u64, scales: &Scales) -> Self {
        let blocks = draw(seed).map(|(automata, key)| Block::new(&automata, key, scales));
        Self { seed, scales: scales.clone(), blocks }
    }

    /// What it reads beyond the topology.
    pub fn scales(&self) -> &Scales {
        &self.scales
    }

    /// The name of each value of a vector, such as `automaton_17_step_2`, if nothing was fitted.
    pub fn column_names() -> Vec<String> {
        Self::column_names_with(&Scales::default())
    }

    /// The same for `scales`. Their fingerprint ends each name: `automaton_17_step_2_5f0c91ae`.
    pub fn column_names_with(scales: &Scales) -> Vec<String> {
        let end = scales.fingerprint().map(|hash| format!("_{hash:08x}")).unwrap_or_default();
        let name = |column: usize| {
            let automaton = column / (STEPS * LANES) * LANES + column % LANES;
            format!("automaton_{automaton}_step_{}{end}", step_of(column) + 1)
        };
        (0..Self::COLUMNS).map(name).collect()
    }

    /// Whether `names` are those of a bank's columns, on any one set of scales.
    pub fn are_columns(names: &[String]) -> bool {
        let plain = Self::column_names();
        let end = names.first().and_then(|first| first.strip_prefix(&plain[0]));
        names.len() == plain.len()
            && end.is_some()
            && names.iter().zip(&plain).all(|(name, plain)| name.strip_prefix(plain) == end)
    }

    /// The vector of `graph`, all finite: of its topology alone, or with `use_data` as
    /// [`Bank::vector`] gives it. The two are not comparable.
    pub fn describe(&self, graph: &Graph, use_data: bool) -> Vec<f64> {
        let topology_alone = Scales::default();
        self.vector_with(
            if use_data { &self.scales } else { &topology_alone },
            &Measured::new(graph),
        )
    }

    /// The vector of a network, all finite. Data that it lacks counts as missing, and an absent
    /// weight as 1; to refuse it instead, check for [`Scales::needs`].
    pub fn vector(&self, network: &Measured<'_>) -> Vec<f64> {
        self.vector_with(&self.scales, network)
    }

    fn vector_with(&self, scales: &Scales, network: &Measured<'_>) -> Vec<f64> {
        static COMMON_VALUES: LazyLock<Vec<f64>> = LazyLock::new(|| (0..4096).map(value).collect());
        let common_values = &COMMON_VALUES[..];
        let look_up =
            |count: u32| common_values.get(count as usize).copied().unwrap_or_else(|| value(count));
        let mut row = Vec::with_capacity(Self::COLUMNS);
        run::run(&self.blocks, scales, network, |_, update| {
            let factor = factor(scales, update.step);
            row.extend(update.counts().iter().map(|&count| factor * look_up(count)));
        });
        row
    }

    /// The count behind each value of a [`Bank::vector`].
    pub fn counts(&self, vector: &[f64]) -> Vec<f64> {
        let count = |(column, value): (usize, &f64)| {
            (libm::exp(value / factor(&self.scales, step_of(column))) - OFFSET).round()
        };
        vector.iter().enumerate().map(count).collect()
    }

    /// The [`Bank::vector`] of a network of so many `nodes`, with each count taken per 100 nodes.
    pub fn per_node(&self, vector: &[f64], nodes: usize) -> Vec<f64> {
        let value = |(column, count): (usize, f64)| {
            factor(&self.scales, step_of(column)) * libm::log(OFFSET + 100.0 * count / nodes as f64)
        };
        self.counts(vector).into_iter().enumerate().map(value).collect()
    }

    /// The derivative of each value of a [`Bank::vector`] by its count.
    pub fn slopes(&self, vector: &[f64]) -> Vec<f64> {
        let slope = |(column, value): (usize, &f64)| {
            let factor = factor(&self.scales, step_of(column));
            factor / libm::exp(value / factor)
        };
        vector.iter().enumerate().map(slope).collect()
    }

    /// For each node, the sum of the `weights` of the columns that count it; absent ones are 0.
    ///
    /// A count is a sum over the nodes. So given a decision value's derivative by each count, this
    /// is each node's part in the decision. Nodes that a symmetry exchanges score exactly the same.
    pub fn node_scores(&self, network: &Measured<'_>, weights: &[f64]) -> Vec<f64> {
        // Sums are taken in single precision, which must neither overflow nor vanish.
        let unit = weights.iter().fold(f64::MIN_POSITIVE, |unit, weight| unit.max(weight.abs()));
        let mut scores = vec![0.0; network.graph.node_count()];
        run::run(&self.blocks, &self.scales, network, |block, update| {
            let first = (block * STEPS + update.step) * LANES;
            let weight = |lane| weights.get(first + lane).map_or(0.0, |w| (w / unit) as f32);
            for (&node, sum) in update.nodes.iter().zip(update.sums(&std::array::from_fn(weight))) {
                let node = network.old_numbers.as_ref().map_or(node, |old| old[node as usize]);
                scores[node as usize] += unit * f64::from(sum);
            }
        });
        scores
    }
}

impl fmt::Debug for Bank {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut bank = formatter.debug_struct("Bank");
        bank.field("seed", &self.seed).field("reads", &self.scales.reads()).finish_non_exhaustive()
    }
}

/// Each block's automata, and the key of its questions about data.
fn draw(seed: u64) -> [(Vec<Automaton>, u64); BLOCKS] {
    let mut random = Draws::new(seed);
    std::array::from_fn(|_| {
        let automata = (0..LANES).map(|lane| Automaton::draw(lane, &mut random)).collect();
        (automata, random.word())
    })
}

fn value(count: u32) -> f64 {
    libm::log(OFFSET + f64::from(count))
}

fn step_of(column: usize) -> usize {
    column / LANES % STEPS
}

fn factor(scales: &Scales, step: usize) -> f64 {
    if scales.node_numbers.is_empty() { 1.0 } else { FADING[step] }
}
