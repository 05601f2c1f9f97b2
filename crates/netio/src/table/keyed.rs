//! Tables that give a value to each of some known things: networks' classes, nodes' states.

use super::{Dialect, Row, Rows, Separator};
use crate::error::{Fault, Parsed, quoted, some_of};
use crate::text::{is_one_of, number, whole_number};

/// Columns past this are not searched.
const MAX_COLUMNS: usize = 256;
const KEY_HEADERS: &[&str] =
    &["graph", "network", "name", "file", "filename", "path", "id", "graphid", "sample", "node"];

/// What a table is read for.
pub(crate) struct Query<'a> {
    /// What the keys name, such as "network".
    pub key_noun: &'a str,
    /// Names for the column of values, best first.
    pub value_headers: &'a [&'a str],
    /// Without a header the keys come first, even if another column names more things.
    pub key_first: bool,
    /// The number of things.
    pub count: usize,
    /// The thing that a cell names.
    pub find: &'a dyn Fn(&str) -> Option<usize>,
}

pub(crate) struct Answer {
    /// Each thing's line and value.
    pub values: Vec<Option<(usize, String)>>,
    /// The lines and keys of the rows that name nothing known.
    pub unknown: Vec<(usize, String)>,
}

impl Answer {
    pub fn unknown_keys(&self) -> Vec<String> {
        self.unknown.iter().map(|(_, key)| key.clone()).collect()
    }
}

pub(crate) fn read(text: &str, query: &Query) -> Parsed<Answer> {
    let dialect = Dialect { hash_names: true, ..Dialect::of(text) };
    let mut rows = Rows::new(text, dialect).into_vec()?;
    let names_a_thing = |row: &Row| row.filled().any(|cell| (query.find)(cell).is_some());
    rows.retain(|row| !row.cell(0).starts_with('#') || (query.find)(row.cell(0)).is_some());
    if dialect.separator == Separator::Blanks {
        rows.iter_mut().for_each(|row| join_spaced_key(row, query));
    }
    let Some(first_known) = rows.iter().position(|row| row.width() > 1 && names_a_thing(row))
    else {
        return Err(Fault::new(match rows.last() {
            None => "the file is empty".into(),
            Some(row) => format!(
                "no row has both the name of a {} and its {}; the last one is {}",
                query.key_noun,
                query.value_headers[0],
                quoted(&row.cells.join(" "))
            ),
        }));
    };
    let header_at = find_header(&rows, first_known, query);
    let start = header_at.map_or_else(
        || rows.iter().position(|row| row.filled().count() > 1).unwrap_or(0),
        |at| at + 1,
    );
    let mut header = header_at.map(|at| rows[at].clone());
    let body = &rows[start..];
    if let Some(header) = &mut header {
        // R's write.table gives the row names no heading.
        let shifted = body.iter().all(|row| row.cells.len() == header.cells.len() + 1);
        if shifted && (dialect.separator != Separator::Blanks || text.contains('"')) {
            header.cells.insert(0, "".into());
        }
    }
    let key = if header.is_none() && query.key_first {
        0
    } else {
        key_column(header.as_ref(), body, query)
    };
    // Unquoted words after the name are one value, such as "Bacillus subtilis".
    let spaced = dialect.separator == Separator::Blanks
        && key == 0
        && header.as_ref().map_or_else(|| !has_numbers_after(body), |header| header.width() == 2);
    let column = if spaced { 1 } else { value_column(header.as_ref(), body, key, query)? };

    let mut answer = Answer { values: vec![None; query.count], unknown: Vec::new() };
    for row in body.iter().filter(|row| header.as_ref().is_none_or(|h| h.cells != row.cells)) {
        let value = if spaced { row.cells[1..].join(" ") } else { row.cell(column).into() };
        let Some(thing) = (query.find)(row.cell(key)) else {
            answer.unknown.push((row.line, row.cell(key).into()));
            continue;
        };
        match &answer.values[thing] {
            Some((line, other)) if *other != value => {
                let [name, value, other] = [row.cell(key), &value, other].map(quoted);
                return Err(
                    row.fault(format!("{name} has {value} here but {other} on line {line}"))
                );
            }
            _ if matches!(&*value, "" | "NA" | "N/A" | "#N/A" | "NaN" | "nan" | "NULL") => {}
            _ => answer.values[thing] = Some((row.line, value)),
        }
    }
    Ok(answer)
}

