//! What SNAP and KONECT say in the comments above an edge list.

use crate::table::Lines;
use crate::text::whole_number;

#[derive(Default)]
pub(super) struct Preamble {
    pub directed: bool,
    /// The two columns number different sets of nodes.
    pub bipartite: bool,
    /// The number of edges promised.
    pub edges: Option<usize>,
}

impl Preamble {
    /// Whether the rows below are surely edges.
    pub fn announces_edges(&self) -> bool {
        self.bipartite || self.edges.is_some()
    }

    /// Reads the lines of `text` above the line `first_row`.
    pub fn of(text: &str, first_row: usize) -> Self {
        let mut preamble = Self::default();
        let mut is_konect = false;
        for (_, line) in Lines::new(text).take(first_row - 1) {
            match line.split_ascii_whitespace().take(6).collect::<Vec<_>>()[..] {
                ["#", "Directed", "graph" | "graph:", ..] => preamble.directed = true,
                ["#", "Nodes:", _, "Edges:", edges] => preamble.edges = whole_number(edges),
                ["%", kind @ ("sym" | "asym" | "bip"), ..] => {
                    (preamble.directed, preamble.bipartite) = (kind == "asym", kind == "bip");
                    is_konect = true;
                }
                ["%", edges, _, _] if is_konect => preamble.edges = whole_number(edges),
                _ => {}
            }
        }
        preamble
    }
}
