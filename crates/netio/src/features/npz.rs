//! NumPy's `.npz`: a zip of `.npy` arrays. Text goes in Unicode arrays, which need no pickle.

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::atomic::AtomicFile;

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
