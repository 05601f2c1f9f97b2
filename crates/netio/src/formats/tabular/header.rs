//! Finds the header of an edge list.

use super::headings::{Headings, named_ends};
use super::kinds::is_numeric;
use super::{HeaderRule, Table, is_sequence};
use crate::options::Choices;
use crate::table::{Lines, Row, RowReader, Separator};
use crate::text::{is_missing, number, whole_number};

const TITLE_ROWS: usize = 8;
/// Below fewer rows of decimals, a weight may be the only whole number by chance.
const CONVINCING_ROWS: usize = 8;

pub(super) struct Header<'a> {
    pub row: Row<'a>,
    /// The rows to skip: the header and any title. Zero for a header in a comment.
    pub rows_above_body: usize,
    /// The headings themselves say that this is an edge list.
    pub is_named: bool,
}

impl<'a> Table<'a> {
    pub(super) fn edge_header(&self) -> Option<Header<'a>> {
        match self.header_rule {
            HeaderRule::Detect => {}
            HeaderRule::Never => return None,
            HeaderRule::FirstRow => return Some(self.header_at(0, false)),
        }
        let candidates = || self.sample.iter().take(TITLE_ROWS).enumerate();
        let below = |at: usize| &self.sample[at + 1..];
        // Neither a title nor a heading turns up as a node.
        let stands_apart = |at: usize| {
            let body = below(at).iter().filter(|row| row.cells != self.sample[at].cells);
            let nodes: Vec<&str> = body.flat_map(|row| row.texts().take(2)).collect();
            let mut words = self.sample[..=at].iter().flat_map(|row| row.filled().take(2));
            words.all(|word| !nodes.contains(&word))
        };
        let named = candidates().find(|&(at, row)| {
            let is_title = |above: &Row| above.filled().count() < 2;
            (names_ends(row, below(at)) || names_nodes(row)) && stands_apart(at)
                || heads_row_numbers(row, below(at)) && self.sample[..at].iter().all(is_title)
        });
        let by_types = || {
            candidates().find(|&(at, row)| {
                differs_in_type(row, below(at)) && stands_apart(at)
                    || at == 0 && heads_decimals(row, below(at))
            })
        };
        let Some((at, _)) = named.or_else(by_types) else {
            let is_trusted = |ends| self.dialect.separator != Separator::Blanks || ends == (0, 1);
            // Between blanks a sentence could pass for headings, so they must come first.
            let names_ends = |row: &Row| row.width() > 2 && named_ends(row).is_some_and(is_trusted);
            return self.commented_header().filter(|header| names_ends(&header.row));
        };
        Some(self.header_at(at, named.is_some()))
    }

    fn header_at(&self, at: usize, is_named: bool) -> Header<'a> {
        let (mut row, below) = (self.sample[at].clone(), &self.sample[at + 1..]);
        // R's write.table gives the row names no heading.
        let body_is_wider = below.iter().all(|body| body.cells.len() == row.cells.len() + 1);
        let quoted = self.text.trim_start().starts_with('"');
        if body_is_wider && (quoted || is_named && counts_up(below, 0)) {
            row.cells.insert(0, "".into());
        }
        Header { row, rows_above_body: at + 1, is_named }
    }

    /// A header behind a comment mark, as STRING and BioGRID write it.
    fn commented_header(&self) -> Option<Header<'a>> {
        let first = &self.sample[0];
        let above = Lines::new(self.text).take(first.line - 1);
        let (_, comment) = above.filter(|(_, line)| self.dialect.is_comment(line)).last()?;
        let mut rows = RowReader::new(comment.trim_start_matches(['#', '%', ' ']), self.dialect);
        let row = rows.next().ok()??.clone();
        let fits = row.cells.len() == first.cells.len();
        fits.then_some(Header { row, rows_above_body: 0, is_named: true })
    }

    /// The header that holds the headings which the user has chosen, if any are headings.
    fn chosen_header(&self, chosen: &[String]) -> Option<Header<'a>> {
        if chosen.iter().any(|name| name == "0") && self.may_number_columns() {
            return Some(self.header_at(0, true));
        }
        let names = chosen.iter().map(|name| name.trim());
        let names = names.filter(|name| !name.is_empty() && whole_number(name).is_none());
        let has = |row: &Row, name: &str| row.texts().any(|cell| cell.eq_ignore_ascii_case(name));
        let has_all = |row: &Row| names.clone().all(|name| has(row, name));
        names.clone().next()?;
        let at = self.sample.iter().take(TITLE_ROWS).position(has_all);
        let commented = || self.commented_header().filter(|header| has_all(&header.row));
        // Failing those, the likeliest header serves to say which headings there are.
        (at.map(|at| self.header_at(at, true)).or_else(commented).or_else(|| self.edge_header()))
            .or_else(|| {
                self.sample[0]
                    .filled()
                    .all(|cell| number(cell).is_none())
                    .then(|| self.header_at(0, true))
            })
    }

    /// The header, if it fits the rows below, and the number of rows above the first edge.
    pub(super) fn header_and_title(&self, choices: Choices) -> (Option<Row<'a>>, usize) {
        if let Some(counts) = self.counts {
            return (None, counts.rows);
        }
        let header = self.chosen_header(choices.columns()).or_else(|| self.edge_header());
        let Some(Header { row, rows_above_body, is_named }) = header else {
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
        let is_title = |row: &&Row| {
            let cell = row.filled().next().unwrap_or_default();
            !body.is_empty()
                && number(cell).is_none()
                && (is_numeric(body, 0) || cell.contains(' '))
        };
        single.take_while(is_title).count()
    }
}

