//! Rows of cells, however the table was saved or typed.

mod dialect;
pub(crate) mod keyed;
mod scan;

use std::borrow::Cow;

use csv_core::ReadFieldResult;

pub(crate) use self::dialect::{Dialect, Separator};
use crate::error::{Fault, Parsed};
use crate::limits::{self, MAX_LINE_BYTES};

/// A row that is neither blank nor a comment. Its cells are trimmed and unquoted.
#[derive(Debug, Clone, Default)]
pub(crate) struct Row<'a> {
    pub line: usize,
    pub cells: Vec<Cow<'a, str>>,
}

impl Row<'_> {
    /// The cell in `column`; empty past the row's end.
    #[inline]
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell)
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().map(|cell| &**cell)
    }

    /// The cells that hold something.
    pub fn filled(&self) -> impl Iterator<Item = &str> + Clone {
        self.texts().filter(|cell| !cell.is_empty())
    }

    /// The number of cells, without the empty ones at the end.
    #[inline]
    pub fn width(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }

    pub fn fault(&self, cause: impl std::fmt::Display) -> Fault {
        Fault::at(self.line, cause)
    }
}

/// The lines of a text with their numbers from 1, whatever ends them.
#[derive(Clone)]
pub(crate) struct Lines<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, line: 0 }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = (usize, &'a str);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.rest.is_empty() {
            return None;
        }
        let bytes = self.rest.as_bytes();
        let end = memchr::memchr2(b'\n', b'\r', bytes).unwrap_or(bytes.len());
        let ending = if bytes[end..].starts_with(b"\r\n") { 2 } else { 1 };
        let line = &self.rest[..end];
        self.rest = self.rest.get(end + ending..).unwrap_or("");
        self.line += 1;
        Some((self.line, line))
    }
}

/// Reads a text row by row into one reused [`Row`].
#[derive(Clone)]
pub(crate) struct RowReader<'a> {
    lines: Lines<'a>,
    dialect: Dialect,
    /// Built at the first quoted cell, since most files have none and building it takes time.
    unquoter: Option<Box<csv_core::Reader>>,
    row: Row<'a>,
    /// Whether any line may end in a comment, which saves most files the search.
    has_remarks: bool,
    /// The comments below the first row that could have been rows with a name such as `#1`.
    pub doubtful_comments: usize,
}

impl<'a> RowReader<'a> {
    pub fn new(text: &'a str, dialect: Dialect) -> Self {
        let mut lines = Lines::new(text);
        if dialect::declared_separator(text).is_some() {
            lines.next();
        }
        let has_remarks = !dialect.hash_names
            && memchr::memchr(b'#', text.as_bytes())
                .is_some_and(|at| text[at..].contains(" # ") || text[..at].ends_with(' '));
        Self {
            lines,
            dialect,
            unquoter: None,
            row: Row::default(),
            has_remarks,
            doubtful_comments: 0,
        }
    }

