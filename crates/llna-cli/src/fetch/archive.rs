//! Unpacks archives. Only plain files are written, and only inside the folder given.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use flate2::read::MultiGzDecoder;

/// The most that one archive may unpack to.
const MAX_BYTES: u64 = 32 << 30;
const MAX_FILES: usize = 1_000_000;

#[derive(Clone, Copy)]
pub enum Kind {
    Zip,
    Tar,
    TarGz,
}

impl Kind {
    /// The kind of archive that a file's name shows, and the name without that ending.
    pub fn of(name: &str) -> Option<(Self, &str)> {
        let endings = [
            (".zip", Self::Zip),
            (".tar", Self::Tar),
            (".tar.gz", Self::TarGz),
            (".tgz", Self::TarGz),
        ];
        let lower = name.to_ascii_lowercase();
        endings.into_iter().find_map(|(ending, kind)| {
            lower.strip_suffix(ending).map(|stem| (kind, &name[..stem.len()]))
        })
    }
}

/// A folder that takes an archive's files, within the limits.
pub struct Destination<'a> {
    folder: &'a Path,
    bytes: u64,
    files: usize,
}

impl<'a> Destination<'a> {
    pub fn new(folder: &'a Path) -> Self {
        Self { folder, bytes: 0, files: 0 }
    }

    /// Writes the file that an archive calls `name`, and returns its path.
    pub fn write(&mut self, name: &str, content: &mut dyn Read) -> Result<PathBuf> {
        let relative = PathBuf::from(name.replace('\\', "/"));
        let stays = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        ensure!(relative.components().all(stays), "the entry {name:?} points outside its folder");
        let path = self.folder.join(relative);
        let mut allowed = content.take(MAX_BYTES + 1 - self.bytes);
        self.bytes += fs::create_dir_all(path.parent().unwrap_or(self.folder))
            .and_then(|()| io::copy(&mut allowed, &mut File::create(&path)?))
            .with_context(|| format!("cannot unpack {name:?}"))?;
        self.files += 1;
        ensure!(self.bytes <= MAX_BYTES, "it unpacks to more than {} GiB", MAX_BYTES >> 30);
        ensure!(self.files <= MAX_FILES, "it holds more than {MAX_FILES} files");
        Ok(path)
    }
}

/// Unpacks `archive` into `folder`, and returns the files written.
pub fn unpack(kind: Kind, archive: File, folder: &Path) -> Result<Vec<PathBuf>> {
    let (mut destination, mut files) = (Destination::new(folder), Vec::new());
    let mut write = |name: &str, content: &mut dyn Read| {
        // macOS adds a shadow of each file.
        if !name.split('/').any(|part| part == "__MACOSX" || part.starts_with("._")) {
            files.push(destination.write(name, content)?);
        }
        Ok(())
    };
    let archive = BufReader::new(archive);
    match kind {
        Kind::Tar => each_in_tar(archive, |name, _, content| write(name, content))?,
        Kind::TarGz => each_in_tar_gz(archive, |name, _, content| write(name, content))?,
        Kind::Zip => {
            let mut zip = zip::ZipArchive::new(archive)?;
            for index in 0..zip.len() {
                let mut entry = zip.by_index(index)?;
                if entry.is_file() {
                    let name = entry.name()?.into_owned();
                    write(&name, &mut entry)?;
                }
            }
        }
    }
    Ok(files)
}

/// Gives `visit` the name, size and content of each plain file, as the archive streams by.
pub fn each_in_tar_gz(
    archive: impl Read,
    visit: impl FnMut(&str, u64, &mut dyn Read) -> Result<()>,
) -> Result<()> {
    each_in_tar(MultiGzDecoder::new(archive), visit)
}

fn each_in_tar(
    archive: impl Read,
    mut visit: impl FnMut(&str, u64, &mut dyn Read) -> Result<()>,
) -> Result<()> {
    let mut tar = tar::Archive::new(archive);
    for entry in tar.entries()? {
        let mut entry = entry?;
        if entry.header().entry_type().is_file() {
            let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
            visit(&name, entry.size(), &mut entry)?;
        }
    }
    // gzip's checksum comes after the tar's end.
    io::copy(&mut tar.into_inner(), &mut io::sink())?;
    Ok(())
}