/// Makes one cell of a name or path with spaces, before or after a one-word value.
fn join_spaced_key(row: &mut Row, query: &Query) {
    let width = row.cells.len();
    for words in [1..width, 0..width - 1].into_iter().filter(|words| words.len() > 1) {
        let name = row.cells[words.clone()].join(" ");
        if (query.find)(&name).is_some() {
            row.cells.splice(words, [name.into()]);
            return;
        }
    }
}

fn has_numbers_after(body: &[Row]) -> bool {
    body.iter().all(|row| row.texts().skip(2).any(|cell| number(cell).is_some()))
}

/// The header is above the first known thing: a row of known headings, or else a row of words that
/// shares no value with the rows below.
fn find_header(rows: &[Row], first_known: usize, query: &Query) -> Option<usize> {
    let is_heading = |cell| is_one_of(cell, query.value_headers) || is_one_of(cell, KEY_HEADERS);
    let width = rows[first_known].width();
    let above = &rows[..first_known];
    let is_wide = |row: &Row| row.width() + 1 >= width && (row.width() > 1 || above.len() == 1);
    let named = above.iter().rposition(|row| is_wide(row) && row.filled().any(is_heading));
    named.or_else(|| {
        let at = above.iter().position(|row| row.width() > 1 && row.width() + 1 >= width)?;
        let recurs = |(column, cell)| rows[at + 1..].iter().any(|row| row.cell(column) == cell);
        let is_data = |cell: &str| cell.contains(|c: char| c.is_ascii_digit() || c == '/');
        let cells = rows[at].texts().take(MAX_COLUMNS);
        (!cells.clone().take(2).any(is_data) && !cells.enumerate().any(recurs)).then_some(at)
    })
}

/// The column that names the most things; among equals, the one with a fitting heading.
fn key_column(header: Option<&Row>, body: &[Row], query: &Query) -> usize {
    let width = body.iter().map(Row::width).max().unwrap_or(0).min(MAX_COLUMNS);
    let merit = |&column: &usize| {
        let mut things: Vec<_> = body.iter().filter_map(|r| (query.find)(r.cell(column))).collect();
        things.sort_unstable();
        things.dedup();
        let heading = header.map_or("", |header| header.cell(column));
        let named = !things.is_empty() && is_one_of(heading, KEY_HEADERS);
        // Row numbers can pass for names that are numbers, and have no heading.
        (things.len() * if named { 2 } else { 1 }, !heading.is_empty())
    };
    (0..width).rev().max_by_key(merit).unwrap_or(0)
}

fn value_column(header: Option<&Row>, body: &[Row], key: usize, query: &Query) -> Parsed<usize> {
    let heading = |column| header.map_or("", |header| header.cell(column));
    let known = body.iter().filter(|row| (query.find)(row.cell(key)).is_some());
    let width = known.map(Row::width).max().unwrap_or(0).min(MAX_COLUMNS);
    let is_used = |&column: &usize| body.iter().any(|row| !row.cell(column).is_empty());
    let mut columns: Vec<usize> = (0..width).filter(|&c| c != key).filter(is_used).collect();
    for &name in query.value_headers {
        if let Some(&column) = columns.iter().find(|&&c| is_one_of(heading(c), &[name])) {
            return Ok(column);
        }
    }
    let numbers: Option<Vec<_>> = body.iter().map(|row| whole_number(row.cell(0))).collect();
    if columns.len() > 1 && numbers.is_some_and(|numbers| numbers.is_sorted_by(|a, b| a < b)) {
        columns.retain(|&column| column != 0);
    }
    if let [only] = columns[..] {
        return Ok(only);
    }
    let describe = |&column: &usize| match heading(column) {
        "" => format!("column {}", column + 1),
        name => quoted(name),
    };
    let wanted = query.value_headers[0];
    Err(Fault::new(match columns.is_empty() {
        true => format!("the table has no {wanted} column"),
        false => format!(
            "the {wanted} could be in any of {}; give the right column the heading \"{wanted}\"",
            some_of(&columns.iter().map(describe).collect::<Vec<_>>())
        ),
    }))
}
