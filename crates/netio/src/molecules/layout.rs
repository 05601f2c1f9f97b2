//! Recognises a table of molecules, and finds its header and its column of SMILES.

use llna_smiles::Molecule;

use crate::error::Parsed;
use crate::table::keyed::choice::Headings;
use crate::table::{Dialect, Lines, Row, RowReader, Separator};
use crate::text::{is_one_of, number, simplified};

/// How much of a text is looked at.
const SAMPLED_BYTES: usize = 16 << 10;
const SAMPLED_ROWS: usize = 40;
const TITLE_ROWS: usize = 8;
/// Among several columns of SMILES, the one to take, best first. They all mean the molecule itself.
const HEADINGS: &[&str] = &["smiles", "canonicalsmiles", "isomericsmiles", "cxsmiles", "smile"];

/// How the lines of a file divide into cells.
#[derive(Debug, Clone, Copy)]
pub(super) enum Cells {
    Table(Dialect),
    /// Daylight's form: a SMILES, blanks, then a name that may hold blanks itself.
    Smi {
        splits_name: bool,
    },
}

impl Cells {
    /// Calls `visit` with each row of `text`, until it returns false.
    pub fn for_each_row<'a>(
        self,
        text: &'a str,
        mut visit: impl FnMut(&Row<'a>) -> Parsed<bool>,
    ) -> Parsed<()> {
        match self {
            Self::Table(dialect) => {
                let mut rows = RowReader::new(text, dialect);
                while let Some(row) = rows.next()?
                    && visit(row)?
                {}
            }
            Self::Smi { splits_name } => {
                let mut row = Row::default();
                for (number, line) in Lines::new(text) {
                    if !line.trim().is_empty() && !Dialect::BLANKS.is_comment(line) {
                        row.line = number;
                        split_smi(line.trim(), splits_name, &mut row);
                        if !visit(&row)? {
                            break;
                        }
                    }
                }
            }
        }
        Ok(())
    }

    fn sample(self, text: &str) -> Vec<Row<'_>> {
        let mut rows = Vec::new();
        // The sample may end inside a quoted cell. Real faults come again when all is read.
        let _ = self.for_each_row(text, |row| {
            rows.push(row.clone());
            Ok(rows.len() < SAMPLED_ROWS)
        });
        rows
    }
}

fn split_smi<'a>(line: &'a str, splits_name: bool, row: &mut Row<'a>) {
    let mut end = line.find(char::is_whitespace).unwrap_or(line.len());
    // ChemAxon's extensions, between bars, belong to the SMILES.
    if let Some(length) = line[end..].strip_prefix(" |").and_then(|rest| rest.find('|')) {
        end += length + 3;
    }
    let (smiles, rest) = line.split_at(end);
    row.cells.clear();
    row.cells.push(smiles.into());
    if rest.contains('\t') {
        let rest = rest.strip_prefix('\t').unwrap_or(rest);
        row.cells.extend(rest.split('\t').map(|cell| cell.trim().into()));
    } else if splits_name {
        row.cells.extend(rest.split_whitespace().map(Into::into));
    } else if !rest.is_empty() {
        row.cells.push(rest.trim().into());
    }
}

/// Where the molecules are in a file.
#[derive(Debug, Clone)]
pub(super) struct TableShape {
    pub cells: Cells,
    pub header: Option<Row<'static>>,
    /// The lines of the title and the header.
    pub lines_above: usize,
    pub width: usize,
    pub smiles: usize,
}

