//! Numbers that sum up each node's edges.
//!
//! They are made of whole ranks, so neither the order of the edges nor one huge weight sways them.

use netgraph::{Column, Direction, Graph};

use super::values::{ArcValues, Ranks};

/// Of more numbers on edges than this, the later ones are not summed up.
const MOST_NUMBERS: usize = 4;

/// For each number on edges: the sum, mean, standard deviation, least and greatest of each node's
/// ranks, from 1. With direction: out- and in-degree, and the first number's sum over each.
pub(super) fn summaries(graph: &Graph, arcs: &ArcValues) -> Vec<Column<f32>> {
    let numbers = arcs.numbers.iter().take(MOST_NUMBERS);
    let mut columns: Vec<_> = numbers.flat_map(|ranks| moments(graph, ranks)).collect();
    if let Some(directions) = &arcs.directions {
        columns.extend(sums_by_way(graph, directions, ["out-degree", "in-degree"], |_| 1));
        if let Some(ranks) = arcs.numbers.first() {
            let rank = |arc: usize| rank(ranks.codes[arc], ranks.missing).into();
            columns.extend(sums_by_way(graph, directions, ["out-strength", "in-strength"], rank));
        }
    }
    columns
}

/// From 1, or 0 if missing.
#[inline(always)]
fn rank(code: u32, missing: u32) -> u32 {
    if code == missing { 0 } else { code + 1 }
}

fn moments(graph: &Graph, ranks: &Ranks) -> [Column<f32>; 5] {
    let mut columns = ["strength", "mean", "deviation", "least", "greatest"]
        .map(|name| Column::new(name, Vec::with_capacity(graph.node_count())));
    for node in graph.nodes() {
        let (mut count, mut sum, mut squares, mut least, mut greatest) = (0, 0, 0, u32::MAX, 0);
        for &code in &ranks.codes[graph.arcs(node)] {
            let rank = rank(code, ranks.missing);
            count += u32::from(rank > 0);
            sum += u64::from(rank);
            squares += u64::from(rank * rank);
            // A missing number's code is the highest, so it is the least only if all are missing.
            (least, greatest) = (least.min(code + 1), greatest.max(rank));
        }
        let share = 1.0 / count.max(1) as f32;
        let mean = sum as f32 * share;
        let deviation = (squares as f32 * share - mean * mean).max(0.0).sqrt();
        let values = [sum as f32, mean, deviation, least.min(greatest) as f32, greatest as f32];
        columns.iter_mut().zip(values).for_each(|(column, value)| column.values.push(value));
    }
    columns
}

/// The sum of `value` over the arcs that leave each node, and over those that enter it.
fn sums_by_way(
    graph: &Graph,
    directions: &[u32],
    names: [&str; 2],
    value: impl Fn(usize) -> u64,
) -> [Column<f32>; 2] {
    let mut sums = vec![[0u64; 2]; graph.node_count()];
    for node in graph.nodes() {
        for (arc, &target) in graph.arcs(node).zip(graph.neighbors(node)) {
            let value = value(arc) * u64::from(directions[arc] != Direction::In as u32);
            sums[node as usize][0] += value;
            sums[target as usize][1] += value;
        }
    }
    [0, 1].map(|way| Column::new(names[way], sums.iter().map(|sum| sum[way] as f32).collect()))
}
