//! Edge lists, in and out.

use std::io::Write;
use std::path::Path;

use netgraph::Graph;

use super::header::{self, Header};
use super::{Table, ambiguous, margin};
use crate::atomic::AtomicFile;
use crate::builder::{Builder, weight};
use crate::error::{Error, Fault, Parsed, Result, counted, quoted};
use crate::format::Format;
use crate::names::Interner;
use crate::network::{Network, ReadOptions};
use crate::notes::Note;
use crate::table::{Lines, Row, Separator};
use crate::text::{is_one_of, number, number_or_truth, whole_number};

/// Writes an edge a line with ids from 0, and an isolated node alone on its line, atomically.
///
/// [`read_graph`](crate::read_graph) gives the same graph back, less any node labels.
pub fn write_edge_list(path: impl AsRef<Path>, graph: &Graph) -> Result<()> {
    let mut file = AtomicFile::create(&path)?;
    let written = graph.nodes().try_for_each(|u| match graph.neighbors(u) {
        [] => writeln!(file, "{u}"),
        row => row.iter().filter(|&&v| v > u).try_for_each(|v| writeln!(file, "{u} {v}")),
    });
    written.map_err(Error::io(path.as_ref()))?;
    file.commit()
}

/// Where a row keeps what.
struct Columns {
    source: usize,
    target: usize,
    weight: Option<usize>,
    /// The narrowest and widest that a row may be.
    widths: (usize, usize),
}

fn is_numeric(rows: &[Row], column: usize) -> bool {
    let cells = rows.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty());
    let numbers = cells.clone().filter(|cell| number_or_truth(cell).is_some()).count();
    numbers > 0 && 2 * numbers >= cells.count()
}

impl Columns {
    fn under(header: &Row, body: &[Row], options: &ReadOptions) -> Self {
        let first = margin(body);
        let first = first + usize::from(header::has_index_column(header, body, first));
        let named = header::named_ends(header);
        let linked_by = is_one_of(header.cell(first + 1), &["interaction", "relation", "type"]);
        let skip = usize::from(linked_by && header.width() > first + 2);
        let (source, target) = named.unwrap_or((first, first + 1 + skip));
        let mut numeric = (source.max(target) + 1..header.width()).filter(|&c| is_numeric(body, c));
        // A threshold asks for the only column of numbers, whatever it is called.
        let only_numbers =
            options.min_weight.and(numeric.next()).filter(|_| numeric.next().is_none());
        let weight = header::weight_column(header, (source, target))
            .filter(|&column| is_numeric(body, column))
            .or(only_numbers);
        Self { source, target, weight, widths: (2, header.cells.len()) }
    }

    /// `trusted` says that the user or the extension vouches for an edge list.
    fn without_header(body: &[Row], options: &ReadOptions, trusted: bool) -> Parsed<Self> {
        let mut source = margin(body);
        let edges: Vec<Row> = body.iter().filter(|row| row.width() > source + 1).cloned().collect();
        let all = |column, test: &dyn Fn(&str) -> bool| edges.iter().all(|r| test(r.cell(column)));
        let is_whole = |cell: &str| whole_number(cell).is_some();
        let is_word =
            |cell: &str| !cell.is_empty() && number(cell).is_none() && !cell.starts_with('{');
        if edges.len() > 1 && header::counts_up(&edges, source) {
            if all(source + 1, &is_word) && all(source + 2, &is_word) {
                source += 1;
            } else if !trusted && all(source + 1, &is_whole) && all(source + 2, &is_whole) {
                return Err(Fault::new(
                    "the first column could be row numbers or the edges' sources; add a header \
                     that names source and target, or choose sources with --format edgelist",
                ));
            }
        }
        let is_arrow = |cell: &str| matches!(cell, "-" | "--" | "->" | "-->" | "<->" | "=>" | "→");
        let target = source + 1 + usize::from(!edges.is_empty() && all(source + 1, &is_arrow));
        if options.format.is_none() && looks_like_sif(&edges, source, target) {
            return Err(ambiguous(Format::EdgeList, Format::Sif));
        }
        let weight = Some(target + 1).filter(|&column| is_numeric(&edges, column));
        let mut widths: Vec<usize> = edges.iter().map(Row::width).collect();
        widths.sort_unstable();
        let usual = widths.get(widths.len() / 2).copied().unwrap_or(2);
        let widths = if options.format.is_some() { (2, usize::MAX) } else { (usual, usual) };
        Ok(Self { source, target, weight, widths })
    }

    #[inline]
    fn weight_in(&self, row: &Row) -> Parsed<Option<f64>> {
        let text = match self.weight {
            Some(column) if row.cell(column).is_empty() && self.widths.1 == usize::MAX => None,
            Some(column) => Some(row.cell(column)),
            None => dict_weight(row.cell(2))?,
        };
        text.map(weight).transpose()
    }
}

/// Whether the second column is a kind of link between the first and the third.
fn looks_like_sif(rows: &[Row], source: usize, middle: usize) -> bool {
    let is_source = |cell: &str| rows.iter().any(|row| row.cell(source) == cell);
    rows.iter().any(|row| is_source(row.cell(middle + 1)) && number(row.cell(middle + 1)).is_none())
        && !rows.iter().any(|row| is_source(row.cell(middle)))
}

