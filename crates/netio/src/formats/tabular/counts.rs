//! Edge lists below a line of counts, such as `4 3` for four nodes and three edges.

use super::Table;
use super::draft::Draft;
use crate::error::{Fault, Parsed};
use crate::format::Format;
use crate::limits;
use crate::message::Hint;
use crate::names::Interner;
use crate::table::{Lines, Row};
use crate::text::whole_number;

#[derive(Clone, Copy)]
pub(super) struct Counts {
    nodes: usize,
    edges: Option<usize>,
    /// The rows that hold them.
    pub rows: usize,
    /// They could not be an edge or a lone node.
    pub are_certain: bool,
}

fn numbers(row: &Row) -> Option<Vec<usize>> {
    (row.width() <= 3).then(|| row.filled().map(whole_number).collect())?
}

/// Adds the nodes `first`, `first + 1` and so on, each after `prefix`.
pub(super) fn add_numbered(names: &mut Interner, prefix: &str, first: usize, count: usize) {
    (first..first + count).for_each(|id| _ = names.node(&format!("{prefix}{id}")));
}

impl Table<'_> {
    /// What the first rows could count, in the orders that programs write.
    fn possible_counts(&self) -> Vec<Counts> {
        let counts = |nodes, edges, rows| Counts { nodes, edges, rows, are_certain: false };
        let second = || self.sample.get(1).and_then(numbers);
        match numbers(&self.sample[0]).as_deref() {
            Some(&[nodes]) if let Some(&[edges]) = second().as_deref() => {
                vec![counts(nodes, Some(edges), 2)]
            }
            Some(&[nodes]) => vec![counts(nodes, None, 1)],
            Some(&[one, other]) => vec![counts(one, Some(other), 1), counts(other, Some(one), 1)],
            Some(&[nodes, columns, edges]) if nodes == columns => {
                vec![counts(nodes, Some(edges), 1)]
            }
            _ => Vec::new(),
        }
    }

    /// The counts, if the first rows account for the others as such.
    pub(super) fn fitting_counts(&self) -> Option<Counts> {
        self.possible_counts().into_iter().find_map(|counts| self.verified(counts))
    }

    fn verified(&self, counts: Counts) -> Option<Counts> {
        let Counts { nodes, edges, rows: above, .. } = counts;
        let body = self.sample.get(above..).filter(|body| body.len() > 1)?;
        let ids = |row: &Row| [0, 1].map(|column| whole_number(row.cell(column)));
        let is_edge = |row: &Row| {
            row.width() == body[0].width() && ids(row).iter().flatten().all(|&id| id <= nodes)
        };
        // A matrix may have its size above it too.
        if !(2..=4).contains(&body[0].width())
            || body[0].width() == nodes && body.len() == nodes && edges.is_none()
            || !body.iter().all(is_edge)
        {
            return None;
        }
        let lines = Lines::new(self.text).skip(body[0].line - 1).map(|(_, line)| line);
        let is_row =
            |line: &&str| line.contains(char::is_alphanumeric) && !self.dialect.is_comment(line);
        let found = lines.filter(is_row).count();
        if edges.is_some_and(|edges| found != edges && found != 2 * edges) {
            return None;
        }
        let (mut rows, mut names) = (self.rows.clone(), Interner::for_text(self.text));
        rows.skip(above).ok()?;
        while let Some(row) = rows.next().ok()? {
            is_edge(row).then_some(())?;
            row.texts().take(2).for_each(|name| _ = names.node(name));
        }
        let has_words =
            (0..names.len() as u32).any(|node| whole_number(names.name(node)).is_none());
        let counts_from_both = names.find("0").and(names.find(&nodes.to_string())).is_some();
        let is_too_large = |edges| edges > nodes + 1;
        let are_certain = edges.is_some()
            && (has_words
                || self.sample[0].width() != body[0].width()
                || edges.is_some_and(is_too_large));
        // Most of the nodes that a count promises have edges.
        let fits = (names.len()..=2 * names.len()).contains(&nodes) && !counts_from_both;
        (fits && (edges.is_some() || !has_words)).then_some(Counts { are_certain, ..counts })
    }

    /// The same table, whose first rows are counts whether they fit or not.
    pub fn counted(self) -> Parsed<Self> {
        let counts = self.fitting_counts().or(self.possible_counts().first().copied());
        let counts = counts
            .ok_or_else(|| self.sample[0].fault("expected the numbers of nodes and edges"))?;
        Ok(self.below(counts))
    }

    pub(super) fn below(self, counts: Counts) -> Self {
        Self { counts: Some(counts), ..self }
    }

    pub(super) fn could_be_counts(&self, counts: Counts) -> Fault {
        let edges = counts.edges.map_or(String::new(), |edges| format!(" and {edges} edges"));
        self.sample[0]
            .fault(format!("this line could count {} nodes{edges}, or name nodes", counts.nodes))
            .hint("; choose ", Hint::Format(Format::Counted))
            .hint(" or ", Hint::Format(Format::EdgeList))
    }

    /// Holds a network to its counts, and adds the nodes that no edge names.
    pub(super) fn apply_counts(&self, draft: &mut Draft) -> Parsed<()> {
        let Some(Counts { nodes, edges, .. }) = self.counts else { return Ok(()) };
        let (names, found) = (&mut draft.names, draft.rows);
        limits::check_declared_nodes(nodes, self.text.len())?;
        if let Some(edges) = edges.filter(|&edges| found != edges && found != 2 * edges) {
            return Err(Fault::new(format!(
                "the first line promises {edges} edges, {found} found"
            )));
        }
        if edges != Some(found) && edges.is_some() {
            draft.builder.listing = crate::raw::Listing::Mirrored;
        }
        if names.hashed() == 0 {
            let first = usize::from(names.find("0").is_none());
            add_numbered(names, "", first, nodes);
        }
        match names.len() == nodes {
            true => Ok(()),
            false => Err(Fault::new(format!(
                "the first line promises {nodes} nodes, which the names below do not fit"
            ))),
        }
    }
}
