//! What kind of values a column holds, by its first rows.

use crate::table::Row;
use crate::text::{is_missing, is_whole_spelling, number, number_or_truth, whole_number};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Missing,
    Whole,
    Fraction,
    /// Dates, clock times or Unix times.
    Time,
    Word,
}

/// Unix times from 1989 to 2040, in seconds and in milliseconds.
fn is_unix_time(cell: &str) -> bool {
    let seconds = 6e8..2.2e9;
    cell.len() > 8
        && number(cell).is_some_and(|t| seconds.contains(&t) || seconds.contains(&(t / 1e3)))
}

/// As in `2020-01-31`, `31/01/2020`, `12:30` or `2020-01-31T12:30:00Z`.
fn is_date(cell: &str) -> bool {
    let marks = |set: &[char]| cell.matches(set).count();
    cell.starts_with(|c: char| c.is_ascii_digit())
        && cell.bytes().all(|byte| byte.is_ascii_digit() || b"-/:.+ TZ".contains(&byte))
        && (marks(&['-', '/']) >= 2 || marks(&[':']) >= 1)
}

pub(super) fn values<'a>(rows: &'a [Row], column: usize) -> impl Iterator<Item = &'a str> + Clone {
    rows.iter().map(move |row| row.cell(column)).filter(|cell| !is_missing(cell))
}

impl Kind {
    pub fn of(rows: &[Row], column: usize) -> Self {
        let all = |test: &dyn Fn(&str) -> bool| values(rows, column).all(test);
        if values(rows, column).next().is_none() {
            Self::Missing
        } else if all(&is_unix_time) || all(&is_date) {
            Self::Time
        } else if all(&|cell| {
            is_whole_spelling(cell.trim_start_matches('-')) || whole_number(cell).is_some()
        }) {
            Self::Whole
        } else if all(&|cell| number(cell).is_some()) {
            Self::Fraction
        } else {
            Self::Word
        }
    }
}

/// Whether a column is numbers or truths, give or take some slips.
pub(super) fn is_numeric(rows: &[Row], column: usize) -> bool {
    let numbers = values(rows, column).filter(|cell| number_or_truth(cell).is_some()).count();
    numbers > 0 && 2 * numbers >= values(rows, column).count()
}

pub(super) fn holds_years(rows: &[Row], column: usize) -> bool {
    let is_year = |cell| whole_number(cell).is_some_and(|year| (1800..2100).contains(&year));
    values(rows, column).all(is_year)
}
