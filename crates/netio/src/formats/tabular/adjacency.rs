//! Adjacency lists, and how to tell them from edge lists with extra columns.

use super::gaps::Gaps;
use super::{Shape, Table, margin};
use crate::builder::Builder;
use crate::error::{Fault, Parsed, quoted};
use crate::format::Format;
use crate::message::Hint;
use crate::names::Interner;
use crate::notes::Note;
use crate::options::{Choices, ReadOptions};
use crate::raw::{Listing, RawNetwork};
use crate::table::{Row, Separator};
use crate::text::{is_one_of, number, whole_number};

/// Rows of numbered names.
pub(super) struct Lists {
    names: Interner,
    /// The rows, end to end.
    nodes: Vec<u32>,
    ends: Vec<usize>,
    /// Whether each name starts a row.
    is_head: Vec<bool>,
    title_rows: usize,
    has_gaps: bool,
}

impl Lists {
    fn rows(&self) -> impl Iterator<Item = &[u32]> + Clone {
        let starts = std::iter::once(&0).chain(&self.ends);
        starts.zip(&self.ends).map(|(&start, &end)| &self.nodes[start..end])
    }

    fn arcs(&self) -> impl Iterator<Item = (u32, u32)> + Clone {
        self.rows().flat_map(|row| row[1..].iter().map(|&neighbor| (row[0], neighbor)))
    }

    pub fn into_network(self, choices: Choices) -> Parsed<RawNetwork> {
        if choices.format().is_none() && self.starts_with_counts() {
            return Err(Fault::new(
                "the first line seems to count the nodes below, as in METIS, which is not read",
            )
            .hint(
                "; if it is a node and its neighbours, choose ",
                Hint::Format(Format::AdjacencyList),
            ));
        }
        if choices.format().is_none()
            && let Some(node) = self.node_cut_off()
        {
            return Err(Fault::new(format!(
                "the file looks truncated: edges are listed from both ends, but {} has no line",
                quoted(self.names.name(node))
            ))
            .hint("; if that is meant, choose ", Hint::Format(Format::AdjacencyList)));
        }
        let mut builder = Builder::new(Listing::Mirrored);
        builder.notes.add(Note::Title, self.title_rows);
        self.arcs().for_each(|(u, v)| builder.edge(u, v, None));
        builder.finish_named(self.names)
    }

    /// Whether the first row is the number of other rows, and perhaps of their edges.
    fn starts_with_counts(&self) -> bool {
        let first = &self.nodes[..self.ends.first().copied().unwrap_or(0)];
        let count = |at: usize| whole_number(self.names.name(*first.get(at)?));
        let (rows, entries) = (self.ends.len().saturating_sub(1), self.nodes.len() - first.len());
        let counts_edges = |edges| [2 * edges, edges + rows, 2 * edges + rows].contains(&entries);
        // A list that descends starts with its highest node too, but that one has neighbours.
        let descends =
            self.rows().map(|row| whole_number(self.names.name(row[0]))).is_sorted_by(|a, b| a > b);
        rows > 2
            && first.len() <= 2
            && count(0) == Some(rows)
            && !descends
            && count(1).is_none_or(counts_edges)
    }

    /// A node without a line, in a list whose whole lines all mirror each other.
    fn node_cut_off(&self) -> Option<u32> {
        let lineless = self.is_head.iter().position(|&is_head| !is_head)?;
        let last = self.rows().last()?[0];
        let is_whole = |node: u32| node != last && self.is_head[node as usize];
        let arcs: Vec<_> = self.arcs().filter(|&(u, v)| is_whole(u) && is_whole(v)).collect();
        (arcs.len() > 4 && is_symmetric(arcs)).then_some(lineless as u32)
    }

    /// The shape of rows that all start with different names.
    fn shape(self) -> Parsed<Shape> {
        let mut widths: Vec<usize> = self.rows().map(<[u32]>::len).collect();
        widths.sort_unstable();
        widths.dedup();
        let closed = self.is_head.iter().all(|&is_head| is_head);
        if widths.last().is_none_or(|&widest| widest <= 2) {
            // Both readings agree, but only an adjacency list has lone nodes that are linked.
            return Ok(if closed && widths.contains(&1) {
                Shape::AdjacencyList(self)
            } else {
                Shape::EdgeList
            });
        }
        let mut is_end = self.is_head.clone();
        self.rows().filter_map(|row| row.get(1)).for_each(|&node| is_end[node as usize] = true);
        let extras = || self.rows().flat_map(|row| row.iter().skip(2));
        let share_of_ends = extras().filter(|&&node| is_end[node as usize]).count() as f64
            / extras().count() as f64;
        let is_measure = |&node: &u32| {
            if is_end[node as usize] {
                return false;
            }
            let name = self.names.name(node);
            let is_like_first =
                whole_number(name).is_some() == whole_number(self.names.name(0)).is_some();
            let is_fraction = whole_number(name).is_none() && number(name).is_some();
            name.starts_with('{') || is_fraction || number(name).is_some() && !is_like_first
        };
        let repeats_a_name = |row: &[u32]| row.len() > 2 && row[..2].contains(&row[2]);
        let either = Shape::Either(Format::AdjacencyList, Format::EdgeList);
        Ok(match widths[..] {
            _ if extras().any(is_measure) => Shape::EdgeList,
            [_] if closed && is_symmetric(self.arcs().collect()) => Shape::AdjacencyList(self),
            [_] if self.rows().any(repeats_a_name) => Shape::LikelyEdgeList,
            [_] if share_of_ends > 0.5 => either,
            [width] if width > 3 && self.ends.len() == 1 => either,
            [_] => Shape::LikelyEdgeList,
            _ if closed => Shape::AdjacencyList(self),
            _ if self.is_prose() => return Err(prose()),
            [_, _] | [1, _, _] if widths.last() == Some(&3) => either,
            _ => Shape::AdjacencyList(self),
        })
    }

