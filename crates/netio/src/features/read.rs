//! Reads a table of features back, also after a spreadsheet, R or pandas has saved it again.

use std::path::{Path, PathBuf};

use ndarray::Array2;

use super::cells::Cells;
use super::npz;
use crate::dataset::DatasetOptions;
use crate::error::{Fault, Parsed, Result, counted, quoted};
use crate::formats::numpy;
use crate::side_table::{NameIndex, SideTable, Strangers};
use crate::spreadsheet::unguarded;
use crate::table::keyed::choice::{CLASS, Headings, is_remark};
use crate::table::{Dialect, Row, RowReader};
use crate::targets::numbers::has_decimal_comma;
use crate::targets::spelling::{ShortWords, clean};
use crate::targets::{Target, TargetKind, Targets, refuse_lacking};
use crate::text::{decode, is_one_of, number, read_bytes, read_start};

const TITLE_ROWS: usize = 8;
/// What spreadsheets call a row that is computed from the others.
const SUMMARIES: &[&str] = &["total", "grandtotal", "sum", "mean", "average"];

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
    targets: Vec<Target>,
    /// The rows that a table of classes does not list.
    unlisted: Vec<usize>,
    strangers: Strangers,
    notes: Vec<String>,
}

impl FeatureTable {
    /// Every row's class, or an error that names the networks without one.
    pub fn all_classes(&self) -> Result<Vec<String>> {
        self.refuse((0..self.names.len()).filter(|&row| self.classes[row].is_none()))?;
        Ok(self.classes.iter().flatten().cloned().collect())
    }

    /// The rows' targets, as [`Dataset::targets`](crate::Dataset::targets) gives them.
    pub fn targets(&self) -> Result<Targets> {
        self.refuse(self.unlisted.iter().copied())?;
        if self.targets.iter().flat_map(|target| &target.values).all(Option::is_none) {
            self.refuse(0..self.names.len())?;
        }
        Ok(Targets { path: self.strangers.path.clone(), columns: self.targets.clone() })
    }

    /// What looks odd in the table, a sentence each.
    pub fn notes(&self) -> Vec<String> {
        self.notes.clone()
    }

    fn refuse(&self, rows: impl Iterator<Item = usize>) -> Result<()> {
        let names = rows.map(|row| &*self.names[row]);
        refuse_lacking("class", names).map_err(|fault| self.strangers.explain(fault))
    }
}

struct Header<'a> {
    row: Row<'a>,
    graph: usize,
    class: usize,
}

