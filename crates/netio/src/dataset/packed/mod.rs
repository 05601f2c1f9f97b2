//! Datasets that pack all their graphs into a few files: TUDataset's and OGB's.
//!
//! Opening parses each file once, a block at a time, into a spool, and notes which rows are
//! which graph's. So memory grows with the number of graphs, but not with their nodes and edges.

mod columns;
mod graphs;
mod numbers;
mod ogb;
mod runs;
mod spool;
mod tu;

use std::path::{Path, PathBuf};

pub(super) use self::graphs::{Packed, PackedGraphs};
use crate::error::Result;
use crate::options::ReadOptions;

/// Whether `path` is the file that marks a packed dataset.
pub(super) fn is_mark(path: &Path) -> bool {
    tu::is_mark(path) || ogb::is_mark(path)
}

/// The dataset in `folder`, if `files` hold one.
pub(super) fn read(
    folder: &Path,
    files: &[PathBuf],
    options: &ReadOptions,
) -> Result<Option<Packed>> {
    tu::read(folder, files, options)
        .transpose()
        .or_else(|| ogb::read(files).transpose())
        .transpose()
}
