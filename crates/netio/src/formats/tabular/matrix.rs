//! Dense adjacency matrices.

use std::collections::BTreeSet;

use super::{Shape, Table, header, is_sequence, margin};
use crate::builder::Builder;
use crate::error::{Fault, Parsed, counted, quoted};
use crate::format::Format;
use crate::message::Hint;
use crate::names::{Interner, NodeNames};
use crate::notes::Note;
use crate::options::Choices;
use crate::raw::{Listing, RawNetwork};
use crate::table::{Lines, Row};
use crate::text::{number_or_truth, simplified, whole_number};

/// Where the numbers are.
struct Layout<'a> {
    /// The rows above them: any title and header.
    top: usize,
    /// The columns to their left: any margin and row names.
    left: usize,
    /// The number of columns of numbers.
    size: usize,
    has_row_names: bool,
    column_names: Option<Vec<&'a str>>,
}

/// What programs write where a matrix has no value.
fn is_gap(cell: &str) -> bool {
    matches!(cell, "" | "-" | "NA" | "NaN" | "nan")
}

fn is_value(cell: &str) -> bool {
    number_or_truth(cell).is_some() || is_gap(cell)
}

/// Whether a row is numbers from column `first` on, give or take a slip.
pub(super) fn is_mostly_numbers(row: &Row, first: usize) -> bool {
    let cells = row.texts().skip(first);
    let slips = cells.clone().filter(|cell| !is_value(cell)).count();
    row.filled().count() > 1 && 4 * slips < cells.count()
}

fn is_zero_diagonal(rows: &[Row], left: usize) -> bool {
    let mut diagonal = rows.iter().zip(left..);
    diagonal.all(|(row, column)| number_or_truth(row.cell(column)).is_none_or(|value| value == 0.0))
}

fn is_symmetric(rows: &[Row], left: usize) -> bool {
    (0..rows.len()).all(|u| (0..u).all(|v| rows[u].cell(left + v) == rows[v].cell(left + u)))
}