    /// The next rows, up to `count`, without consuming them. Very wide rows say enough in fewer.
    pub fn peek(&self, count: usize) -> Parsed<Vec<Row<'a>>> {
        let mut rows = Self { unquoter: None, ..self.clone() };
        let (mut found, mut cells) = (Vec::new(), 0);
        while found.len() < count && (cells < 1 << 16 || found.len() < 4) {
            let Some(row) = rows.next()? else { break };
            cells += row.cells.len();
            found.push(row.clone());
        }
        Ok(found)
    }

    pub fn into_vec(mut self) -> Parsed<Vec<Row<'a>>> {
        std::iter::from_fn(|| self.next().map(Option::<&Row>::cloned).transpose()).collect()
    }

    pub fn skip(&mut self, count: usize) -> Parsed<()> {
        (0..count).try_for_each(|_| self.next().map(drop))
    }

    #[inline]
    pub fn next(&mut self) -> Parsed<Option<&Row<'a>>> {
        loop {
            self.row.cells.clear();
            let Some(taken) = self.take_plain_cells() else { return Ok(Some(&self.row)) };
            let start = self.lines.rest;
            let Some((number, line)) = self.lines.next() else { return Ok(None) };
            limits::check(taken + line.len(), MAX_LINE_BYTES, "bytes on one line")
                .map_err(|fault| fault.on_line(number))?;
            if taken == 0 && self.dialect.is_comment(line) {
                self.doubtful_comments +=
                    usize::from(self.row.line > 0 && dialect::starts_with_hash_name(line));
                continue;
            }
            self.row.line = number;
            match self.dialect.separator {
                Separator::Blanks => self.split_at_blanks(line.trim_ascii_end(), start),
                Separator::Byte(separator) if self.has_remarks => {
                    self.split_at(separator, without_remark(line), start)?
                }
                Separator::Byte(separator) => self.split_at(separator, line, start)?,
            }
            if self.row.width() > 0 {
                return Ok(Some(&self.row));
            }
        }
    }

    /// Takes the cells that need no unquoting or trimming from the start of a line, without first
    /// looking for its end. Gives the bytes taken, or `None` if that was the whole line.
    #[inline]
    fn take_plain_cells(&mut self) -> Option<usize> {
        let (text, mut start) = (self.lines.rest, 0);
        let bytes = text.as_bytes();
        let [separator, other] = match self.dialect.separator {
            Separator::Blanks => *b" \t",
            Separator::Byte(separator) => [separator; 2],
        };
        while bytes.get(start).is_some_and(|&first| first.is_ascii_alphanumeric() || first == b'-')
        {
            let end = start + scan::blank_or(&bytes[start..], separator);
            let (ends_line, next) = match bytes[end..] {
                _ if end == start || end > MAX_LINE_BYTES || !bytes[end - 1].is_ascii() => break,
                [b'\n', ..] => (true, end + 1),
                [b'\r', b'\n', ..] => (true, end + 2),
                [after, _, ..] if after == separator || after == other => (false, end + 1),
                _ => break,
            };
            self.row.cells.push(text[start..end].into());
            if ends_line {
                self.lines = Lines { rest: &text[next..], line: self.lines.line + 1 };
                self.row.line = self.lines.line;
                return None;
            }
            start = next;
        }
        self.lines.rest = &text[start..];
        Some(start)
    }

    /// `onward` starts where `line` does and runs to the text's end.
    #[inline]
    fn split_at_blanks(&mut self, line: &'a str, onward: &str) {
        let bytes = line.as_bytes();
        let mut start = 0;
        while let Some(&first) = bytes.get(start) {
            if first <= b' ' {
                start += 1;
                continue;
            }
            let mut end = start + scan::blank(&onward.as_bytes()[start..], bytes.len() - start);
            let mut cell = &line[start..end];
            if matches!(first, b'"' | b'#' | b'(' | b'{') {
                let rest = &line[start..];
                let (text, length) = match first {
                    b'#' if self.dialect.ends_row(cell, self.row.cells.len()) => return,
                    b'"' => quoted_word(rest),
                    // NetworkX writes tuples as node names, and attributes as a dict.
                    b'(' if cell.ends_with(',') => closing(rest, ')').map(|n| (&rest[..n], n)),
                    b'{' if self.row.cells.len() == 2 => Some((rest, rest.len())),
                    _ => None,
                }
                .unwrap_or((cell, cell.len()));
                (cell, end) = (text, start + length);
            }
            self.row.cells.push(cell.into());
            start = end;
        }
    }

    /// `onward` starts where `line` does and runs to the text's end, as a quoted cell may.
    #[inline]
    fn split_at(&mut self, separator: u8, mut line: &'a str, mut onward: &'a str) -> Parsed<()> {
        loop {
            let length = scan::separator(onward.as_bytes(), line.len(), separator);
            let (cell, end) = (trim(&line[..length]), (length < line.len()).then_some(length));
            let used = if let [b'"', inside @ .., b'"'] = cell.as_bytes()
                && !inside.contains(&b'"')
            {
                // R quotes every name, and hardly any has a separator or a quote in it.
                self.row.cells.push(trim(&cell[1..cell.len() - 1]).into());
                end.map(|end| end + 1)
            } else if cell.starts_with('"') {
                let opening = line.len() - line.trim_start().len();
                let (length, last) = self.unquote(separator, &onward[opening..])?;
                let used = opening + length;
                if used > line.len() + 1 {
                    // The cell went on over line ends: catch up with it.
                    while self.lines.rest.len() > onward.len() - used {
                        self.lines.next();
                    }
                    line = &onward[..onward.len() - self.lines.rest.len()];
                    line = line.trim_end_matches(['\r', '\n']);
                }
                (!last).then_some(used)
            } else if cell.starts_with('{') && self.row.cells.len() == 2 && line.ends_with('}') {
                self.row.cells.push(trim(line).into());
                None
            } else {
                self.row.cells.push(cell.into());
                end.map(|end| end + 1)
            };
            let Some(used) = used else { return Ok(()) };
            (line, onward) = (&line[used..], &onward[used..]);
        }
    }

    /// Takes the quoted cell that `text` starts with. Gives the bytes used, with the separator, and
    /// whether the row ends there.
    fn unquote(&mut self, separator: u8, text: &str) -> Parsed<(usize, bool)> {
        let reader = self.unquoter.get_or_insert_with(|| {
            Box::new(csv_core::ReaderBuilder::new().delimiter(separator).build())
        });
        reader.reset();
        let (mut cell, mut buffer, mut used) = (Vec::new(), [0; 128], 0);
        let last = loop {
            let (result, read, written) = reader.read_field(&text.as_bytes()[used..], &mut buffer);
            cell.extend_from_slice(&buffer[..written]);
            used += read;
            match result {
                ReadFieldResult::Field { record_end } => break record_end,
                ReadFieldResult::End => break true,
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
            }
        };
        if used == text.len() && text.bytes().filter(|&byte| byte == b'"').count() % 2 == 1 {
            return Err(self.row.fault("a quote opens here and is never closed"));
        }
        self.row.cells.push(trim(&String::from_utf8_lossy(&cell)).to_owned().into());
        Ok((used, last))
    }
}

/// Cuts ` # a remark` off a line, but leaves names such as `clone # 3` and anything in quotes.
fn without_remark(line: &str) -> &str {
    match line.split_once(" # ") {
        Some((row, remark)) if !row.contains('"') && remark.starts_with(char::is_alphabetic) => row,
        _ => line,
    }
}

#[inline]
fn trim(cell: &str) -> &str {
    match cell.as_bytes() {
        [b'!'..=b'~'] | [b'!'..=b'~', .., b'!'..=b'~'] => cell,
        _ => cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}')),
    }
}

/// The length of `text` up to and with the first `mark`, past its start, that ends a word.
fn closing(text: &str, mark: char) -> Option<usize> {
    // No name is longer, and the bound keeps a line of unclosed marks from taking quadratic time.
    let within = &text[..text.floor_char_boundary(1024)];
    let mut ends = within.match_indices(mark).map(|(at, _)| at + 1);
    ends.find(|&end| end > 1 && text.as_bytes().get(end).is_none_or(|&next| next <= b' '))
}

fn quoted_word(text: &str) -> Option<(&str, usize)> {
    closing(text, '"').map(|length| (&text[1..length - 1], length))
}
