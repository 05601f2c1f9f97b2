//! Whether a table is a dense matrix, and where its names and numbers are.

use std::collections::BTreeSet;

use crate::format::Format;
use crate::formats::tabular::headings::named_ends;
use crate::formats::tabular::{Shape, Table, is_sequence, margin};
use crate::table::{Lines, Row};
use crate::text::{is_missing, number_or_truth, spelled_whole, whole_number};

/// Where the numbers are.
#[derive(Default)]
pub(super) struct MatrixShape<'a> {
    /// The rows above them: any title and header.
    pub top: usize,
    /// The columns to their left: any margin and row names.
    pub left: usize,
    /// The number of columns of numbers.
    pub size: usize,
    pub has_row_names: bool,
    pub column_names: Option<Vec<&'a str>>,
    /// The first row and column were taken for weights, though they rise as ids do.
    pub may_have_numbers_as_names: bool,
}

impl<'a> MatrixShape<'a> {
    /// Whether the columns are called V1, V2 and so on, as R calls those without names.
    pub fn has_column_numbers(&self) -> bool {
        let number = |name: &&'a str| name.trim_start_matches(['V', 'X']);
        self.column_names.as_ref().is_some_and(|names| is_sequence(names.iter().map(number)))
    }

    pub fn title_rows(&self) -> usize {
        self.top - usize::from(self.column_names.is_some())
    }
}

pub(super) fn is_value(cell: &str) -> bool {
    number_or_truth(cell).is_some() || is_missing(cell)
}

/// Whether a row is numbers from column `first` on, give or take a slip.
pub(crate) fn is_mostly_numbers(row: &Row, first: usize) -> bool {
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
    pub(super) fn matrix_layout(&self) -> Option<MatrixShape<'_>> {
        let last = self.sample.last()?;
        let left = margin(std::slice::from_ref(last));
        let mut top = self.sample.iter().position(|row| is_mostly_numbers(row, left + 1))?;
        // A row with a slip is still no header.
        let is_half_numbers = |row: &Row| {
            2 * row.filled().filter(|cell| number_or_truth(cell).is_some()).count()
                > row.cells.len()
        };
        top -= usize::from(
            top > 0
                && is_half_numbers(&self.sample[top - 1])
                && self.sample[top - 1].cells.len() == last.cells.len(),
        );
        let first = &self.sample[top];
        // Headings that are numbers: above row names, or above as many rows as there are headings.
        let below = &self.sample[top + 1..];
        let heads_rows = |skip: usize| {
            let headings = first.texts().skip(left + skip);
            // The first row and column of a symmetric matrix agree too, but they repeat values.
            let ids: Option<BTreeSet<usize>> = headings.clone().map(spelled_whole).collect();
            ids.is_some_and(|ids| ids.len() == headings.clone().count().max(3))
                && below.len() > 1
                && below
                    .iter()
                    .zip(headings)
                    .all(|(row, name)| spelled_whole(row.cell(left)) == spelled_whole(name))
        };
        let counts_columns = first.width() > left + 2 && is_sequence(first.filled());
        // With a number in the corner, only cells of another kind show that these are names.
        let has_corner = number_or_truth(first.cell(left)).is_some();
        let ids = || first.texts().skip(left + 1).map(spelled_whole);
        let inner =
            || below.iter().flat_map(|row| row.texts().skip(left + 1)).filter_map(number_or_truth);
        let may_be_names = has_corner
            && heads_rows(1)
            && below.iter().all(|row| row.cells.len() == first.cells.len());
        let are_names = may_be_names
            && ids().count() > 3
            && inner().any(|value| value != 0.0)
            && (inner().all(|value| value.abs() <= 1.0)
                || inner().any(|value| value.fract() != 0.0));
        let may_have_numbers_as_names = may_be_names
            && !are_names
            && (is_zero_diagonal(below, left + 1) || is_symmetric(below, left + 1))
            && ids().is_sorted()
            && (ids().count() > 3 || is_sequence(first.texts().skip(left + 1)));
        if first.cell(left).is_empty() && counts_columns
            || !has_corner && heads_rows(1)
            || are_names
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
        Some(MatrixShape {
            top,
            left,
            size,
            has_row_names,
            column_names,
            may_have_numbers_as_names,
        })
    }

    /// The number of rows from the sampled row `first` on, counted to a little past `expected`.
    pub(super) fn count_rows(&self, first: usize, expected: usize) -> usize {
        let Some(row) = self.sample.get(first) else { return 0 };
        let is_row =
            |line: &str| !self.dialect.is_comment(line) && line.contains(char::is_alphanumeric);
        let lines = Lines::new(self.text).skip(row.line - 1);
        lines.filter(|(_, line)| is_row(line)).take(expected + 2).count()
    }

    /// `None` for a table that is surely no matrix.
    pub(in crate::formats::tabular) fn matrix_shape(&self) -> Option<Shape> {
        let layout = self.matrix_layout()?;
        let MatrixShape { left, size, .. } = layout;
        let body = &self.sample[layout.top..];
        let starts_with_values =
            body.iter().all(|row| row.texts().skip(left).take(2).all(is_value));
        if size < 2 || size < 4 && !starts_with_values {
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
            || !starts_with_values
            || size < 5
                && !(layout.has_column_numbers() && is_zero_diagonal(body, left))
                && self.edge_header().is_some_and(|header| named_ends(&header.row).is_some())
        {
            return None;
        }
        if layout.may_have_numbers_as_names {
            return Some(Shape::Matrix);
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
}
