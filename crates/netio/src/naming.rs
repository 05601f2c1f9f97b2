//! Tells names that mean something from a mere numbering, whose order may be an accident.

use netgraph::{Graph, Label, Naming};

use crate::error::{Fault, Parsed};
use crate::names::NodeNames;
use crate::text::{number, spelled_whole, whole_number};

/// What programs put before a node's number.
const PREFIXES: [&str; 7] = ["n", "v", "x", "node", "vertex", "id", "right"];

/// `graph`, with the keys by which its nodes are recognised in other networks.
pub(crate) fn with_names(
    graph: Graph,
    names: &NodeNames,
    captions: Option<&NodeNames>,
    is_matrix: bool,
) -> Parsed<Graph> {
    let text = [Some(names), captions].into_iter().flatten().find(|names| is_text(names));
    let key = |name: &str| spelled_whole(name).map_or_else(|| Label::of(name).0, |n| n as u64);
    let keys = || names.iter().map(|name| key(&name)).collect::<Vec<_>>();
    let (naming, keys) = match (text, names.first_number()) {
        (Some(names), _) => (Naming::Text, Some(names.iter().map(|n| Label::of(&n).0).collect())),
        // Rows are the same rows whether a format counts them from 0 or from 1.
        (None, Some(_)) if is_matrix => (Naming::Rows, None),
        (None, None) if is_matrix => {
            let is_count = |keys: &Vec<u64>| keys.iter().copied().eq(1..=keys.len() as u64);
            (Naming::Rows, Some(keys()).filter(|keys| !is_count(keys)))
        }
        // Only weighted networks are ever compared by their numbering.
        _ if graph.weights().is_none() => return Ok(graph),
        (None, Some(first)) => {
            (Naming::Numbers, Some((first as u64..).take(names.len()).collect()))
        }
        (None, None) => (Naming::Numbers, Some(keys())),
    };
    graph.with_names(naming, keys).map_err(Fault::new)
}

/// `7`, `(0, 1)`, `n7` and `ROI_1` to `ROI_90` are numberings; `TP53` and `C00031` are not.
fn is_text(names: &NodeNames) -> bool {
    if names.first_number().is_some() {
        return false;
    }
    // A network of two kinds of nodes numbers each kind.
    let mut prefixes: Vec<String> = Vec::new();
    names.iter().any(|name| {
        let is_letter = |byte: u8| byte.is_ascii_alphabetic() || !byte.is_ascii();
        if !name.bytes().any(is_letter)
            || name.as_bytes()[0].is_ascii_digit() && number(&name).is_some()
        {
            return false;
        }
        let prefix = name.trim_end_matches(|c: char| c.is_ascii_digit());
        // yEd calls the nodes in a group n0::n1.
        if prefix.ends_with("::n") {
            return false;
        }
        let Some(count) = whole_number(&name[prefix.len()..]) else { return true };
        if !prefixes.iter().any(|known| known == prefix) {
            prefixes.push(prefix.into());
        }
        let word = || prefix.trim_end_matches(['_', '-', ' ', '.']);
        let is_usual = || PREFIXES.iter().any(|usual| word().eq_ignore_ascii_case(usual));
        prefixes.len() > 2 || count > 2 * names.len() && !is_usual()
    })
}
