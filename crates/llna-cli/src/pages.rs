//! What the HTML pages of several commands say alike.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use llna_plot::{Map, Provenance};

/// The words in the names of methods and baselines that a reader may not know.
const TERMS: [(&str, &str); 16] = [
    (
        "auto",
        "llna chooses how to describe the networks and how to learn from them, afresh in each \
         training part and without the networks that are then tested.",
    ),
    (
        "bank",
        "1,024 small automata are run on each network. In each, a node is alive or dead, and \
         changes by the share of its neighbours that are alive. A network is described by how \
         many of its nodes are born, die or stay as they are.",
    ),
    ("names", "a network is described by which named nodes and edges it has, and their weights."),
    (
        "dtep",
        "one automaton is run on each network: a node is alive or dead, and changes by the share \
         of its neighbours that are alive. That share, for every node and step, is the density \
         time-evolution pattern (D-TEP), and its histograms describe the network. The rule, such \
         as B3/S23, lists the shares, in ninths, at which a node is born and survives.",
    ),
    (
        "bp",
        "one automaton is run on each network, which is described by how often each short \
         sequence of alive and dead states occurs at its nodes.",
    ),
    (
        "llna",
        "one automaton is run on each network, which is described by how varied each node’s \
         history of alive and dead states is.",
    ),
    (
        "structural",
        "a network is described by classical measures, such as its degrees, clustering and path \
         lengths.",
    ),
    ("kernel", "the rule by which the distance between two descriptions becomes a similarity."),
    ("SVM", "a support vector machine, which learns the boundaries between the classes."),
    ("ridge", "ridge regression, which fits the training networks as closely as a penalty allows."),
    (
        "neighbourhoods",
        "a network is described by how often each kind of node has each kind of surroundings.",
    ),
    ("named", "a network is described by which nodes or edges it has, by their names."),
    ("backbones", "the heaviest edges of a dense network alone, and its lightest alone."),
    ("majority", "always answers with the commonest class of the training networks."),
    ("mean", "always answers with the mean of the training networks."),
    ("size", "learns from nothing but the numbers of nodes and edges."),
];

/// The terms that `names` use, each with its meaning, in the order of their first use.
pub fn terms<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<(String, String)> {
    let mut terms = Vec::new();
    for word in names.into_iter().flat_map(|name| name.split(|c: char| !c.is_alphanumeric())) {
        let known = TERMS.iter().find(|(term, _)| *term == word);
        let term = known.map(|&(term, meaning)| (term.into(), meaning.into()));
        terms.extend(term.filter(|term| !terms.contains(term)));
    }
    terms
}

/// The command as a shell would take it, with the seed and the version.
pub fn provenance(command_line: &[OsString], seed: u64) -> Result<Provenance> {
    let arguments: Vec<_> =
        command_line.iter().skip(1).map(|word| word.to_string_lossy()).collect();
    Ok(Provenance {
        command: format!("llna {}", shlex::try_join(arguments.iter().map(AsRef::as_ref))?),
        settings: vec![
            ("Seed".into(), seed.to_string()),
            ("Version".into(), concat!("llna ", env!("CARGO_PKG_VERSION")).into()),
        ],
    })
}

/// What the dataset at `paths` is called.
pub fn title(paths: &[PathBuf]) -> String {
    let path = paths[0].canonicalize().unwrap_or_else(|_| paths[0].clone());
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if paths.len() > 1 { format!("{name} and {} more", paths.len() - 1) } else { name.into() }
}

pub fn map(map: llna::compare::Map) -> Map {
    let caption =
        "Each mark is a network, on the two axes along which the method sees them differ most.";
    Map { points: map.points, variance: Some(map.variance_explained), caption: caption.into() }
}
