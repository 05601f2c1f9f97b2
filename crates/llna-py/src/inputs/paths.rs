//! The elements of a collection that are files, read together as the command reads its inputs.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use llna::Host;
use llna::files::Corpus;
use llna_smiles::Molecule;
use netio::{Dataset, DatasetOptions, ReadOptions};

use crate::error::{element, file_error};

/// Different files, each with the position where it first came.
#[derive(Default)]
pub struct Paths {
    paths: Vec<PathBuf>,
    positions: Vec<usize>,
    indices: HashMap<PathBuf, usize>,
}

impl Paths {
    /// The index that the file will have in the corpus.
    pub fn add(&mut self, path: PathBuf, position: usize) -> usize {
        *self.indices.entry(path).or_insert_with_key(|path| {
            self.paths.push(path.clone());
            self.positions.push(position);
            self.paths.len() - 1
        })
    }

    /// Reads the files, each of which must hold one network.
    pub fn read(&self, read: ReadOptions, host: &dyn Host) -> Result<Option<Corpus>> {
        if self.paths.is_empty() {
            return Ok(None);
        }
        let options = DatasetOptions { read, ..DatasetOptions::default() };
        let dataset = Dataset::open(&self.paths, &options).map_err(|e| self.blame(e.into()))?;
        let is_plain = dataset.files().eq(self.paths.iter().map(PathBuf::as_path));
        if dataset.len() != self.paths.len() || !is_plain {
            self.refuse_datasets(&options)?;
        }
        Corpus::read(dataset, host).map(Some).map_err(|error| self.blame(error.into()))
    }

    fn refuse_datasets(&self, options: &DatasetOptions) -> Result<()> {
        for (path, &position) in self.paths.iter().zip(&self.positions) {
            let alone = Dataset::open(std::slice::from_ref(path), options);
            let count = alone.map_err(|error| self.blame(error.into()))?.len();
            if count != 1 {
                let cause = format!("{} holds {count} networks; use load_dataset", path.display());
                return Err(anyhow!(cause).context(element(position)));
            }
        }
        Ok(())
    }

    fn is_smiles(&self, index: usize) -> bool {
        let path = &self.paths[index];
        !path.exists() && Molecule::from_smiles(&path.to_string_lossy()).is_ok()
    }

    fn blame(&self, error: anyhow::Error) -> anyhow::Error {
        let index = match file_error(&error) {
            Some(netio::Error::Io { path, .. } | netio::Error::Invalid { path, .. }) => {
                path.ancestors().find_map(|path| self.indices.get(path))
            }
            _ => None,
        };
        match index {
            Some(&index) if self.is_smiles(index) => {
                let advice = "a string is taken for a path; for SMILES, use llna.from_smiles";
                error.context(advice).context(element(self.positions[index]))
            }
            Some(&index) => error.context(element(self.positions[index])),
            None => error,
        }
    }
}
