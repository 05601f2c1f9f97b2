//! Tables that fit a phone: where the columns would not, each row's first cell gets its own line,
//! and where the others still would not, each is listed below its heading.

use maud::{Markup, Render, html};

use super::markup::name;

/// About as many characters, padding included, as fit across a phone.
const PHONE_WIDTH: usize = 50;
const PADDING: usize = 2;

/// A longer table scrolls in a box of its own.
const MAX_OPEN_ROWS: usize = 32;

pub(crate) struct Cell {
    markup: Markup,
    /// The characters that it needs side by side.
    width: usize,
    number: bool,
}

impl Cell {
    pub(crate) fn number(text: impl Into<String>) -> Self {
        let text = text.into();
        Self { width: text.chars().count(), markup: html! { (text) }, number: true }
    }

    pub(crate) fn name(text: &str) -> Self {
        Self { markup: name(text, 60), width: text.chars().count().min(60), number: false }
    }

    /// The cell with a remark after its content.
    pub(crate) fn tagged(self, tag: &str) -> Self {
        let markup = html! { (self.markup) " " span.tag { (tag) } };
        Self { markup, width: self.width + tag.len(), ..self }
    }

    /// The cell with its row's number before its content.
    pub(crate) fn numbered(self, number: usize) -> Self {
        let markup = html! { span.index { (number) } " " (self.markup) };
        Self { markup, width: self.width + 4, ..self }
    }
}

/// Rows with a cell for each heading.
pub(crate) struct Table {
    headings: Vec<String>,
    rows: Vec<Vec<Cell>>,
}

impl Table {
    pub(crate) fn new(
        headings: impl IntoIterator<Item = impl Into<String>>,
        rows: impl IntoIterator<Item = impl IntoIterator<Item = Cell>>,
    ) -> Self {
        let rows = rows.into_iter().map(|row| row.into_iter().collect());
        Self { headings: headings.into_iter().map(Into::into).collect(), rows: rows.collect() }
    }

    /// The table without the columns that hold only dashes.
    pub(crate) fn without_blanks(mut self) -> Self {
        for column in (1..self.headings.len()).rev() {
            if self.rows.iter().all(|row| row[column].number && row[column].markup.0 == "–") {
                self.headings.remove(column);
                self.rows.iter_mut().for_each(|row| drop(row.remove(column)));
            }
        }
        self
    }

    fn width(&self, column: usize) -> usize {
        let longest_word = self.headings[column].split(' ').map(str::len).max().unwrap_or(0);
        self.rows.iter().map(|row| row[column].width).fold(longest_word, usize::max) + PADDING
    }
}

impl Render for Table {
    fn render(&self) -> Markup {
        let widths: Vec<_> = (0..self.headings.len()).map(|column| self.width(column)).collect();
        let is_number = |column: usize| self.rows.first().is_some_and(|row| row[column].number);
        // A name that cannot have all that it needs shares what is left with the others.
        let track = |column: usize| match is_number(column) {
            true => format!("minmax(0,{}fr) ", widths[column]),
            false => format!("minmax(0,{}fr) ", widths[column].min(24)),
        };
        let stacked = widths.iter().sum::<usize>() > PHONE_WIDTH;
        let needed = |column: usize| if is_number(column) { widths[column] } else { 0 };
        let listed = (1..widths.len()).map(needed).sum::<usize>() > PHONE_WIDTH;
        let tracks: String = (1..widths.len()).map(track).collect();
        html! {
            div.scroll[self.rows.len() > MAX_OPEN_ROWS] {
                table.stacked[stacked].listed[listed]
                    style=[stacked.then(|| format!("--tracks:{tracks}"))] {
                    thead { tr { @for (column, heading) in self.headings.iter().enumerate() {
                        th.number[is_number(column)] scope="col" { (heading) }
                    } } }
                    tbody { @for row in &self.rows {
                        tr { @for (cell, heading) in row.iter().zip(&self.headings) {
                            td.number[cell.number] data-heading=[listed.then_some(heading)] {
                                (cell.markup)
                            }
                        } }
                    } }
                }
            }
        }
    }
}