    /// In a real list, the nodes that start rows are also others' neighbours.
    fn is_prose(&self) -> bool {
        let mentions = self.arcs().filter(|&(_, v)| self.is_head[v as usize]).count();
        4 * mentions < self.ends.len() && whole_number(self.names.name(0)).is_none()
    }
}

/// Whether each arc is there once, and so is its reverse.
fn is_symmetric(mut arcs: Vec<(u32, u32)>) -> bool {
    arcs.sort_unstable();
    arcs.is_sorted_by(|a, b| a < b)
        && arcs.iter().all(|&(u, v)| arcs.binary_search(&(v, u)).is_ok())
}

fn prose() -> Fault {
    Fault::new("this does not look like a network; if each line is a node and its neighbours")
        .hint(", choose ", Hint::Format(Format::AdjacencyList))
        .hint(", or else ", Hint::Format(Format::EdgeList))
}

impl Table<'_> {
    pub fn read_adjacency_list(&self, choices: Choices) -> Parsed<RawNetwork> {
        self.lists(choices, false)?.into_network(choices)
    }

    pub(super) fn list_shape(&self) -> Parsed<Shape> {
        // Only columns have empty cells between full ones.
        let margin = margin(&self.sample);
        if self.sample.iter().any(|row| margin + row.filled().count() < row.width()) {
            return Ok(Shape::EdgeList);
        }
        // No node is called 0.5.
        let is_share =
            |cell: &str| cell.starts_with("0.") && number(cell).is_some_and(|value| value != 0.0);
        if self.sample.iter().any(|row| row.texts().any(is_share)) {
            return Ok(Shape::EdgeList);
        }
        let lists = self.lists(Choices::of(&ReadOptions::default()), true)?;
        let heads = lists.is_head.iter().filter(|&&is_head| is_head).count();
        // Rows of one length that have gaps are columns.
        let is_even = self.sample.iter().all(|row| row.width() == self.sample[0].width());
        let has_columns = is_even && self.sample[0].width() <= 3 && lists.has_gaps;
        if has_columns || heads < lists.ends.len() { Ok(Shape::EdgeList) } else { lists.shape() }
    }

    fn lists(&self, choices: Choices, stop_at_repeated_head: bool) -> Parsed<Lists> {
        let first = &self.sample[0];
        let has_header = is_one_of(first.cell(0), &["node", "id", "vertex", "source"])
            && is_one_of(first.cell(1), &["neighbors", "neighbours", "targets", "adjacent"]);
        let is_numbered = |row: &Row| whole_number(row.cell(0)).is_some();
        let words = self.sample.iter().take_while(|row| !is_numbered(row)).count();
        let titled = 2 * words < self.sample.len()
            && self.sample[words..].iter().all(|row| row.filled().all(|c| number(c).is_some()));
        let title_rows = if titled { words } else { usize::from(has_header) };
        let names = Interner::for_text(self.text);
        let mut lists = Lists {
            names,
            nodes: vec![],
            ends: vec![],
            is_head: vec![],
            title_rows,
            has_gaps: false,
        };
        let gaps = Gaps::of(
            self.text,
            &self.sample[title_rows..],
            &[0, 1],
            choices,
            Format::AdjacencyList,
        );
        let pads_rows = self
            .sample
            .iter()
            .any(|row| row.texts().filter(|&cell| cell == "NA").count() > 1 && row.cell(0) != "NA");
        let mut rows = self.rows.clone();
        rows.skip(title_rows)?;
        while let Some(row) = rows.next()? {
            let start = lists.nodes.len();
            let mut cells = row.filled();
            let head = cells.next().unwrap_or_default();
            // People type `a: b c` and `a: b, c`.
            let typed = match self.dialect.separator {
                Separator::Blanks => head.strip_suffix(':').map(|head| (head, "")),
                Separator::Byte(_) => {
                    head.split_once(": ").or(head.strip_suffix(':').zip(Some("")))
                }
            };
            let (head, neighbor) = typed.unwrap_or((head, ""));
            let others = [neighbor.trim()].into_iter().chain(cells);
            let names = others.filter(|&name| !matches!(name, "" | ":" | "->"));
            lists.nodes.push(lists.names.node(head));
            for name in names {
                // R pads short rows with NA.
                match gaps.is_gap(name) || name == "NA" && pads_rows {
                    true => lists.has_gaps = true,
                    false => lists.nodes.push(lists.names.node(name)),
                }
            }
            lists.ends.push(lists.nodes.len());
            lists.is_head.resize(lists.names.len(), false);
            let repeated = std::mem::replace(&mut lists.is_head[lists.nodes[start] as usize], true);
            if repeated && stop_at_repeated_head {
                break;
            }
        }
        Ok(lists)
    }
}
