//! From a network to the patterns that pictures show.

use anyhow::Result;
use llna::{Evolution, Graph};
use llna_core::{Automaton, Pattern, Starts};
use llna_plot::Patterns;

/// The kept rows of one run, from `start` or else the first random one, with nodes by degree.
pub fn patterns(
    graph: &Graph,
    evolution: &Evolution,
    start: Option<Vec<bool>>,
) -> Result<Patterns> {
    let Evolution { rule, schedule, seed, .. } = *evolution;
    let start = start.unwrap_or_else(|| Starts::new(graph, seed).deal(0));
    let (_, tep) = Automaton::new(graph).record(rule, &start, schedule)?;
    let nodes: Vec<_> = netgraph::structural_order(graph).into_iter().rev().collect();
    let degrees: Vec<_> = nodes.iter().map(|&node| graph.degree(node)).collect();
    let cell = |step: usize, column: usize| {
        let (row, node) = (step - schedule.transient(), nodes[column]);
        let [density, signed] = Pattern::BOTH.map(|pattern| tep.value(graph, pattern, row, node));
        [u8::from(tep.state(row, node)).into(), density, signed]
    };
    Ok(Patterns::from_fn(schedule.transient()..schedule.steps(), &degrees, cell)?)
}
