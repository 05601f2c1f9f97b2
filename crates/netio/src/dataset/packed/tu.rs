//! TUDataset: one file of all the arcs, one of each node's graph, and more of what they carry.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::columns::{Expected, SpooledAttributes, read_targets, spool_fault};
use super::graphs::{Packed, PackedGraphs};
use super::numbers::for_each_line;
use super::runs::{self, Runs};
use super::spool::Spool;
use crate::blocks::Blocks;
use crate::direction::Balance;
use crate::error::{Error, Fault, Parsed, Result};
use crate::limits::{self, MAX_NETWORKS, MAX_NODES};
use crate::options::ReadOptions;
use crate::targets::TargetKind;

const INDICATOR: &str = "graph_indicator";

/// The set's name, if `path` is its file `NAME_part.txt`, which may be gzipped.
fn name_in<'a>(path: &'a Path, part: &str) -> Option<&'a str> {
    let name = path.file_name()?.to_str()?;
    let name = name.strip_suffix(".gz").unwrap_or(name).strip_suffix(".txt")?;
    name.strip_suffix(part)?.strip_suffix('_')
}

pub(super) fn is_mark(path: &Path) -> bool {
    name_in(path, INDICATOR).is_some()
}

/// The set among `files`, if they hold one.
pub(super) fn read(
    folder: &Path,
    files: &[PathBuf],
    options: &ReadOptions,
) -> Result<Option<Packed>> {
    let find = |name: &str, part: &str| {
        files.iter().map(PathBuf::as_path).find(|f| name_in(f, part) == Some(name) && f.is_file())
    };
    let names_with = |part| files.iter().filter_map(move |file| name_in(file, part));
    let mut names: Vec<_> = names_with(INDICATOR).collect();
    names.extend(names_with("graph_labels").filter(|name| find(name, "A").is_some()));
    let Some(&name) = names.first() else { return Ok(None) };
    if names.iter().any(|&other| other != name) {
        let cause = "there are several TU datasets here; give each its own folder";
        return Err(Error::invalid(folder, cause));
    }
    let part = |part: &str| find(name, part);
    let needed = |wanted| {
        part(wanted)
            .ok_or_else(|| Error::invalid(folder, format!("{name}_{wanted}.txt is missing")))
    };
    let (indicator, arc_file) = (needed(INDICATOR)?, needed("A")?);

    let nodes = read_indicator(indicator)?;
    let mut count = nodes.all().last().map_or(0, |run| run.graph as usize + 1);
    let (arcs, ends, balance) = read_arcs(arc_file, &nodes)?;
    let source = "the graph indicator";
    let (mut targets, mut notes) = (Vec::new(), Vec::new());
    let kinds = [("graph_labels", TargetKind::Classes), ("graph_attributes", TargetKind::Numbers)];
    for (title, kind) in kinds {
        let Some(path) = part(title) else { continue };
        let columns = read_targets(path, title, kind, &mut notes)?;
        let found = columns[0].values.len();
        // In a set that has graphs without nodes, the last may be among them.
        if targets.is_empty() && (0..count).any(|graph| nodes.count(graph) == 0) {
            count = count.max(found);
        }
        Expected { count, things: "graphs", source }.check(found, "labels", path)?;
        targets.push((path.into(), columns));
    }

    let each_node = Expected { count: nodes.total(), things: "nodes", source };
    let each_arc = Expected { count: ends.len(), things: "arcs", source: "the file of arcs" };
    let mut graphs = PackedGraphs::new(indicator.into(), count, nodes, arcs, ends);
    let listed = (0..graphs.len()).map(|at| Ok((graphs.node_count(at), graphs.ends(at)?)));
    graphs.directed =
        balance.is_directed(listed).map_err(|fault: Fault| fault.in_file(arc_file))?;
    if balance.is_triangle() && !options.directed {
        notes.push(match graphs.directed {
            true => format!("{name} is read as directed: each graph leads from a source to a sink"),
            false => format!("{name} is read as undirected: it lists one triangle of each matrix"),
        });
    }
    let (node_attributes, arc_attributes) = rayon::join(
        || {
            SpooledAttributes::read(
                part("node_labels"),
                options.joint_node_labels,
                part("node_attributes"),
                each_node,
            )
        },
        || SpooledAttributes::read(part("edge_labels"), false, part("edge_attributes"), each_arc),
    );
    (graphs.node_attributes, graphs.arc_attributes) = (node_attributes?, arc_attributes?);
    let is_own = |file: &&PathBuf| {
        let file = file.file_name().unwrap_or_default().to_string_lossy();
        file.starts_with(&format!("{name}_")) && (file.ends_with(".txt") || file.ends_with(".gz"))
    };
    let files = files.iter().filter(is_own).cloned().collect();
    Ok(Some(Packed { name: name.into(), graphs, targets, split: None, files, notes }))
}

