//! networkx graphs, read straight from their dictionaries.

use netio::{Arcs, AttributeCollector, Listing, NodeNames, RawNetwork, ReadOptions};
use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyString};

use super::values::{self, describe, distinct_names};

type Dict<'py> = Bound<'py, PyDict>;

/// Reads any of networkx's graph classes, or a view of one. Nodes keep their order.
pub fn from_networkx(graph: &Bound<'_, PyAny>, options: &ReadOptions) -> PyResult<RawNetwork> {
    let py = graph.py();
    let directed = graph.call_method0(intern!(py, "is_directed"))?.is_truthy()?;
    let parallel = graph.call_method0(intern!(py, "is_multigraph"))?.is_truthy()?;
    let nodes = dict(graph.getattr(intern!(py, "_node"))?)?;
    let numbering = Numbering::of(&nodes)?;
    let (mut arcs, mut weights) = (Vec::with_capacity(2 * nodes.len()), Vec::new());

    let edge_defaults = defaults(graph, intern!(py, "edge_default"))?;
    let default_weight = weight(&edge_defaults)?;
    let mut of_edges = Chosen::new([&options.edge_labels, &options.edge_attributes], edge_defaults);
    let mut add = |arc, attributes| {
        let attributes = dict(attributes)?;
        if let Some(weight) = weight(&attributes)?.or(default_weight) {
            weights.resize(arcs.len(), 1.0);
            weights.push(weight);
        }
        of_edges.read(arcs.len(), &attributes)?;
        arcs.push(arc);
        PyResult::Ok(())
    };
    for (node, neighbors) in dict(graph.getattr(intern!(py, "_adj"))?)? {
        let u = numbering.number(&node)?;
        for (neighbor, edge) in dict(neighbors)? {
            let v = numbering.number(&neighbor)?;
            match (directed || u <= v, parallel) {
                (false, _) => {}
                (true, false) => add((u, v), edge)?,
                (true, true) => dict(edge)?.iter().try_for_each(|(_, one)| add((u, v), one))?,
            }
        }
    }

    let node_defaults = defaults(graph, intern!(py, "node_default"))?;
    let mut of_nodes = Chosen::new([&options.node_labels, &options.node_attributes], node_defaults);
    if !of_nodes.names.is_empty() {
        for (node, (_, attributes)) in nodes.iter().enumerate() {
            of_nodes.read(node, &dict(attributes)?)?;
        }
    }
    let called =
        |key| {
            distinct_names(nodes.iter().map(|(_, attributes)| {
                attributes.cast_into::<PyDict>().ok()?.get_item(key).ok()?
            }))
        };
    let listing = if directed { Listing::Directed } else { Listing::Undirected };
    Ok(RawNetwork {
        weights: Some(weights).filter(|weights| !weights.is_empty()),
        captions: called(intern!(py, "name"))?
            .map_or_else(|| called(intern!(py, "label")), |names| Ok(Some(names)))?,
        node_attributes: of_nodes.collector.finish(),
        edge_attributes: of_edges.collector.finish(),
        ..RawNetwork::new(numbering.names(&nodes)?, Arcs::Pairs(arcs), listing)
    })
}

/// The attributes that the options name, of the nodes or of the edges.
struct Chosen<'a, 'py> {
    collector: AttributeCollector<'a>,
    names: Vec<(&'a str, Bound<'py, PyString>)>,
    defaults: Dict<'py>,
}

impl<'a, 'py> Chosen<'a, 'py> {
    fn new(labels_and_numbers: [&'a [String]; 2], defaults: Dict<'py>) -> Self {
        let collector = AttributeCollector::of(labels_and_numbers);
        let key = |name| (name, PyString::intern(defaults.py(), name));
        Self { names: collector.wanted().into_iter().map(key).collect(), collector, defaults }
    }

    fn read(&mut self, item: usize, attributes: &Dict<'py>) -> PyResult<()> {
        for (name, key) in &self.names {
            if let Some(value) = attributes.get_item(key)?.or(self.defaults.get_item(key)?) {
                describe(&mut self.collector, item, name, &value)?;
            }
        }
        Ok(())
    }
}

/// A plain graph's mappings are dictionaries already; a view's are copied into one.
fn dict(mapping: Bound<'_, PyAny>) -> PyResult<Dict<'_>> {
    mapping.cast_into_exact().or_else(|error| {
        let mapping = error.into_inner();
        Ok(mapping.py().get_type::<PyDict>().call1((&mapping,))?.cast_into()?)
    })
}

/// The default attributes that networkx keeps from a GraphML file, but does not apply.
fn defaults<'py>(graph: &Bound<'py, PyAny>, key: &Bound<'py, PyString>) -> PyResult<Dict<'py>> {
    let py = graph.py();
    let found = dict(graph.getattr(intern!(py, "graph"))?)?.get_item(key)?;
    Ok(found.and_then(|found| found.cast_into().ok()).unwrap_or_else(|| PyDict::new(py)))
}

fn weight(attributes: &Dict<'_>) -> PyResult<Option<f64>> {
    let py = attributes.py();
    if attributes.is_empty() {
        return Ok(None);
    }
    let value = match attributes.get_item(intern!(py, "weight"))? {
        None => attributes.get_item(intern!(py, "Weight"))?,
        found => found,
    };
    value.as_ref().map_or(Ok(None), values::weight)
}

/// Each node's place among the nodes.
enum Numbering<'py> {
    /// The nodes are consecutive integers, which saves a look-up for each arc.
    From(i64),
    Table(Dict<'py>),
}

impl<'py> Numbering<'py> {
    fn of(nodes: &Dict<'py>) -> PyResult<Self> {
        let mut numbers = nodes.iter().map(|(node, _)| plain_integer(&node));
        if let Some(Some(first)) = numbers.next()
            && numbers.zip(first + 1..).all(|(found, expected)| found == Some(expected))
        {
            return Ok(Self::From(first));
        }
        let table = PyDict::new(nodes.py());
        nodes.iter().zip(0u32..).try_for_each(|((node, _), place)| table.set_item(node, place))?;
        Ok(Self::Table(table))
    }

    fn names(&self, nodes: &Dict<'py>) -> PyResult<NodeNames> {
        if let Self::From(first @ 0..) = self {
            return Ok(NodeNames::numbered(*first as usize, nodes.len()));
        }
        let names = distinct_names(nodes.iter().map(|(node, _)| Some(node)))?;
        Ok(names.unwrap_or(NodeNames::numbered(0, nodes.len())))
    }

    fn number(&self, node: &Bound<'py, PyAny>) -> PyResult<u32> {
        let place = match self {
            // An edge may call the node 1 by an equal name, such as 1.0.
            Self::From(first) => plain_integer(node)
                .or_else(|| node.extract::<f64>().ok().map(|number| number as i64))
                .and_then(|number| number.checked_sub(*first)?.try_into().ok()),
            Self::Table(table) => table.get_item(node)?.map(|place| place.extract()).transpose()?,
        };
        place.ok_or_else(|| PyValueError::new_err(format!("an edge ends at {node:?}, not a node")))
    }
}

fn plain_integer(node: &Bound<'_, PyAny>) -> Option<i64> {
    node.cast_exact::<PyInt>().ok()?.extract::<i32>().ok().map(i64::from)
}
