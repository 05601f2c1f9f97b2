//! Tables that give values to each of some known things: networks' classes, nodes' states.
//!
//! [`Sheet::keyed`] finds the header and the columns that name things, and commits to nothing, so
//! that a caller can compare ways of matching names. [`Sheet::answer`] then takes the one reading
//! that fits, or says which ones do.

pub(crate) mod choice;
mod key;

use self::choice::{Headings, Role};
use self::key::Candidate;
use super::{Dialect, Row, RowReader, Separator};
use crate::error::{Fault, Parsed, counted, quoted};
use crate::targets::numbers::has_decimal_comma;
use crate::text::{is_one_of, number};

/// Columns past this are not searched.
const MAX_COLUMNS: usize = 256;
const TITLE_ROWS: usize = 3;

/// What a table is read for.
#[derive(Clone, Copy)]
pub(crate) struct Query<'a> {
    /// What the keys name, such as "network".
    pub key_noun: &'a str,
    pub role: &'a Role,
    /// The user's choice of the column of keys.
    pub id: Option<&'a str>,
    /// The user's choice of the columns of values.
    pub columns: &'a [String],
    /// Without a header the keys come first, even if another column names more things.
    pub key_first: bool,
    /// The number of things.
    pub count: usize,
    /// The thing that a cell names.
    pub find: &'a dyn Fn(&str) -> Option<usize>,
    /// `find` takes a part of a name for the name, which row numbers often are by accident.
    pub by_parts: bool,
}

impl Query<'_> {
    fn is_heading(&self, cell: &str) -> bool {
        let mut chosen = self.columns.iter().map(String::as_str).chain(self.id);
        self.role.is_heading(cell)
            || is_one_of(cell, key::HEADINGS)
            || chosen.any(|name| number(name).is_none() && name.eq_ignore_ascii_case(cell))
    }
}

/// The rows that name a known thing, by column.
pub(crate) struct Answer {
    /// Each row's thing, line and key.
    pub rows: Vec<(usize, usize, String)>,
    /// Each column's heading and cells.
    pub columns: Vec<(String, Vec<String>)>,
    /// The lines and keys of the rows that name nothing known.
    pub unknown: Vec<(usize, String)>,
    pub has_decimal_commas: bool,
}

impl Answer {
    /// Turns a value a row into a value for each of `count` things. Rows must not disagree.
    pub fn by_thing<T: PartialEq + ToString>(
        &self,
        count: usize,
        values: Vec<Option<T>>,
    ) -> Parsed<Vec<Option<T>>> {
        let mut found: Vec<Option<(usize, T)>> = (0..count).map(|_| None).collect();
        for ((thing, line, key), value) in self.rows.iter().zip(values) {
            match (&found[*thing], value) {
                (Some((first, other)), Some(value)) if *other != value => {
                    let [value, other] = [&value, other].map(|value| quoted(&value.to_string()));
                    let key = quoted(key);
                    let cause = format!("{key} has {value} here but {other} on line {first}");
                    return Err(Fault::at(*line, cause));
                }
                (None, Some(value)) => found[*thing] = Some((*line, value)),
                _ => {}
            }
        }
        Ok(found.into_iter().map(|found| Some(found?.1)).collect())
    }
}

/// A table's header and body.
pub(crate) struct Sheet<'a> {
    header: Option<Row<'a>>,
    body: Vec<Row<'a>>,
    separator: Separator,
    /// The columns that name things, best first. With none, the rows are the things in order.
    candidates: Vec<Candidate>,
}

impl<'a> Sheet<'a> {
    /// The table, unless no row names a thing.
    pub fn keyed(text: &'a str, query: &Query) -> Parsed<Option<Self>> {
        let (mut rows, separator) = rows_of(text, query)?;
        if separator == Separator::Blanks {
            rows.iter_mut().for_each(|row| join_spaced_key(row, query));
        }
        let is_known =
            |row: &Row| row.width() > 1 && row.filled().any(|cell| (query.find)(cell).is_some());
        let Some(first_known) = rows.iter().position(is_known) else { return Ok(None) };
        let header_at = find_header(&rows, first_known, query);
        let first_full = || rows.iter().position(|row| row.filled().count() > 1).unwrap_or(0);
        let start = header_at.map_or_else(first_full, |at| at + 1);
        let mut sheet = Self::new(text, rows, separator, header_at.is_some(), start);
        sheet.candidates = key::candidates(&sheet.headings(), &sheet.body, query)?;
        Ok(Some(sheet).filter(|sheet| !sheet.candidates.is_empty()))
    }

