//! Finds the networks in a path, by its layout.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use rayon::prelude::*;

use super::listing::{Listing, files_below};
use super::naming::file_name;
use super::strays::{extension_of, has_extension};
use super::tu::TuDataset;
use super::{Dataset, Entry, FileKind, Source};
use crate::database::Database;
use crate::error::{Error, Result};
use crate::format::{Format, split_file_name};
use crate::network::Network;
use crate::options::ReadOptions;
use crate::read::read_graphs;
use crate::text::read_bytes;

/// Whether `folder` has the layout of the method's authors: adjacency lists in `graphs/`, and lines
/// of `class path` in `labels/classes.txt`.
pub fn is_authors_layout(folder: impl AsRef<Path>) -> bool {
    let folder = folder.as_ref();
    folder.join("graphs").is_dir() && folder.join("labels/classes.txt").is_file()
}

/// The networks of a file that holds several. Any other file is left for loading, faults and all.
fn several_networks(path: &Path, options: &ReadOptions) -> Option<Vec<Network>> {
    // What a file of several graphs must contain, and how often.
    let (mark, count) =
        match options.format.or_else(|| Format::of_extension(&extension_of(path)))? {
            Format::Graph6 | Format::Sparse6 => ("\n", 1),
            Format::GraphMl => ("</graph>", 2),
            _ => return None,
        };
    let bytes = path.is_file().then(|| read_bytes(path).ok())??;
    memchr::memmem::find_iter(bytes.trim_ascii(), mark).nth(count - 1)?;
    read_graphs(path, options).ok()
}

impl Dataset {
    pub(super) fn add(&mut self, path: &Path) -> Result<()> {
        if fs::metadata(path).map_err(Error::io(path))?.is_dir() {
            self.add_folder(path, 0)
        } else if has_extension(path, &["zip"]) {
            self.files.push(path.into());
            self.add_tu(TuDataset::from_zip(path)?);
            Ok(())
        } else if has_extension(path, &["llnadb"]) {
            self.add_database(path)
        } else {
            self.add_files(vec![(path.into(), None)]);
            Ok(())
        }
    }

    fn push(&mut self, name: String, class: Option<String>, source: Source) {
        self.entries.push(Entry { name, class, input: 0, source });
    }

    fn add_folder(&mut self, folder: &Path, depth: usize) -> Result<()> {
        if is_authors_layout(folder) {
            return self.add_authors_layout(folder);
        }
        let Listing { files, folders } = Listing::of(folder)?;
        let raw = folders.iter().find(|folder| folder.ends_with("raw"));
        let raw_files = raw.map(|raw| Listing::of(raw)).transpose()?.unwrap_or_default().files;
        for files in [&files, &raw_files] {
            if let Some(dataset) = TuDataset::from_files(folder, files)? {
                let prefix = format!("{}_", dataset.name);
                let own = |file: &&PathBuf| {
                    file_name(file).starts_with(&prefix) && has_extension(file, &["txt", "gz"])
                };
                self.files.extend(files.iter().filter(own).cloned());
                self.add_tu(dataset);
                return Ok(());
            }
        }
        // Unpacking often leaves the dataset one folder down.
        if let [only] = &folders[..]
            && depth < 4
            && !files.iter().any(|file| self.could_be_network(file))
            && let inner = Listing::of(only)?
            && (!inner.folders.is_empty() || inner.files.iter().any(|file| TuDataset::owns(file)))
        {
            return self.add_folder(only, depth + 1);
        }
        let mut found: Vec<_> = files.into_iter().map(|file| (file, None)).collect();
        for class in &folders {
            let files = files_below(class, &mut Vec::new())?;
            if files.iter().any(|file| TuDataset::owns(file)) || is_authors_layout(class) {
                return Err(Error::invalid(
                    class,
                    "this is a dataset, not a class; give its own path",
                ));
            }
            if files.is_empty() {
                self.notes.push(format!("the folder {} is empty", class.display()).into());
            }
            found.extend(files.into_iter().map(|file| (file, Some(file_name(class)))));
        }
        self.add_networks_among(folder, found);
        Ok(())
    }

    fn add_authors_layout(&mut self, folder: &Path) -> Result<()> {
        let first = self.len();
        let files = files_below(&folder.join("graphs"), &mut Vec::new())?;
        self.add_networks_among(folder, files.into_iter().map(|file| (file, None)).collect());
        if self.options.labels.is_some() || self.len() == first {
            return Ok(());
        }
        self.apply_labels(&folder.join("labels/classes.txt"), first)
    }

    pub(super) fn add_files(&mut self, files: Vec<(PathBuf, Option<String>)>) {
        let several: Vec<_> =
            files.par_iter().map(|(path, _)| several_networks(path, &self.options.read)).collect();
        for ((path, class), several) in files.into_iter().zip(several) {
            self.files.push(path.clone());
            if let Some(networks) = several {
                for network in networks {
                    let (name, path) = (network.name.clone(), path.clone());
                    self.push(
                        name,
                        class.clone(),
                        Source::Loaded { path, network: network.into() },
                    );
                }
                continue;
            }
            let name = file_name(&path);
            let (stem, extension) = split_file_name(&name);
            let kind = self.kinds.iter().position(|kind| kind.extension == extension);
            let kind = kind.unwrap_or_else(|| {
                self.kinds.push(FileKind { extension, format: OnceLock::new() });
                self.kinds.len() - 1
            });
            self.push(stem.into(), class, Source::File { path, kind });
        }
    }

    fn add_tu(&mut self, tu: TuDataset) {
        for graph in 0..tu.len() {
            let source = Source::Tu { dataset: self.tu_datasets.len(), graph };
            self.push(format!("{}_{}", tu.name, graph + 1), tu.classes.get(graph).cloned(), source);
        }
        self.tu_datasets.push(tu);
    }

    fn add_database(&mut self, path: &Path) -> Result<()> {
        let database = Database::open(path)?;
        for entry in database.index()? {
            let source = Source::Stored { database: self.databases.len(), offset: entry.offset };
            self.push(entry.name, entry.class, source);
        }
        self.databases.push(database);
        self.files.push(path.into());
        Ok(())
    }
}
