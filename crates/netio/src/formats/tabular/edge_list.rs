//! Edge lists, in and out.

use std::io::Write;
use std::path::Path;

use netgraph::Graph;

use super::Table;
use super::columns::{Columns, is_numeric};
use super::header::{Header, numbers_columns};

use crate::atomic::AtomicFile;
use crate::backlog::Backlog;
use crate::builder::Builder;
use crate::error::{Error, Fault, Parsed, Result, counted};
use crate::format::Format;
use crate::message::Hint;
use crate::names::Interner;
use crate::notes::Note;
use crate::options::Choices;
use crate::raw::{Listing, RawNetwork};
use crate::table::{Row, Separator};
use crate::text::number;

/// Writes an edge a line with ids from 0, and an isolated node alone on its line, atomically.
///
/// [`read_graph`](crate::read_graph) gives the same graph back, less any node labels.
pub fn write_edge_list(path: impl AsRef<Path>, graph: &Graph) -> Result<()> {
    let mut file = AtomicFile::create(&path)?;
    let (mut source, mut target) = (itoa::Buffer::new(), itoa::Buffer::new());
    let mut line = |parts: &[&str]| parts.iter().try_for_each(|p| file.write_all(p.as_bytes()));
    let written = graph.nodes().try_for_each(|u| match (source.format(u), graph.neighbors(u)) {
        (name, []) => line(&[name, "\n"]),
        (name, row) => (row.iter().filter(|&&v| v > u))
            .try_for_each(|&v| line(&[name, " ", target.format(v), "\n"])),
    });
    written.map_err(Error::io(path.as_ref()))?;
    file.commit()
}

impl Table<'_> {
    pub fn read_edge_list(&self, choices: Choices) -> Parsed<RawNetwork> {
        self.read_edges(choices, true)
    }

    pub(super) fn read_edges(&self, choices: Choices, trusted: bool) -> Parsed<RawNetwork> {
        let mut builder = Builder::new(Listing::Unstated);
        let (header, skipped) = self.header_and_title();
        let body = &self.sample[skipped..];
        let columns = match &header {
            Some(header) => Columns::under(header, body, choices)?,
            None => Columns::without_header(body, choices, trusted)?,
        };
        let has_header_row = header.as_ref().is_some_and(|_| skipped > 0);
        builder.notes.add(Note::Title, skipped - usize::from(has_header_row));
        let preamble = self.preamble();
        let is_directed = |cell: &str| cell.eq_ignore_ascii_case("directed") || cell == "->";
        builder.point(
            preamble.directed || body.iter().any(|row| row.texts().skip(1).any(is_directed)),
        );

        let mut names = Interner::for_text(self.text);
        let (mut backlog, mut lone_nodes, mut edges) = (Backlog::default(), Vec::new(), 0);
        let mut rows = self.rows.clone();
        rows.skip(skipped)?;
        while let Some(row) = rows.next()? {
            let (source, target) = (row.cell(columns.source), row.cell(columns.target));
            if row.cells.len() == 1 && columns.source == 0 {
                backlog.flush(&mut names, &mut builder);
                lone_nodes.push((row.line, names.node(source)));
                continue;
            }
            if source.is_empty() || target.is_empty() {
                let end = if source.is_empty() { "source" } else { "target" };
                return Err(row.fault(format!("the {end} is empty")));
            }
            // Files that were joined repeat their header.
            if header.as_ref().is_some_and(|header| header.cells == row.cells) {
                continue;
            }
            if !(columns.widths.0..=columns.widths.1).contains(&row.width()) {
                return Err(odd_width(row, columns.widths.1, header.is_some()));
            }
            let weight = columns.weight_in(row).map_err(|fault| fault.on_line(row.line))?;
            let on_the_right = preamble.bipartite.then(|| format!("right {target}"));
            let ends = [source, on_the_right.as_deref().unwrap_or(target)];
            backlog.add(ends, weight, &mut names, &mut builder);
            edges += 1;
        }
        backlog.flush(&mut names, &mut builder);

        if let (None, Some(promised)) = (choices.format(), preamble.edges)
            && edges < promised
        {
            return Err(Fault::new(format!(
                "the comment above promises {promised} edges, {edges} found"
            ))
            .hint("; if that is meant, choose ", Hint::Format(Format::EdgeList)));
        }
        builder.notes.add(Note::HashLines, rows.doubtful_comments);
        builder.notes.add(Note::SimilarNames, names.near_repeats());
        self.check_lone_nodes(&lone_nodes, &names, &builder)?;
        if header.is_none() && self.may_have_header {
            builder.notes.add(Note::PossibleHeader, first_edge_stands_out(&builder, &names));
            let in_doubt = choices.format().is_none() && self.may_number_its_columns(&builder);
            builder.notes.add(Note::ColumnNumbers, in_doubt);
        }
        builder.finish_named(names)
    }

    /// The header, if it fits the rows below, and the number of rows above the first edge.
    pub(super) fn header_and_title(&self) -> (Option<Row<'_>>, usize) {
        let Some(Header { row, rows_above_body, is_named }) = self.edge_header() else {
            return (None, self.bare_title_rows());
        };
        let first = self.sample[rows_above_body..].iter().find(|row| row.width() > 1);
        let fits = first.is_none_or(|first| first.width() == row.width());
        let overflows = first.is_some_and(|first| first.width() > row.cells.len());
        // Between blanks, the words of a title look like headings.
        let is_title =
            self.dialect.separator == Separator::Blanks && (overflows || !is_named && !fits);
        ((!is_title).then_some(row), rows_above_body)
    }

    /// Single cells above a table without a header, that read as a title rather than a node.
    fn bare_title_rows(&self) -> usize {
        let single = self.sample.iter().take_while(|row| row.filled().count() == 1);
        let body = &self.sample[single.clone().count()..];
        let numbered = is_numeric(body, 0);
        let is_title = |row: &&Row| {
            let cell = row.cell(0);
            !body.is_empty() && number(cell).is_none() && (numbered || cell.contains(' '))
        };
        single.take_while(is_title).count()
    }

    /// Whether the first line is `0,1`, as pandas heads unnamed columns, and alone makes that edge.
    fn may_number_its_columns(&self, found: &Builder) -> bool {
        let [(0, 1), others @ ..] = &found.arcs[..] else { return false };
        let first = &self.sample[0];
        matches!(self.dialect.separator, Separator::Byte(b',' | b';' | b'\t'))
            && first.line == 1
            && numbers_columns(first)
            && !others.iter().any(|edge| matches!(edge, (0, 1) | (1, 0)))
    }
}

/// Whether the first edge joins two words that no other edge uses, as an unknown header would.
fn first_edge_stands_out(found: &Builder, names: &Interner) -> bool {
    let [(0, 1), others @ ..] = &found.arcs[..] else { return false };
    let is_word = |node| !names.name(node).contains(|c: char| c.is_ascii_digit());
    is_word(0) && is_word(1) && others.len() > 1 && others.iter().all(|&(u, v)| u.min(v) >= 2)
}

fn odd_width(row: &Row, expected: usize, has_header: bool) -> Fault {
    let found = counted(row.width(), "field");
    if has_header {
        return row.fault(format!("{found}, but the header has {expected}"));
    }
    row.fault(format!("{found}, but other lines have {expected}"))
        .hint("; if that is meant, choose ", Hint::Format(Format::AdjacencyList))
        .hint(" (a node and its neighbours) or ", Hint::Format(Format::EdgeList))
        .then(" (an edge and extra columns)")
}
