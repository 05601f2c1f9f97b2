//! A library of molecules as one small dataset after another.

use std::iter;
use std::path::PathBuf;

use super::{Dataset, DatasetOptions};
use crate::error::Result;
use crate::molecules::{MoleculeReader, MoleculeTable, smi_stem};

/// Enough molecules to keep all threads busy, and few enough for their vectors to stay small.
const CHUNK_ROWS: usize = 4096;
/// The most short files that join one chunk.
const SHORT_TABLES: usize = 16;

type Chunks<'a> = Box<dyn Iterator<Item = Result<Dataset>> + Send + 'a>;

impl Dataset {
    /// The networks of [`open`](Self::open) as a series of datasets, to be worked on and dropped one
    /// by one.
    ///
    /// Files of molecules come some thousand rows at a time, so that memory does not grow with
    /// their length, and with targets only if the options name them. Anything else comes whole.
    pub fn open_in_chunks<'a>(
        paths: &'a [PathBuf],
        options: &'a DatasetOptions,
    ) -> impl Iterator<Item = Result<Self>> + Send + 'a {
        let whole = || -> Chunks { Box::new(iter::once(Self::open(paths, options))) };
        // A `.smi` file is not looked into beforehand, so it may be a pipe.
        let holds_molecules = |path: &PathBuf| {
            let is_smi =
                smi_stem(path).is_some() && !path.is_dir() && options.read.format.is_none();
            is_smi || options.molecules(path).is_ok_and(|reader| reader.is_some())
        };
        if options.labels.is_some() || !paths.iter().all(holds_molecules) {
            return whole();
        }
        let readers = paths.iter().filter_map(|path| options.molecules(path).transpose());
        let mut tables = readers.flat_map(tables_of).peekable();
        if tables.peek().is_none() {
            return whole();
        }
        Box::new(iter::from_fn(move || {
            let first = tables.next()?;
            // A short last table joins in, since a chunk with nothing readable would be an error.
            let is_short = |next: &Result<MoleculeTable>| {
                next.as_ref().is_ok_and(|table| table.len() < CHUNK_ROWS)
            };
            let rest = iter::from_fn(|| tables.next_if(is_short)).take(SHORT_TABLES);
            Some(Self::of_tables(iter::once(first).chain(rest), paths, options))
        }))
    }

    fn of_tables(
        tables: impl Iterator<Item = Result<MoleculeTable>>,
        paths: &[PathBuf],
        options: &DatasetOptions,
    ) -> Result<Self> {
        let mut dataset = Self { files: paths.into(), ..Self::empty(&paths[0], options)? };
        for table in tables {
            dataset.add_molecules(table?, !options.target.is_empty())?;
        }
        dataset.settle_targets()?;
        Ok(dataset)
    }
}

/// A file's rows, up to its end or its first error.
fn tables_of(reader: Result<MoleculeReader>) -> impl Iterator<Item = Result<MoleculeTable>> {
    let mut next = Some(reader);
    iter::from_fn(move || {
        let table = next
            .take()?
            .and_then(|mut reader| reader.take(CHUNK_ROWS).inspect(|_| next = Some(Ok(reader))));
        Some(table).filter(|table| !table.as_ref().is_ok_and(|table| table.len() == 0))
    })
}