fn read_indicator(path: &Path) -> Result<Runs> {
    let (mut runs, mut rows) = (Vec::new(), 0);
    Blocks::for_each(path, |text| {
        for_each_line(text, "a graph number", |[graph]| {
            if graph == 0 || graph > MAX_NETWORKS {
                let cause =
                    format!("there is no graph {graph}; graphs count from 1 to {MAX_NETWORKS}");
                return Err(Fault::new(cause));
            }
            runs::extend(&mut runs, graph as u32 - 1, rows);
            rows += 1;
            Ok(())
        })?;
        limits::check(runs.len(), 2 * MAX_NETWORKS, "changes of graph")
    })?;
    let nodes = Runs::new(runs);
    match nodes.all().last().map(|run| run.graph + 1) {
        None => Err(Error::invalid(path, "the file is empty")),
        Some(last) if last as usize > 2 * rows + 1000 => {
            Err(Error::invalid(path, format!("graph {last} is named, but only {rows} nodes")))
        }
        Some(_) => Ok(nodes),
    }
}

/// A run of nodes, by their numbers from 0 in the whole set.
#[derive(Clone, Default)]
struct Place {
    nodes: Range<usize>,
    graph: u32,
    /// The first one's number in its graph.
    first: usize,
}

/// Finds a node's graph and its number there, at once if it is in the same run as the last.
struct Places {
    all: Vec<Place>,
    last: usize,
    /// A copy of that one, for the hot loop.
    current: Place,
}

impl Places {
    fn new(nodes: &Runs) -> Parsed<Self> {
        let mut all: Vec<Place> = Vec::with_capacity(nodes.all().len());
        for run in nodes.all() {
            let before = all.last().filter(|place| place.graph == run.graph);
            let first = before.map_or(0, |place| place.first + place.nodes.len());
            limits::check(first + run.rows.len(), MAX_NODES, "nodes")?;
            all.push(Place { nodes: run.rows.clone(), graph: run.graph, first });
        }
        all.sort_by_key(|place| place.nodes.start);
        Ok(Self { all, last: 0, current: Place::default() })
    }

    #[inline]
    fn of(&mut self, number: usize) -> Parsed<(u32, u32)> {
        let node = number.wrapping_sub(1);
        if !self.current.nodes.contains(&node) {
            self.seek(node)?;
        }
        let place = &self.current;
        Ok((place.graph, (place.first + node - place.nodes.start) as u32))
    }

    #[cold]
    fn seek(&mut self, node: usize) -> Parsed<()> {
        let at = match self.all.get(self.last + 1) {
            Some(next) if next.nodes.contains(&node) => self.last + 1,
            _ => self.all.partition_point(|place| place.nodes.end <= node),
        };
        if at == self.all.len() {
            let (number, count) = (node.wrapping_add(1), self.all[at - 1].nodes.end);
            return Err(Fault::new(format!(
                "node {number} is named, but the graph indicator lists {count} nodes, from 1"
            )));
        }
        (self.last, self.current) = (at, self.all[at].clone());
        Ok(())
    }
}

fn read_arcs(path: &Path, nodes: &Runs) -> Result<(Runs, Spool<[u32; 2]>, Balance)> {
    let mut places = Places::new(nodes).map_err(|fault| fault.in_file(path))?;
    let (mut runs, mut ends, mut balance) = (Vec::new(), Spool::new(), Balance::default());
    Blocks::for_each(path, |text| {
        for_each_line(text, "two node numbers", |[from, to]| {
            let ((graph, u), (other, v)) = (places.of(from)?, places.of(to)?);
            if graph != other {
                return Err(Fault::new(format!("nodes {from} and {to} are in different graphs")));
            }
            runs::extend(&mut runs, graph, ends.len());
            ends.tail.push([u, v]);
            balance.add(from, to);
            Ok(())
        })?;
        ends.spill().map_err(spool_fault)
    })?;
    let arcs = Runs::new(runs);
    // Real datasets have a few graphs without edges, but not a run of them at the end.
    let with_edges = arcs.all().last().map_or(0, |run| run.graph as usize + 1);
    let graphs = nodes.all().last().map_or(0, |run| run.graph as usize + 1);
    let could_have_edges = (with_edges..graphs).filter(|&graph| nodes.count(graph) > 1).count();
    if could_have_edges > 2 && (0..with_edges).all(|graph| arcs.count(graph) > 0) {
        let cause =
            format!("the file looks truncated: no graph after number {with_edges} has an edge");
        return Err(Error::invalid(path, cause));
    }
    Ok((arcs, ends, balance))
}
