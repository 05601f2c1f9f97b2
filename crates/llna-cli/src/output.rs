//! Results on stdout and in files.

use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use comfy_table::{CellAlignment, Table, presets};
use llna::Evaluation;
use netio::{AtomicFile, Dataset};

/// Prints a line. A reader that has left, as `head` does, is no error.
pub fn print(text: impl Display) -> Result<()> {
    let mut stdout = std::io::stdout().lock();
    match stdout.write_all(format!("{text}\n").as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error).context("stdout"),
        _ => Ok(()),
    }
}

pub fn print_json(value: &impl serde::Serialize) -> Result<()> {
    print(serde_json::to_string_pretty(value)?)
}

/// `text` without the control characters that a terminal would obey.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

/// Aligned columns. Those in `numeric` are set flush right.
pub fn table(
    header: &[impl AsRef<str>],
    numeric: impl IntoIterator<Item = usize>,
    rows: impl IntoIterator<Item = Vec<String>>,
) -> String {
    let mut table = Table::new();
    table.load_preset(presets::NOTHING);
    table.set_header(header.iter().map(|title| printable(title.as_ref())));
    table.add_rows(rows.into_iter().map(|row| row.into_iter().map(|cell| printable(&cell))));
    for column in table.column_iter_mut() {
        column.set_padding((0, 2));
    }
    for index in numeric {
        if let Some(column) = table.column_mut(index) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt()
}

/// A share from 0 to 1 in percent, as every table prints it.
pub fn percent(share: f64) -> String {
    format!("{:.2}", 100.0 * share)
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
