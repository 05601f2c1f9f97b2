//! Writes edge lists.

use std::io::Write;
use std::path::Path;

use netgraph::Graph;

use crate::atomic::AtomicFile;
use crate::error::{Error, Result};

/// Writes an edge a line with ids from 0, and an isolated node alone on its line, atomically.
///
/// [`read_graph`](crate::read_graph) gives the same nodes and edges back, without their data.
pub fn write_edge_list(path: impl AsRef<Path>, graph: &Graph) -> Result<()> {
    let mut file = AtomicFile::create(&path)?;
    let (mut source, mut target) = (itoa::Buffer::new(), itoa::Buffer::new());
    let mut line = |parts: &[&str]| parts.iter().try_for_each(|p| file.write_all(p.as_bytes()));
    let written = graph.nodes().try_for_each(|u| match (source.format(u), graph.neighbors(u)) {
        (name, []) => line(&[name, "\n"]),
        (name, row) => (row.iter().filter(|&&v| v > u))
            .try_for_each(|&v| line(&[name, " ", target.format(v), "\n"])),
    });
    written.map_err(Error::io(path.as_ref()))?;
    file.commit()
}
