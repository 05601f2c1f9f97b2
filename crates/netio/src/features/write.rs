//! Streams features into a file.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::npz::NpzWriter;
use super::spreadsheet_text;
use crate::atomic::AtomicFile;
use crate::error::{Error, Result, quoted};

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
    Text { file: AtomicFile, separator: u8, line: Vec<u8> },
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
            let (separator, mut line) = (if extension == "tsv" { b'\t' } else { b',' }, Vec::new());
            let names = ["graph", "class"].into_iter().chain(columns.iter().map(|name| &**name));
            push_texts(&mut line, separator, names)
                .and_then(|()| end_line(&mut line, &mut file))
                .map_err(Error::io(path))?;
            Sink::Text { file, separator, line }
        };
        Ok(Self { path: path.into(), columns, sink })
    }

    /// Adds a network's row, which must have one finite number a column.
    pub fn write_row(&mut self, graph: &str, class: Option<&str>, values: &[f64]) -> Result<()> {
        let refuse =
            |flaw| Err(Error::invalid(&self.path, format!("{} has {flaw}", quoted(graph))));
        if values.len() != self.columns.len() {
            return refuse(format!("{} values for {} columns", values.len(), self.columns.len()));
        }
        if let Some(at) = values.iter().position(|value| !value.is_finite()) {
            return refuse(format!("{} in the column {}", values[at], self.columns[at]));
        }
        let class = class.unwrap_or("");
        match &mut self.sink {
            Sink::Npz(npz) => npz.write_row(graph, class, values),
            Sink::Text { file, separator, line } => push_texts(line, *separator, [graph, class])
                .and_then(|()| {
                    push_numbers(line, *separator, values);
                    end_line(line, file)
                }),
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
    for &value in values {
        let text = digits.format_finite(value);
        line.extend_from_slice(text.strip_suffix(".0").unwrap_or(text).as_bytes());
        line.push(separator);
    }
}

/// Writes and clears `line`, with a line end for its last separator.
fn end_line(line: &mut Vec<u8>, file: &mut AtomicFile) -> io::Result<()> {
    line.pop();
    line.push(b'\n');
    let written = file.write_all(line);
    line.clear();
    written
}
