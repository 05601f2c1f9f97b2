//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::error::{Error, Result};

/// A buffered file that takes its name only on [`commit`](Self::commit). Dropping it before then
/// leaves nothing behind, and any older file of that name as it was.
#[derive(Debug)]
pub struct AtomicFile {
    path: PathBuf,
    file: BufWriter<File>,
    /// The temporary name and the final one. A device or pipe has neither: it is written directly.
    rename: Option<(TempPath, PathBuf)>,
}

impl AtomicFile {
    /// Starts a file in a folder that exists.
    pub fn create(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::open(path).map_err(Error::io(path))
    }

    fn open(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        let (file, rename) = if existing.as_ref().is_some_and(|old| !old.is_file()) {
            (File::options().write(true).open(path)?, None)
        } else {
            // Writing through a symbolic link keeps the link.
            let target = if existing.is_some() { path.canonicalize()? } else { path.into() };
            let folder = target.parent().unwrap_or(Path::new(""));
            // Opening the file ourselves gives it the permissions of any new file.
            let (file, temporary) = tempfile::Builder::new()
                .prefix(".partial-")
                .make_in(Path::new(".").join(folder), |name| File::create_new(name))?
                .into_parts();
            if let Some(old) = existing {
                file.set_permissions(old.permissions())?;
            }
            (file, Some((temporary, target)))
        };
        Ok(Self { path: path.into(), file: BufWriter::with_capacity(1 << 16, file), rename })
    }

    /// The name that the file will have.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Gives the file its name, replacing any older file.
    pub fn commit(mut self) -> Result<()> {
        self.file.flush().map_err(Error::io(&self.path))?;
        drop(self.file);
        let Some((temporary, target)) = self.rename else { return Ok(()) };
        temporary.persist(target).map_err(|failure| Error::io(&self.path)(failure.error))
    }
}

impl Write for AtomicFile {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Seek for AtomicFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}

/// Writes `bytes` as the whole of an [`AtomicFile`].
pub fn write_atomically(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Result<()> {
    let mut file = AtomicFile::create(&path)?;
    file.write_all(bytes.as_ref()).map_err(Error::io(path.as_ref()))?;
    file.commit()
}