impl Table<'_> {
    /// The layout, if the sampled rows end in a block of numbers.
    fn matrix_layout(&self) -> Option<Layout<'_>> {
        let last = self.sample.last()?;
        let left = margin(std::slice::from_ref(last));
        let mut top = self.sample.iter().position(|row| is_mostly_numbers(row, left + 1))?;
        let first = &self.sample[top];
        // Headings that are numbers: above row names, or above as many rows as there are headings.
        let below = &self.sample[top + 1..];
        let heads_rows = |skip: usize| {
            let headings = first.texts().skip(left + skip);
            // The first row and column of a symmetric matrix agree too, but they repeat values.
            let ids: Option<BTreeSet<usize>> = headings.clone().map(whole_number).collect();
            ids.is_some_and(|ids| ids.len() == headings.clone().count().max(3))
                && below.len() > 1
                && below.iter().zip(headings).all(|(row, name)| row.cell(left) == name)
        };
        let counts_columns = first.width() > left + 2 && is_sequence(first.filled());
        if first.cell(left).is_empty() && (heads_rows(1) || counts_columns)
            || !is_value(first.cell(left)) && heads_rows(1)
            || heads_rows(0) && below[0].cells.len() == first.cells.len() + 1 && counts_columns
            || counts_columns && self.count_rows(top + 1, first.width()) == first.width() - left
        {
            top += 1;
        }
        let body = self.sample.get(top..).filter(|body| !body.is_empty())?;
        let mut lengths: Vec<usize> = body.iter().map(|row| row.cells.len()).collect();
        lengths.sort_unstable();
        let header = top.checked_sub(1).map(|above| &self.sample[above]);
        let widest = body.iter().chain(header).map(Row::width).max()?;
        let columns = lengths[lengths.len() / 2].min(widest).checked_sub(left)?;
        let header =
            header.filter(|row| (columns.max(2) - 1..=columns).contains(&row.filled().count()));
        let names_rows = |header: &Row| {
            header.filled().count() < columns || header.cell(left + 1) == body[0].cell(left)
        };
        // Numbered rows without a header show in one column too many, and then in the diagonal.
        let numbers_rows = || {
            columns > 3
                && is_sequence(body.iter().map(|row| row.cell(left)))
                && self.count_rows(top, columns) == columns - 1
                && (columns > 5 || is_zero_diagonal(body, left + 1))
        };
        let has_row_names = header.map_or_else(numbers_rows, names_rows)
            || 2 * body.iter().filter(|row| is_value(row.cell(left))).count() <= body.len();
        let size = columns.checked_sub(usize::from(has_row_names))?;
        let column_names = header
            .map(|row| row.filled().skip(row.filled().count().saturating_sub(size)).collect());
        let left = left + usize::from(has_row_names);
        Some(Layout { top, left, size, has_row_names, column_names })
    }

    /// The number of rows from the sampled row `first` on, counted to a little past `expected`.
    fn count_rows(&self, first: usize, expected: usize) -> usize {
        let Some(row) = self.sample.get(first) else { return 0 };
        let is_row =
            |line: &str| !self.dialect.is_comment(line) && line.contains(char::is_alphanumeric);
        let lines = Lines::new(self.text).skip(row.line - 1);
        lines.filter(|(_, line)| is_row(line)).take(expected + 2).count()
    }

    /// `None` for a table that is surely no matrix.
    pub(super) fn matrix_shape(&self) -> Option<Shape> {
        let layout = self.matrix_layout()?;
        let Layout { left, size, .. } = layout;
        let body = &self.sample[layout.top..];
        if size < 2 || !body.iter().all(|row| row.texts().skip(left).take(2).all(is_value)) {
            return None;
        }
        if let (true, Some(names)) = (layout.has_row_names, &layout.column_names)
            && body.iter().take(size).all(|row| names.contains(&row.cell(left - 1)))
            && (size > 3
                || body.len() == size && !is_sequence(names.iter().copied())
                || is_zero_diagonal(body, left) && body.len() == size)
        {
            return Some(Shape::Matrix);
        }
        if size < 3
            || self.edge_header().is_some_and(|h| header::named_ends(&h.row).is_some()) && size < 5
        {
            return None;
        }
        let is_square = self.count_rows(layout.top, size) == size;
        let is_even = body.iter().all(|row| row.cells.len() == body[0].cells.len());
        let pair = |row: &Row| {
            let id = |column| {
                number_or_truth(row.cell(column)).filter(|id| id.fract() == 0.0 && *id >= 0.0)
            };
            id(left).zip(id(left + 1)).map(|(u, v)| (u.min(v), u.max(v)))
        };
        // As an edge list, these rows would be loops, repeats or not ids at all.
        let poor_edges = (0..body.len()).filter(|&at| {
            pair(&body[at]).is_none_or(|(u, v)| {
                u == v || body[..at].iter().any(|row| pair(row) == Some((u, v)))
            })
        });
        let poor = 2 * poor_edges.count() > body.len();
        let only_bits =
            body.iter().all(|row| row.texts().skip(left).all(|c| matches!(c, "0" | "1")));
        match (is_square && is_even, poor) {
            (true, true) => Some(Shape::Matrix),
            (true, false) if is_zero_diagonal(body, left) || is_symmetric(body, left) => {
                Some(Shape::Matrix)
            }
            (true, false) if matches!(self.list_shape(), Ok(Shape::AdjacencyList(_))) => None,
            (true, false) if size > 4 => Some(Shape::Matrix),
            // Only the last column has fractions, so those are weights.
            (true, false) if body.iter().all(|row| whole_number(row.cell(left + 2)).is_none()) => {
                None
            }
            (true, false) => Some(Shape::Either(Format::Matrix, Format::EdgeList)),
            // A damaged matrix, whose reader will say what is wrong.
            (false, true) if size > 4 || only_bits => Some(Shape::Matrix),
            (false, _) => None,
        }
    }

    pub fn read_matrix(&self, _: Choices) -> Parsed<RawNetwork> {
        let single = (self.sample[0].width() == 1).then_some(Layout {
            top: 0,
            left: 0,
            size: 1,
            has_row_names: false,
            column_names: None,
        });
        let Some(layout) = self.matrix_layout().or(single) else {
            return Err(Fault::new("there are no rows of numbers, so this is not a matrix"));
        };
        let Layout { top, left, size, .. } = layout;
        let mut builder = Builder::new(Listing::Matrix);
        builder.notes.add(Note::Title, top - usize::from(layout.column_names.is_some()));
        let mut columns = Interner::for_text("");
        for name in layout.column_names.iter().flatten() {
            columns.node(name);
        }
        let mut row_names = Vec::new();
        let mut rows = self.rows.clone();
        rows.skip(top)?;
        let mut count = 0;
        while let Some(row) = rows.next()? {
            if row.cells.len() < left + size || row.width() > left + size {
                let found = counted(row.width().saturating_sub(left), "value");
                return Err(
                    row.fault(format!("{found}, but the other rows of the matrix have {size}"))
                );
            }
            let mut node = count;
            if layout.has_row_names {
                let name = row.cell(left - 1);
                // Rows may be sorted otherwise than the columns.
                node = columns
                    .find(name)
                    .filter(|_| columns.len() == size)
                    .map_or(count, |n| n as usize);
                row_names.push((node, name.to_owned()));
            }
            count += 1;
            if count > size {
                return Err(not_square(format!("more than {size}"), size).on_line(row.line));
            }
            for (column, cell) in row.texts().skip(left).take(size).enumerate() {
                match number_or_truth(cell) {
                    Some(value) => builder.cell(node, column, value),
                    None if cell.is_empty() || column == node && is_gap(cell) => {}
                    None => {
                        let (cell, column) = (quoted(cell), left + column + 1);
                        return Err(row.fault(format!("{cell} in column {column} is not a number")));
                    }
                }
            }
        }
        if count < size {
            return Err(not_square(count, size));
        }
        builder.finish(node_names(&layout, row_names)?)
    }
}