    /// The table as a row for each thing, in their order.
    pub fn in_order(text: &'a str, query: &Query) -> Parsed<Self> {
        let (rows, separator) = rows_of(text, query)?;
        let width = rows.last().map_or(0, Row::width);
        let is_title = |row: &&Row| row.filled().count() == 1 && width > 2;
        let titles = rows.iter().take(TITLE_ROWS).take_while(is_title).count();
        let is_header = |at: &usize| {
            let is_word = |cell| number(cell).is_none();
            rows[*at].filled().any(|cell| query.is_heading(cell))
                || (rows[*at].filled().all(is_word) && !recurs_below(&rows, *at))
        };
        let header_at = (titles..rows.len().min(TITLE_ROWS + 1)).take_while(is_header);
        let header_at =
            header_at.take(rows.len().saturating_sub(query.count + titles).max(1)).last();
        let start = header_at.map_or(titles, |at| at + 1);
        let sheet = Self::new(text, rows, separator, header_at.is_some(), start);
        if sheet.body.len() != query.count {
            let [rows, things] = [(sheet.body.len(), "row"), (query.count, query.key_noun)]
                .map(|(count, noun)| counted(count, noun));
            let below = sheet.header.map_or(String::new(), |header| {
                format!(" below the header {}", quoted(&header.cells.join(" ")))
            });
            return Err(Fault::new(format!("there are {rows}{below} for {things}")));
        }
        Ok(sheet)
    }

    fn new(
        text: &str,
        mut rows: Vec<Row<'a>>,
        separator: Separator,
        has_header: bool,
        start: usize,
    ) -> Self {
        let mut body = rows.split_off(start);
        let mut header = rows.pop().filter(|_| has_header);
        if let Some(header) = &mut header {
            body.retain(|row| row.cells != header.cells);
            // R's write.table gives the row names no heading.
            let shifted = body.iter().all(|row| row.cells.len() == header.cells.len() + 1);
            if shifted && (separator != Separator::Blanks || text.contains('"')) {
                header.cells.insert(0, "".into());
            }
        }
        Self { header, body, separator, candidates: Vec::new() }
    }

