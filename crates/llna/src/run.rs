//! One run of one rule, kept whole to be looked at.

use std::ops::Range;

use llna_core::{Automaton, Census, Graph, Pattern, Starts, Tep};

use crate::{Error, Evolution};

/// The rows that a run keeps, and their census.
pub struct Run<'a> {
    graph: &'a Graph,
    steps: Range<usize>,
    /// Each node's state at each step.
    pub tep: Tep,
    /// How often each state and count of alive neighbours occurred.
    pub census: Census,
}

impl<'a> Run<'a> {
    /// Runs from `start`, or else from the first of the random starts that vectors are made from.
    pub fn new(
        graph: &'a Graph,
        evolution: &Evolution,
        start: Option<Vec<bool>>,
    ) -> Result<Self, Error> {
        let Evolution { rule, schedule, seed, .. } = *evolution;
        let start = start.unwrap_or_else(|| Starts::new(graph, seed).deal(0));
        let (census, tep) = Automaton::new(graph).record(rule, &start, schedule)?;
        Ok(Self { graph, steps: schedule.transient()..schedule.steps(), tep, census })
    }

    /// Lays the run out with a row a step and a column a node, sorted by degree.
    ///
    /// `draw` gets the steps, each column's degree, and a function from a step and a column to the
    /// values of the TEP, D-TEP and SD-TEP there. `llna_plot::Patterns::from_fn` takes just these.
    pub fn picture<T>(
        &self,
        draw: impl FnOnce(Range<usize>, &[u32], &dyn Fn(usize, usize) -> [f64; 3]) -> T,
    ) -> T {
        let Self { graph, steps, tep, .. } = self;
        let nodes: Vec<_> = netgraph::structural_order(graph).into_iter().rev().collect();
        let degrees: Vec<_> = nodes.iter().map(|&node| graph.degree(node)).collect();
        draw(steps.clone(), &degrees, &|step, column| {
            let (row, node) = (step - steps.start, nodes[column]);
            let [density, signed] =
                Pattern::BOTH.map(|pattern| tep.value(graph, pattern, row, node));
            [u8::from(tep.state(row, node)).into(), density, signed]
        })
    }
}
