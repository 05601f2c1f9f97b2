//! Matrix Market, in its coordinate and array layouts.

use super::precedent::Precedent;
use super::tabular::Table;
use crate::builder::{Builder, weight};
use crate::cells::{not_square, two_mode_names};
use crate::error::{Fault, Parsed, counted};
use crate::format::Format;
use crate::limits;
use crate::message::Hint;
use crate::names::NodeNames;
use crate::notes::Note;
use crate::options::Choices;
use crate::raw::{Listing, RawNetwork};
use crate::table::{Dialect, Lines, Row, RowReader};
use crate::text::{node_number, whole_number};

pub(super) fn read(text: &str, choices: Choices) -> Parsed<RawNetwork> {
    let banner = Lines::new(text.trim_start()).next().unwrap_or_default().1.to_ascii_lowercase();
    let says = |word| banner.starts_with('%') && banner.contains(word);
    if says("complex") {
        return Err(Fault::at(1, "complex entries cannot be edge weights"));
    }
    let mut rows = RowReader::new(text, Dialect::BLANKS);
    let size_row = rows.next()?.ok_or_else(|| Fault::new("the file ends before its size line"))?;
    let sizes: Option<Vec<usize>> = size_row.texts().map(whole_number).collect();
    let two_mode = choices.format() == Some(Format::TwoMode);
    let (height, width, entries) = match (says("array"), sizes.as_deref()) {
        (false, Some(&[rows, columns, entries])) if rows == columns => {
            (rows, columns, Some(entries))
        }
        (false, _) if let Some(entries) = commented_entries(text, size_row.line) => {
            return read_without_size(text, entries, choices);
        }
        (false, Some(&[rows, columns, entries])) => (rows, columns, Some(entries)),
        (true, Some(&[rows, columns])) => (rows, columns, None),
        _ => {
            let fault = size_row.fault("expected the size line");
            return Err(
                fault.hint("; if this is an edge list, choose ", Hint::Format(Format::EdgeList))
            );
        }
    };
    let general = !says("symmetric") && !says("hermitian");
    if height != width && !two_mode || two_mode && !general {
        return Err(not_square(height, width).on_line(size_row.line));
    }
    let first_column = if two_mode { height } else { 0 };
    limits::check_declared_nodes(first_column + width, text.len())
        .map_err(|fault| fault.on_line(size_row.line))?;

    let mut builder = Builder::new(match general {
        true if two_mode => Listing::Undirected,
        true => Listing::Matrix,
        false => Listing::Symmetric,
    });
    // An array runs down each column: all of it, from the diagonal, or from below that.
    let skew = usize::from(says("skew"));
    let top = move |column| if general { 0 } else { column + skew };
    let down = move |column| (top(column)..height).map(move |row| (row, first_column + column));
    let mut places = (0..width).flat_map(down);
    let cells = if general { height * width } else { width * (width + 1) / 2 - skew * width };
    let needed = 2 + usize::from(says("real") || says("integer"));
    let mut found = 0;
    while let Some(row) = rows.next()? {
        let read = match entries {
            Some(_) => entry(row, [height, width], needed).map(|(u, v, value)| {
                builder.edge(u, first_column as u32 + v, value);
                1
            }),
            None => (row.texts().zip(&mut places))
                .try_for_each(|(cell, (u, v))| weight(cell).map(|value| builder.cell(u, v, value)))
                .map(|()| row.cells.len()),
        };
        found += read.map_err(|fault| fault.on_line(row.line))?;
    }
    check_count(entries.unwrap_or(cells), found)?;
    builder.finish(match two_mode {
        true => two_mode_names([height, width], [None, None]),
        false => NodeNames::numbered(1, width),
    })
}

/// The row and column, from 0, and any value.
fn entry(row: &Row, [height, width]: [usize; 2], needed: usize) -> Parsed<(u32, u32, Option<f64>)> {
    if row.cells.len() < needed {
        let found = counted(row.cells.len(), "field");
        return Err(Fault::new(format!("{found}, but an entry has {needed}")));
    }
    let value = row.cells.get(2).map(|cell| weight(cell)).transpose()?;
    Ok((node_number(row.cell(0), height)?, node_number(row.cell(1), width)?, value))
}

fn check_count(promised: usize, found: usize) -> Parsed<()> {
    if promised != found {
        return Err(Fault::new(format!(
            "the size line promises {promised} entries, {found} found"
        )));
    }
    Ok(())
}

/// Network Repository puts the size line in a comment, with the entries first or last.
fn commented_entries(text: &str, first_line: usize) -> Option<[usize; 2]> {
    let (_, comment) = Lines::new(text).take(first_line - 1).last()?;
    let words = comment.trim_start_matches('%').split_ascii_whitespace();
    let [first, _, last] = words.map(whole_number).collect::<Option<Vec<_>>>()?.try_into().ok()?;
    Some([first, last])
}

fn read_without_size(text: &str, entries: [usize; 2], choices: Choices) -> Parsed<RawNetwork> {
    let is_entry = |line: &str| !line.trim().is_empty() && !Dialect::BLANKS.is_comment(line);
    let found = Lines::new(text).filter(|(_, line)| is_entry(line)).count();
    check_count(entries[0], found).or_else(|_| check_count(entries[1], found))?;
    let mut network =
        Table::ncol(text)?.read_edge_list(choices, &Precedent::default)?.swap_remove(0);
    network.notes.add(Note::CommentedSize, true);
    Ok(network)
}
