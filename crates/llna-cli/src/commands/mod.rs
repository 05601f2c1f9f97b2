//! One module a command: its arguments, and a `run` that turns them into output.

pub mod compare;
pub mod evaluate;
pub mod explain;
pub mod features;
pub mod generate;
pub mod info;
pub mod predict;
pub mod search;
pub mod show;
pub mod train;

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use llna::files::Corpus;
use llna::{Classes, Descriptor, Host};

use crate::args::ReadArgs;

/// The classes of the dataset at `path`.
fn classes(corpus: &Corpus, path: &Path) -> Result<Classes> {
    corpus.classes().map_err(|error| blame(path, error))
}

fn load_model(path: &Path) -> Result<llna::Model> {
    let bytes = std::fs::read(path).with_context(|| path.display().to_string())?;
    llna::Model::from_bytes(&bytes).map_err(|error| blame(path, error))
}

/// Names the dataset in an error that is about it as a whole.
fn blame(path: &Path, error: llna::Error) -> anyhow::Error {
    match error {
        llna::Error::Data(_) | llna::Error::Stored(_) => anyhow!("{}: {error}", path.display()),
        error => error.into(),
    }
}

/// Says that node labels are used, as they change what a result means, or were read in vain.
fn note_node_labels<'a>(
    host: &dyn Host,
    descriptors: impl IntoIterator<Item = &'a Descriptor>,
    read: &ReadArgs,
) {
    if descriptors.into_iter().map(Descriptor::reads).any(|reads| !reads.node_labels.is_empty()) {
        host.note("node labels are used; --ignore-node-labels uses the topology alone");
    } else if !read.node_labels.is_empty() {
        host.note("--node-labels had no effect: the method does not use them");
    }
}

/// What is predicted, as words that follow a number of networks.
fn subject(targets: &[llna::TargetName]) -> String {
    match targets {
        [only] if only.classes.is_empty() => format!("with the number {:?}", only.name),
        [only] => format!("in {} classes", only.classes.len()),
        several => format!("with {} targets", several.len()),
    }
}

/// `1 network`, `2 networks`.
fn networks(count: usize) -> String {
    format!("{count} network{}", if count == 1 { "" } else { "s" })
}
