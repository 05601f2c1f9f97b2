//! Works out how a table separates its cells and marks its comments.

use super::Lines;
use crate::text::{SPREADSHEET_ERRORS, number};

/// In order of precedence: a table with tabs may well have commas inside its cells.
const SEPARATORS: [u8; 4] = *b"\t;,|";
const SAMPLED_LINES: usize = 64;
const SAMPLED_BYTES_A_LINE: usize = 1024;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Separator {
    /// Any run of spaces and tabs.
    Blanks,
    Byte(u8),
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Dialect {
    pub separator: Separator,
    /// Names may start with `#`, as hashtags do, so a comment needs a blank after its mark.
    pub hash_names: bool,
}

impl Dialect {
    pub const BLANKS: Self = Self { separator: Separator::Blanks, hash_names: false };

    pub fn of(text: &str) -> Self {
        let separator =
            declared_separator(text).map_or_else(|| separator_of(text), Separator::Byte);
        Self::with(separator, text)
    }

    /// The dialect of a text whose separator is known.
    pub fn with(separator: Separator, text: &str) -> Self {
        Self { separator, hash_names: has_hash_names(text, separator) }
    }

    #[inline]
    pub fn is_comment(self, line: &str) -> bool {
        match line.trim_ascii_start().as_bytes() {
            [b'#', ..] if starts_with_error(line.trim_ascii_start()) => false,
            [b'#', next, ..] if self.hash_names => !starts_name(*next),
            [b'#' | b'%', ..] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..] => true,
            _ => false,
        }
    }

    /// Whether a word that starts with `#`, after `cells_before` others, opens a comment.
    pub(super) fn ends_row(self, word: &str, cells_before: usize) -> bool {
        word == "#" || (!self.hash_names && cells_before >= 2 && !starts_with_error(word))
    }
}

/// A spreadsheet's mark for a missing value is no comment.
fn starts_with_error(text: &str) -> bool {
    SPREADSHEET_ERRORS.iter().any(|error| text.starts_with(error))
}

fn starts_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || !byte.is_ascii()
}

pub(super) fn starts_with_hash_name(line: &str) -> bool {
    matches!(line.as_bytes(), [b'#', next, ..] if starts_name(*next))
}

/// Excel's `sep=;` line.
pub(super) fn declared_separator(text: &str) -> Option<u8> {
    match text.as_bytes() {
        [b's', b'e', b'p', b'=', separator, b'\r' | b'\n', ..] => Some(*separator),
        _ => None,
    }
}

/// Whether some row's second cell starts with `#`, where no comment can start.
fn has_hash_names(text: &str, separator: Separator) -> bool {
    let separates = |c: char| match separator {
        Separator::Blanks => c == ' ' || c == '\t',
        Separator::Byte(byte) => c == char::from(byte),
    };
    let bytes = text.as_bytes();
    memchr::memchr_iter(b'#', bytes).any(|at| {
        let window = &text[text.ceil_char_boundary(at.saturating_sub(256))..at];
        let before = window.rsplit(['\n', '\r']).next().unwrap_or("");
        let first_cell = before.trim_end_matches(separates);
        bytes.get(at + 1).is_some_and(|&next| starts_name(next))
            && !starts_with_error(&text[at..])
            && first_cell.len() < before.len()
            && !matches!(first_cell.trim(), "" | "#" | "%")
            && !first_cell.starts_with("# ")
            && !first_cell.contains(separates)
    })
}

fn separator_of(text: &str) -> Separator {
    // For a small file, the look below would take as long as the reading.
    let has = |separator| memchr::memchr(separator, text.as_bytes()).is_some();
    if text.len() < 1 << 16 && !SEPARATORS.into_iter().any(has) {
        return Separator::Blanks;
    }
    let lines = Lines::new(text).map(|(_, line)| line).filter(|line| {
        !line.trim_ascii().is_empty() && !line.starts_with("# ") && !line.starts_with(['%', '/'])
    });
    let outlines = |marked: bool| -> Vec<String> {
        let lines = lines.clone().filter(|line| line.starts_with('#') == marked).map(outline);
        let lines = lines.take(16 * SAMPLED_LINES);
        let divided = |line: &String| line.contains([' ', '\t', ';', ',', '|']);
        lines.filter(divided).take(SAMPLED_LINES).collect()
    };
    let mut sample = outlines(false);
    if sample.is_empty() {
        sample = outlines(true);
    }
    let with =
        |separator: u8| sample.iter().filter(move |line| line.contains(char::from(separator)));
    let most = SEPARATORS.map(|separator| with(separator).count()).into_iter().max().unwrap_or(0);
    // A title or two may lack the separator, or hold another.
    let is_common = |&separator: &u8| {
        let count = with(separator).count();
        let ends_table = sample.last().is_some_and(|line| line.contains(char::from(separator)));
        (2 * count > sample.len() || (ends_table && count + 3 >= sample.len() && count > 1))
            && 4 * count >= 3 * most
    };
    match SEPARATORS.into_iter().find(is_common) {
        Some(b',') if with(b',').all(|line| has_only_decimal_commas(line)) => Separator::Blanks,
        Some(b'\t') if mixes_tabs_and_spaces(&sample) => Separator::Blanks,
        // Identifiers such as sp|P04637|P53 hold bars.
        Some(b'|') if with(b'|').all(|line| line.contains(' ') && !line.contains(" |")) => {
            Separator::Blanks
        }
        Some(separator) => Separator::Byte(separator),
        None => Separator::Blanks,
    }
}

/// The start of a line without the insides of quotes and brackets, or a closing comment.
fn outline(line: &str) -> String {
    let line = &line[..line.floor_char_boundary(SAMPLED_BYTES_A_LINE)];
    let remark = line.contains('#').then(|| line.find(" # ")).flatten();
    let mut rest = line[..remark.unwrap_or(line.len())].trim_matches(' ');
    let mut outline = String::new();
    while let Some(at) = rest.find(['"', '(', '{']) {
        let (kept, inside) = rest.split_at(at + 1);
        let end = match rest.as_bytes()[at] {
            b'"' => inside.find('"'),
            b'(' => inside.find(')'),
            _ => inside.rfind('}'),
        };
        outline.push_str(kept);
        rest = end.map_or(inside, |end| &inside[end + 1..]);
    }
    outline + rest
}

/// As in `a b 0,5`, or a matrix row `0,5 0 1,5`.
fn has_only_decimal_commas(line: &str) -> bool {
    let is_decimal = |word: &str| !word.ends_with(',') && number(word).is_some();
    line.split_ascii_whitespace().count() > 2
        && line.split_ascii_whitespace().all(|word| !word.contains(',') || is_decimal(word))
}

/// Whether some rows use spaces where the others use tabs.
fn mixes_tabs_and_spaces(sample: &[String]) -> bool {
    let rows = sample.iter().skip_while(|line| !line.contains('\t'));
    rows.clone().any(|line| line.contains(' ') && !line.contains(['\t', '"']))
        && rows.filter(|line| line.contains('\t')).all(|line| !line.contains(' '))
}
