//! Results on stdout and in files.

use std::fmt::Display;
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use llna::Evaluation;
use netio::{AtomicFile, Dataset, spreadsheet_text};
use tempfile::SpooledTempFile;
use unicode_width::UnicodeWidthStr;

/// Prints `text` and a newline. A reader that has left, as `head` does, is no error.
pub fn print(text: impl Display) -> Result<()> {
    copy_to_stdout(&mut defused(&format!("{text}\n")).as_bytes())
}

fn defused(text: &str) -> String {
    text.replace(|letter| letter != '\n' && is_command(letter), STAND_IN)
}

fn copy_to_stdout(text: &mut impl Read) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match io::copy(text, &mut stdout).and_then(|_| stdout.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error).context("stdout"),
        _ => Ok(()),
    }
}

/// Text that is printed only once it is whole. If it grows long, it waits in a temporary file.
pub struct Deferred(SpooledTempFile);

impl Deferred {
    pub fn new() -> Self {
        Self(SpooledTempFile::new(8 << 20))
    }

    pub fn push(&mut self, text: &str) -> Result<()> {
        let written = self.0.write_all(defused(text).as_bytes());
        written.with_context(|| format!("a temporary file in {}", std::env::temp_dir().display()))
    }

    /// Prints the text, `end` and a newline.
    pub fn print(mut self, end: &str) -> Result<()> {
        self.push(&format!("{end}\n"))?;
        self.0.rewind()?;
        copy_to_stdout(&mut self.0)
    }
}

pub fn print_json(value: &impl serde::Serialize) -> Result<()> {
    print(json_text(value)?)
}

/// JSON in which what a terminal would obey is escaped, so that programs get names whole.
pub fn json_text(value: &impl serde::Serialize) -> Result<String> {
    let json = serde_json::to_string_pretty(value)?;
    let (mut escaped, mut copied) = (String::new(), 0);
    for (at, letter) in json.char_indices().filter(|&(_, c)| c != '\n' && is_command(c)) {
        escaped += &format!("{}\\u{:04x}", &json[copied..at], u32::from(letter));
        copied = at + letter.len_utf8();
    }
    Ok(escaped + &json[copied..])
}

/// What is shown in place of a character that a terminal would obey.
const STAND_IN: &str = "\u{fffd}";

