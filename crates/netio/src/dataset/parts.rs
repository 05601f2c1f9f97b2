//! Folders that divide a dataset into its training and test parts: `train/A` or `A/train`.

use std::path::{Path, PathBuf};

use super::naming::file_name;
use super::{Dataset, Source};
use crate::error::{Error, Result, counted, some_of};
use crate::splits::Split;
use crate::text::simplified;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Train,
    Validation,
    Test,
}

impl Part {
    fn of(folder: &str) -> Option<Self> {
        let name = simplified(folder);
        let endings = ["dataset", "set", "data", "graphs", "networks", "split"];
        match endings.into_iter().find_map(|ending| name.strip_suffix(ending)).unwrap_or(&name) {
            "train" | "training" => Some(Self::Train),
            "val" | "valid" | "validation" | "dev" => Some(Self::Validation),
            "test" | "testing" | "holdout" | "heldout" => Some(Self::Test),
            _ => None,
        }
    }

    pub fn is_fold(folder: &str) -> bool {
        let name = simplified(folder);
        let word = name.trim_end_matches(|c: char| c.is_ascii_digit());
        word.len() < name.len() && matches!(word, "fold" | "split" | "cv")
    }
}

/// Whether the `subfolders` of `folder` are parts rather than classes.
pub(super) fn has_parts(folder: &Path, subfolders: &[PathBuf]) -> Result<bool> {
    let names = subfolders.iter().map(|subfolder| file_name(subfolder));
    let (parts, others): (Vec<_>, Vec<_>) = names.partition(|name| Part::of(name).is_some());
    let has = |part| parts.iter().any(|name| Part::of(name) == Some(part));
    let is_split = has(Part::Train) && (has(Part::Test) || has(Part::Validation));
    if is_split && !others.is_empty() {
        let (parts, others) = (some_of(&parts), some_of(&others));
        let cause = format!(
            "the folders {parts} are a split, so {others} cannot be a class; move it, or rename them"
        );
        return Err(Error::invalid(folder, cause));
    }
    Ok(is_split)
}

impl Dataset {
    /// Takes the split that the folders `depth` levels below `root` make of the networks from
    /// `first` on, if they make one of them all.
    pub(super) fn find_split(&mut self, root: &Path, first: usize, depth: usize) {
        let part = |source: &Source| {
            let path = match source {
                Source::File { path, .. } | Source::Loaded { path, .. } => path,
                Source::Molecule { table, .. } => &self.molecules[*table].path,
                _ => return None,
            };
            Part::of(path.parent()?.strip_prefix(root).ok()?.iter().nth(depth)?.to_str()?)
        };
        let parts = self.entries[first..].iter().map(|entry| part(&entry.source));
        let Some(parts) = parts.collect::<Option<Vec<_>>>() else { return };
        let [train, mut validation, mut test] = [Part::Train, Part::Validation, Part::Test]
            .map(|part| Vec::from_iter((first..self.len()).filter(|at| parts[at - first] == part)));
        if test.is_empty() {
            test = std::mem::take(&mut validation);
        }
        if train.is_empty() || test.is_empty() {
            return;
        }
        let mut note = format!(
            "the folders set apart {} for training and {} for testing",
            counted(train.len(), "network"),
            test.len()
        );
        if !validation.is_empty() {
            note += &format!("; the {} for validation are in neither", validation.len());
        }
        self.notes.push(note.into());
        self.split = Some(Split { test, train: Some(train) });
    }
}
