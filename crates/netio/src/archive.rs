//! Unpacks archives. Only plain files are written, and only inside the folder given.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::{Component, Path, PathBuf};

use flate2::read::MultiGzDecoder;
use lzma_rust2::XzReader;

use crate::limits::{MAX_ARCHIVE_BYTES, MAX_ARCHIVE_FILES, most_unpacked};

/// Four times what `xz -9` needs.
const XZ_MEMORY_KIB: u32 = 256 << 10;

/// A kind of archive.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// `.zip`
    Zip,
    /// `.tar`
    Tar,
    /// `.tar.gz` or `.tgz`
    TarGz,
    /// `.tar.xz` or `.txz`
    TarXz,
}

impl Kind {
    /// The kind of archive that a file's name shows, and the name without that ending.
    pub fn of(name: &str) -> Option<(Self, &str)> {
        let endings = [
            (".zip", Self::Zip),
            (".tar", Self::Tar),
            (".tar.gz", Self::TarGz),
            (".tgz", Self::TarGz),
            (".tar.xz", Self::TarXz),
            (".txz", Self::TarXz),
        ];
        let lower = name.to_ascii_lowercase();
        endings.into_iter().find_map(|(ending, kind)| {
            lower.strip_suffix(ending).map(|stem| (kind, &name[..stem.len()]))
        })
    }
}

/// Why an archive could not be unpacked.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum UnpackError {
    /// It cannot be read to its end.
    #[error("the archive is truncated or damaged ({0})")]
    Damaged(io::Error),
    /// An entry's name leads out of the folder.
    #[error("the entry {0:?} points outside its folder")]
    Outside(String),
    /// It is past a limit.
    #[error("it unpacks to more than the limit of {0} {1}")]
    TooLarge(u64, &'static str),
    /// The operating system refused to write or remove a file.
    #[error("cannot unpack {}: {}", .0.display(), .1)]
    Write(PathBuf, io::Error),
}

type Unpacked<T> = Result<T, UnpackError>;

/// A folder that takes an archive's files, within the limits.
#[derive(Debug)]
pub struct Destination<'a> {
    folder: &'a Path,
    limit: u64,
    bytes: u64,
    files: u64,
}

impl<'a> Destination<'a> {
    /// `folder` is made when the first file is written.
    pub fn new(folder: &'a Path) -> Self {
        Self { folder, limit: MAX_ARCHIVE_BYTES, bytes: 0, files: 0 }
    }

    /// Writes the file that an archive calls `name`, and returns its path.
    pub fn write(&mut self, name: &str, content: &mut dyn Read) -> Unpacked<PathBuf> {
        let relative = PathBuf::from(name.replace('\\', "/"));
        let stays = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        if !relative.components().all(stays) {
            return Err(UnpackError::Outside(name.into()));
        }
        let path = self.folder.join(relative);
        let mut allowed = content.take((self.limit + 1).saturating_sub(self.bytes));
        let copy = |()| {
            let mut file = BufWriter::with_capacity(1 << 17, File::create(&path)?);
            io::copy(&mut allowed, &mut file).and_then(|bytes| file.flush().map(|()| bytes))
        };
        let copied = fs::create_dir_all(path.parent().unwrap_or(self.folder)).and_then(copy);
        self.bytes += copied.map_err(|error| match error.raw_os_error() {
            Some(_) => UnpackError::Write(path.clone(), error),
            None => UnpackError::Damaged(error),
        })?;
        self.files += 1;
        match (self.bytes > self.limit, self.files > MAX_ARCHIVE_FILES) {
            (true, _) => Err(UnpackError::TooLarge(self.limit >> 20, "MiB")),
            (_, true) => Err(UnpackError::TooLarge(MAX_ARCHIVE_FILES, "files")),
            _ => Ok(path),
        }
    }
}

/// Unpacks `archive` into `folder`, and returns the files written.
pub fn unpack(kind: Kind, archive: File, folder: &Path) -> Unpacked<Vec<PathBuf>> {
    let size = archive.metadata().map_err(UnpackError::Damaged)?.len();
    let limit = most_unpacked(size).min(MAX_ARCHIVE_BYTES);
    let (mut destination, mut files) = (Destination { limit, ..Destination::new(folder) }, vec![]);
    let mut write = |name: &str, _: u64, content: &mut dyn Read| {
        // macOS adds a shadow of each file.
        if !name.split('/').any(|part| part == "__MACOSX" || part.starts_with("._")) {
            files.push(destination.write(name, content)?);
        }
        Ok(())
    };
    let archive = BufReader::with_capacity(1 << 16, archive);
    match kind {
        Kind::Tar => each_in_tar(archive, write)?,
        Kind::TarGz => each_in_tar_gz(archive, write)?,
        Kind::TarXz => each_in_tar(XzReader::new_mem_limit(archive, true, XZ_MEMORY_KIB), write)?,
        Kind::Zip => {
            let damaged = |error: zip::result::ZipError| UnpackError::Damaged(error.into());
            let mut zip = zip::ZipArchive::new(archive).map_err(damaged)?;
            for index in 0..zip.len() {
                let mut entry = zip.by_index(index).map_err(damaged)?;
                if entry.is_file() {
                    let name = entry.name().map_err(damaged)?.into_owned();
                    write(&name, entry.size(), &mut entry)?;
                }
            }
        }
    }
    Ok(files)
}

/// Gives `visit` the name, size and content of each plain file, as the archive streams by.
pub fn each_in_tar_gz(
    archive: impl Read,
    visit: impl FnMut(&str, u64, &mut dyn Read) -> Unpacked<()>,
) -> Unpacked<()> {
    each_in_tar(MultiGzDecoder::new(archive), visit)
}

fn each_in_tar(
    archive: impl Read,
    mut visit: impl FnMut(&str, u64, &mut dyn Read) -> Unpacked<()>,
) -> Unpacked<()> {
    let mut tar = tar::Archive::new(archive);
    for entry in tar.entries().map_err(UnpackError::Damaged)? {
        let mut entry = entry.map_err(UnpackError::Damaged)?;
        if entry.header().entry_type().is_file() {
            let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
            visit(&name, entry.size(), &mut entry)?;
        }
    }
    // The compressor's checksum comes after the tar's end.
    io::copy(&mut tar.into_inner(), &mut io::sink()).map(drop).map_err(UnpackError::Damaged)
}
