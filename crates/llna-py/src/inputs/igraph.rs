//! igraph graphs, as `llna._adapters` hands them over.

use netio::{Arcs, AttributeCollector, Attributes, Listing, NodeNames, RawNetwork, ReadOptions};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::values::{describe, distinct_names};
use crate::arrays::{pairs, with_reals};

type Values<'py> = Vec<Bound<'py, PyAny>>;

/// `llna._adapters.Listed`.
#[derive(FromPyObject)]
struct Listed<'py> {
    nodes: usize,
    sources: Bound<'py, PyAny>,
    targets: Bound<'py, PyAny>,
    directed: bool,
    weights: Option<Bound<'py, PyAny>>,
    names: Option<Values<'py>>,
    captions: Option<Values<'py>>,
    of_nodes: Bound<'py, PyDict>,
    of_edges: Bound<'py, PyDict>,
}

pub fn from_igraph(listed: &Bound<'_, PyAny>, options: &ReadOptions) -> PyResult<RawNetwork> {
    let Listed { nodes, sources, targets, directed, weights, names, captions, of_nodes, of_edges } =
        listed.extract()?;
    let [names, captions] = [names, captions]
        .map(|values| values.map_or(Ok(None), |all| distinct_names(all.into_iter().map(Some))));
    let names = names?.unwrap_or(NodeNames::numbered(0, nodes));
    let listing = if directed { Listing::Directed } else { Listing::Undirected };
    Ok(RawNetwork {
        captions: captions?,
        weights: weights.map(|weights| with_reals(&weights, <[f64]>::to_vec)).transpose()?,
        node_attributes: chosen([&options.node_labels, &options.node_attributes], &of_nodes)?,
        edge_attributes: chosen([&options.edge_labels, &options.edge_attributes], &of_edges)?,
        ..RawNetwork::new(names, Arcs::Pairs(pairs(&sources, &targets, nodes)?), listing)
    })
}

/// The named attributes, from a dictionary with a list of values for each.
fn chosen(labels_and_numbers: [&[String]; 2], lists: &Bound<'_, PyDict>) -> PyResult<Attributes> {
    let mut collector = AttributeCollector::of(labels_and_numbers);
    for name in collector.wanted() {
        let Some(values) = lists.get_item(name)? else { continue };
        for (item, value) in values.try_iter()?.enumerate() {
            describe(&mut collector, item, name, &value?)?;
        }
    }
    Ok(collector.finish())
}
