//! What SNAP and KONECT say in the comments above an edge list.

use super::columns::Columns;
use super::counts::add_numbered;
use crate::error::Parsed;
use crate::limits;
use crate::names::Interner;
use crate::options::Choices;
use crate::raw::{Arcs, Listing, RawNetwork};
use crate::table::Lines;
use crate::text::whole_number;

/// What the third column of a KONECT file holds.
#[derive(Clone, Copy, PartialEq)]
enum Values {
    /// Weights or multiplicities, if there is such a column.
    Weights,
    /// Ratings, in which zero is a value like any other.
    Ratings,
    /// +1 adds an edge, and -1 removes it.
    Events,
}

pub(super) struct Preamble {
    pub listing: Listing,
    /// The two columns number different sets of nodes.
    pub bipartite: bool,
    /// The number of edges promised.
    pub edges: Option<usize>,
    /// The highest ids of the two columns, which count from 1.
    nodes: Option<[usize; 2]>,
    konect: Option<Values>,
}

impl Preamble {
    /// Reads the lines of `text` above the line `first_row`.
    pub fn of(text: &str, first_row: usize) -> Self {
        let mut found = Self {
            listing: Listing::Unstated,
            bipartite: false,
            edges: None,
            nodes: None,
            konect: None,
        };
        for (_, line) in Lines::new(text).take(first_row - 1) {
            let line = line.trim_ascii();
            let words = line.trim_start_matches(['#', '%']).split_ascii_whitespace().take(6);
            match (line.bytes().next(), &words.collect::<Vec<_>>()[..]) {
                (Some(b'#'), ["Directed", "graph" | "graph:", ..]) => {
                    found.listing = Listing::Directed
                }
                (Some(b'#'), ["Undirected", "graph" | "graph:", ..]) => {
                    found.listing = Listing::Undirected
                }
                (Some(b'#'), ["Nodes:", _, "Edges:", edges]) => found.edges = whole_number(edges),
                (Some(b'%'), [kind @ ("sym" | "asym" | "bip"), rest @ ..]) => {
                    found.listing =
                        if *kind == "asym" { Listing::Directed } else { Listing::Undirected };
                    found.bipartite = *kind == "bip";
                    found.konect = Some(match rest.first() {
                        Some(&("weighted" | "multiweighted" | "rating" | "multirating")) => {
                            Values::Ratings
                        }
                        Some(&"dynamic") => Values::Events,
                        _ => Values::Weights,
                    });
                }
                (Some(b'%'), [edges, left, right]) if found.konect.is_some() => {
                    found.edges = whole_number(edges);
                    found.nodes = whole_number(left).zip(whole_number(right)).map(Into::into);
                }
                _ => {}
            }
        }
        found
    }

    /// Whether the rows below are surely edges, with their ends first.
    pub fn announces_edges(&self) -> bool {
        self.konect.is_some() || self.edges.is_some()
    }

    pub fn has_ratings(&self) -> bool {
        self.konect == Some(Values::Ratings)
    }

    pub fn adjust(&self, columns: &mut Columns, choices: Choices) {
        if self.announces_edges() {
            columns.candidates.clear();
        }
        // The weight and the time may be on some rows only.
        if self.konect.is_some() && choices.columns().is_empty() && columns.source == 0 {
            (columns.weight, columns.widths) = (Some(2), (2, usize::MAX));
        }
    }

    /// KONECT's counts include the nodes without edges.
    pub fn add_unlinked_nodes(&self, names: &mut Interner, file_bytes: usize) -> Parsed<()> {
        let Some([left, right]) = self.nodes else { return Ok(()) };
        let [left, right] = if self.bipartite { [left, right] } else { [left.max(right), 0] };
        let is_counted = |node| match names.name(node).strip_prefix("right ") {
            Some(id) => whole_number(id).is_some_and(|id| (1..=right).contains(&id)),
            None => whole_number(names.name(node)).is_some_and(|id| (1..=left).contains(&id)),
        };
        if names.len() < left + right && (0..names.len() as u32).all(is_counted) {
            limits::check_declared_nodes(left + right, file_bytes)?;
            add_numbered(names, "", 1, left);
            add_numbered(names, "right ", 1, right);
        }
        Ok(())
    }

    /// Leaves of a dynamic network the edges that were added more often than removed.
    pub fn replay(&self, raw: &mut RawNetwork) {
        let (Some(Values::Events), Arcs::Pairs(arcs)) = (self.konect, &mut raw.arcs) else {
            return;
        };
        let changes = raw.weights.take().unwrap_or_default();
        let ends = |event: usize| match arcs[event] {
            (u, v) if raw.listing != Listing::Directed => (u.min(v), u.max(v)),
            arc => arc,
        };
        let mut events: Vec<usize> = (0..arcs.len()).collect();
        events.sort_by_key(|&event| ends(event));
        let change = |&event: &usize| changes.get(event).copied().unwrap_or(1.0);
        let histories = events.chunk_by(|&one, &other| ends(one) == ends(other));
        let standing = histories.filter(|history| history.iter().map(change).sum::<f64>() > 0.0);
        let standing: Vec<usize> = standing.map(|history| history[0]).collect();
        *arcs = standing.iter().map(|&event| arcs[event]).collect();
        raw.edge_attributes.pick(standing.into_iter());
    }
}