impl<'a> Header<'a> {
    /// Finds the header and leaves the rows just below it.
    fn find(text: &'a str) -> Parsed<(Self, RowReader<'a>)> {
        let mut rows = RowReader::new(text, Dialect { hash_names: true, ..Dialect::of(text) });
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
    let Some(Ok(start)) = path.is_file().then(|| read_start(path, 1 << 20)) else { return false };
    if numpy::fits(&start) {
        return npz::holds_features(path);
    }
    let text = encoding_rs::UTF_8.decode(&start).0;
    !text.trim_start().starts_with(['<', '{', '[']) && Header::find(&text).is_ok()
}

/// The headings of a table of features, perhaps among others such as `graph`. Unlike
/// [`read_features`], it mostly reads only the start.
pub fn read_feature_columns(path: impl AsRef<Path>) -> Result<Vec<String>> {
    const HEADER_BYTES: usize = 1 << 20;
    let path = path.as_ref();
    let start = read_start(path, HEADER_BYTES as _).unwrap_or_default();
    let text = encoding_rs::UTF_8.decode(&start).0;
    // Only a row below the header shows that it was not cut short.
    if let Ok((header, mut rows)) = Header::find(&text)
        && !numpy::fits(&start)
        && rows.next().is_ok_and(|row| row.is_some())
    {
        return Ok(header.row.texts().map(|cell| unguarded(cell).into()).collect());
    }
    Ok(read_features(path)?.columns)
}

/// Reads a table of features, as CSV, with any other common separator, or as `.npz`.
pub fn read_features(path: impl AsRef<Path>) -> Result<FeatureTable> {
    read_features_with(path, &DatasetOptions::default())
}

/// As [`read_features`], with the targets that `options` choose: from a table of classes, from the
/// names, or from other columns than `class`, which are then no features.
pub fn read_features_with(
    path: impl AsRef<Path>,
    options: &DatasetOptions,
) -> Result<FeatureTable> {
    let path = path.as_ref();
    options.check().map_err(|fault| fault.in_file(path))?;
    let chosen = if options.labels.is_some() { &[][..] } else { &options.target };
    let Cells { names, lines, targets, has_decimal_commas, columns, values } =
        read_cells(path, chosen)?;
    let (mut notes, mut strangers) = (Vec::new(), Strangers::none(path));
    let (targets, listed) = if let Some(labels) = &options.labels {
        let table = SideTable::of_targets(labels, &NameIndex::of_names(&names), options.choice())?;
        (notes, strangers) = (table.notes, table.strangers);
        (table.columns, table.listed)
    } else if options.class_from_name {
        let target = Target::from_names(names.iter().map(|name| &**name), &mut notes);
        let listed = target.values.iter().map(Option::is_some).collect();
        (vec![target], listed)
    } else {
        let target = |(name, cells)| {
            let line = |row: usize| lines.get(row).copied();
            let short_words =
                if chosen.is_empty() { ShortWords::KeepApart } else { ShortWords::Refuse };
            let values = clean(cells, line, short_words, has_decimal_commas, &mut notes)?;
            Ok(Target { name, kind: TargetKind::Open, values })
        };
        let targets = targets.into_iter().map(target).collect::<Parsed<_>>();
        (targets.map_err(|fault| fault.in_file(path))?, Vec::new())
    };
    let unlisted = (0..listed.len()).filter(|&row| !listed[row]).collect();
    let (path, classes) = (path.into(), targets[0].values.clone());
    Ok(FeatureTable { path, names, classes, columns, values, targets, unlisted, strangers, notes })
}

fn read_cells(path: &Path, chosen: &[String]) -> Result<Cells> {
    let bytes = read_bytes(path)?;
    match numpy::fits(&bytes) {
        true => npz::parse(bytes, chosen),
        false => decode(&bytes).and_then(|text| parse(&text, chosen)),
    }
    .map_err(|fault| fault.in_file(path))
}

fn parse(text: &str, chosen: &[String]) -> Parsed<Cells> {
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
    let targets = CLASS.columns(&Headings::of_row(&header), chosen, vec![class])?;
    let is_feature = |c: &usize| {
        *c != graph
            && *c != class
            && !targets.contains(c)
            && !is_index(*c)
            && !is_remark(header.cell(*c))
    };
    let features: Vec<usize> = (0..width).filter(is_feature).collect();
    if features.is_empty() {
        return Err(header.fault("there are no feature columns beside graph and class"));
    }
    let has_point = |row: &Row| features.iter().any(|&column| row.cell(column).contains('.'));
    let has_points = first_rows.iter().any(has_point) && text.contains(['"', ';', '\t']);
    let (mut names, mut lines, mut values) = (Vec::new(), Vec::new(), Vec::new());
    let mut cells = vec![Vec::new(); targets.len()];
    while let Some(row) = rows.next()? {
        if row.cells == header.cells {
            continue;
        }
        if row.cell(class).is_empty() && is_one_of(row.cell(graph), SUMMARIES) {
            return Err(row.fault(format!(
                "{} sums up the table, and is no network; delete the row",
                quoted(row.cell(graph))
            )));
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
        lines.push(row.line);
        for (cells, &column) in cells.iter_mut().zip(&targets) {
            cells.push(unguarded(row.cell(column)).into());
        }
    }
    if names.is_empty() {
        return Err(Fault::new("the table has a header but no rows"));
    }
    let values =
        Array2::from_shape_vec((names.len(), features.len()), values).map_err(Fault::new)?;
    let columns = features.iter().map(|&column| unguarded(header.cell(column)).into()).collect();
    let targets = targets.iter().map(|&column| header.cell(column).into()).zip(cells).collect();
    let has_decimal_commas = first_rows.iter().any(|row| row.texts().any(has_decimal_comma));
    Ok(Cells { names, lines, targets, has_decimal_commas, columns, values })
}
