//! Finds the networks in a path, by its layout.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use rayon::prelude::*;

use super::naming::file_name;
use super::tu::TuDataset;
use super::{Dataset, Entry, FileKind, Source};
use crate::database::Database;
use crate::error::{Error, Result, counted, some_of};
use crate::format::{Format, split_file_name};
use crate::limits::MAX_DEPTH;
use crate::network::{Network, ReadOptions, read_graphs};
use crate::text::{is_one_of, read_bytes};

/// Stems of the tables and notes that people keep beside their networks.
const COMPANIONS: &[&str] = &[
    "readme",
    "license",
    "licence",
    "copying",
    "changelog",
    "citation",
    "notes",
    "sources",
    "labels",
    "classes",
    "groups",
    "metadata",
    "meta",
    "splits",
    "rules",
    "features",
    "manifest",
    "requirements",
    "md5sums",
    "sha256sums",
    "checksums",
    "makefile",
    "description",
];
/// Extensions that are never networks, even in a folder with nothing better.
const FOREIGN: &[&str] = &[
    "md", "rst", "pdf", "doc", "docx", "xls", "xlsx", "png", "jpg", "jpeg", "svg", "html", "py",
    "r", "sh", "ipynb", "log", "bak", "zip", "tar", "xz", "toml", "yaml", "yml", "npz", "llna",
    "llnadb",
];

/// Whether `folder` has the layout of the method's authors: adjacency lists in `graphs/`, and lines
/// of `class path` in `labels/classes.txt`.
pub fn is_authors_layout(folder: impl AsRef<Path>) -> bool {
    let folder = folder.as_ref();
    folder.join("graphs").is_dir() && folder.join("labels/classes.txt").is_file()
}

/// A folder's content in natural order, less what systems and editors leave about.
#[derive(Default)]
struct Listing {
    files: Vec<PathBuf>,
    folders: Vec<PathBuf>,
}

impl Listing {
    fn of(folder: &Path) -> Result<Self> {
        let mut found = Vec::new();
        for entry in fs::read_dir(folder).map_err(Error::io(folder))? {
            let entry = entry.map_err(Error::io(folder))?;
            let name = entry.file_name().to_string_lossy().into_owned();
            let is_litter = name.starts_with(['.', '~'])
                || name.ends_with('~')
                || matches!(
                    &*name,
                    "__MACOSX" | "__pycache__" | "Thumbs.db" | "desktop.ini" | "Icon\r"
                );
            if !is_litter {
                let kind = entry.file_type().map_err(Error::io(folder))?;
                let path = entry.path();
                found.push((name, kind.is_dir() || kind.is_symlink() && path.is_dir(), path));
            }
        }
        found.sort_unstable_by(|a, b| natord::compare(&a.0, &b.0).then_with(|| a.2.cmp(&b.2)));
        let mut listing = Self::default();
        for (_, is_folder, path) in found {
            if is_folder { &mut listing.folders } else { &mut listing.files }.push(path);
        }
        Ok(listing)
    }
}

/// Every file below `folder`.
fn files_below(folder: &Path, above: &mut Vec<PathBuf>) -> Result<Vec<PathBuf>> {
    let real = folder.canonicalize().map_err(Error::io(folder))?;
    if above.len() == MAX_DEPTH || above.contains(&real) {
        return Err(Error::invalid(
            folder,
            "the folders are nested too deeply, or link in a circle",
        ));
    }
    let Listing { mut files, folders } = Listing::of(folder)?;
    above.push(real);
    for folder in folders {
        files.extend(files_below(&folder, above)?);
    }
    above.pop();
    Ok(files)
}

fn extension_of(path: &Path) -> String {
    split_file_name(&file_name(path)).1
}

fn has_extension(path: &Path, wanted: &[&str]) -> bool {
    path.extension().is_some_and(|extension| is_one_of(&extension.to_string_lossy(), wanted))
}

/// Whether a table's header says that its rows are networks, as in a table of labels, and in the
/// features and predictions that llna writes.
fn describes_networks(path: &Path) -> bool {
    let mut start = Vec::new();
    // Opening a pipe would use up its content.
    if !has_extension(path, &["csv", "tsv"])
        || !path.is_file()
        || File::open(path).and_then(|file| file.take(128).read_to_end(&mut start)).is_err()
    {
        return false;
    }
    let text = encoding_rs::UTF_8.decode(&start).0;
    let mut headings = text.lines().next().unwrap_or("").split([',', ';', '\t']);
    let mut next_is = |words| headings.next().is_some_and(|heading| is_one_of(heading, words));
    next_is(&["graph", "network", "name", "file", "filename", "sample"])
        && next_is(&["class", "label", "group"])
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
                self.notes.push(format!("the folder {} is empty", class.display()));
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

    fn could_be_network(&self, path: &Path) -> bool {
        let name = file_name(path).to_lowercase();
        let (stem, extension) = split_file_name(&name);
        let is_graph_format = Format::of_extension(&extension).is_some_and(|f| f != Format::Json);
        let first_word = stem.split('.').next().unwrap_or(stem);
        let is_labels = |labels: &PathBuf| {
            labels.file_name() == path.file_name()
                && labels.canonicalize().ok() == path.canonicalize().ok()
        };
        let is_companion = COMPANIONS.contains(&first_word)
            || stem.starts_with("readme")
            || stem.ends_with(".groups")
            || stem.ends_with(".labels");
        (is_graph_format || !is_companion && !has_extension(path, FOREIGN))
            && !self.options.labels.as_ref().is_some_and(is_labels)
            && !describes_networks(path)
    }

    /// Adds the files that are networks, and notes the others.
    fn add_networks_among(&mut self, root: &Path, files: Vec<(PathBuf, Option<String>)>) {
        let (mut kept, mut stray): (Vec<_>, Vec<_>) =
            files.into_par_iter().partition(|(path, _)| self.could_be_network(path));
        // Unknown extensions count only where nothing has a known one. KONECT writes `out.NAME`.
        let is_known =
            |path: &Path| !extension_of(path).is_empty() || file_name(path).starts_with("out.");
        if kept.iter().any(|(path, _)| is_known(path)) {
            stray.extend(kept.extract_if(.., |(path, _)| !is_known(path)));
        }
        // Beside class folders, a table of another kind than theirs describes the dataset.
        let mut in_classes: Vec<String> = kept
            .iter()
            .filter(|(_, class)| class.is_some())
            .map(|(path, _)| extension_of(path))
            .collect();
        in_classes.dedup();
        stray.extend(kept.extract_if(.., |(path, class)| {
            let extension = extension_of(path);
            let is_table = Format::of_extension(&extension).is_none_or(|f| f == Format::Json);
            class.is_none()
                && is_table
                && !in_classes.is_empty()
                && !in_classes.contains(&extension)
        }));
        let labels = self.options.labels.as_deref().and_then(Path::file_name);
        stray.retain(|(path, _)| path.file_name() != labels);
        if !stray.is_empty() {
            let relative =
                |path: &Path| path.strip_prefix(root).unwrap_or(path).display().to_string();
            let names: Vec<String> = stray.iter().map(|(path, _)| relative(path)).collect();
            let count = counted(names.len(), "file");
            self.notes.push(format!("skipped {count} not taken for networks: {}", some_of(&names)));
        }
        self.add_files(kept);
    }

    fn add_files(&mut self, files: Vec<(PathBuf, Option<String>)>) {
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
