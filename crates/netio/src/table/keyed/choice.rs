//! Picks the columns that hold the values: by the user's word, or because only one can.

use crate::error::{Fault, Parsed, counted, quoted, some_of};
use crate::message::Hint;
use crate::table::Row;
use crate::text::{is_one_of, simplified, whole_number};

/// What a column of values is for.
pub(crate) struct Role {
    pub noun: &'static str,
    /// Headings that settle it among several columns.
    sure: &'static [&'static str],
    /// Headings that show a row to be the header, but may well head something else.
    likely: &'static [&'static str],
    /// The setting that picks the column, if there is one.
    hint: Option<Hint>,
}

pub(crate) const CLASS: Role = Role {
    noun: "class",
    sure: &["class", "classes", "label", "labels", "target"],
    likely: &["category", "y", "type", "group", "diagnosis"],
    hint: Some(Hint::Target),
};
pub(crate) const GROUP: Role = Role {
    noun: "group",
    sure: &["group", "groups"],
    likely: &["cluster", "block", "batch", "subject"],
    hint: None,
};
pub(crate) const STATE: Role = Role {
    noun: "state",
    sure: &["state", "alive", "start", "init"],
    likely: &["value"],
    hint: None,
};

impl Role {
    pub fn is_sure(&self, heading: &str) -> bool {
        is_one_of(heading, self.sure)
    }

    pub fn is_heading(&self, heading: &str) -> bool {
        self.is_sure(heading) || is_one_of(heading, self.likely)
    }

    /// The columns called `names`, where `all` may stand for the `open` ones; or without names,
    /// the one open column that can hold the values.
    pub fn columns(
        &self,
        headings: &Headings,
        names: &[String],
        open: Vec<usize>,
    ) -> Parsed<Vec<usize>> {
        match names {
            [] => Ok(vec![self.column(headings, open)?]),
            [word] if word == "all" && headings.find(word).is_err() && !open.is_empty() => Ok(open),
            _ => headings.find_all(names, self),
        }
    }

    fn column(&self, headings: &Headings, mut columns: Vec<usize>) -> Parsed<usize> {
        if columns.iter().any(|&column| self.is_sure(headings.of(column))) {
            columns.retain(|&column| self.is_sure(headings.of(column)));
        } else if columns.iter().any(|&column| self.is_heading(headings.of(column))) {
            // In `id,class,batch` the class is not the group.
            columns.retain(|&column| !CLASS.is_sure(headings.of(column)));
        }
        let noun = self.noun;
        let doubt = || format!("the {noun} could be in any of {}", headings.list(&columns));
        match (&columns[..], &self.hint) {
            ([only], _) => Ok(*only),
            ([], _) => Err(Fault::new(format!("the table has no {noun} column"))),
            (_, Some(hint)) => Err(Fault::new(doubt()).hint("; choose with ", hint.clone())),
            (_, None) => {
                Err(Fault::new(doubt())
                    .then(format!("; give the right column the heading \"{noun}\"")))
            }
        }
    }
}

/// A table's columns.
pub(crate) struct Headings<'a> {
    pub header: Option<&'a Row<'a>>,
    pub width: usize,
}

impl<'a> Headings<'a> {
    pub fn of_row(header: &'a Row<'a>) -> Self {
        Self { header: Some(header), width: header.width() }
    }

    /// A column's heading, which may be empty.
    pub fn of(&self, column: usize) -> &'a str {
        self.header.map_or("", |header| header.cell(column))
    }

    /// What to call the values of a column.
    pub fn name(&self, column: usize, role: &Role) -> String {
        match self.of(column) {
            "" if self.width <= 2 => role.noun.into(),
            "" => format!("column {}", column + 1),
            heading => heading.into(),
        }
    }

    pub fn list(&self, columns: &[usize]) -> String {
        let describe = |&column: &usize| match self.of(column) {
            "" => format!("column {}", column + 1),
            heading => quoted(heading),
        };
        some_of(&columns.iter().map(describe).collect::<Vec<_>>())
    }

    /// The column headed `name`, exactly or but for case and punctuation; or else the column of
    /// that number, from 1.
    pub fn find(&self, name: &str) -> Parsed<usize> {
        let all = || 0..self.width;
        let mut found: Vec<_> = all().filter(|&column| self.of(column) == name.trim()).collect();
        let simple = simplified(name);
        if found.is_empty() && !simple.is_empty() {
            found.extend(all().filter(|&column| simplified(self.of(column)) == simple));
        }
        match (&found[..], whole_number(name)) {
            ([only], _) => Ok(*only),
            ([], Some(number)) if (1..=self.width).contains(&number) => Ok(number - 1),
            ([], _) => Err(Fault::new(format!(
                "there is no column {}; the table has {}",
                quoted(name),
                self.list(&Vec::from_iter(all()))
            ))),
            _ => Err(Fault::new(format!(
                "{} are headed {}; give the right one's number",
                counted(found.len(), "column"),
                quoted(name)
            ))),
        }
    }

    pub fn find_all(&self, names: &[String], role: &Role) -> Parsed<Vec<usize>> {
        let mut columns = Vec::new();
        for name in names {
            let column = self.find(name)?;
            if columns.contains(&column) {
                let name = quoted(&self.name(column, role));
                return Err(Fault::new(format!("the column {name} is asked for twice")));
            }
            columns.push(column);
        }
        Ok(columns)
    }
}

/// Refuses a row with cells that no heading accounts for, as an unquoted separator makes them.
pub(crate) fn check_width(row: &Row, header: &Row) -> Parsed<()> {
    if row.width() <= header.cells.len() {
        return Ok(());
    }
    Err(row.fault(format!(
        "{}, but the header has {}; put a value that holds the separator in quotes",
        counted(row.width(), "field"),
        header.cells.len()
    )))
}

/// Whether a column so headed is for people to read.
pub(crate) fn is_remark(heading: &str) -> bool {
    let word = simplified(heading);
    matches!(word.strip_suffix('s').unwrap_or(&word), "remark" | "note" | "comment")
}
