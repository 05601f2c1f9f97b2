//! Finds the header of an edge list and the columns that it names.

use super::{Table, is_sequence};
use crate::table::{Lines, Row, Rows, Separator};
use crate::text::{is_one_of, number, simplified, whole_number};

/// Headings of the two ends, best first.
const ENDS: &[(&str, &str)] = &[
    ("source", "target"),
    ("from", "to"),
    ("src", "dst"),
    ("src", "dest"),
    ("src", "tgt"),
    ("src", "trg"),
    ("source", "destination"),
    ("source", "dest"),
    ("source", "sink"),
    ("origin", "destination"),
    ("start", "end"),
    ("head", "tail"),
    ("parent", "child"),
    ("sender", "receiver"),
    ("sender", "recipient"),
    ("ego", "alter"),
    ("bait", "prey"),
    ("substrate", "product"),
    ("regulator", "target"),
    ("tf", "target"),
    ("tf", "gene"),
    ("ligand", "receptor"),
    ("pre", "post"),
    ("predator", "prey"),
];
/// Headings that name an end when they come as a pair such as `gene1`, `gene2`.
const STEMS: &[&str] = &[
    "node",
    "nodeid",
    "vertex",
    "protein",
    "gene",
    "id",
    "name",
    "user",
    "interactor",
    "column",
    "col",
    "var",
    "item",
    "v",
    "x",
];
const WEIGHTS: &[&str] = &[
    "weight",
    "weights",
    "combinedscore",
    "score",
    "strength",
    "w",
    "value",
    "correlation",
    "corr",
    "cor",
    "similarity",
    "confidence",
    "count",
    "freq",
    "frequency",
    "v3",
    "x3",
    "2",
];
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
        if !self.may_have_header {
            return None;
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
            names_ends(row, below(at)) && stands_apart(at)
                || heads_row_numbers(row, below(at)) && self.sample[..at].iter().all(is_title)
        });
        let by_types = || {
            candidates().find(|&(at, row)| {
                differs_in_type(row, below(at)) && stands_apart(at)
                    || at == 0 && heads_decimals(row, below(at))
            })
        };
        let Some((at, row)) = named.or_else(by_types) else { return self.commented_header() };
        let mut row = row.clone();
        // R's write.table gives the row names no heading.
        let body_is_wider = below(at).iter().all(|body| body.cells.len() == row.cells.len() + 1);
        let quoted = self.text.trim_start().starts_with('"');
        if body_is_wider && (quoted || named.is_some() && counts_up(below(at), 0)) {
            row.cells.insert(0, "".into());
        }
        Some(Header { row, rows_above_body: at + 1, is_named: named.is_some() })
    }

    /// A header behind a comment mark, as STRING and BioGRID write it.
    fn commented_header(&self) -> Option<Header<'a>> {
        let first = &self.sample[0];
        let above = Lines::new(self.text).take(first.line - 1);
        let (_, comment) = above.filter(|(_, line)| self.dialect.is_comment(line)).last()?;
        let mut rows = Rows::new(comment.trim_start_matches(['#', '%', ' ']), self.dialect);
        let row = rows.next().ok()??.clone();
        let fits = row.cells.len() == first.cells.len() && row.width() > 2;
        // Between blanks a sentence could pass for headings, so they must come first.
        let trusted = |ends| self.dialect.separator != Separator::Blanks || ends == (0, 1);
        (fits && named_ends(&row).is_some_and(trusted)).then_some(Header {
            row,
            rows_above_body: 0,
            is_named: true,
        })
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
    let heads_numbers = |column| body().all(|other| is_number(other.cell(column)));
    !row.filled().any(is_number) && (0..row.width()).any(heads_numbers)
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

/// The columns of the two ends, if the headings say.
pub(super) fn named_ends(header: &Row) -> Option<(usize, usize)> {
    if header.filled().all(|cell| number(cell).is_some()) {
        return None;
    }
    let headings: Vec<String> = header.texts().take(64).map(simplified).collect();
    let column = |name: &str| headings.iter().position(|heading| heading == name);
    // The two headings are alike but for the word that tells the ends apart.
    let pair = |(first, second): (&str, &str), fits: &dyn Fn(&str) -> bool| {
        headings.iter().enumerate().find_map(|(source, heading)| {
            let (before, after) = heading.rsplit_once(first)?;
            let target =
                fits(&[before, after].concat()).then(|| [before, second, after].concat())?;
            Some((source, column(&target)?))
        })
    };
    let is_filler = |rest: &str| {
        matches!(rest, "" | "id" | "node" | "nodeid" | "name" | "gene" | "genesymbol" | "vertex")
    };
    let is_stem = |rest: &str| STEMS.contains(&rest) || rest.ends_with("interactor");
    let mut numbered = [("1", "2"), ("a", "b"), ("0", "1"), ("i", "j")].into_iter();
    (ENDS.iter().find_map(|&ends| pair(ends, &is_filler)))
        .or_else(|| numbered.find_map(|ends| pair(ends, &is_stem)))
        .or_else(|| {
            let has_kind_between = is_one_of(header.cell(1), &["interaction", "relation", "type"]);
            (has_kind_between && header.width() > 2).then_some((0, 2))
        })
}

pub(super) fn weight_column(header: &Row, ends: (usize, usize)) -> Option<usize> {
    let others = || (0..header.width()).filter(|&column| column != ends.0 && column != ends.1);
    let exact = |&name| others().find(|&column| is_one_of(header.cell(column), &[name]));
    (WEIGHTS.iter().find_map(exact))
        .or_else(|| others().find(|&column| simplified(header.cell(column)).contains("weight")))
}

pub(super) fn is_weight_heading(heading: &str) -> bool {
    is_one_of(heading, &["weight", "weights", "score", "combinedscore"])
}

/// Whether the first column only numbers the rows.
pub(super) fn has_index_column(header: &Row, body: &[Row], first: usize) -> bool {
    let heading = simplified(header.cell(first));
    header.width() > first + 2
        && (matches!(&*heading, "" | "index" | "row" | "unnamed0" | "edge" | "edgeid" | "no")
            || matches!(&*heading, "id" | "x" | "n") && counts_up(body, first))
}
