//! What the pickle of an `llna.Graph` holds. These structs are stored formats: they never change.

use std::sync::Arc;

use anyhow::Result;
use netgraph::{Column, EdgeData, Graph, Label, Naming};
use netio::NodeNames;
use serde::{Deserialize, Serialize};

use crate::named::Named;
use crate::pickle::{self, FirstOptions, NamedOptions, State};

/// What every release has stored. The edges of a directed graph are its arcs.
#[derive(Serialize, Deserialize)]
struct Core<Options> {
    name: String,
    nodes: usize,
    edges: Vec<(u32, u32)>,
    /// The one column of labels that 0.1.0 had.
    labels: Option<Vec<u64>>,
    /// `None` where each node's name is its number.
    node_names: Option<Vec<String>>,
    reading: Option<Options>,
}

/// What follows the core from version 2 on.
#[derive(Default, Serialize, Deserialize)]
struct Data {
    directed: bool,
    weights: Option<Vec<f32>>,
    node_labels: Vec<(String, Vec<u64>)>,
    node_numbers: Vec<(String, Vec<f32>)>,
    edge_labels: Vec<(String, Vec<u64>)>,
    edge_numbers: Vec<(String, Vec<f32>)>,
    /// An index into [`NAMINGS`].
    naming: usize,
    keys: Option<Vec<u64>>,
    scaffold: Option<u64>,
}

const NAMINGS: [Naming; 3] = [Naming::Numbers, Naming::Rows, Naming::Text];

pub fn encode(named: &Named) -> Result<Vec<u8>> {
    fn stored<T: Copy, U>(columns: &[Column<T>], value: fn(T) -> U) -> Vec<(String, Vec<U>)> {
        let values = |column: &Column<T>| column.values.iter().copied().map(value).collect();
        columns.iter().map(|column| (column.name.to_string(), values(column))).collect()
    }
    let Named { name, graph, node_names, reading, scaffold } = named;
    let (edges, on_edges) = graph.to_edge_list();
    let numbered = node_names.iter().eq(NodeNames::numbered(0, graph.node_count()).iter());
    let core = Core {
        name: name.clone(),
        nodes: graph.node_count(),
        edges,
        labels: None,
        node_names: (!numbered).then(|| node_names.iter().map(String::from).collect()),
        reading: reading.as_deref().map(NamedOptions::new),
    };
    let data = Data {
        directed: on_edges.directed,
        node_labels: stored(graph.node_labels(), |label| label.0),
        node_numbers: stored(graph.node_numbers(), f32::from),
        edge_labels: stored(&on_edges.labels, |label| label.0),
        edge_numbers: stored(&on_edges.numbers, f32::from),
        weights: on_edges.weights,
        naming: NAMINGS.iter().position(|&naming| naming == graph.naming()).unwrap_or(0),
        keys: graph.node_keys().map(Vec::from),
        scaffold: *scaffold,
    };
    Ok(pickle::encode(&(core, data))?)
}

pub fn decode(bytes: &[u8]) -> Result<Named> {
    match pickle::open(bytes)? {
        State::First(state) => {
            let mut core: Core<FirstOptions> = pickle::read(state)?;
            let reading: Option<netio::ReadOptions> = core.reading.take().map(Into::into);
            let name = reading.as_ref().and_then(|options| options.node_labels.first().cloned());
            let column = core.labels.take().map(|labels| (name.unwrap_or_default(), labels));
            let data = Data { node_labels: Vec::from_iter(column), ..Data::default() };
            Ok(Named { reading: reading.map(Arc::new), ..restore(core, data)? })
        }
        State::Current(state) => {
            let (core, data): (Core<NamedOptions>, Data) = pickle::read(state)?;
            let reading = core.reading.as_ref().map(NamedOptions::options).transpose()?;
            Ok(Named { reading: reading.map(Arc::new), ..restore(core, data)? })
        }
    }
}

fn restore<Options>(core: Core<Options>, data: Data) -> Result<Named> {
    fn columns<T, U>(stored: Vec<(String, Vec<T>)>, value: fn(T) -> U) -> Vec<Column<U>> {
        let values = |stored: Vec<T>| stored.into_iter().map(value).collect();
        stored.into_iter().map(|(name, stored)| Column::new(name, values(stored))).collect()
    }
    let on_edges = EdgeData {
        directed: data.directed,
        weights: data.weights,
        labels: columns(data.edge_labels, Label),
        numbers: columns(data.edge_numbers, f32::from),
    };
    let graph = Graph::from_edge_list(core.nodes, &core.edges, on_edges)?
        .with_node_labels(columns(data.node_labels, Label))?
        .with_node_numbers(columns(data.node_numbers, f32::from))?
        .with_names(NAMINGS.get(data.naming).copied().unwrap_or_default(), data.keys)?;
    let mut named = Named { scaffold: data.scaffold, ..Named::new(core.name, graph) };
    if let Some(names) = core.node_names {
        named.node_names = names.iter().collect();
    }
    Ok(named)
}
