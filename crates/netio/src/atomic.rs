//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::error::{Error, Result};

const SLOW_BYTES: u64 = 1 << 20;

/// A buffered file that takes its name only on [`commit`](Self::commit). Dropping it before then
/// leaves nothing behind, and any older file of that name as it was. So does a kill, where the file
/// system has nameless files, as Linux's local ones do; elsewhere a hidden `.partial-*` remains.
#[derive(Debug)]
pub struct AtomicFile {
    path: PathBuf,
    file: BufWriter<File>,
    /// The temporary name, if it has one yet, and the final one. A device or pipe has neither: it
    /// is written directly.
    rename: Option<(Option<TempPath>, PathBuf)>,
}

impl AtomicFile {
    /// Starts a file in a folder that exists.
    pub fn create(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::open(path).map_err(Error::io(path))
    }

    fn open(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        // A file that the shell opened for us, perhaps with `>>`, must not be replaced.
        let is_stream =
            ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|s| path.starts_with(s));
        let (file, rename) = if is_stream || existing.as_ref().is_some_and(|old| !old.is_file()) {
            (File::options().append(true).open(path)?, None)
        } else if path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::Error::new(io::ErrorKind::IsADirectory, "this names a folder"));
        } else if existing.as_ref().is_some_and(|old| old.permissions().readonly()) {
            // Renaming would get round the protection.
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        } else {
            // Writing through a symbolic link keeps the link.
            let target = if existing.is_some() { path.canonicalize()? } else { path.into() };
            let (file, temporary) = match nameless::create(&folder_of(&target)) {
                Some(file) => (file, None),
                // Opening the file ourselves gives it the permissions of any new file.
                None => hidden_beside(&target, |name| File::create_new(name))
                    .map(|(file, name)| (file, Some(name)))?,
            };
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
        let Some((temporary, target)) = self.rename else { return Ok(()) };
        // A link cannot replace a file, but is all that a new one needs.
        if temporary.is_none() && nameless::link(self.file.get_ref(), &target).is_ok() {
            return Ok(());
        }
        // Replacing a file makes the system write the new one out, and a kill meanwhile would leave
        // it under its hidden name. Small ones are too quick for that, and may come in thousands.
        let file = self.file.get_ref();
        if file.metadata().is_ok_and(|about| about.len() >= SLOW_BYTES) {
            file.sync_data().map_err(Error::io(&self.path))?;
        }
        let link = || hidden_beside(&target, |name| nameless::link(self.file.get_ref(), name));
        let temporary = temporary.map_or_else(|| link().map(|((), name)| name), Ok);
        let temporary = temporary.map_err(Error::io(&self.path))?;
        drop(self.file);
        temporary.persist(target).map_err(|failure| Error::io(&self.path)(failure.error))
    }
}

fn folder_of(target: &Path) -> PathBuf {
    Path::new(".").join(target.parent().unwrap_or(Path::new("")))
}

/// Has `create` make a file under a fresh hidden name in the folder of `target`.
fn hidden_beside<T>(
    target: &Path,
    create: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<(T, TempPath)> {
    let made = tempfile::Builder::new().prefix(".partial-").make_in(folder_of(target), create);
    Ok(made?.into_parts())
}

#[cfg(target_os = "linux")]
mod nameless {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    use super::{File, Path, io};

    pub fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(rustix::fs::open(folder, flags, Mode::from(0o666)).ok()?);
        Path::new(&handle(&file)).exists().then_some(file)
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(rustix::fs::linkat(CWD, handle(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn handle(file: &File) -> String {
        format!("/proc/self/fd/{}", file.as_raw_fd())
    }
}

#[cfg(not(target_os = "linux"))]
mod nameless {
    use super::{File, Path, io};

    pub fn create(_: &Path) -> Option<File> {
        None
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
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
