//! Tells the networks in a folder from the files that people keep beside them.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::Dataset;
use super::naming::file_name;
use crate::archive::Kind;
use crate::error::{Result, counted, some_of};
use crate::format::{Format, split_file_name};
use crate::limits::MAX_LINE_BYTES;
use crate::molecules::smi_stem;
use crate::text::is_one_of;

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
    "targets",
    "participants",
    "subjects",
    "phenotypes",
    "demographics",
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
    "r", "sh", "ipynb", "log", "bak", "zip", "tar", "xz", "toml", "yaml", "yml", "llna", "llnadb",
    "scales",
];

pub(super) fn extension_of(path: &Path) -> String {
    split_file_name(&file_name(path)).1
}

pub(super) fn has_extension(path: &Path, wanted: &[&str]) -> bool {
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
    // llna's own tables may have a column of SMILES, but others that have one are molecules.
    (text.starts_with("graph") || !text.to_lowercase().contains("smiles"))
        && next_is(&["graph", "network", "name", "file", "filename", "sample"])
        && next_is(&["class", "label", "group", "novel"])
        || OWN_HEADERS.iter().any(|own| text.replace('\t', ",").starts_with(own))
        || text.starts_with("graph") && holds_distances(path)
}

/// How the other tables of `predict`, `evaluate` and `explain` begin.
const OWN_HEADERS: &[&str] = &[
    "graph,value,low,",
    "graph,fold,",
    "graph,group,fold,",
    "graph,target,fold,",
    "graph,target,group,fold,",
    "Id,graph,node,class,score",
    "Source,Target,Type,graph,class,score",
    "kind,node,other,rank,",
];

/// Whether a table is that of `compare`: its first network is at distance 0 from itself.
fn holds_distances(path: &Path) -> bool {
    let Ok(file) = File::open(path) else { return false };
    let lines = BufReader::new(file.take(MAX_LINE_BYTES as u64)).lines();
    let mut lines = lines.map_while(Result::ok).map(|line| line.replace('\t', ","));
    let Some((header, row)) = lines.next().zip(lines.next()) else { return false };
    row.split_once(",0.0,").is_some_and(|(name, _)| header.starts_with(&format!("graph,{name},")))
}

impl Dataset {
    pub(super) fn could_be_network(&self, path: &Path) -> bool {
        let name = file_name(path).to_lowercase();
        let (stem, extension) = split_file_name(&name);
        let is_graph_format = Format::of_extension(&extension)
            .is_some_and(|f| f != Format::Json && f != Format::NumPy);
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
            && Kind::of(&name).is_none()
            // Reading a pipe or a device may never end. A broken link is an error later.
            && path.metadata().ok().is_none_or(|metadata| metadata.is_file())
            && !describes_networks(path)
    }

    /// Adds the files that are networks, and notes the others.
    pub(super) fn add_networks_among(
        &mut self,
        root: &Path,
        files: Vec<(PathBuf, Option<String>)>,
    ) -> Result<()> {
        let (mut kept, mut stray): (Vec<_>, Vec<_>) =
            files.into_par_iter().partition(|(path, _)| self.could_be_network(path));
        // Unknown extensions count only where nothing has a known one. KONECT writes `out.NAME`.
        let is_known = |path: &Path| {
            !extension_of(path).is_empty()
                || file_name(path).starts_with("out.")
                || smi_stem(path).is_some()
        };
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
            let is_table = Format::of_extension(&extension)
                .is_none_or(|f| f == Format::Json || f == Format::NumPy);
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
            self.notes.push(
                format!("skipped {count} not taken for networks: {}", some_of(&names)).into(),
            );
        }
        self.add_files(kept)
    }
}
