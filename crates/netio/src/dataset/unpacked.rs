//! Archives, which are read from a temporary folder but blamed under their own paths.

use std::fs::File;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::Dataset;
use super::listing::Listing;
use super::strays::has_extension;
use crate::archive::{Kind, unpack};
use crate::error::{Error, Result};

/// An archive, and its content for as long as the dataset lives.
#[derive(Debug)]
pub(super) struct Unpacked {
    archive: PathBuf,
    content: PathBuf,
    holder: Option<TempDir>,
}

impl Dataset {
    pub(super) fn add_archive(&mut self, path: &Path, kind: Kind) -> Result<()> {
        let file = File::open(path).map_err(Error::io(path))?;
        let holder = TempDir::with_prefix("llna-").map_err(Error::io(&std::env::temp_dir()))?;
        // Under the archive's name, which tells apart networks of one name in two archives.
        let content = holder.path().join(path.file_name().unwrap_or_default());
        let files = unpack(kind, file, &content).map_err(|error| Error::invalid(path, error))?;
        self.files.push(path.into());
        let (at, packed) = (self.archives.len(), self.packed.len());
        let mut folder = content.clone();
        self.archives.push(Unpacked { archive: path.into(), content, holder: Some(holder) });
        match &files[..] {
            [] => return Err(Error::invalid(path, "the archive holds no files")),
            [only] if has_extension(only, &["llnadb"]) => return self.add(only),
            _ => {}
        }
        // The folder that was packed is no class.
        let Listing { files, mut folders } = Listing::of(&folder)?;
        if folders.len() == 1 && !files.iter().any(|file| self.could_be_network(file)) {
            folder = folders.remove(0);
        }
        self.add_folder(&folder, 0)?;
        if self.packed.len() > packed {
            // A packed dataset is done with its files.
            self.archives[at].holder = None;
        }
        Ok(())
    }

    /// `path` as the user knows it.
    pub(super) fn shown_path(&self, path: &Path) -> PathBuf {
        let shown = |Unpacked { archive, content, .. }: &Unpacked| {
            Some(archive.iter().chain(path.strip_prefix(content).ok()?).collect())
        };
        self.archives.iter().find_map(shown).unwrap_or_else(|| path.into())
    }

    pub(super) fn outside_archives(&self, mut error: Error) -> Error {
        let (Error::Io { path, .. } | Error::Invalid { path, .. }) = &mut error;
        *path = self.shown_path(path);
        error
    }
}