/// The weight in a dict of attributes that NetworkX wrote.
#[inline]
fn dict_weight(cell: &str) -> Parsed<Option<&str>> {
    if !cell.starts_with('{') {
        return Ok(None);
    }
    if !cell.ends_with('}') {
        return Err(Fault::new("the attributes are cut short: } is missing"));
    }
    let value = ["'weight':", "\"weight\":"].iter().find_map(|key| cell.split_once(key));
    Ok(value.and_then(|(_, rest)| rest.split([',', '}']).next()).map(|value| {
        // NumPy 2 prints its scalars as np.float64(0.5).
        value.rsplit('(').next().unwrap_or(value).trim_matches([' ', ')', '\'', '"'])
    }))
}

impl Table<'_> {
    pub fn read_edge_list(&self, options: &ReadOptions) -> Parsed<Network> {
        self.read_edges(options, true)
    }

    pub(super) fn read_edges(&self, options: &ReadOptions, trusted: bool) -> Parsed<Network> {
        let mut builder = Builder::new(options);
        let (header, skipped) = self.header_and_title();
        let body = &self.sample[skipped..];
        let columns = match &header {
            Some(header) => Columns::under(header, body, options),
            None => Columns::without_header(body, options, trusted)?,
        };
        let has_header_row = header.as_ref().is_some_and(|_| skipped > 0);
        builder.notes.add(Note::Title, skipped - usize::from(has_header_row));
        builder.directed = self.says_directed(body);

        let mut names = Interner::for_text(self.text);
        let mut lone_nodes = Vec::new();
        let mut rows = self.rows.clone();
        rows.skip(skipped)?;
        while let Some(row) = rows.next()? {
            let (source, target) = (row.cell(columns.source), row.cell(columns.target));
            if row.cells.len() == 1 && columns.source == 0 {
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
            builder.edge(names.node(source), names.node(target), weight);
        }
        self.check_lone_nodes(&lone_nodes, &names, &builder)?;
        if header.is_none() && self.may_have_header {
            builder.notes.add(Note::PossibleHeader, self.first_edge_stands_out(&builder, &names));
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
        let is_title = !is_named && !fits && self.dialect.separator == Separator::Blanks
            || first.is_some_and(|first| first.width() > row.cells.len())
                && self.dialect.separator == Separator::Blanks;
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

    /// Whether a comment (SNAP, KONECT) or a column (Gephi) says that edges have a direction.
    fn says_directed(&self, body: &[Row]) -> bool {
        let mut above = Lines::new(self.text).take(self.sample[0].line - 1);
        let is_mark = |cell: &str| cell.eq_ignore_ascii_case("directed") || cell == "->";
        above.any(|(_, line)| line.starts_with("# Directed") || line.starts_with("% asym"))
            || body.iter().any(|row| row.texts().skip(1).any(is_mark))
    }

    /// A name alone on its line is an isolated node, unless it is the remains of an edge.
    fn check_lone_nodes(
        &self,
        lone: &[(usize, u32)],
        names: &Interner,
        found: &Builder,
    ) -> Parsed<()> {
        let Some(&(last_line, last_node)) = lone.last() else { return Ok(()) };
        let mut linked = vec![false; names.len()];
        for &(u, v) in found.edges() {
            (linked[u as usize], linked[v as usize]) = (true, true);
        }
        let is_linked = |name| names.find(name).is_some_and(|node| linked[node as usize]);
        // Some writers list every node first.
        let listed_first = (lone.len() == names.len()).then_some(lone.len()).unwrap_or(0);
        for &(line, node) in &lone[listed_first..] {
            let name = names.name(node);
            let (first, others) = name.split_once([' ', '\t', ',', ';']).unwrap_or((name, ""));
            if linked[node as usize] || is_linked(first) && is_linked(others.trim()) {
                let cause = format!("{} has no target, or another separator", quoted(name));
                return Err(Fault::at(line, cause));
            }
        }
        let ends_abruptly = !self.text.ends_with(['\n', '\r'])
            && Lines::new(self.text).count() == last_line
            && found
                .edges()
                .last()
                .is_some_and(|&(source, _)| names.name(source).starts_with(names.name(last_node)));
        if ends_abruptly {
            return Err(Fault::at(last_line, "the file ends in the middle of an edge"));
        }
        Ok(())
    }

    /// Whether the first edge joins two words that no other edge uses, as an unknown header would.
    fn first_edge_stands_out(&self, found: &Builder, names: &Interner) -> bool {
        let [(0, 1), others @ ..] = found.edges() else { return false };
        let is_word = |node| !names.name(node).contains(|c: char| c.is_ascii_digit());
        let unused = |nodes| others.len() > 1 && others.iter().all(|&(u, v)| u.min(v) >= nodes);
        // pandas heads unnamed columns with their numbers.
        let numbers_columns = self.dialect.separator == Separator::Byte(b',')
            && [names.name(0), names.name(1)] == ["0", "1"];
        is_word(0) && is_word(1) && unused(2) || numbers_columns && unused(1)
    }
}

fn odd_width(row: &Row, expected: usize, has_header: bool) -> Fault {
    let found = counted(row.width(), "field");
    row.fault(match has_header {
        true => format!("{found}, but the header has {expected}"),
        false => format!(
            "{found}, but other lines have {expected}; if that is meant, choose --format adjlist \
             (a node and its neighbours) or --format edgelist (an edge and extra columns)"
        ),
    })
}
