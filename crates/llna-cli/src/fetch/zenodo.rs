//! The paper's metabolic databases, which its authors keep in one Zenodo record.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use md5::{Digest, Md5};
use netio::archive::{Kind, unpack};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use tempfile::NamedTempFile;

use super::http::Client;
use super::note;

const HOST: &str = "https://zenodo.org";
const RECORD: u32 = 7_749_514;
const DATABASES: [&str; 7] =
    ["kingdom", "animal", "fungi", "plant", "protist", "firmicutes-bacillis", "actinobacteria"];
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');
const MAX_LISTING_BYTES: u64 = 16 << 20;

/// The database that a user or a folder means by `name`. The authors write `animals`, and
/// `bacillis` for the genus Bacillus.
pub fn database_named(name: &str) -> Option<&'static str> {
    let name = name.to_lowercase().replace('_', "-").replace("bacillus", "bacillis");
    DATABASES.into_iter().find(|&known| name == known || name.strip_suffix('s') == Some(known))
}

#[derive(serde::Deserialize)]
struct Listing {
    entries: Vec<Entry>,
}

#[derive(serde::Deserialize)]
struct Entry {
    key: String,
    /// As `md5:` and hexadecimal digits.
    checksum: Option<String>,
}

/// The unpacked record.
#[derive(Default)]
pub struct Record {
    files: Vec<String>,
    folders: BTreeMap<&'static str, BTreeSet<PathBuf>>,
}

/// Unpacks every archive of the record below `scratch`. The downloads lie directly in it.
pub fn download(client: &Client, scratch: &Path) -> Result<Record> {
    let mut listing = Vec::new();
    let files = format!("api/records/{RECORD}/files");
    client.get(HOST, &files)?.take(MAX_LISTING_BYTES).read_to_end(&mut listing)?;
    let Listing { entries } = serde_json::from_slice(&listing).or_else(|error| {
        fs::write(scratch.join("answer.txt"), &listing)?;
        Err(error).context("the answer is not a list of files")
    })?;

    let mut record = Record::default();
    for (index, entry) in entries.iter().enumerate() {
        if let Some((kind, stem)) = Kind::of(&entry.key) {
            // An archive may hold `graphs/` and `labels/` alone, and leave the name to its own.
            let folder =
                scratch.join(index.to_string()).join(database_named(stem).unwrap_or("files"));
            let unpacked = download_checked(client, entry, scratch)
                .and_then(|archive| Ok(unpack(kind, archive, &folder)?));
            record.find_databases(&unpacked.with_context(|| format!("{:?}", entry.key))?);
        }
        record.files.push(entry.key.clone());
    }
    // The networks are then in a form that the user must open by hand.
    if record.folders.is_empty() {
        for entry in entries.iter().filter(|entry| Kind::of(&entry.key).is_none()) {
            if let Err(error) = download_checked(client, entry, scratch) {
                note(&format!("left out {:?}: {error:#}", entry.key));
            }
        }
    }
    Ok(record)
}

fn download_checked(client: &Client, entry: &Entry, scratch: &Path) -> Result<File> {
    // Escaped, the key is also a file name that stays in its folder.
    let name = utf8_percent_encode(&entry.key, ESCAPED).to_string();
    let path = format!("api/records/{RECORD}/files/{name}/content");
    let md5 = entry.checksum.as_deref().and_then(|checksum| checksum.strip_prefix("md5:"));
    for _ in 0..2 {
        let mut hashed = Hashed { file: NamedTempFile::new_in(scratch)?, md5: Md5::new() };
        io::copy(&mut client.get(HOST, &path)?, &mut hashed)?;
        let found = format!("{:032x}", u128::from_be_bytes(hashed.md5.finalize().into()));
        if md5.is_none_or(|expected| expected.eq_ignore_ascii_case(&found)) {
            hashed.file.rewind()?;
            return Ok(hashed.file.persist(scratch.join(name))?);
        }
    }
    bail!("two downloads both differed from the record's MD5 checksum")
}

struct Hashed {
    file: NamedTempFile,
    md5: Md5,
}

impl Write for Hashed {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).inspect(|&written| self.md5.update(&bytes[..written]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Record {
    fn find_databases(&mut self, files: &[PathBuf]) {
        let labels = files.iter().filter(|file| file.ends_with("labels/classes.txt"));
        for folder in labels.filter_map(|file| file.ancestors().nth(2)) {
            let name = folder.file_name().and_then(|name| database_named(name.to_str()?));
            if let Some(name) = name.filter(|_| netio::is_authors_layout(folder)) {
                self.folders.entry(name).or_default().insert(folder.into());
            }
        }
    }

    /// The databases that it holds.
    pub fn databases(&self) -> impl Iterator<Item = &'static str> {
        self.folders.keys().copied()
    }

    /// Where the database `name` lies.
    pub fn folder(&self, name: &str) -> Result<&Path> {
        match self.folders.get(name).into_iter().flatten().collect::<Vec<_>>()[..] {
            [only] => Ok(only),
            [] => bail!(
                "no zip or tar archive of Zenodo record {RECORD} has a folder {name} with graphs/ \
                 and labels/classes.txt; the record's files are {:?}",
                self.files
            ),
            _ => bail!("Zenodo record {RECORD} has several folders that could be {name}"),
        }
    }
}