impl TableShape {
    /// The layout of the file that starts with `text`, if it holds molecules, as a `.smi` file does
    /// whatever is in it. With `has_columns` the user counts on more than a name after the SMILES.
    pub fn find(text: &str, is_smi: bool, has_columns: bool) -> Parsed<Option<Self>> {
        let sample = sample_of(text);
        let dialect = Dialect { hash_names: true, ..Dialect::of(sample) };
        let smi = |splits_name| Cells::Smi { splits_name };
        let by_words = smi(true).sample(sample);
        let starts_with_smiles = |row: &&Row| is_smiles(row.cell(0));
        let is_daylight = 2 * by_words.iter().filter(starts_with_smiles).count() >= by_words.len();
        let is_blank_separated = dialect.separator == Separator::Blanks && !sample.contains('"');
        let cells = if is_daylight && (is_smi || is_blank_separated || sample.contains(" |")) {
            let is_wide_header = |row: &Row| row.width() > 2 && is_heading(row.cell(0));
            smi(has_columns || by_words.first().is_some_and(is_wide_header))
        } else {
            Cells::Table(dialect)
        };
        let rows = cells.sample(sample);
        let width = rows.last().map_or(0, Row::width);
        let is_title = |row: &&Row| row.filled().count() == 1 && width > 1;
        let titles = rows.iter().take(TITLE_ROWS).take_while(is_title).count();

        // Further down, "smiles" may be a node's name, unless SMILES follow.
        let is_header = |&at: &usize| {
            let mut headed = (0..rows[at].width()).filter(|&c| is_heading(rows[at].cell(c)));
            headed.any(|column| at == titles || holds_smiles(&rows[at + 1..], column))
        };
        let mut above = (titles..rows.len().min(TITLE_ROWS)).filter(is_header);
        let (header_at, smiles) = if let Some(at) = above.next_back() {
            (Some(at), headed_column(&rows[at])?)
        } else {
            let body = &rows[titles.min(rows.len().saturating_sub(1))..];
            let found: Vec<_> = (0..width.min(64)).filter(|&c| holds_smiles(body, c)).collect();
            let smiles = match found[..] {
                [only] if is_smi || looks_chemical(body, only) => only,
                _ if is_smi => 0,
                // Two columns are the ends of edges between molecules.
                _ => return Ok(None),
            };
            let is_word = |cell: &str| number(cell).is_none() && !is_smiles(cell);
            let is_header = |row: &Row| {
                row.filled().all(is_word) && !row.cell(smiles).contains(['(', ')', '=', '[', '1'])
            };
            let has_header =
                matches!(cells, Cells::Table(_)) && rows.get(titles).is_some_and(is_header);
            (has_header.then_some(titles), smiles)
        };
        let mut header = header_at.map(|at| Row {
            line: rows[at].line,
            cells: rows[at].texts().map(|cell| cell.to_owned().into()).collect(),
        });
        let body = &rows[header_at.map_or(0, |at| at + 1)..];
        // R's write.table gives the row names no heading.
        let is_shifted = header.as_ref().is_some_and(|header| {
            body.iter().all(|row| row.cells.len() == header.cells.len() + 1)
                && !holds_smiles(body, smiles)
                && holds_smiles(body, smiles + 1)
        });
        if let Some(header) = header.as_mut().filter(|_| is_shifted) {
            header.cells.insert(0, "".into());
        }
        let widest =
            || body.iter().map(Row::width).chain([1 + usize::from(is_smi)]).max().unwrap_or(1);
        Ok(Some(Self {
            cells,
            lines_above: header.as_ref().map_or(0, |header| header.line),
            width: header.as_ref().map_or_else(widest, Row::width),
            smiles: smiles + usize::from(is_shifted),
            header,
        }))
    }

    pub fn headings(&self) -> Headings<'_> {
        Headings { header: self.header.as_ref(), width: self.width }
    }
}

/// Whether a network file's `extension` leaves it open that it is a table of molecules.
pub(super) fn may_be_table(extension: &str) -> bool {
    matches!(extension, "csv" | "tsv" | "txt" | "tab" | "dat" | "")
}

/// Whether `text` is a table of molecules. Other texts are mostly told at a glance.
pub(crate) fn is_molecule_table(text: &str, extension: &str) -> bool {
    let start = &text.as_bytes()[..text.len().min(SAMPLED_BYTES / 4)];
    let has = |mark: &str| memchr::memmem::find(start, mark.as_bytes()).is_some();
    may_be_table(extension)
        && memchr::memchr3(b'c', b'C', b'm', start)
            .or_else(|| memchr::memchr(b'M', start))
            .is_some()
        && !text.trim_start().starts_with(['<', '{'])
        && ["mile", "MILE", "c1", "C1", "C(", "C=", "CC"].into_iter().any(has)
        && !matches!(TableShape::find(text, false, false), Ok(None))
}

/// The first whole lines of `text`.
fn sample_of(text: &str) -> &str {
    let start = text.floor_char_boundary(SAMPLED_BYTES);
    // A table of descriptors has lines longer than that.
    let mut ends = text[start..].match_indices(['\n', '\r']);
    &text[..ends.nth(3).map_or(text.len(), |(at, _)| start + at)]
}

fn is_heading(cell: &str) -> bool {
    cell.len() < 48 && (simplified(cell).contains("smiles") || is_one_of(cell, &["smile", "smi"]))
}

fn headed_column(header: &Row) -> Parsed<usize> {
    let columns: Vec<_> = (0..header.width()).filter(|&c| is_heading(header.cell(c))).collect();
    let headed = |word| columns.iter().find(|&&column| is_one_of(header.cell(column), &[word]));
    match (&columns[..], HEADINGS.iter().find_map(|&word| headed(word))) {
        ([column], _) | (_, Some(column)) => Ok(*column),
        _ => Err(header.fault(format!(
            "the molecules could be in any of {}; give the right column the heading \"smiles\"",
            Headings::of_row(header).list(&columns)
        ))),
    }
}

fn is_smiles(cell: &str) -> bool {
    Molecule::from_smiles(cell).is_ok()
}

/// Whether most cells of a column are SMILES.
fn holds_smiles(rows: &[Row], column: usize) -> bool {
    let valid = rows.iter().filter(|row| is_smiles(row.cell(column))).count();
    valid > 0 && 3 * (valid + 1) >= 2 * rows.len()
}

/// Whether a column has rings, branches, double bonds or chains. `C`, `N` and `NOS` are valid
/// SMILES too, but more likely the names of nodes.
fn looks_chemical(rows: &[Row], column: usize) -> bool {
    let is_telling = |cell: &&str| {
        (cell.contains(['(', '=', '1', '#']) || cell.contains("CCC")) && is_smiles(cell)
    };
    4 * rows.iter().map(|row| row.cell(column)).filter(is_telling).count() >= rows.len()
}
