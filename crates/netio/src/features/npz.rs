//! NumPy's `.npz`: a zip of `.npy` arrays. Text goes in Unicode arrays, which need no pickle.

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;

use ndarray::{Array2, Axis, ShapeBuilder};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::cells::Cells;
use crate::atomic::AtomicFile;
use crate::error::{Fault, Parsed, quoted};
use crate::formats::numpy::unzip;
use crate::side_table::texts_of;
use crate::table::Row;
use crate::table::keyed::choice::{CLASS, Headings};

/// Whether the `.npz` at `path` has the arrays of a table of features, rather than matrices.
pub(super) fn holds_features(path: &Path) -> bool {
    let archive = File::open(path).ok().and_then(|file| ZipArchive::new(file).ok());
    let names = ["features.npy", "graph.npy", "columns.npy"];
    archive.is_some_and(|zip| names.iter().all(|name| zip.index_for_name(name).is_some()))
}

/// Reads what [`NpzWriter`] wrote, also after NumPy has saved it again. The `chosen` targets are
/// counted as the columns of the text forms are.
pub(super) fn parse(bytes: Vec<u8>, chosen: &[String]) -> Parsed<Cells> {
    let arrays = unzip(&bytes)?;
    drop(bytes);
    let array = |name: &str| {
        let found = arrays.iter().find(|array| array.name == name);
        found.ok_or_else(|| Fault::new(format!("a table of features needs the array {name}")))
    };
    let (features, mut numbers) = (array("features")?, Vec::new());
    let (names, classes) = (texts_of(array("graph")?)?, texts_of(array("class")?)?);
    let (columns, header) = (texts_of(array("columns")?)?, &features.header);
    let shape = [names.len(), columns.len()];
    if header.shape != shape || classes.len() != names.len() || header.count() == 0 {
        return Err(Fault::new(format!(
            "the features have the shape {:?}, but there are {} graphs, {} classes and {} columns",
            header.shape,
            names.len(),
            classes.len(),
            columns.len()
        )));
    }
    header.read_numbers(features.data(), [0, 1, header.count()], &mut numbers)?;
    let values = Array2::from_shape_vec(shape.set_f(header.fortran_order), numbers);
    let mut values = values.map_err(Fault::new)?;

    let cells = ["graph", "class"].into_iter().chain(columns.iter().map(String::as_str));
    let row = Row { line: 0, cells: cells.map(Into::into).collect() };
    let chosen = CLASS.columns(&Headings::of_row(&row), chosen, vec![1])?;
    let cells = |&column: &usize| match column {
        0 => names.clone(),
        1 => classes.clone(),
        _ => values.column(column - 2).iter().map(f64::to_string).collect(),
    };
    let targets = chosen.iter().map(|column| (row.cell(*column).into(), cells(column))).collect();
    let kept: Vec<_> = (0..columns.len()).filter(|at| !chosen.contains(&(at + 2))).collect();
    if kept.len() < columns.len() || header.fortran_order {
        values = values.select(Axis(1), &kept).as_standard_layout().into_owned();
    }
    let columns: Vec<_> = kept.into_iter().map(|at| columns[at].clone()).collect();
    if let Some(((row, column), value)) = values.indexed_iter().find(|(_, v)| !v.is_finite()) {
        let (name, column) = (quoted(&names[row]), quoted(&columns[column]));
        return Err(Fault::new(format!("{name} has {value} in the column {column}")));
    }
    Ok(Cells { names, lines: Vec::new(), targets, has_decimal_commas: false, columns, values })
}

pub(super) struct NpzWriter {
    file: AtomicFile,
    /// An array's header needs its number of rows, so the values wait in a nameless file.
    values: BufWriter<File>,
    graphs: Vec<String>,
    classes: Vec<String>,
}

impl NpzWriter {
    pub fn new(file: AtomicFile) -> io::Result<Self> {
        let folder = Path::new(".").join(file.path().parent().unwrap_or(Path::new("")));
        let values = BufWriter::with_capacity(1 << 16, tempfile::tempfile_in(folder)?);
        Ok(Self { file, values, graphs: Vec::new(), classes: Vec::new() })
    }

    pub fn write_row(&mut self, graph: &str, class: &str, values: &[f64]) -> io::Result<()> {
        self.graphs.push(graph.into());
        self.classes.push(class.into());
        values.iter().try_for_each(|value| self.values.write_all(&value.to_le_bytes()))
    }

    pub fn finish(self, columns: &[String]) -> io::Result<AtomicFile> {
        let mut zip = ZipWriter::new(self.file);
        start_array(
            &mut zip,
            "features",
            "<f8",
            &format!("{}, {}", self.graphs.len(), columns.len()),
        )?;
        let mut values = self.values.into_inner()?;
        values.rewind()?;
        io::copy(&mut values, &mut zip)?;
        for (name, texts) in
            [("graph", &*self.graphs), ("class", &self.classes), ("columns", columns)]
        {
            let width = texts.iter().map(|text| text.chars().count()).max().unwrap_or(0).max(1);
            start_array(&mut zip, name, &format!("<U{width}"), &format!("{},", texts.len()))?;
            for text in texts {
                let padded = text.chars().map(u32::from).chain(std::iter::repeat(0)).take(width);
                zip.write_all(&padded.flat_map(u32::to_le_bytes).collect::<Vec<u8>>())?;
            }
        }
        Ok(zip.finish()?)
    }
}

fn start_array(
    zip: &mut ZipWriter<AtomicFile>,
    name: &str,
    kind: &str,
    shape: &str,
) -> io::Result<()> {
    const MAGIC_AND_VERSION: &[u8] = b"\x93NUMPY\x01\x00";
    // The data starts at a multiple of 64 bytes; 128 leaves room for any shape.
    const HEADER_BYTES: usize = 128 - MAGIC_AND_VERSION.len() - 2;
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    zip.start_file(format!("{name}.npy"), options.large_file(true))?;
    zip.write_all(MAGIC_AND_VERSION)?;
    zip.write_all(&(HEADER_BYTES as u16).to_le_bytes())?;
    let header = format!("{{'descr': '{kind}', 'fortran_order': False, 'shape': ({shape}), }}");
    writeln!(zip, "{header:<0$}", HEADER_BYTES - 1)
}
