//! Streams features into a file.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::npz::NpzWriter;
use crate::atomic::AtomicFile;
use crate::error::{Error, Result, quoted};
use crate::spreadsheet::spreadsheet_text;

/// Spreads a number's bits over the top of a hash.
const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

/// Writes a table of features row by row, atomically.
///
/// A path ending in `.npz` gets the NumPy arrays `features`, `graph`, `class` and `columns`; one
/// ending in `.tsv` gets tabs; any other gets CSV. Numbers read back exactly.
pub struct FeatureWriter {
    path: PathBuf,
    columns: Vec<String>,
    sink: Sink,
}

enum Sink {
    /// The lines are kept for their memory, which the system would otherwise take back and clear.
    Text {
        file: AtomicFile,
        separator: u8,
        lines: Vec<Vec<u8>>,
    },
    Npz(Box<NpzWriter>),
}

impl FeatureWriter {
    /// Starts a table with the given feature names.
    pub fn create(path: impl AsRef<Path>, columns: &[impl AsRef<str>]) -> Result<Self> {
        let path = path.as_ref();
        let columns: Vec<String> = columns.iter().map(|name| name.as_ref().into()).collect();
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if matches!(&*extension, "gz" | "xlsx" | "xls" | "npy" | "json" | "parquet" | "zip") {
            return Err(Error::invalid(path, "features are written as .csv, .tsv or .npz"));
        }
        let mut file = AtomicFile::create(path)?;
        let sink = if extension == "npz" {
            Sink::Npz(NpzWriter::new(file).map_err(Error::io(path))?.into())
        } else {
            let separator = if extension == "tsv" { b'\t' } else { b',' };
            let names = ["graph", "class"].into_iter().chain(columns.iter().map(|name| &**name));
            let mut header = Vec::new();
            spell(&mut header, separator, names, &[])
                .and_then(|()| file.write_all(&header))
                .map_err(Error::io(path))?;
            Sink::Text { file, separator, lines: Vec::new() }
        };
        Ok(Self { path: path.into(), columns, sink })
    }

    /// Adds a network's row, which must have one finite number a column.
    pub fn write_row(&mut self, graph: &str, class: Option<&str>, values: &[f64]) -> Result<()> {
        self.write_rows(&[(graph, class, values)])
    }

    /// As [`write_row`](Self::write_row) for several rows, which become text on all threads.
    pub fn write_rows<V>(&mut self, rows: &[(&str, Option<&str>, V)]) -> Result<()>
    where
        V: AsRef<[f64]> + Sync,
    {
        let flaw = rows.par_iter().find_map_first(|(graph, _, values)| {
            Some(format!("{} has {}", quoted(graph), flaw_in(values.as_ref(), &self.columns)?))
        });
        if let Some(flaw) = flaw {
            return Err(Error::invalid(&self.path, flaw));
        }
        match &mut self.sink {
            Sink::Npz(npz) => rows.iter().try_for_each(|(graph, class, values)| {
                npz.write_row(graph, class.unwrap_or(""), values.as_ref())
            }),
            Sink::Text { file, separator, lines } => {
                lines.resize_with(rows.len(), Vec::new);
                let spelt = lines.par_iter_mut().zip(rows).try_for_each(
                    |(line, (graph, class, values))| {
                        spell(line, *separator, [*graph, class.unwrap_or("")], values.as_ref())
                    },
                );
                spelt.and_then(|()| lines.iter().try_for_each(|line| file.write_all(line)))
            }
        }
        .map_err(Error::io(&self.path))
    }

    /// Completes the file. Until then it does not exist under its name.
    pub fn finish(self) -> Result<()> {
        match self.sink {
            Sink::Text { file, .. } => file,
            Sink::Npz(npz) => npz.finish(&self.columns).map_err(Error::io(&self.path))?,
        }
        .commit()
    }
}

fn flaw_in(values: &[f64], columns: &[String]) -> Option<String> {
    if values.len() != columns.len() {
        return Some(format!("{} values for {} columns", values.len(), columns.len()));
    }
    let at = values.iter().position(|value| !value.is_finite())?;
    Some(format!("{} in the column {}", values[at], columns[at]))
}

/// Makes `line` the text of one row.
fn spell<'a>(
    line: &mut Vec<u8>,
    separator: u8,
    texts: impl IntoIterator<Item = &'a str>,
    values: &[f64],
) -> io::Result<()> {
    line.clear();
    push_texts(line, separator, texts)?;
    push_numbers(line, separator, values);
    line.pop();
    line.push(b'\n');
    Ok(())
}

/// Appends cells of text, each with a separator after it.
fn push_texts<'a>(
    line: &mut Vec<u8>,
    separator: u8,
    texts: impl IntoIterator<Item = &'a str>,
) -> io::Result<()> {
    // A spreadsheet in another locale splits at semicolons, and readers skip comments.
    for text in texts {
        let cell = spreadsheet_text(text);
        let delicate = cell.contains([';', '\t', '#', '%', '{']) || cell.starts_with("//");
        let style = if delicate { csv::QuoteStyle::Always } else { csv::QuoteStyle::Necessary };
        let mut writer = csv::WriterBuilder::new();
        writer.delimiter(separator).quote_style(style).buffer_capacity(256);
        let mut writer = writer.from_writer(&mut *line);
        writer.write_record([&*cell])?;
        drop(writer);
        line.pop();
        line.push(separator);
    }
    Ok(())
}

fn push_numbers(line: &mut Vec<u8>, separator: u8, values: &[f64]) {
    let mut digits = zmij::Buffer::new();
    // Shares of a few counts repeat often, so remember where in the line each was last spelt.
    let mut spelt = [(f64::NAN.to_bits(), 0, 0); 1 << 10];
    for &value in values {
        let bits = value.to_bits();
        let (known, start, end) = &mut spelt[(bits.wrapping_mul(GOLDEN_RATIO) >> 54) as usize];
        if *known == bits {
            line.extend_from_within(*start..*end);
            continue;
        }
        (*known, *start) = (bits, line.len());
        let text = digits.format_finite(value);
        line.extend_from_slice(text.strip_suffix(".0").unwrap_or(text).as_bytes());
        line.push(separator);
        *end = line.len();
    }
}
