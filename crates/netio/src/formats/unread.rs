//! Text that is not read, named so that it never passes for an edge list.

use crate::error::{Fault, Parsed};
use crate::table::Lines;

const EXPORT: &str = "export GraphML, GML or an edge list";
const DOT: &str = "Graphviz DOT";
const TGF: &str = "the Trivial Graph Format (TGF)";

/// Formats by their extensions.
const BY_EXTENSION: [(&str, &str); 10] = [
    ("dot gv", DOT),
    ("tgf", TGF),
    ("gdf", "GUESS's GDF"),
    ("dl", "UCINET's DL"),
    ("metis", "METIS"),
    ("xgmml", "XGMML"),
    ("nt ttl rdf owl obo", "an ontology or RDF"),
    ("nwk newick nex nexus", "a phylogenetic tree"),
    ("pdb cif", "a molecular structure"),
    ("sdf mol mol2", "a molecule file"),
];
/// Formats by how their first line that is no comment starts, in lower case.
const BY_START: [(&str, &str); 19] = [
    ("nodedef>", "GUESS's GDF"),
    ("edgedef>", "GUESS's GDF"),
    ("dl n=", "UCINET's DL"),
    ("dl n =", "UCINET's DL"),
    ("dl nr", "UCINET's DL"),
    ("*node data", "NetDraw's VNA"),
    ("*tie data", "NetDraw's VNA"),
    ("*nodes", "Network Workbench's NWB"),
    ("(tlp", "Tulip's TLP"),
    ("leda.graph", "LEDA's format"),
    ("t # ", "gSpan's format"),
    ("@prefix", "RDF"),
    ("format-version:", "an OBO ontology"),
    ("!!python", "YAML"),
    ("flowchart ", "a Mermaid chart"),
    ("graph td", "a Mermaid chart"),
    ("graph lr", "a Mermaid chart"),
    ("@<tripos>", "a molecule file"),
    ("@startuml", "PlantUML"),
];

fn refusal(what: &str) -> Fault {
    let advice = if what == "a molecule file" { "export SMILES" } else { EXPORT };
    Fault::new(format!("this is {what}, which is not read; {advice}"))
}

/// Refuses a text that says what it is. `head` is its start, in lower case.
pub(super) fn check_start(head: &str) -> Parsed<()> {
    let lines = Lines::new(without_comments(head)).map(|(_, line)| line.trim());
    let mut lines = lines.filter(|line| !line.is_empty());
    let first = lines.clone().next().unwrap_or("");
    let is_dimacs_problem = |line: &str| {
        let words: Vec<&str> = line.split_ascii_whitespace().take(5).collect();
        let is_count = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
        matches!(words[..], ["p", kind, nodes, edges] if !is_count(kind) && is_count(nodes) && is_count(edges))
    };
    let what = match BY_START.iter().find(|(start, _)| first.starts_with(start)) {
        Some((_, what)) => *what,
        None if first.starts_with(char::is_numeric) && !head.contains("v2000") => return Ok(()),
        None if first == "dl" => "UCINET's DL",
        None if opens_dot(without_comments(head)) => DOT,
        None if Lines::new(head)
            .nth(3)
            .is_some_and(|(_, line)| line.ends_with(" v2000") || line.ends_with(" v3000")) =>
        {
            "a molecule file"
        }
        None if lines
            .find(|line| *line != "c" && !line.starts_with("c "))
            .is_some_and(is_dimacs_problem) =>
        {
            "DIMACS"
        }
        None => return Ok(()),
    };
    Err(refusal(what))
}

/// Refuses a text that only its file's name or its whole shape gives away.
pub(super) fn check_rest(text: &str, ending: &str) -> Parsed<()> {
    let has_ending = |(endings, _): &&(&str, &str)| {
        endings.split(' ').any(|known| known.eq_ignore_ascii_case(ending))
    };
    match BY_EXTENSION.iter().find(has_ending) {
        Some((_, what)) => Err(refusal(what)),
        None if is_tgf(text) => Err(refusal(TGF)),
        None => Ok(()),
    }
}

/// `text` from its first word that is in no comment.
fn without_comments(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        let end = match text.as_bytes() {
            [b'/', b'*', ..] => "*/",
            [b'#' | b'%', ..] | [b'/', b'/', ..] => "\n",
            _ => return text,
        };
        text = text.split_once(end).map_or("", |(_, rest)| rest);
    }
}

/// As in `strict digraph "my name" {`.
fn opens_dot(text: &str) -> bool {
    let text = text.strip_prefix("strict").map_or(text, str::trim_start);
    let Some(rest) = text.strip_prefix("di").unwrap_or(text).strip_prefix("graph") else {
        return false;
    };
    rest.split_once('{').is_some_and(|(name, inside)| {
        let is_one_word = name.trim().starts_with('"') || name.split_whitespace().count() <= 1;
        // NetworkX writes the edge from "graph" to "x" as `graph x {}`.
        is_one_word && !name.contains([',', ';', '[']) && !inside.starts_with(['}', '\''])
    })
}

/// Lines that each declare a node, a lone `#`, and then edges between those nodes.
fn is_tgf(text: &str) -> bool {
    let bytes = text.as_bytes();
    let is_alone = |&at: &usize| {
        at > 0
            && matches!(bytes[at - 1], b'\n' | b'\r')
            && matches!(bytes.get(at + 1), Some(b'\n' | b'\r'))
    };
    let Some(mark) = memchr::memchr_iter(b'#', bytes).find(is_alone) else { return false };
    let rows = |text| {
        Lines::new(text)
            .map(|(_, line)| line.split_ascii_whitespace())
            .filter(|words| words.clone().next().is_some())
    };
    let mut nodes = foldhash::HashSet::default();
    let declares = |mut words: std::str::SplitAsciiWhitespace<'_>| {
        words.next().is_some_and(|id| !id.starts_with('#') && nodes.insert(id.to_owned()))
    };
    rows(&text[..mark]).all(declares)
        && rows(&text[mark + 1..]).next().is_some()
        && rows(&text[mark + 1..])
            .all(|words| words.take(2).filter(|id| nodes.contains(*id)).count() == 2)
}