    fn headings(&self) -> Headings<'_> {
        let width = self.body.iter().chain(&self.header).map(Row::width).max().unwrap_or(0);
        Headings { header: self.header.as_ref(), width }
    }

    /// The column that names the most things, and how many.
    pub fn best(&self) -> Option<(usize, usize)> {
        self.candidates.first().map(|best| (best.column, best.things))
    }

    /// Whether some column reads as keys and not just as the rows' numbers.
    pub fn has_keys(&self, count: usize) -> bool {
        self.candidates.iter().any(|c| !c.counts_rows && c.is_unique() && 2 * c.things >= count)
    }

    pub fn answer(&self, query: &Query) -> Parsed<Answer> {
        let headings = self.headings();
        let key = key::choose(&headings, &self.body, &self.candidates, query)?;
        let key_of = |row: &Row| key.map_or("", |key| row.cell(key)).to_owned();
        let (mut known, mut rows, mut unknown) = (Vec::new(), Vec::new(), Vec::new());
        for (place, row) in self.body.iter().enumerate() {
            match key.map_or(Some(place), |key| (query.find)(row.cell(key))) {
                Some(thing) => {
                    rows.push((thing, row.line, key_of(row)));
                    known.push(row);
                }
                None => unknown.push((row.line, key_of(row))),
            }
        }
        // Unquoted words after the name are one value, such as "Bacillus subtilis".
        let is_two_wide = |header: &Row| header.width() == 2;
        let spaced = self.separator == Separator::Blanks
            && key == Some(0)
            && self.header.as_ref().map_or_else(|| !has_numbers_after(&self.body), is_two_wide);
        if !spaced && let Some(header) = &self.header {
            known.iter().try_for_each(|row| choice::check_width(row, header))?;
        }
        let open = if spaced { vec![1] } else { self.value_columns(key, &known) };
        let chosen = query.role.columns(&headings, query.columns, open)?;
        let cells = |column| {
            let cell = |row: &&Row| match spaced && column == 1 {
                true => row.cells[1..].join(" "),
                false => row.cell(column).into(),
            };
            (headings.name(column, query.role), known.iter().map(cell).collect())
        };
        let has_decimal_commas = known.iter().any(|row| row.texts().any(has_decimal_comma));
        Ok(Answer {
            columns: chosen.into_iter().map(cells).collect(),
            rows,
            unknown,
            has_decimal_commas,
        })
    }

    /// The columns that hold something, other than keys, remarks and the rows' numbers.
    fn value_columns(&self, key: Option<usize>, known: &[&Row]) -> Vec<usize> {
        let width = known.iter().map(|row| row.width()).max().unwrap_or(0).min(MAX_COLUMNS);
        let is_used = |&column: &usize| self.body.iter().any(|row| !row.cell(column).is_empty());
        let mut columns: Vec<_> = (0..width).filter(|&c| Some(c) != key).filter(is_used).collect();
        let is_spare = |&column: &usize| {
            (column == 0 && key::rises(&self.body, 0))
                || choice::is_remark(self.header.as_ref().map_or("", |header| header.cell(column)))
                || (key.is_none() && is_one_of(self.headings().of(column), key::HEADINGS))
        };
        if !columns.iter().all(is_spare) {
            columns.retain(|column| !is_spare(column));
        }
        columns
    }
}

/// Why no row names a thing, with a name from each side.
pub(crate) fn no_match(text: &str, query: &Query, example: &str) -> Fault {
    match rows_of(text, query).map(|(mut rows, _)| rows.pop()) {
        Err(fault) => fault,
        Ok(None) => Fault::new("the file is empty"),
        Ok(Some(row)) => Fault::new(format!(
            "no row has both the name of a {noun} and its {}; the last row is {}, and a {noun} is \
             called {}",
            query.role.noun,
            quoted(&row.cells.join(" ")),
            quoted(example),
            noun = query.key_noun,
        )),
    }
}

fn rows_of<'a>(text: &'a str, query: &Query) -> Parsed<(Vec<Row<'a>>, Separator)> {
    let dialect = Dialect { hash_names: true, ..Dialect::of(text) };
    let mut rows = RowReader::new(text, dialect).into_vec()?;
    let is_header = |row: &Row| row.width() > 1 && row.filled().all(|cell| query.is_heading(cell));
    rows.retain(|row| {
        !row.cell(0).starts_with('#') || (query.find)(row.cell(0)).is_some() || is_header(row)
    });
    Ok((rows, dialect.separator))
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
    let width = rows[first_known].width();
    let above = &rows[..first_known];
    let is_wide = |row: &Row| row.width() + 1 >= width && (row.width() > 1 || above.len() == 1);
    let has_heading = |row: &Row| row.filled().any(|cell| query.is_heading(cell));
    above.iter().rposition(|row| is_wide(row) && has_heading(row)).or_else(|| {
        let at = above.iter().position(|row| row.width() > 1 && row.width() + 1 >= width)?;
        let is_data = |cell: &str| cell.contains(|c: char| c.is_ascii_digit() || c == '/');
        (!rows[at].texts().take(2).any(is_data) && !recurs_below(rows, at)).then_some(at)
    })
}

/// Whether a cell of the row `at` comes again in its column, as a class does and a heading does not.
fn recurs_below(rows: &[Row], at: usize) -> bool {
    let below =
        || rows[at + 1..].iter().filter(|row| row.cells != rows[at].cells || row.width() == 1);
    let recurs = |(column, cell): (usize, &str)| {
        !cell.is_empty() && below().any(|row| row.cell(column) == cell)
    };
    rows[at].texts().take(MAX_COLUMNS).enumerate().any(recurs)
}
