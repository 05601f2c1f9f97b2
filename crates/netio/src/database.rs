//! The stored database (`.llnadb`): many networks in one file, each readable alone.
//!
//! The file is the magic, the format version, the fingerprint, the graphs, the index, and the
//! index's offset. The fingerprint, each graph and the index are blocks: a length, a checksum and
//! bincode data. Fixed-size numbers are little-endian.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use bincode::config::{self, Config};
use bincode::{Decode, Encode};
use netgraph::{Graph, NodeLabel};
use xxhash_rust::xxh3::xxh3_64;

use crate::atomic::AtomicFile;
use crate::error::{Error, Result};
use crate::limits::MAX_FILE_BYTES;

const MAGIC: &[u8; 8] = b"LLNADB\r\n";
const VERSION: u32 = 1;
const FINGERPRINT_OFFSET: u64 = 12;
const BLOCK_HEADER: u64 = 16;

fn encoding() -> impl Config {
    config::standard().with_limit::<MAX_FILE_BYTES>()
}

fn block(value: impl Encode) -> Vec<u8> {
    let data = bincode::encode_to_vec(value, encoding()).expect("plain data encodes into memory");
    [&(data.len() as u64).to_le_bytes()[..], &xxh3_64(&data).to_le_bytes(), &data].concat()
}

#[derive(Encode, Decode)]
struct StoredGraph {
    /// How many neighbours each node has above itself.
    counts: Vec<u32>,
    /// The step to each such neighbour from the one before, or from the node.
    steps: Vec<u32>,
    labels: Option<Vec<u64>>,
}

impl StoredGraph {
    fn into_graph(self) -> Option<Graph> {
        let mut edges = Vec::with_capacity(self.steps.len());
        let mut steps = &self.steps[..];
        for (node, &count) in (0u32..).zip(&self.counts) {
            let mut neighbor = node;
            edges.extend(steps.split_off(..count as usize)?.iter().map(|&step| {
                neighbor = neighbor.saturating_add(step);
                (node, neighbor)
            }));
        }
        let graph = Graph::from_edges(self.counts.len(), edges.iter().copied()).ok()?;
        match self.labels {
            Some(labels) => graph.with_labels(labels.into_iter().map(NodeLabel).collect()).ok(),
            None => Some(graph),
        }
    }
}

/// A graph ready for [`DatabaseWriter::push`]. Any thread can do this costly part.
#[derive(Debug, Clone)]
pub struct EncodedGraph(Vec<u8>);

impl EncodedGraph {
    /// Encodes a graph with its node labels.
    pub fn new(graph: &Graph) -> Self {
        let mut counts = vec![0; graph.node_count()];
        let mut steps = Vec::with_capacity(graph.edge_count());
        let mut previous = 0;
        graph.edges().for_each(|(u, v)| {
            steps.push(v - if counts[u as usize] == 0 { u } else { previous });
            counts[u as usize] += 1;
            previous = v;
        });
        let labels = graph.labels().map(|labels| labels.iter().map(|label| label.0).collect());
        Self(block(StoredGraph { counts, steps, labels }))
    }
}

#[derive(Debug, Encode, Decode)]
pub(crate) struct IndexEntry {
    pub name: String,
    pub class: Option<String>,
    pub offset: u64,
}

/// Streams networks into a stored database, which [`Dataset::open`](crate::Dataset::open) reads.
#[derive(Debug)]
pub struct DatabaseWriter {
    file: AtomicFile,
    written: u64,
    index: Vec<IndexEntry>,
}

impl DatabaseWriter {
    /// Starts a database. `fingerprint` is any text that tells what it was made from.
    pub fn create(path: impl AsRef<Path>, fingerprint: &str) -> Result<Self> {
        let mut writer = Self { file: AtomicFile::create(path)?, written: 0, index: Vec::new() };
        writer.write(&[&MAGIC[..], &VERSION.to_le_bytes(), &block(fingerprint)].concat())?;
        Ok(writer)
    }

    /// Adds a network.
    pub fn push(&mut self, name: &str, class: Option<&str>, graph: &EncodedGraph) -> Result<()> {
        let (name, class) = (name.into(), class.map(String::from));
        self.index.push(IndexEntry { name, class, offset: self.written });
        self.write(&graph.0)
    }

    /// Completes the file. Until then it does not exist under its name.
    pub fn finish(mut self) -> Result<()> {
        self.write(&[&block(&self.index)[..], &self.written.to_le_bytes()].concat())?;
        self.file.commit()
    }

    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.written += bytes.len() as u64;
        self.file.write_all(bytes).map_err(Error::io(self.file.path()))
    }
}

/// The fingerprint of a stored database, read without its networks.
pub fn read_fingerprint(path: impl AsRef<Path>) -> Result<String> {
    Database::open(path.as_ref())?.block(FINGERPRINT_OFFSET)
}

/// An open stored database.
#[derive(Debug)]
pub(crate) struct Database {
    path: PathBuf,
    file: Mutex<File>,
    size: u64,
}

impl Database {
    pub fn open(path: &Path) -> Result<Self> {
        let file = File::open(path).map_err(Error::io(path))?;
        let size = file.metadata().map_err(Error::io(path))?.len();
        let database = Self { path: path.into(), file: Mutex::new(file), size };
        if database.array(0)? != *MAGIC {
            return Err(Error::invalid(path, "this is not a stored database"));
        }
        match u32::from_le_bytes(database.array(MAGIC.len() as u64)?) {
            VERSION => Ok(database),
            other => Err(Error::invalid(
                path,
                format!("the database has format {other}; this release reads format {VERSION}"),
            )),
        }
    }

    pub fn index(&self) -> Result<Vec<IndexEntry>> {
        self.block(u64::from_le_bytes(self.array(self.size - 8)?))
    }

    pub fn graph(&self, offset: u64) -> Result<Graph> {
        self.block::<StoredGraph>(offset)?.into_graph().ok_or_else(|| self.damaged())
    }

    fn block<T: Decode<()>>(&self, offset: u64) -> Result<T> {
        let header = u128::from_le_bytes(self.array(offset)?);
        let (length, checksum) = (header as u64, (header >> 64) as u64);
        let data = self.bytes(offset + BLOCK_HEADER, length)?;
        if xxh3_64(&data) != checksum {
            return Err(self.damaged());
        }
        Ok(bincode::decode_from_slice(&data, encoding()).map_err(|_| self.damaged())?.0)
    }

    fn array<const N: usize>(&self, offset: u64) -> Result<[u8; N]> {
        self.bytes(offset, N as u64)?.try_into().map_err(|_| self.damaged())
    }

    fn bytes(&self, offset: u64, length: u64) -> Result<Vec<u8>> {
        if offset.saturating_add(length) > self.size || length > MAX_FILE_BYTES as u64 {
            return Err(self.damaged());
        }
        let mut bytes = vec![0; length as usize];
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(offset))
            .and_then(|_| file.read_exact(&mut bytes))
            .map_err(Error::io(&self.path))?;
        Ok(bytes)
    }

    fn damaged(&self) -> Error {
        Error::invalid(&self.path, "the database is truncated or damaged; generate it again")
    }
}
