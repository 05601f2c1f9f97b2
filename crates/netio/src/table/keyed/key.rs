//! Finds the column that names the things.
//!
//! Where things are called `1` to `20`, a column of row numbers names them all as well as the real
//! one does. So the column that names the most is taken only if no other reads differently.

use super::choice::Headings;
use super::{MAX_COLUMNS, Query};
use crate::error::{Fault, Parsed};
use crate::message::Hint;
use crate::table::Row;
use crate::text::{is_one_of, whole_number};

/// Headings of keys. The first [`SURE`] can head nothing else.
pub(super) const HEADINGS: &[&str] = &[
    "graph",
    "network",
    "file",
    "filename",
    "path",
    "graphid",
    "node",
    "name",
    "id",
    "sample",
    "subject",
    "subjectid",
    "participantid",
    "sampleid",
];
const SURE: usize = 7;

/// A column in which some cells name things.
pub(super) struct Candidate {
    pub column: usize,
    /// The thing that each row names.
    named: Vec<Option<usize>>,
    /// How many different things that is.
    pub things: usize,
    /// The cells count the rows, from 0 or 1.
    pub counts_rows: bool,
}

impl Candidate {
    fn new(column: usize, body: &[Row], find: impl Fn(&str) -> Option<usize>) -> Self {
        let named: Vec<_> = body.iter().map(|row| find(row.cell(column))).collect();
        let mut things: Vec<_> = named.iter().flatten().collect();
        things.sort_unstable();
        things.dedup();
        let counts_from = |first| {
            (first..).zip(body).all(|(number, row)| whole_number(row.cell(column)) == Some(number))
        };
        Self { column, things: things.len(), counts_rows: counts_from(0) || counts_from(1), named }
    }

    /// Whether hardly a thing is named twice, as it would be by classes or ages.
    pub fn is_unique(&self) -> bool {
        10 * self.things >= 9 * self.named.iter().flatten().count()
    }

    /// Whether this is as plausible as `best`, given a slip or two, and pairs the rows otherwise.
    fn rivals(&self, best: &Self) -> bool {
        let differs = |pair| matches!(pair, (&Some(ours), &Some(theirs)) if ours != theirs);
        (10 * self.things >= 9 * best.things || self.is_unique() && 2 * self.things >= best.things)
            && self.named.iter().zip(&best.named).any(differs)
    }
}

/// Whether a column holds rising whole numbers, as row numbers do even after rows were deleted.
pub(super) fn rises(body: &[Row], column: usize) -> bool {
    let numbers: Option<Vec<_>> = body.iter().map(|row| whole_number(row.cell(column))).collect();
    numbers.is_some_and(|numbers| numbers.is_sorted_by(|a, b| a < b))
}

/// The columns that the user, or a heading, has not set aside for values.
fn open_columns(headings: &Headings, query: &Query) -> Vec<usize> {
    let values: Vec<_> = query.columns.iter().flat_map(|name| headings.find(name)).collect();
    let is_open = |c: &usize| !values.contains(c) && !query.role.is_sure(headings.of(*c));
    (0..headings.width.min(MAX_COLUMNS)).filter(is_open).collect()
}

/// The columns that name things, those that name the most first.
pub(super) fn candidates(
    headings: &Headings,
    body: &[Row],
    query: &Query,
) -> Parsed<Vec<Candidate>> {
    let columns = match query.id {
        Some(id) => vec![headings.find(id)?],
        None if query.key_first && headings.header.is_none() => vec![0],
        None => open_columns(headings, query),
    };
    let mut found: Vec<_> = columns.iter().map(|&c| Candidate::new(c, body, query.find)).collect();
    found.retain(|candidate| candidate.things > 0);
    // R and pandas put their row numbers under no heading.
    let is_index = |c: &Candidate| {
        c.column == 0
            && headings.header.is_some()
            && headings.width > 2
            && is_one_of(headings.of(0), &["", "unnamed0"])
            && rises(body, 0)
    };
    let most = found.iter().map(|candidate| candidate.things).max();
    let is_real = |c: &Candidate| {
        c.column > 0 && (Some(c.things) == most || is_one_of(headings.of(c.column), HEADINGS))
    };
    if found.iter().any(is_real) {
        found.retain(|candidate| !is_index(candidate));
    }
    let is_headed = |c: &Candidate| is_one_of(headings.of(c.column), HEADINGS);
    found.sort_by_key(|c| std::cmp::Reverse((c.things, is_headed(c))));
    Ok(found)
}

/// The column of keys, unless there are no candidates.
pub(super) fn choose(
    headings: &Headings,
    body: &[Row],
    candidates: &[Candidate],
    query: &Query,
) -> Parsed<Option<usize>> {
    let Some(best) = candidates.first() else { return Ok(None) };
    let is_headed = |column, words| is_one_of(headings.of(column), words);
    let mut sure = candidates.iter().filter(|c| is_headed(c.column, &HEADINGS[..SURE]));
    if let (Some(only), None) = (sure.next(), sure.next()) {
        return Ok(Some(only.column));
    }
    if query.id.is_some() || headings.width <= 2 {
        return Ok(Some(best.column));
    }
    let mut fitting: Vec<_> =
        candidates.iter().filter(|c| c.rivals(best)).map(|c| c.column).collect();
    if best.counts_rows {
        // `S07` names nothing, but shows that the seventh row need not be about 7.
        let by_digits =
            |cell: &str| (query.find)(cell.trim_start_matches(|c: char| !c.is_ascii_digit()));
        let is_named_like_keys = |&column: &usize| {
            query.by_parts && is_headed(column, HEADINGS) && !is_headed(best.column, HEADINGS)
        };
        let others = open_columns(headings, query).into_iter().filter(|&c| c != best.column);
        fitting.extend(others.filter(|column| {
            is_named_like_keys(column) || Candidate::new(*column, body, by_digits).rivals(best)
        }));
    }
    if fitting.is_empty() {
        return Ok(Some(best.column));
    }
    fitting.push(best.column);
    fitting.sort_unstable();
    fitting.dedup();
    let (noun, columns) = (query.key_noun, headings.list(&fitting));
    let doubt = Fault::new(format!("the {noun}s could be named by any of {columns}"));
    Err(match query.key_first {
        true => doubt.then(format!("; give the right column the heading \"{noun}\"")),
        false => doubt.hint("; choose with ", Hint::Id),
    })
}
