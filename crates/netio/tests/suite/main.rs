//! The crate's tests, in one binary so that it links once.

mod carried;
mod datasets;
mod fixtures;
mod fuzz;
mod misread;
mod molecules;
mod packed;
mod side_tables;
mod structured;
mod tabular;
mod targets;
mod writers;

use std::fs;
use std::path::{Path, PathBuf};

use netio::{Dataset, DatasetOptions, Network, ReadOptions, read_graph};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

/// A temporary folder.
struct Scratch(tempfile::TempDir);

impl Scratch {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn with(files: &[(&str, &str)]) -> Self {
        let scratch = Self::new();
        files.iter().for_each(|(name, text)| drop(scratch.write(name, text)));
        scratch
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        // Some file systems flush a file that is overwritten, which is slow.
        fs::remove_file(&path).ok();
        fs::write(&path, content).unwrap();
        path
    }
}

fn open(path: PathBuf) -> netio::Result<Dataset> {
    Dataset::open(&[path], &DatasetOptions::default())
}

fn load_all(path: PathBuf) -> netio::Result<Vec<Network>> {
    let dataset = open(path)?;
    (0..dataset.len()).map(|index| dataset.load(index)).collect()
}

fn read_with(name: &str, text: &str, options: &ReadOptions) -> netio::Result<Network> {
    read_graph(Scratch::new().write(name, text), options)
}

fn read(name: &str, text: &str) -> netio::Result<Network> {
    read_with(name, text, &ReadOptions::default())
}

/// A network by its names, such as `a-b b-c lone`, sorted.
fn sketch(network: &Network) -> String {
    let name = |node: u32| network.node_names.get(node as usize).into_owned();
    let edges = network
        .graph
        .edges()
        .map(|(u, v)| format!("{}-{}", name(u).min(name(v)), name(u).max(name(v))));
    let lone = network.graph.nodes().filter(|&node| network.graph.degree(node) == 0).map(name);
    let mut parts: Vec<String> = edges.chain(lone).collect();
    parts.sort();
    parts.join(" ")
}

/// Checks rows of file name, text and [`sketch`].
#[track_caller]
fn assert_reads(cases: &[(&str, &str, &str)]) {
    let outcome =
        |name, text| read(name, text).map_or_else(|error| error.to_string(), |n| sketch(&n));
    let wrong = cases.iter().map(|&(name, text, expected)| (text, outcome(name, text), expected));
    let wrong: Vec<_> = wrong.filter(|(_, found, expected)| found != expected).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// Checks rows of file name, text and a part of the error.
#[track_caller]
fn assert_refuses(cases: &[(&str, &str, &str)]) {
    let outcome =
        |name, text| read(name, text).map(|n| sketch(&n)).map_err(|error| error.to_string());
    let wrong = cases.iter().map(|&(name, text, cause)| (text, outcome(name, text), cause));
    let wrong: Vec<_> = wrong
        .filter(|(_, found, cause)| !found.as_ref().is_err_and(|e| e.contains(cause)))
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[track_caller]
fn assert_error<T>(result: netio::Result<T>, cause: &str) {
    let message = result.err().expect("an error").to_string();
    assert!(message.contains(cause), "{message:?} lacks {cause:?}");
}
