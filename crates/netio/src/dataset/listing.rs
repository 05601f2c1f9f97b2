//! The files in a folder.

use std::fs;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::limits::MAX_DEPTH;

/// A folder's content in natural order, less what systems and editors leave about.
#[derive(Default)]
pub(super) struct Listing {
    pub files: Vec<PathBuf>,
    pub folders: Vec<PathBuf>,
}

impl Listing {
    pub fn of(folder: &Path) -> Result<Self> {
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
pub(super) fn files_below(folder: &Path, above: &mut Vec<PathBuf>) -> Result<Vec<PathBuf>> {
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
