//! The automaton written the plain way, without tables: what every kernel must equal.

use netgraph::Graph;

use crate::by_degree::ByDegree;
use crate::{Census, Error, Rule, Schedule, Tep};

/// Runs `rule` from `start`, one node at a time.
pub fn run(
    graph: &Graph,
    rule: Rule,
    start: &[bool],
    schedule: Schedule,
) -> Result<(Census, Tep), Error> {
    Error::check_states(start.len(), graph.node_count())?;
    let mut tep = Tep::dead(schedule.rows(), graph.node_count())?;
    let by_degree = ByDegree::new(graph);
    let mut counts = vec![0; by_degree.slot_count()];
    let classes = by_degree.classes;

    let mut now = start.to_vec();
    for step in 0..schedule.steps() {
        let update = |node: u32| {
            let (degree, state) = (graph.degree(node), now[node as usize]);
            let alive = graph.neighbors(node).iter().filter(|&&other| now[other as usize]).count();
            if let Some(row) = step.checked_sub(schedule.transient()) {
                let class = &classes[classes.partition_point(|class| class.degree < degree)];
                counts[class.first_slot + 2 * alive + usize::from(state)] += 1;
                *tep.word_mut(row, node) |= u64::from(state) << (row % 64);
            }
            rule.next_state(degree, state, alive as u32)
        };
        now = graph.nodes().map(update).collect();
    }
    Ok((Census { classes, counts }, tep))
}

/// The state after `now`, where a node `u` sees its neighbour `v` inverted if `inverts(u, v)`.
///
/// # Panics
///
/// If `now` has fewer states than `graph` has nodes.
pub fn step(
    graph: &Graph,
    rule: Rule,
    now: &[bool],
    inverts: impl Fn(u32, u32) -> bool,
) -> Vec<bool> {
    let update = |u: u32| {
        let alive = graph.neighbors(u).iter().filter(|&&v| now[v as usize] != inverts(u, v));
        rule.next_state(graph.degree(u), now[u as usize], alive.count() as u32)
    };
    graph.nodes().map(update).collect()
}
