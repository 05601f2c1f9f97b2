//! The sizes past which input is refused.

use crate::error::{Fault, Parsed};

/// The most bytes in one graph file, table or archive member, after decompression.
pub const MAX_FILE_BYTES: usize = 2 << 30;
/// The most bytes on one line of a format that is read by lines.
pub const MAX_LINE_BYTES: usize = 16 << 20;
/// The most nodes in one network.
pub const MAX_NODES: usize = 100_000_000;
/// The most edges in one network, before repeats are merged.
pub const MAX_EDGES: usize = 500_000_000;
/// The most nodes that a header may declare beyond what the file has room to mention.
pub const MAX_UNMENTIONED_NODES: usize = 1_000_000;
/// The deepest nesting of XML elements, GML lists or folders.
pub const MAX_DEPTH: usize = 128;

/// Refuses a `count` of `things` above `limit`.
pub(crate) fn check(count: usize, limit: usize, things: &str) -> Parsed<()> {
    if count > limit {
        return Err(Fault::new(format!("{count} {things} are more than the limit of {limit}")));
    }
    Ok(())
}

/// Refuses a header's node count that would cost memory out of all proportion to the file.
pub(crate) fn check_declared_nodes(nodes: usize, file_bytes: usize) -> Parsed<()> {
    check(nodes, MAX_NODES, "nodes")?;
    if nodes > MAX_UNMENTIONED_NODES + 8 * file_bytes {
        return Err(Fault::new(format!(
            "the header promises {nodes} nodes, far more than {file_bytes} bytes can describe"
        )));
    }
    Ok(())
}