/// Whether a terminal would obey `letter` rather than show it: a C0 or C1 control, a line or
/// paragraph separator, or one of Unicode's `Bidi_Control` marks, which reorder the text around them.
fn is_command(letter: char) -> bool {
    letter.is_control()
        || matches!(letter, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` on one line, with nothing that a terminal would obey.
pub fn printable(text: &str) -> String {
    text.replace(is_command, STAND_IN)
}

/// Aligned columns. Those in `numeric` are set flush right.
pub fn table(
    header: &[impl AsRef<str>],
    numeric: impl IntoIterator<Item = usize>,
    rows: impl IntoIterator<Item = Vec<String>>,
) -> String {
    // Table libraries took most of the time and memory of a listing of 200,000 networks.
    let header = header.iter().map(|title| title.as_ref().to_owned()).collect();
    let mut rows: Vec<Vec<String>> = [header].into_iter().chain(rows).collect();
    let mut columns = vec![(0, false); rows[0].len()];
    numeric.into_iter().for_each(|column| columns[column].1 = true);
    for (cell, column) in rows.iter_mut().flat_map(|row| row.iter_mut().zip(0..)) {
        if cell.contains(is_command) {
            *cell = printable(cell);
        }
        columns[column].0 = columns[column].0.max(cell.width());
    }
    let mut text = String::new();
    for row in rows {
        for (cell, &(width, is_numeric)) in row.iter().zip(&columns) {
            let blanks = |count| std::iter::repeat_n(' ', count);
            let room = width - cell.width();
            text.extend(blanks(if is_numeric { room } else { 0 }));
            text += cell;
            text.extend(blanks(if is_numeric { 2 } else { room + 2 }));
        }
        text.truncate(text.trim_end_matches(' ').len());
        text.push('\n');
    }
    text.pop();
    text
}

/// A share from 0 to 1 in percent, rounded as in the report.
pub fn percent(share: f64) -> String {
    llna_plot::percent(share, 2)
}

/// A measurement, to four significant digits.
pub fn significant(value: f64) -> String {
    to_digits(value, 4)
}

/// A measurement to so many significant `digits`, with a minus sign that programs can read.
pub fn to_digits(value: f64, digits: i32) -> String {
    llna_plot::significant(value, digits).replace('−', "-")
}

/// A file of rows: CSV, or with tabs if its name ends in `.tsv`. It appears once it is committed.
pub struct TableFile(csv::Writer<AtomicFile>);

impl TableFile {
    pub fn create(path: &Path) -> Result<Self> {
        let mut builder = csv::WriterBuilder::new();
        builder.delimiter(Self::separator(path)?).has_headers(false);
        Ok(Self(builder.from_writer(AtomicFile::create(path)?)))
    }

    /// Refuses a name that promises another format.
    pub fn separator(path: &Path) -> Result<u8> {
        match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
            "gz" | "xlsx" | "xls" | "npy" | "npz" | "parquet" | "zip" | "html" => {
                bail!("{}: a table is written as .csv or .tsv", path.display())
            }
            "tsv" => Ok(b'\t'),
            _ => Ok(b','),
        }
    }

    /// Adds a row of `texts`, which a spreadsheet will not take for formulas, and then of `numbers`:
    /// one, a tuple or a list.
    pub fn write_with<'a>(
        &mut self,
        texts: impl IntoIterator<Item = &'a str>,
        numbers: impl serde::Serialize,
    ) -> Result<()> {
        let texts: Vec<_> = texts.into_iter().map(spreadsheet_text).collect();
        self.0
            .serialize((texts, numbers))
            .with_context(|| self.0.get_ref().path().display().to_string())
    }

    pub fn write(&mut self, row: Vec<String>) -> Result<()> {
        self.0.write_record(row).with_context(|| self.0.get_ref().path().display().to_string())
    }

    pub fn commit(self) -> Result<()> {
        let path = self.0.get_ref().path().display().to_string();
        Ok(self.0.into_inner().map_err(|error| error.into_error()).context(path)?.commit()?)
    }
}

/// Writes a whole [`TableFile`].
pub fn write_table(path: &Path, rows: impl IntoIterator<Item = Vec<String>>) -> Result<()> {
    let mut file = TableFile::create(path)?;
    rows.into_iter().try_for_each(|row| file.write(row))?;
    file.commit()
}

/// The accuracy ± its standard deviation, in percent.
pub fn accuracy(evaluation: &Evaluation) -> String {
    format!("{} ± {}", percent(evaluation.accuracy), percent(evaluation.std))
}

/// Refuses an `output` that is one of `inputs` or a file of `dataset`, or is no name at all.
pub fn spare_inputs<'a>(
    output: &Path,
    dataset: Option<&'a Dataset>,
    inputs: impl IntoIterator<Item = &'a Path>,
) -> Result<()> {
    ensure!(output != "-", "-: name a file, or /dev/stdout");
    let Ok(existing) = output.canonicalize() else { return Ok(()) };
    let mut inputs = inputs.into_iter().chain(dataset.into_iter().flat_map(Dataset::files));
    if inputs.any(|input| input.canonicalize().is_ok_and(|input| input == existing)) {
        bail!("{}: this is an input, and would be overwritten", output.display());
    }
    Ok(())
}

/// Checks that the `outputs` that were asked for differ, spare the inputs, and can be written.
pub fn check_outputs<'a>(
    outputs: impl IntoIterator<Item = &'a Option<PathBuf>>,
    dataset: Option<&Dataset>,
    inputs: impl IntoIterator<Item = &'a Path>,
) -> Result<()> {
    let (inputs, mut seen) = (Vec::from_iter(inputs), Vec::new());
    for output in outputs.into_iter().flatten() {
        spare_inputs(output, dataset, inputs.iter().copied())?;
        check_writable(output)?;
        let path = std::path::absolute(output)?;
        ensure!(!seen.contains(&path), "{}: two outputs have this name", output.display());
        seen.push(path);
    }
    Ok(())
}

/// Fails now, rather than after the work, if `path` cannot be written.
pub fn check_writable(path: &Path) -> Result<()> {
    // Opening a pipe and closing it again would end its reader.
    if path.is_file() || path.is_dir() || !path.exists() {
        AtomicFile::create(path)?;
    }
    Ok(())
}

pub fn create_folder(folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder).with_context(|| folder.display().to_string())
}

pub fn write_in(folder: &Path, name: &str, bytes: &[u8]) -> Result<()> {
    create_folder(folder)?;
    Ok(netio::write_atomically(folder.join(name), bytes)?)
}
