//! Finds the networks in a path, by its layout.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use rayon::prelude::*;

use super::listing::{Listing, files_below};
use super::naming::file_name;
use super::packed::{self, Packed};
use super::parts::{Part, has_parts};
use super::strays::has_extension;
use super::{Dataset, Entry, FileKind, Source};
use crate::archive::Kind;
use crate::database::Database;
use crate::error::{Error, Result};
use crate::format::split_file_name;
use crate::molecules::{MoleculeTable, smi_stem};
use crate::pair::{edge_table_of, node_table_of};
use crate::read::GraphFile;

/// Among more files than this, only a `.smi` file is searched for molecules.
const SEARCHED_FILES: usize = 64;

/// Whether `folder` has the layout of the method's authors: adjacency lists in `graphs/`, and lines
/// of `class path` in `labels/classes.txt`.
pub fn is_authors_layout(folder: impl AsRef<Path>) -> bool {
    let folder = folder.as_ref();
    folder.join("graphs").is_dir() && folder.join("labels/classes.txt").is_file()
}

impl Dataset {
    pub(super) fn add(&mut self, path: &Path) -> Result<()> {
        if fs::metadata(path).map_err(Error::io(path))?.is_dir() {
            self.add_folder(path, 0)
        } else if let Some((kind, _)) = Kind::of(&file_name(path)) {
            self.add_archive(path, kind)
        } else if has_extension(path, &["llnadb"]) {
            self.add_database(path)
        } else {
            self.add_files(vec![(path.into(), None)])
        }
    }

    fn push(&mut self, name: String, source: Source) {
        self.entries.push(Entry { name, input: 0, source });
    }

    pub(super) fn add_folder(&mut self, folder: &Path, depth: usize) -> Result<()> {
        if is_authors_layout(folder) {
            return self.add_authors_layout(folder);
        }
        let Listing { files, folders } = Listing::of(folder)?;
        let raw = folders.iter().find(|folder| folder.ends_with("raw"));
        let raw_files = raw.map(|raw| Listing::of(raw)).transpose()?.unwrap_or_default().files;
        for files in [&files, &raw_files] {
            if let Some(dataset) = packed::read(folder, files, &self.options.read)? {
                return self.add_packed(dataset);
            }
        }
        // Unpacking often leaves the dataset one folder down.
        if let [only] = &folders[..]
            && depth < 4
            && !files.iter().any(|file| self.could_be_network(file))
            && let inner = Listing::of(only)?
            && (!inner.folders.is_empty() || inner.files.iter().any(|file| packed::is_mark(file)))
        {
            return self.add_folder(only, depth + 1);
        }
        let is_split = has_parts(folder, &folders)?;
        let mut found: Vec<_> = files.into_iter().map(|file| (file, None)).collect();
        for subfolder in &folders {
            let files = files_below(subfolder, &mut Vec::new())?;
            if files.iter().any(|file| packed::is_mark(file)) || is_authors_layout(subfolder) {
                let cause = "this is a dataset, not a class; give its own path";
                return Err(Error::invalid(subfolder, cause));
            }
            if files.is_empty() {
                self.notes.push(format!("the folder {} is empty", file_name(subfolder)).into());
            }
            let class_of = |file: &Path| match is_split {
                true => Some(file_name(Path::new(
                    file.parent()?.strip_prefix(subfolder).ok()?.iter().next()?,
                ))),
                false => Some(file_name(subfolder)),
            };
            found
                .extend(files.into_iter().map(|file| (class_of(&file), file)).map(|(c, f)| (f, c)));
        }
        let first = self.len();
        self.add_networks_among(folder, found)?;
        self.find_split(folder, first, usize::from(!is_split));
        if !is_split && !folders.is_empty() && folders.iter().all(|f| Part::is_fold(&file_name(f)))
        {
            self.answers.refuse(folder, "the subfolders are folds, not classes");
        }
        Ok(())
    }

    fn add_authors_layout(&mut self, folder: &Path) -> Result<()> {
        let first = self.len();
        let files = files_below(&folder.join("graphs"), &mut Vec::new())?;
        self.add_networks_among(folder, files.into_iter().map(|file| (file, None)).collect())?;
        if self.options.replaces_layout() || self.len() == first {
            return Ok(());
        }
        self.take_class_list(&folder.join("labels/classes.txt"), first)
    }

    pub(super) fn add_files(&mut self, mut files: Vec<(PathBuf, Option<String>)>) -> Result<()> {
        // A table of nodes is read with its table of edges.
        if files.len() > 1 {
            files.retain(|(path, _)| edge_table_of(path).is_none());
        }
        let is_few = files.len() <= SEARCHED_FILES;
        let open =
            |(path, _): &(PathBuf, _)| GraphFile::of_several(path, &self.options.read, is_few);
        let several: Vec<_> = files.par_iter().map(open).collect();
        for ((path, mut class), several) in files.into_iter().zip(several) {
            let first = self.len();
            self.files.push(path.clone());
            self.files.extend(node_table_of(&path));
            let may_be_molecules = is_few || smi_stem(&path).is_some();
            if let Some(mut reader) =
                may_be_molecules.then(|| self.options.molecules(&path)).transpose()?.flatten()
            {
                class.take_if(|_| !self.options.target.is_empty());
                self.add_molecules(reader.take(usize::MAX)?, class.is_none())?;
            } else if let Some(file) = several {
                for index in 0..file.len() {
                    self.push(
                        file.name(index),
                        Source::Loaded { path: path.clone(), file: self.graph_files.len(), index },
                    );
                }
                self.graph_files.push(file);
            } else {
                self.add_file(path);
            }
            if class.is_some() {
                self.answers.add_classes(first, vec![class; self.len() - first]);
            }
        }
        Ok(())
    }

    fn add_file(&mut self, path: PathBuf) {
        let name = file_name(&path);
        let (stem, extension) = split_file_name(&name);
        let kind = self.kinds.iter().position(|kind| kind.extension == extension);
        let kind = kind.unwrap_or_else(|| {
            self.kinds.push(FileKind { extension, precedent: OnceLock::new() });
            self.kinds.len() - 1
        });
        self.push(stem.into(), Source::File { path, kind });
    }

    pub(super) fn add_molecules(&mut self, table: MoleculeTable, with_targets: bool) -> Result<()> {
        if with_targets {
            self.take_molecules_targets(&table)?;
        }
        for row in 0..table.len() {
            self.push(table.name(row), Source::Molecule { table: self.molecules.len(), row });
        }
        self.molecules.push(table);
        Ok(())
    }

    fn add_packed(&mut self, dataset: Packed) -> Result<()> {
        let Packed { name, graphs, targets, split, files, notes } = dataset;
        self.take_packed_targets(targets)?;
        self.entries.reserve(graphs.len());
        for graph in 0..graphs.len() {
            let source = Source::Packed { dataset: self.packed.len(), graph };
            self.push(format!("{name}_{}", graph + 1), source);
        }
        self.packed.push(graphs);
        self.split = split;
        self.files.extend(files);
        self.note_all(notes);
        Ok(())
    }

    fn add_database(&mut self, path: &Path) -> Result<()> {
        let (database, first, mut classes) = (Database::open(path)?, self.len(), Vec::new());
        for entry in database.index()? {
            let source = Source::Stored { database: self.databases.len(), offset: entry.offset };
            self.push(entry.name, source);
            classes.push(entry.class);
        }
        self.answers.add_classes(first, classes);
        self.databases.push(database);
        self.files.push(path.into());
        Ok(())
    }
}