fn not_square(rows: impl std::fmt::Display, columns: usize) -> Fault {
    Fault::new(format!("the matrix has {columns} columns but {rows} rows"))
        .hint("; if this is an edge list, choose ", Hint::Format(Format::EdgeList))
}

/// Names the nodes, and makes sure that rows and columns stand for the same ones.
fn node_names(layout: &Layout, mut rows: Vec<(usize, String)>) -> Parsed<NodeNames> {
    let numbered_rows = is_sequence(rows.iter().map(|(_, name)| &**name));
    rows.sort_by_key(|(node, _)| *node);
    let Some(columns) = layout.column_names.as_ref().filter(|names| names.len() == layout.size)
    else {
        return Ok(match layout.has_row_names {
            true => rows.iter().map(|(_, name)| name).collect(),
            false => NodeNames::numbered(0, layout.size),
        });
    };
    // R turns the heading "1 a" into "X1.a", and numbers unnamed columns V1, V2.
    let unnamed = is_sequence(columns.iter().map(|name| name.trim_start_matches(['V', 'X'])));
    let differs = |(at, ((node, row), column)): &(usize, (&(usize, String), &&str))| {
        at != node || !(numbered_rows || unnamed || simplified(column).ends_with(&simplified(row)))
    };
    match rows.iter().zip(columns).enumerate().find(differs) {
        Some((_, ((_, row), column))) => Err(Fault::new(format!(
            "the row {} does not match the column {}; an adjacency matrix has the same nodes on \
             both sides",
            quoted(row),
            quoted(column)
        ))),
        None if numbered_rows => Ok(columns.iter().collect()),
        None => Ok(rows.iter().map(|(_, name)| name).collect()),
    }
}
