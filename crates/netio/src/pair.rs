//! Pairs a table of edges with the table of nodes beside it, by their names.
//!
//! Gephi exports `club [Nodes].csv` and `club [Edges].csv`, Cytoscape `club default node.csv` and
//! `club default edge.csv`, and people `nodes.csv` with `edges.csv` or `links.csv`.

use std::path::{Path, PathBuf};

use crate::format::split_file_name;

const EDGE_WORDS: [&str; 6] = ["edges", "edge", "links", "edgelist", "edgetable", "ties"];
const NODE_WORDS: [&str; 5] = ["nodes", "node", "vertices", "nodelist", "nodetable"];

/// The table of nodes that belongs to the table of edges at `path`.
pub(crate) fn node_table_of(path: &Path) -> Option<PathBuf> {
    sibling(path, &EDGE_WORDS, &NODE_WORDS)
}

/// The table of edges that the table of nodes at `path` belongs to.
pub(crate) fn edge_table_of(path: &Path) -> Option<PathBuf> {
    sibling(path, &NODE_WORDS, &EDGE_WORDS)
        .filter(|edges| node_table_of(edges).is_some_and(|nodes| nodes == path))
}

/// The file whose name has one of `others` where that of `path` has one of `words`.
fn sibling(path: &Path, words: &[&str], others: &[&str]) -> Option<PathBuf> {
    let name = path.file_name()?.to_str()?;
    let (stem, extension) = split_file_name(name);
    if !matches!(&*extension, "csv" | "tsv" | "txt" | "tab" | "dat") {
        return None;
    }
    let lower = stem.to_ascii_lowercase();
    let is_letter = |c: char| c.is_ascii_alphabetic();
    let (start, word) = words.iter().find_map(|word| {
        // A capital starts a word too, as in clubEdges.
        lower.rmatch_indices(word).find(|&(at, _)| {
            (!stem[..at].ends_with(is_letter) || stem[at..].starts_with(char::is_uppercase))
                && !stem[at + word.len()..].starts_with(|c: char| c.is_ascii_lowercase())
        })
    })?;
    let (before, after) = (&name[..start], &name[start + word.len()..]);
    let own = &name[start..start + word.len()];
    others.iter().find_map(|other| {
        let other = match own.bytes().filter(u8::is_ascii_uppercase).count() {
            0 => other.to_string(),
            1 | 2 => other[..1].to_uppercase() + &other[1..],
            _ => other.to_uppercase(),
        };
        Some(path.with_file_name(format!("{before}{other}{after}"))).filter(|path| path.is_file())
    })
}
