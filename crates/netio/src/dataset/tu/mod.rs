//! TUDataset: one file of all the edges, one of each node's graph, and one of each graph's class.

mod numbers;

use std::fs::File;
use std::io::BufReader;
use std::ops::Range;
use std::path::{Path, PathBuf};

use netgraph::NodeLabel;
use zip::ZipArchive;

use self::numbers::for_each_line;
use super::naming::file_name;
use crate::builder::simple_graph;
use crate::error::{Error, Fault, Parsed, Result};
use crate::names::NodeNames;
use crate::network::Network;
use crate::notes::Notes;
use crate::table::Lines;
use crate::text::{decode, read_bytes, read_within_limit};

const INDICATOR: &str = "_graph_indicator.txt";

type Arcs = Vec<(u32, u32)>;

#[derive(Debug)]
pub(super) struct TuDataset {
    path: PathBuf,
    pub name: String,
    /// Empty where the dataset has no classes.
    pub classes: Vec<String>,
    /// Where each graph's nodes start, then the end.
    node_starts: Vec<usize>,
    /// Each graph's arcs in its own numbering, graph after graph.
    arcs: Arcs,
    arc_starts: Vec<usize>,
    node_labels: Option<Vec<NodeLabel>>,
}

/// Gives the path and content of the dataset's file with some ending, if it has one.
type Fetch<'a> = &'a mut dyn FnMut(&str) -> Result<Option<(PathBuf, Vec<u8>)>>;

impl TuDataset {
    /// Whether `path` is the file that marks a TU dataset.
    pub fn owns(path: &Path) -> bool {
        path.as_os_str().as_encoded_bytes().ends_with(INDICATOR.as_bytes())
    }

    /// The dataset among `files`, if they hold one.
    pub fn from_files(folder: &Path, files: &[PathBuf]) -> Result<Option<Self>> {
        let marks = files.iter().filter(|file| Self::owns(file));
        let Some(indicator) = only_one(folder, marks)? else {
            let is_part = |file: &&PathBuf| file_name(file).ends_with("_graph_labels.txt");
            let has_edges = |file: &&PathBuf| {
                files.contains(&file.with_file_name(file_name(file).replace("_graph_labels", "_A")))
            };
            return match files.iter().filter(is_part).find(has_edges) {
                Some(_) => Err(Error::invalid(folder, format!("NAME{INDICATOR} is missing"))),
                None => Ok(None),
            };
        };
        let name = file_name(indicator).replace(INDICATOR, "");
        let fetch = &mut |ending: &str| {
            let path = indicator.with_file_name(format!("{name}{ending}"));
            path.exists().then(|| read_bytes(&path).map(|bytes| (path, bytes))).transpose()
        };
        Self::read(folder, &name, fetch).map(Some)
    }

    pub fn from_zip(path: &Path) -> Result<Self> {
        let damaged = |error: &dyn std::fmt::Display| {
            Error::invalid(path, format!("the zip archive is truncated or damaged ({error})"))
        };
        let file = BufReader::new(File::open(path).map_err(Error::io(path))?);
        let mut archive = ZipArchive::new(file).map_err(|error| damaged(&error))?;
        let members = archive.file_names().flatten();
        let marks = members.filter(|name| name.ends_with(INDICATOR) && !name.contains("__MACOSX"));
        let Some(prefix) = only_one(path, marks)?.map(|name| name.replace(INDICATOR, "")) else {
            let cause = format!("this is not a TU dataset (it has no NAME{INDICATOR}); unpack it");
            return Err(Error::invalid(path, cause));
        };
        let fetch = &mut |ending: &str| {
            let name = format!("{prefix}{ending}");
            let Some(index) = archive.index_for_name(&name) else { return Ok(None) };
            let member = archive.by_index(index).map_err(|error| damaged(&error))?;
            let (size, path) = (member.size(), path.join(name));
            let bytes = read_within_limit(member, size).map_err(Error::io(&path))?;
            Ok(Some((path, bytes)))
        };
        Self::read(path, prefix.rsplit(['/', '\\']).next().unwrap_or(&prefix), fetch)
    }

    fn read(path: &Path, name: &str, fetch: Fetch) -> Result<Self> {
        let missing = |ending| Error::invalid(path, format!("{name}{ending} is missing"));
        let nodes =
            parse_part(fetch, INDICATOR, Nodes::parse)?.ok_or_else(|| missing(INDICATOR))?;
        let graphs = nodes.starts.len() - 1;
        let (arcs, arc_starts) = parse_part(fetch, "_A.txt", |text| nodes.parse_arcs(text))?
            .ok_or_else(|| missing("_A.txt"))?;
        let classes = parse_part(fetch, "_graph_labels.txt", |text| {
            one_each(text, graphs, "graphs", String::from)
        })?;
        let node_labels = parse_part(fetch, "_node_labels.txt", |text| {
            let labels = one_each(text, nodes.places.len(), "nodes", NodeLabel::of)?;
            let mut ordered = labels.clone();
            for (&(graph, local), label) in nodes.places.iter().zip(labels) {
                ordered[nodes.starts[graph as usize] + local as usize] = label;
            }
            Ok(ordered)
        })?;
        let (path, name, classes) = (path.into(), name.into(), classes.unwrap_or_default());
        Ok(Self { path, name, classes, node_starts: nodes.starts, arcs, arc_starts, node_labels })
    }

    pub fn len(&self) -> usize {
        self.node_starts.len() - 1
    }

