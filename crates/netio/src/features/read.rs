//! Reads a table of features back, also after a spreadsheet, R or pandas has saved it again.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use flate2::read::MultiGzDecoder;
use ndarray::Array2;

use super::unguarded;
use crate::dataset::{all_of, similar_classes};
use crate::error::{Error, Fault, Parsed, Result, counted, quoted};
use crate::table::{Dialect, Row, Rows};
use crate::text::{is_one_of, number, parse_file};

const TITLE_ROWS: usize = 8;

/// A table of features.
#[derive(Debug, Clone, PartialEq)]
pub struct FeatureTable {
    /// The file that it came from.
    pub path: PathBuf,
    /// Each row's network.
    pub names: Vec<String>,
    /// Each row's class, where it has one.
    pub classes: Vec<Option<String>>,
    /// The features' names.
    pub columns: Vec<String>,
    /// A row a network and a column a feature; all finite.
    pub values: Array2<f64>,
}

impl FeatureTable {
    /// Every row's class, or an error that names the networks without one.
    pub fn all_classes(&self) -> Result<Vec<String>> {
        all_of(self.classes.clone(), |row| &self.names[row], "class")
            .map_err(|cause| Error::invalid(&self.path, cause))
    }

    /// What looks odd in the table, a sentence each.
    pub fn notes(&self) -> Vec<String> {
        similar_classes(&self.classes.iter().flatten().map(String::as_str).collect())
    }
}

struct Header<'a> {
    row: Row<'a>,
    graph: usize,
    class: usize,
}

impl<'a> Header<'a> {
    /// Finds the header and leaves the rows just below it.
    fn find(text: &'a str) -> Parsed<(Self, Rows<'a>)> {
        let mut rows = Rows::new(text, Dialect { hash_names: true, ..Dialect::of(text) });
        for _ in 0..TITLE_ROWS {
            let Some(row) = rows.next()? else { break };
            let column = |name| row.texts().position(|cell| is_one_of(cell, &[name]));
            if let (Some(graph), Some(class)) = (column("graph"), column("class")) {
                return Ok((Self { row: row.clone(), graph, class }, rows));
            }
        }
        Err(Fault::new(match text.trim().is_empty() {
            true => "the file is empty",
            false => "a table of features needs a header with the columns graph and class",
        }))
    }
}

/// Whether `path` is a table with the columns `graph` and `class`. Reads only its start.
pub fn is_features_table(path: impl AsRef<Path>) -> bool {
    let path = path.as_ref();
    // Opening a pipe would use up its content.
    let Some(file) = path.is_file().then(|| File::open(path).ok()).flatten() else { return false };
    let gzipped = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"));
    let reader: Box<dyn Read> =
        if gzipped { Box::new(MultiGzDecoder::new(file)) } else { Box::new(file) };
    let mut start = Vec::new();
    if reader.take(1 << 20).read_to_end(&mut start).is_err() {
        return false;
    }
    let text = encoding_rs::UTF_8.decode(&start).0;
    !text.trim_start().starts_with(['<', '{', '[']) && Header::find(&text).is_ok()
}

/// Reads a table of features, as CSV or with any other common separator.
pub fn read_features(path: impl AsRef<Path>) -> Result<FeatureTable> {
    parse_file(path.as_ref(), |text| parse(text, path.as_ref()))
}

fn parse(text: &str, path: &Path) -> Parsed<FeatureTable> {
    let (mut header, mut rows) = Header::find(text)?;
    // R's write.table gives the row names no heading.
    let first_rows = rows.peek(4)?;
    if first_rows
        .iter()
        .all(|row| row.width() == header.row.cells.len() + 1 && number(row.cell(0)).is_some())
    {
        header.row.cells.insert(0, "".into());
        (header.graph, header.class) = (header.graph + 1, header.class + 1);
    }
    let Header { row: header, graph, class } = header;
    let is_index = |column| {
        column < graph.min(class) && is_one_of(header.cell(column), &["", "unnamed0", "index", "x"])
    };
    let width = header.width();
    let features: Vec<usize> =
        (0..width).filter(|&c| c != graph && c != class && !is_index(c)).collect();
    if features.is_empty() {
        return Err(header.fault("there are no feature columns beside graph and class"));
    }
    let has_point = |row: &Row| features.iter().any(|&column| row.cell(column).contains('.'));
    let has_points = first_rows.iter().any(has_point) && text.contains(['"', ';', '\t']);
    let (mut names, mut classes, mut values) = (Vec::new(), Vec::new(), Vec::new());
    while let Some(row) = rows.next()? {
        if row.cells == header.cells {
            continue;
        }
        if row.cells.len() < width || row.width() > width {
            let found = counted(row.width(), "field");
            return Err(row.fault(format!("{found}, but the header has {width}")));
        }
        for &column in &features {
            let cell = row.cell(column);
            let Some(value) = number(cell).filter(|value| value.is_finite()) else {
                let flaw = match cell {
                    "" => "is empty".into(),
                    _ => format!("holds {}, which is not a finite number", quoted(cell)),
                };
                return Err(row.fault(format!(
                    "column {} ({}) {flaw}",
                    column + 1,
                    header.cell(column)
                )));
            };
            // Beside decimal points, the comma of 1,200 may well mark thousands.
            if has_points && cell.contains(',') {
                let (column, cell) = (column + 1, quoted(cell));
                return Err(row.fault(format!(
                    "column {column} holds {cell}, but other numbers have decimal points"
                )));
            }
            values.push(value);
        }
        names.push(unguarded(row.cell(graph)).into());
        classes.push(Some(unguarded(row.cell(class))).filter(|c| !c.is_empty()).map(String::from));
    }
    if names.is_empty() {
        return Err(Fault::new("the table has a header but no rows"));
    }
    let values =
        Array2::from_shape_vec((names.len(), features.len()), values).map_err(Fault::new)?;
    let columns = features.iter().map(|&column| unguarded(header.cell(column)).into()).collect();
    Ok(FeatureTable { path: path.into(), names, classes, columns, values })
}
