//! Which rows of a file belong to which graph.

use std::ops::Range;

/// Rows that follow each other and belong to one graph.
#[derive(Debug, Clone)]
pub(super) struct Run {
    pub graph: u32,
    pub rows: Range<usize>,
}

/// A file's runs, by graph. The usual file has one a graph, but any order is allowed.
#[derive(Debug, Default)]
pub(super) struct Runs(Vec<Run>);

impl Runs {
    pub fn new(mut runs: Vec<Run>) -> Self {
        runs.sort_by_key(|run| run.graph);
        Self(runs)
    }

    /// The runs of a file that lists `counts[g]` rows for each graph `g` in turn.
    pub fn of_counts(counts: &[usize]) -> Self {
        let mut end = 0usize;
        let run = |(graph, &count)| {
            let start = end;
            end = end.saturating_add(count);
            Run { graph, rows: start..end }
        };
        Self((0..).zip(counts).map(run).filter(|run| !run.rows.is_empty()).collect())
    }

    pub fn all(&self) -> &[Run] {
        &self.0
    }

    /// The number of rows.
    pub fn total(&self) -> usize {
        self.0.iter().map(|run| run.rows.end).max().unwrap_or(0)
    }

    /// A graph's rows, in the file's order.
    pub fn of(&self, graph: usize) -> impl Iterator<Item = Range<usize>> + Clone {
        let is_at = |at: usize| self.0.get(at).is_some_and(|run| run.graph as usize == graph);
        let first = match is_at(graph) && (graph == 0 || !is_at(graph - 1)) {
            true => graph,
            false => self.0.partition_point(|run| (run.graph as usize) < graph),
        };
        let runs = self.0[first..].iter().take_while(move |run| run.graph as usize == graph);
        runs.map(|run| run.rows.clone())
    }

    pub fn count(&self, graph: usize) -> usize {
        self.of(graph).map(|rows| rows.len()).sum()
    }
}

/// Notes that `row`, the next of its file, belongs to `graph`.
#[inline]
pub(super) fn extend(runs: &mut Vec<Run>, graph: u32, row: usize) {
    match runs.last_mut() {
        Some(run) if run.graph == graph => run.rows.end = row + 1,
        _ => runs.push(Run { graph, rows: row..row + 1 }),
    }
}
