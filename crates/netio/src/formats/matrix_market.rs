//! Matrix Market, in its coordinate and array layouts.

use super::tabular::Table;
use crate::builder::{Builder, weight};
use crate::error::{Fault, Parsed, counted};
use crate::format::Format;
use crate::limits;
use crate::message::Hint;
use crate::names::NodeNames;
use crate::notes::Note;
use crate::options::Choices;
use crate::raw::{Listing, RawNetwork};
use crate::table::{Dialect, Lines, Row, Rows};
use crate::text::{node_number, whole_number};

pub(super) fn read(text: &str, choices: Choices) -> Parsed<RawNetwork> {
    let banner = Lines::new(text.trim_start()).next().unwrap_or_default().1.to_ascii_lowercase();
    let says = |word| banner.starts_with('%') && banner.contains(word);
    if says("complex") {
        return Err(Fault::at(1, "complex entries cannot be edge weights"));
    }
    let mut rows = Rows::new(text, Dialect::BLANKS);
    let size_row = rows.next()?.ok_or_else(|| Fault::new("the file ends before its size line"))?;
    let sizes: Option<Vec<usize>> = size_row.texts().map(whole_number).collect();
    let (nodes, entries) = match (says("array"), sizes.as_deref()) {
        (false, Some(&[rows, columns, entries])) if rows == columns => (rows, Some(entries)),
        (true, Some(&[rows, columns])) if rows == columns => (rows, None),
        (false, _) if let Some(entries) = commented_entries(text, size_row.line) => {
            return read_without_size(text, entries, choices);
        }
        (false, Some(&[rows, columns, _])) | (true, Some(&[rows, columns])) => {
            return Err(size_row.fault(format!("the matrix is {rows} by {columns}, not square")));
        }
        _ => {
            let fault = size_row.fault("expected the size line");
            return Err(
                fault.hint("; if this is an edge list, choose ", Hint::Format(Format::EdgeList))
            );
        }
    };
    limits::check_declared_nodes(nodes, text.len())
        .map_err(|fault| fault.on_line(size_row.line))?;

    let general = !says("symmetric") && !says("hermitian");
    let mut builder = Builder::new(if general { Listing::Matrix } else { Listing::Symmetric });
    // An array runs down each column: all of it, from the diagonal, or from below that.
    let skew = usize::from(says("skew"));
    let top = move |column| if general { 0 } else { column + skew };
    let mut places =
        (0..nodes).flat_map(|column| (top(column)..nodes).map(move |row| (row, column)));
    let cells = if general { nodes * nodes } else { nodes * (nodes + 1) / 2 - skew * nodes };
    let valued = says("real") || says("integer");
    let mut found = 0;
    while let Some(row) = rows.next()? {
        let read = match entries {
            Some(_) => read_entry(row, nodes, valued, &mut builder).map(|()| 1),
            None => (row.texts().zip(&mut places))
                .try_for_each(|(cell, (u, v))| weight(cell).map(|value| builder.cell(u, v, value)))
                .map(|()| row.cells.len()),
        };
        found += read.map_err(|fault| fault.on_line(row.line))?;
    }
    check_count(entries.unwrap_or(cells), found)?;
    builder.finish(NodeNames::numbered(1, nodes))
}

fn read_entry(row: &Row, nodes: usize, valued: bool, builder: &mut Builder) -> Parsed<()> {
    let needed = 2 + usize::from(valued);
    if row.cells.len() < needed {
        return Err(Fault::new(format!(
            "{}, but an entry has {needed}",
            counted(row.cells.len(), "field")
        )));
    }
    let value = row.cells.get(2).map(|cell| weight(cell)).transpose()?;
    builder.edge(node_number(row.cell(0), nodes)?, node_number(row.cell(1), nodes)?, value);
    Ok(())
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
    let mut network = Table::ncol(text)?.read_edge_list(choices)?;
    network.notes.add(Note::CommentedSize, true);
    Ok(network)
}
