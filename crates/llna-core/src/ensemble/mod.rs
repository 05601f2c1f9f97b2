//! Many automata on one network, one bit of a vector each.

mod kernel;
mod lanes;
mod node;
mod plan;
mod sight;
mod sweep;

use netgraph::Graph;
use rayon::prelude::*;

use crate::by_degree::{ByDegree, DegreeClass};
use crate::rule::ninth;
use crate::{CpuPath, Error};
pub use lanes::{LaneBits, LaneCounts, RuleBlock, Transitions};
pub use plan::{Counter, DegreeTable, HistogramPlan};
pub use sight::Inversions;
use sight::{Plain, Sight};

/// The nodes that a thread advances at a time.
const STRETCH: usize = 1 << 14;

/// A network laid out for running [`LANES`](crate::LANES) automata at once, each with its own rule and start.
///
/// A state is one [`LaneBits`] a node, in the order of [`Ensemble::nodes`].
#[derive(Debug, Clone)]
pub struct Ensemble {
    by_degree: ByDegree,
    neighbors: Vec<u32>,
    /// For each degree, the fewest alive neighbours that reach each of the ninths 1 to 8.
    ninth_starts: Vec<[u32; 8]>,
    path: CpuPath,
}

impl Ensemble {
    /// Lays `graph` out for the fastest code that this CPU runs.
    pub fn new(graph: &Graph) -> Self {
        Self::with_path(graph, CpuPath::best())
    }

    /// Lays `graph` out for `path`.
    pub fn with_path(graph: &Graph, path: CpuPath) -> Self {
        let by_degree = ByDegree::new(graph);
        let ninth_starts = |&DegreeClass { degree, .. }: &DegreeClass| {
            std::array::from_fn(|below| fewest_alive(degree, |alive| ninth(degree, alive) > below))
        };
        Self {
            neighbors: by_degree.neighbor_lists(graph),
            ninth_starts: by_degree.classes.iter().map(ninth_starts).collect(),
            by_degree,
            path,
        }
    }

    /// The graph's nodes in the order that states have them, which is by ascending degree.
    pub fn nodes(&self) -> &[u32] {
        &self.by_degree.nodes
    }

    /// The state in which every lane has `start`, given in the graph's own node order.
    pub fn same_start(&self, start: &[bool]) -> Result<Vec<LaneBits>, Error> {
        Error::check_states(start.len(), self.nodes().len())?;
        Ok(self.nodes().iter().map(|&node| LaneBits::splat(start[node as usize])).collect())
    }

    /// Writes the state that follows `state` into `next`, which is as long. A large network is
    /// shared among the threads of the current rayon pool.
    pub fn step(
        &self,
        rules: &RuleBlock,
        state: &[LaneBits],
        next: &mut [LaneBits],
    ) -> Result<(), Error> {
        self.step_seeing(rules, Plain, state, next)
    }

    /// As [`Ensemble::step`], where nodes see some of their neighbours inverted.
    pub fn step_inverting(
        &self,
        rules: &RuleBlock,
        inversions: Inversions<'_>,
        state: &[LaneBits],
        next: &mut [LaneBits],
    ) -> Result<(), Error> {
        let (types, arcs) = (inversions.types.len(), self.neighbors.len());
        if types != arcs {
            return Err(Error::TypeCount { types, arcs });
        }
        self.step_seeing(rules, inversions, state, next)
    }

    fn step_seeing(
        &self,
        rules: &RuleBlock,
        sight: impl Sight + Sync,
        state: &[LaneBits],
        next: &mut [LaneBits],
    ) -> Result<(), Error> {
        Error::check_states(state.len(), self.nodes().len())?;
        Error::check_states(next.len(), self.nodes().len())?;
        next.par_chunks_mut(STRETCH).enumerate().for_each(|(stretch, next)| {
            let first = stretch * STRETCH;
            self.path.run(sweep::Step { ensemble: self, rules, sight, state, first, next });
        });
        Ok(())
    }

    /// The highest degree among the positions below `end`.
    fn max_degree_before(&self, end: usize) -> usize {
        let mut classes = self.by_degree.classes.iter();
        classes.rfind(|class| class.positions.start < end).map_or(0, |class| class.degree as usize)
    }
}

/// The fewest alive neighbours for which `reached` holds, or `degree + 1`; it must hold for all
/// higher counts too.
fn fewest_alive(degree: u32, reached: impl Fn(u32) -> bool) -> u32 {
    let (mut low, mut high) = (0, degree + 1);
    while low < high {
        let middle = low.midpoint(high);
        (low, high) = if reached(middle) { (low, middle) } else { (middle + 1, high) };
    }
    low
}