    /// One network, unnamed. Its nodes are called by their numbers in the whole dataset.
    pub fn network(&self, index: usize) -> Result<Network> {
        let span = |starts: &[usize]| -> Range<usize> { starts[index]..starts[index + 1] };
        let nodes = span(&self.node_starts);
        let mut notes = Notes::of_one_network();
        let mut graph =
            simple_graph(nodes.len(), &self.arcs[span(&self.arc_starts)], true, &mut notes)
                .map_err(|fault| fault.in_file(&self.path))?;
        if let Some(labels) = &self.node_labels {
            let labelled = graph.with_labels(labels[nodes.clone()].to_vec());
            graph = labelled.map_err(|error| Error::invalid(&self.path, error))?;
        }
        let node_names = NodeNames::numbered(nodes.start + 1, nodes.len());
        Ok(Network { name: String::new(), graph, node_names, notes })
    }
}

fn only_one<T>(path: &Path, mut marks: impl Iterator<Item = T>) -> Result<Option<T>> {
    match (marks.next(), marks.next()) {
        (first, None) => Ok(first),
        _ => Err(Error::invalid(
            path,
            "there are several TU datasets here; give each its own folder",
        )),
    }
}

fn parse_part<T>(
    fetch: Fetch,
    ending: &str,
    parse: impl FnOnce(&str) -> Parsed<T>,
) -> Result<Option<T>> {
    let Some((path, bytes)) = fetch(ending)? else { return Ok(None) };
    decode(&bytes).and_then(|text| parse(&text)).map(Some).map_err(|fault| fault.in_file(&path))
}

/// One value a line, for each of `count` things.
fn one_each<'a, T>(
    text: &'a str,
    count: usize,
    things: &str,
    value: fn(&'a str) -> T,
) -> Parsed<Vec<T>> {
    let lines = Lines::new(text).map(|(_, line)| line.trim_ascii()).filter(|line| !line.is_empty());
    let values: Vec<T> = lines.map(value).collect();
    if values.len() != count {
        let found = values.len();
        return Err(Fault::new(format!(
            "{found} labels, but the graph indicator lists {count} {things}"
        )));
    }
    Ok(values)
}

/// The graph indicator.
struct Nodes {
    /// Each node's graph, and its number there.
    places: Vec<(u32, u32)>,
    starts: Vec<usize>,
}

/// Turns counts into where each run starts, followed by the total.
fn starts_of(counts: &[u32]) -> Vec<usize> {
    let mut total = 0;
    let ends = counts.iter().map(|&count| {
        total += count as usize;
        total
    });
    [0].into_iter().chain(ends).collect()
}

impl Nodes {
    fn parse(text: &str) -> Parsed<Self> {
        let (mut places, mut sizes) = (Vec::new(), Vec::new());
        for_each_line(text, |[graph]| {
            // Each graph has a node, so there are fewer graphs than bytes.
            if graph == 0 || graph > text.len() {
                return Err(Fault::new(format!(
                    "there is no graph {graph}; graphs count up from 1"
                )));
            }
            if graph > sizes.len() {
                sizes.resize(graph, 0);
            }
            places.push((graph as u32 - 1, sizes[graph - 1]));
            sizes[graph - 1] += 1;
            Ok(())
        })?;
        match sizes.iter().position(|&size| size == 0) {
            _ if sizes.is_empty() => Err(Fault::new("the file is empty")),
            Some(empty) => Err(Fault::new(format!("graph {} has no nodes", empty + 1))),
            None => Ok(Self { places, starts: starts_of(&sizes) }),
        }
    }

    /// The arcs by graph, and where each graph's start.
    fn parse_arcs(&self, text: &str) -> Parsed<(Arcs, Vec<usize>)> {
        let place = |node: usize| {
            self.places.get(node.wrapping_sub(1)).copied().ok_or_else(|| {
                let count = self.places.len();
                Fault::new(format!(
                    "node {node} is named, but the graph indicator lists {count} nodes, from 1"
                ))
            })
        };
        let mut arcs = Vec::with_capacity(memchr::memchr_iter(b'\n', text.as_bytes()).count() + 1);
        // Each graph, and where a run of its arcs starts.
        let mut runs: Vec<(u32, usize)> = Vec::new();
        for_each_line(text, |[from, to]| {
            let ((graph, u), (other, v)) = (place(from)?, place(to)?);
            if graph != other {
                return Err(Fault::new(format!("nodes {from} and {to} are in different graphs")));
            }
            if runs.last().is_none_or(|run| run.0 != graph) {
                runs.push((graph, arcs.len()));
            }
            arcs.push((u, v));
            Ok(())
        })?;
        let ends = runs.iter().skip(1).map(|run| run.1).chain([arcs.len()]);
        let mut runs: Vec<_> =
            runs.iter().zip(ends).map(|(run, end)| (run.0, run.1..end)).collect();
        if !runs.is_sorted_by_key(|run| run.0) {
            runs.sort_by_key(|run| run.0);
            arcs = runs.iter().flat_map(|run| &arcs[run.1.clone()]).copied().collect();
        }
        let mut counts = vec![0; self.starts.len() - 1];
        runs.iter().for_each(|(graph, run)| counts[*graph as usize] += run.len() as u32);
        // Real datasets have a few graphs without edges, but not a run of them at the end.
        let with_edges = runs.last().map_or(0, |run| run.0 as usize + 1);
        let bare = &self.starts[with_edges..];
        let could_have_edges = bare.windows(2).filter(|pair| pair[1] - pair[0] > 1).count();
        if could_have_edges > 2 && !counts[..with_edges].contains(&0) {
            let cause =
                format!("the file looks truncated: no graph after number {with_edges} has an edge");
            return Err(Fault::new(cause));
        }
        Ok((arcs, starts_of(&counts)))
    }
}
