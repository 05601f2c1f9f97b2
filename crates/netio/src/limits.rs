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
/// The most networks in one graph file.
pub const MAX_NETWORKS_IN_FILE: usize = 1_000_000;
/// Gzipped text may swell to this many bytes, or else [`MAX_SWELLING`] times.
pub const MAX_SWOLLEN_BYTES: usize = 128 << 20;
/// See [`MAX_SWOLLEN_BYTES`]. Real networks swell about five times.
pub const MAX_SWELLING: usize = 100;
/// The most keys in one JSON object, and the most attributes in use in one XML file.
pub const MAX_KEYS: usize = 4096;
/// The most numbers that one attribute may give a network's nodes, or its edges.
pub const MAX_ATTRIBUTE_VALUES: usize = 250_000_000;
/// The deepest nesting of XML elements, GML lists or folders.
pub const MAX_DEPTH: usize = 128;
/// The most networks in a TU or OGB dataset, and the most molecules that are read at once.
pub const MAX_NETWORKS: usize = 10_000_000;
/// The most bytes that one archive may unpack to.
pub const MAX_ARCHIVE_BYTES: u64 = 32 << 30;
/// The most files in one archive.
pub const MAX_ARCHIVE_FILES: u64 = 1_000_000;

/// The most that an archive, or a gzipped file that is streamed, may swell to from `packed` bytes:
/// twice as much as a file that is held in memory.
pub(crate) fn most_unpacked(packed: u64) -> u64 {
    packed.saturating_mul(2 * MAX_SWELLING as u64).max(2 * MAX_SWOLLEN_BYTES as u64)
}

/// Refuses a `count` of `things` above `limit`.
pub(crate) fn check(count: usize, limit: usize, things: &str) -> Parsed<()> {
    if count > limit {
        return Err(Fault::new(format!("{count} {things} are more than the limit of {limit}")));
    }
    Ok(())
}

pub(crate) fn check_networks(count: usize) -> Parsed<()> {
    check(count, MAX_NETWORKS_IN_FILE, "networks in one file")
}

/// For formats in which a few bytes stand for many edges: refuses more than the limit, or than
/// there is memory for.
pub(crate) fn check_edges(edges: usize) -> Parsed<()> {
    check(edges, MAX_EDGES, "edges")?;
    // The list of edges, with its room to grow, and the graph.
    check_memory(edges, 24, "edges")
}

/// Refuses a great `count` of `things` of `bytes` each, if the system will not grant that much.
pub(crate) fn check_memory(count: usize, bytes: usize, things: &str) -> Parsed<()> {
    let mut room = Vec::<u8>::new();
    if count > 1 << 20 && room.try_reserve_exact(count * bytes).is_err() {
        return Err(Fault::new(format!("there is not enough memory for {count} {things}")));
    }
    std::hint::black_box(room);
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
