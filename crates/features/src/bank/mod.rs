//! The automaton bank: many short runs of random rules from starts that structure decides.

mod automata;
mod crew;
mod measures;
mod surroundings;
#[cfg(test)]
mod tests;

use std::fmt;
use std::sync::LazyLock;

use llna_core::{Draws, Ensemble, LANES, LaneBits};
use netgraph::Graph;
use rayon::prelude::*;

use automata::Automaton;
use crew::Crew;

const CREWS: usize = 2;
const STEPS: usize = 4;
const COLUMNS: usize = CREWS * STEPS * LANES;

/// 1,024 Life-like automata, each with its own random rule and its own start, run for four updates.
///
/// A start asks two questions of each node, such as "is its degree above 5?" and "do more than 12
/// nodes lie within three edges?", and the node is alive if exactly one holds. After each update
/// an automaton counts the nodes that made one kind of transition. The columns are ln(4 + count).
///
/// A vector depends on the network and the seed alone: no bit changes with the numbering of the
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
    crews: [Crew; CREWS],
}

impl Bank {
    /// The cost of a margin violation that suits the SVM.
    pub const C: f64 = 4.0;

    /// Draws the automata. Keep the bank: that costs as much as describing many small networks.
    pub fn new(seed: u64) -> Self {
        Self { seed, crews: draw(seed).map(|(automata, key)| Crew::new(&automata, key)) }
    }

    /// The name of each value of [`Bank::describe`], such as `automaton_17_step_2`.
    pub fn column_names() -> Vec<String> {
        let name = |column: usize| {
            let automaton = column / (STEPS * LANES) * LANES + column % LANES;
            format!("automaton_{automaton}_step_{}", column / LANES % STEPS + 1)
        };
        (0..COLUMNS).map(name).collect()
    }

    /// The vector of `graph`, all finite. With `use_node_labels`, its labels shape the starts too,
    /// if it has any. Vectors made with labels are not comparable to those made without.
    pub fn describe(&self, graph: &Graph, use_node_labels: bool) -> Vec<f64> {
        static COMMON_VALUES: LazyLock<Vec<f64>> = LazyLock::new(|| (0..4096).map(value).collect());
        let common_values = &COMMON_VALUES[..];
        let look_up = |&count: &u32| {
            common_values.get(count as usize).copied().unwrap_or_else(|| value(count))
        };

        let graph = &*crate::large::localized(graph);
        let profiles = measures::profiles(graph);
        let ensemble = Ensemble::new(graph);
        let labels = graph.labels().filter(|_| use_node_labels);
        let mut row = Vec::with_capacity(COLUMNS);
        // Threads share the cost of fresh memory.
        let blank = rayon::iter::repeat_n(LaneBits::default(), graph.node_count());
        let mut states = [(); 2].map(|()| blank.clone().with_min_len(1 << 14).collect());
        for crew in &self.crews {
            crew.run(&ensemble, &profiles, labels, &mut states, |counts| {
                row.extend(counts.iter().map(look_up))
            });
        }
        row
    }
}

impl fmt::Debug for Bank {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Bank").field("seed", &self.seed).finish_non_exhaustive()
    }
}

/// Each crew's automata, and the key of its labels' bits.
fn draw(seed: u64) -> [(Vec<Automaton>, u64); CREWS] {
    let mut random = Draws::new(seed);
    std::array::from_fn(|_| {
        let automata = (0..LANES).map(|lane| Automaton::draw(lane, &mut random)).collect();
        (automata, random.word())
    })
}

/// A count's column. The offset keeps a difference of one node in a tiny count from weighing much.
fn value(count: u32) -> f64 {
    libm::log(4.0 + f64::from(count))
}
