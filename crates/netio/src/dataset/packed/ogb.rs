//! The Open Graph Benchmark's `raw` folder: one file of all the edges, each listed once and in its
//! graph's own numbering from 0, and two of each graph's numbers of nodes and edges.

use std::path::{Path, PathBuf};

use super::columns::{Expected, SpooledAttributes, read_targets, spool_fault};
use super::graphs::{Packed, PackedGraphs};
use super::numbers::for_each_line;
use super::runs::Runs;
use super::spool::Spool;
use crate::blocks::Blocks;
use crate::error::{Error, Fault, Result};
use crate::limits::{self, MAX_NETWORKS, MAX_UNMENTIONED_NODES};
use crate::splits::Split;
use crate::targets::TargetKind;

const NODE_COUNTS: &str = "num-node-list";

fn is_part(path: &Path, part: &str) -> bool {
    let ending = path.file_name().and_then(|name| name.to_str()?.strip_prefix(part));
    matches!(ending, Some(".csv" | ".csv.gz"))
}

pub(super) fn is_mark(path: &Path) -> bool {
    is_part(path, NODE_COUNTS)
}

/// The set among `files`, if they hold one.
pub(super) fn read(files: &[PathBuf]) -> Result<Option<Packed>> {
    let part = |part| files.iter().map(PathBuf::as_path).find(|f| is_part(f, part) && f.is_file());
    let Some(node_file) = part(NODE_COUNTS) else { return Ok(None) };
    let folder = node_file.parent().unwrap_or(Path::new(""));
    let needed = |name| {
        part(name).ok_or_else(|| Error::invalid(folder, format!("{name}.csv.gz is missing")))
    };
    let (edge_file, count_file) = (needed("edge")?, needed("num-edge-list")?);
    let (node_counts, edge_counts) = (read_column(node_file)?, read_column(count_file)?);
    let each_graph = Expected { count: node_counts.len(), things: "graphs", source: NODE_COUNTS };
    each_graph.check(edge_counts.len(), "counts", count_file)?;
    let (nodes, arcs) = (Runs::of_counts(&node_counts), Runs::of_counts(&edge_counts));
    let each_node = Expected { count: nodes.total(), things: "nodes", source: NODE_COUNTS };
    let each_edge = Expected { count: arcs.total(), things: "edges", source: "num-edge-list" };

    let (mut ends, mut runs) = (Spool::new(), arcs.all());
    Blocks::for_each(edge_file, |text| {
        for_each_line(text, "two node numbers", |[u, v]| {
            if runs.first().is_some_and(|run| run.rows.end == ends.len()) {
                runs = &runs[1..];
            }
            let count = runs.first().map_or(usize::MAX, |run| node_counts[run.graph as usize]);
            if u.max(v) >= count {
                let cause =
                    format!("node {} is named, but its graph has {count}, from 0", u.max(v));
                return Err(Fault::new(cause));
            }
            ends.tail.push([u as u32, v as u32]);
            Ok(())
        })?;
        ends.spill().map_err(spool_fault)
    })?;
    each_edge.check(ends.len(), "edges", edge_file)?;
    // Nothing but the counts vouches for nodes without edges.
    let limit = MAX_UNMENTIONED_NODES + 2 * ends.len() + 16 * node_counts.len();
    limits::check(nodes.total(), limit, "nodes").map_err(|fault| fault.in_file(node_file))?;

    let mut graphs = PackedGraphs::new(node_file.into(), node_counts.len(), nodes, arcs, ends);
    graphs.node_attributes = SpooledAttributes::read_either(part("node-feat"), each_node)?;
    graphs.arc_attributes = SpooledAttributes::read_either(part("edge-feat"), each_edge)?;
    let (mut targets, mut notes) = (Vec::new(), Vec::new());
    if let Some(path) = part("graph-label") {
        let columns = read_targets(path, "graph-label", TargetKind::Open, &mut notes)?;
        each_graph.check(columns[0].values.len(), "labels", path)?;
        targets.push((path.into(), columns));
    }
    let folder = std::path::absolute(folder).map_err(Error::io(folder))?;
    let root = folder.parent().filter(|_| folder.ends_with("raw")).unwrap_or(&folder);
    let name = root.file_name().unwrap_or_default().to_string_lossy().into();
    let split = read_split(&root.join("split"), graphs.len())?;
    Ok(Some(Packed { name, graphs, targets, split, files: files.into(), notes }))
}

fn read_column(path: &Path) -> Result<Vec<usize>> {
    let mut numbers = Vec::new();
    Blocks::for_each(path, |text| {
        for_each_line(text, "a whole number", |[number]| {
            numbers.push(number);
            Ok(())
        })?;
        limits::check(numbers.len(), MAX_NETWORKS, "networks")
    })?;
    Ok(numbers)
}

/// The split in `folder`'s only subfolder, such as `scaffold`.
fn read_split(folder: &Path, graphs: usize) -> Result<Option<Split>> {
    let subfolders = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let parts = subfolders.map(|kind| ["train.csv.gz", "test.csv.gz"].map(|name| kind.join(name)));
    let parts: Vec<_> = parts.filter(|paths| paths.iter().all(|path| path.is_file())).collect();
    let [[train, test]] = &parts[..] else { return Ok(None) };
    let read = |path: &Path| match read_column(path)? {
        indices if indices.iter().all(|&index| index < graphs) => Ok(indices),
        _ => Err(Error::invalid(path, format!("an index is past the {graphs} graphs"))),
    };
    Ok(Some(Split { train: Some(read(train)?), test: read(test)? }))
}
