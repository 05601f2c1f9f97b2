//! Reading options applied to an `llna.Graph`, which has been read already.
//!
//! A threshold can be raised and columns can be left out. What reading lost cannot come back.

use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use llna::ONE_HOT;
use netgraph::Column;
use netio::{Arcs, Attributes, Listing, Notes, RawNetwork, ReadOptions};

use crate::named::Named;

/// `named` as if it had been read with `options`, or `None` if that changes nothing.
///
/// What cannot be done is an error if `is_strict`, and is otherwise left as it was read.
pub fn restrict(
    named: &Named,
    options: &ReadOptions,
    is_strict: bool,
) -> Result<Option<(Named, Notes)>> {
    let (graph, own) = (&named.graph, named.reading.as_deref());
    let mut reading = own.cloned().unwrap_or_default();
    let lacks_direction = options.directed && graph.directions().is_none();
    ensure!(
        !(is_strict && lacks_direction && own.is_some_and(|own| !own.directed)),
        "this Graph was read as undirected; give directed=True where it is read"
    );
    let threshold = match (options.min_weight, reading.min_weight) {
        (Some(wanted), Some(used)) if is_strict && wanted < used => bail!(
            "this Graph was read with min_weight={used}, so it lacks the edges from {wanted} up to that"
        ),
        (wanted, used) => wanted.filter(|_| wanted > used),
    };
    let is_new = |wanted: &Vec<_>, used: &Vec<_>| !wanted.is_empty() && wanted != used;
    let has_work = threshold.is_some()
        || is_new(&options.node_labels, &reading.node_labels)
        || is_new(&options.node_attributes, &reading.node_attributes)
        || is_new(&options.edge_labels, &reading.edge_labels)
        || is_new(&options.edge_attributes, &reading.edge_attributes);
    if !has_work {
        return Ok(None);
    }

    let (ends, mut on_edges) = graph.to_edge_list();
    let mut on_nodes =
        Attributes { labels: graph.node_labels().into(), numbers: graph.node_numbers().into() };
    let outcomes = [
        (
            "node_labels",
            select(&mut on_nodes.labels, &options.node_labels, &mut reading.node_labels),
        ),
        (
            "node_attributes",
            select(&mut on_nodes.numbers, &options.node_attributes, &mut reading.node_attributes),
        ),
        (
            "edge_labels",
            select(&mut on_edges.labels, &options.edge_labels, &mut reading.edge_labels),
        ),
        (
            "edge_attributes",
            select(&mut on_edges.numbers, &options.edge_attributes, &mut reading.edge_attributes),
        ),
    ];
    for (keyword, outcome) in outcomes {
        if let (Err(name), true) = (outcome, is_strict) {
            bail!(
                "this Graph has no {name:?} among its {keyword}; name it where the Graph is read or converted"
            );
        }
    }
    let listing = if on_edges.directed { Listing::Directed } else { Listing::Undirected };
    let raw = RawNetwork {
        weights: on_edges.weights.map(|weights| weights.into_iter().map(f64::from).collect()),
        zero_is_edge: true,
        node_attributes: on_nodes,
        edge_attributes: Attributes { labels: on_edges.labels, numbers: on_edges.numbers },
        ..RawNetwork::new(named.node_names.clone(), Arcs::Pairs(ends), listing)
    };
    // A Graph's weights are rounded to 32 bits, so a weight of 0.7 must meet a 0.7 rounded alike.
    let min_weight = threshold.map(|weight| f64::from(weight as f32));
    let network = raw.simplify(&ReadOptions { min_weight, ..ReadOptions::default() })?;
    reading.min_weight = threshold.filter(|_| graph.weights().is_some()).or(reading.min_weight);
    let restricted = Named {
        name: named.name.clone(),
        graph: network.graph.with_names(graph.naming(), graph.node_keys().map(Vec::from))?,
        node_names: network.node_names,
        reading: (own.is_some() || reading != ReadOptions::default()).then(|| Arc::new(reading)),
        scaffold: named.scaffold,
    };
    Ok(Some((restricted, network.notes)))
}

/// Keeps the columns of the `wanted` attributes, and records those as `used`. If one has none,
/// changes nothing and gives its name.
fn select<'a, T: Clone>(
    columns: &mut Vec<Column<T>>,
    wanted: &'a [String],
    used: &mut Vec<String>,
) -> Result<(), &'a str> {
    if wanted.is_empty() || wanted == used {
        return Ok(());
    }
    let mut kept = Vec::new();
    for name in wanted {
        // An attribute such as a position has the columns `pos[0]`, `pos[1]` and so on.
        let is_part = |rest: &str| rest.is_empty() || rest == ONE_HOT || rest.starts_with('[');
        let before = kept.len();
        kept.extend(
            columns.iter().filter(|c| c.name.strip_prefix(name).is_some_and(is_part)).cloned(),
        );
        if kept.len() == before {
            return Err(name);
        }
    }
    (*columns, *used) = (kept, wanted.into());
    Ok(())
}
