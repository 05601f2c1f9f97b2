//! Dense adjacency matrices, of one mode or two.

mod layout;

use std::fmt::Display;

use self::layout::MatrixShape;
pub(super) use self::layout::is_mostly_numbers;
use super::columns::choosing;
use super::headings::Headings;
use super::{Table, is_sequence};
use crate::cells::{self, Cells, two_mode_names};
use crate::error::{Fault, Parsed, counted, quoted};
use crate::format::Format;
use crate::message::Hint;
use crate::names::{Interner, NodeNames};
use crate::notes::Note;
use crate::options::Choices;
use crate::raw::{Arcs, RawNetwork};
use crate::text::{is_missing, number_or_truth, simplified, spelled_whole};

impl Table<'_> {
    fn layout_to_read(&self) -> Parsed<MatrixShape<'_>> {
        let single = (self.sample[0].width() == 1)
            .then(|| MatrixShape { size: 1, ..MatrixShape::default() });
        (self.matrix_layout().or(single))
            .ok_or_else(|| Fault::new("there are no rows of numbers, so this is not a matrix"))
    }

    /// Puts the rows into `cells`, up to `most` of them. Gives each one's name, if they have names.
    fn read_cells(
        &self,
        layout: &MatrixShape,
        most: usize,
        cells: &mut Cells,
    ) -> Parsed<(usize, Vec<String>)> {
        let MatrixShape { top, left, size, .. } = *layout;
        let (mut count, mut names, mut values) = (0, Vec::new(), Vec::new());
        let mut rows = self.rows.clone();
        rows.skip(top)?;
        while let Some(row) = rows.next()? {
            if row.cells.len() < left + size || row.width() > left + size {
                let found = counted(row.width().saturating_sub(left), "value");
                return Err(
                    row.fault(format!("{found}, but the other rows of the matrix have {size}"))
                );
            }
            count += 1;
            if count > most {
                return Err(not_square(format!("more than {size}"), size).on_line(row.line));
            }
            names.extend(layout.has_row_names.then(|| row.cell(left - 1).to_owned()));
            values.clear();
            for (column, cell) in (left + 1..).zip(&row.cells[left..left + size]) {
                values.push(match number_or_truth(cell) {
                    Some(value) => value,
                    None if cell.is_empty() => 0.0,
                    None if is_missing(cell) => f64::NAN,
                    None => {
                        let cell = quoted(cell);
                        return Err(row.fault(format!("{cell} in column {column} is not a number")));
                    }
                });
            }
            cells.push_row(&values)?;
        }
        Ok((count, names))
    }

    pub fn read_matrix(&self, choices: Choices) -> Parsed<RawNetwork> {
        let layout = self.layout_to_read()?;
        if layout.may_have_numbers_as_names && choices.format().is_none() {
            return Err(self.sample[layout.top]
                .fault("the first row and column could be the nodes' names, or weights")
                .hint(
                    "; for names, leave their corner empty, and for weights, choose ",
                    Hint::Format(Format::Matrix),
                ));
        }
        let (size, mut cells) = (layout.size, Cells::square());
        let (count, row_names) = self.read_cells(&layout, size, &mut cells)?;
        if count < size {
            return Err(not_square(count, size));
        }
        // Rows may be sorted otherwise than the columns.
        let mut columns = Interner::for_text("");
        layout.column_names.iter().flatten().for_each(|name| _ = columns.node(name));
        let node = |(row, name): (u32, &String)| {
            columns.find(name).filter(|_| columns.len() == size).unwrap_or(row)
        };
        let nodes: Vec<u32> = (0..).zip(&row_names).map(node).collect();
        let rows = nodes.iter().map(|&node| node as usize).zip(row_names).collect();
        let mut raw = cells.finish(node_names(&layout, rows)?);
        if !nodes.is_sorted() {
            let pairs = raw.arcs.into_pairs().map_err(Fault::new)?.into_iter();
            raw.arcs = Arcs::Pairs(pairs.map(|(row, v)| (nodes[row as usize], v)).collect());
        }
        raw.notes.add(Note::Title, layout.title_rows());
        Ok(raw)
    }

    /// Reads a matrix whose rows and columns are different nodes, such as plants and pollinators.
    pub fn read_two_modes(&self) -> Parsed<RawNetwork> {
        let layout = self.layout_to_read()?;
        let (mut rows, mut count) = (self.rows.clone(), 0);
        rows.skip(layout.top)?;
        while rows.next()?.is_some() {
            count += 1;
        }
        let mut cells = Cells::two_mode(count);
        let (_, row_names) = self.read_cells(&layout, count, &mut cells)?;
        let row_names =
            layout.has_row_names.then(|| row_names.iter().map(|name| &**name).collect());
        let column_names = layout.column_names.clone().filter(|names| names.len() == layout.size);
        let mut raw = cells.finish(two_mode_names([count, layout.size], [row_names, column_names]));
        raw.notes.add(Note::Title, layout.title_rows());
        Ok(raw)
    }

    /// Named rows by named columns of numbers could be a network, or any table of measurements.
    pub(super) fn refuse_two_modes(&self) -> Parsed<()> {
        let Some(MatrixShape {
            top, left, size, has_row_names: true, column_names: Some(_), ..
        }) = self.matrix_layout()
        else {
            return Ok(());
        };
        let (header, body) = (&self.sample[top - 1], &self.sample[top..]);
        let name = |at: usize| body[at].cell(left - 1);
        let is_new_word = |at| {
            number_or_truth(name(at)).is_none() && (0..at).all(|other| name(other) != name(at))
        };
        let headings = Headings::of(header);
        let is_plain = |column| headings.may_be_end(column);
        if size < 2
            || body.len() < 2
            || headings.is_key(left - 1)
            || !(0..body.len()).all(is_new_word)
            || !(left..left + size).all(is_plain)
            || !body.iter().all(|row| row.texts().skip(left).all(layout::is_value))
        {
            return Ok(());
        }
        let rows = self.count_rows(top, usize::MAX - 2);
        Err(Fault::new(format!(
            "the matrix has {size} columns but {rows} rows that name other things"
        ))
        .hint(
            "; if its numbers link the rows to the columns, choose ",
            Hint::Format(Format::TwoMode),
        )
        .hint(", and if each row is an edge, ", choosing([left - 1, left], None)))
    }
}