/// Whether a row heads a table of nodes or one of Cytoscape's.
fn names_nodes(row: &Row) -> bool {
    !row.filled().any(|cell| number(cell).is_some()) && {
        let headings = Headings::of(row);
        headings.is(0, "id nodeid node name vertex") && row.width() > 1 || headings.are_cytoscapes()
    }
}

fn names_ends(row: &Row, below: &[Row]) -> bool {
    named_ends(row).is_some_and(|(source, target)| {
        // `v1 v2` above `v3 v4` is an edge.
        let stem = row.cell(source).trim_end_matches(char::is_numeric);
        let has_stem = |cell: &str| cell.strip_prefix(stem).and_then(whole_number).is_some();
        let body = below.iter().filter(|other| other.cells != row.cells);
        !body.flat_map(|row| [row.cell(source), row.cell(target)]).any(has_stem)
    })
}

/// An empty corner above row numbers, as pandas and R write it.
fn heads_row_numbers(row: &Row, below: &[Row]) -> bool {
    let is_heading = |(column, cell)| number(cell).is_none() || whole_number(cell) == Some(column);
    let is_numbered = |row: &Row| whole_number(row.cell(0)).is_some() && row.width() > 2;
    row.cell(0).is_empty()
        && row.filled().count() >= 2
        && row.filled().enumerate().all(is_heading)
        && !below.is_empty()
        && below.iter().all(is_numbered)
}

/// Words above a column of numbers, or pandas' column numbers above words.
fn differs_in_type(row: &Row, below: &[Row]) -> bool {
    let is_number = |cell: &str| number(cell).is_some();
    let body = || below.iter().filter(|other| other.width() > 1 && other.cells != row.cells);
    if row.width() < 2 || body().next().is_none() {
        return false;
    }
    if numbers_columns(row) {
        return body().all(|row| !is_number(row.cell(0)) && !is_number(row.cell(1)));
    }
    let heads_numbers = |column| {
        let cells = body().map(|other| other.cell(column)).filter(|cell| !is_missing(cell));
        cells.clone().all(is_number) && 2 * cells.count() >= body().count()
    };
    !row.filled().any(|cell| is_number(cell) || is_missing(cell))
        && (0..row.width()).any(heads_numbers)
}

/// Whether a row is `0,1,...`, as pandas heads columns without names.
pub(super) fn numbers_columns(row: &Row) -> bool {
    row.texts().enumerate().all(|(column, cell)| whole_number(cell) == Some(column))
}

/// pandas' column numbers above weights, of which none is written as a whole number.
fn heads_decimals(row: &Row, below: &[Row]) -> bool {
    let has_decimals = |column| below.iter().all(|row| row.cell(column).contains('.'));
    numbers_columns(row) && below.len() >= CONVINCING_ROWS && (2..row.width()).any(has_decimals)
}

/// Whether a column holds row numbers: consecutive, from 0 or 1.
pub(super) fn counts_up(rows: &[Row], column: usize) -> bool {
    is_sequence(rows.iter().map(|row| row.cell(column)))
}
