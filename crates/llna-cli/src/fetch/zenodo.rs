//! The paper's metabolic databases, which its authors keep in one Zenodo record.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use md5::{Digest, Md5};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::archive::{Kind, unpack};
use super::http::Client;

const HOST: &str = "https://zenodo.org";
const RECORD: u32 = 7_749_514;
const DATABASES: [&str; 7] =
    ["kingdom", "animal", "fungi", "plant", "protist", "firmicutes-bacillis", "actinobacteria"];
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');
const MAX_LISTING_BYTES: u64 = 16 << 20;

/// The database that a user or a folder means by `name`. The authors write `animals`.
pub fn database_named(name: &str) -> Option<&'static str> {
    let name = name.to_lowercase().replace('_', "-");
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

/// Unpacks every archive of the record below `scratch`.
pub fn download(client: &Client, scratch: &Path) -> Result<Record> {
    let mut listing = Vec::new();
    let files = format!("api/records/{RECORD}/files");
    client.get(HOST, &files)?.take(MAX_LISTING_BYTES).read_to_end(&mut listing)?;
    let listing: Listing =
        serde_json::from_slice(&listing).context("the answer is not a list of files")?;

    let mut record = Record::default();
    for (index, Entry { key, checksum }) in listing.entries.into_iter().enumerate() {
        if let Some((kind, stem)) = Kind::of(&key) {
            let path = format!("{files}/{}/content", utf8_percent_encode(&key, ESCAPED));
            let md5 = checksum.as_deref().and_then(|checksum| checksum.strip_prefix("md5:"));
            // An archive may hold `graphs/` and `labels/` alone, and leave the name to its own.
            let folder =
                scratch.join(index.to_string()).join(database_named(stem).unwrap_or("files"));
            let unpacked = download_checked(client, &path, md5, scratch)
                .and_then(|archive| unpack(kind, archive, &folder));
            record.find_databases(&unpacked.with_context(|| format!("{key:?}"))?);
        }
        record.files.push(key);
    }
    Ok(record)
}

fn download_checked(
    client: &Client,
    path: &str,
    md5: Option<&str>,
    scratch: &Path,
) -> Result<File> {
    for _ in 0..2 {
        let mut hashed = Hashed { file: tempfile::tempfile_in(scratch)?, md5: Md5::new() };
        io::copy(&mut client.get(HOST, path)?, &mut hashed)?;
        let found = format!("{:032x}", u128::from_be_bytes(hashed.md5.finalize().into()));
        if md5.is_none_or(|expected| expected.eq_ignore_ascii_case(&found)) {
            hashed.file.rewind()?;
            return Ok(hashed.file);
        }
    }
    bail!("two downloads both differed from the record's MD5 checksum")
}

struct Hashed {
    file: File,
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