fn not_square(rows: impl Display, columns: usize) -> Fault {
    cells::not_square(rows, columns)
        .hint(", and if it is an edge list, ", Hint::Format(Format::EdgeList))
}

/// Names the nodes, and makes sure that rows and columns stand for the same ones.
fn node_names(layout: &MatrixShape, mut rows: Vec<(usize, String)>) -> Parsed<NodeNames> {
    let numbered_rows = is_sequence(rows.iter().map(|(_, name)| &**name));
    rows.sort_by_key(|(node, _)| *node);
    let Some(columns) = layout.column_names.as_ref().filter(|names| names.len() == layout.size)
    else {
        return Ok(match layout.has_row_names {
            true => rows.iter().map(|(_, name)| name).collect(),
            false => NodeNames::numbered(0, layout.size),
        });
    };
    let unnamed = layout.has_column_numbers();
    // R turns the heading "1 a" into "X1.a".
    let differs = |(at, ((node, row), column)): &(usize, (&(usize, String), &&str))| {
        at != node
            || !(numbered_rows
                || unnamed
                || simplified(column).ends_with(&simplified(row))
                || spelled_whole(row).is_some_and(|id| spelled_whole(column) == Some(id)))
    };
    match rows.iter().zip(columns).enumerate().find(differs) {
        Some((_, ((_, row), column))) => Err(Fault::new(format!(
            "the row {} does not match the column {}",
            quoted(row),
            quoted(column)
        ))
        .hint("; if they are different nodes, choose ", Hint::Format(Format::TwoMode))),
        None if numbered_rows => Ok(columns.iter().collect()),
        None => Ok(rows.iter().map(|(_, name)| name).collect()),
    }
}
