//! networkx graphs, read straight from their dictionaries.

use netio::{Arcs, Listing, RawNetwork, ReadOptions};
use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFloat, PyInt, PyString};

use crate::adjacency::{label, raw};

type Dict<'py> = Bound<'py, PyDict>;

/// Reads any of networkx's graph classes, or a view of one. Nodes keep their order.
pub fn from_networkx(graph: &Bound<'_, PyAny>, options: &ReadOptions) -> PyResult<RawNetwork> {
    let py = graph.py();
    let directed = graph.call_method0(intern!(py, "is_directed"))?.is_truthy()?;
    let parallel = graph.call_method0(intern!(py, "is_multigraph"))?.is_truthy()?;
    let nodes = dict(graph.getattr(intern!(py, "_node"))?)?;
    let numbering = Numbering::of(&nodes)?;
    let listing = if directed { Listing::Directed } else { Listing::Undirected };
    let (mut arcs, mut weights) = (Vec::with_capacity(2 * nodes.len()), Vec::new());

    let default_weight = weight(&defaults(graph, intern!(py, "edge_default"))?)?;
    let mut add = |arc, attributes| {
        if let Some(weight) = weight(&dict(attributes)?)?.or(default_weight) {
            weights.resize(arcs.len(), 1.0);
            weights.push(weight);
        }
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

    let mut labels = None;
    if let Some(name) = options.node_labels.first() {
        let name = PyString::intern(py, name);
        let default = defaults(graph, intern!(py, "node_default"))?.get_item(&name)?;
        let of_node = |(_, attributes)| {
            let value = dict(attributes)?.get_item(&name)?;
            value.as_ref().or(default.as_ref()).map_or(Ok(None), label)
        };
        labels = Some(nodes.iter().map(of_node).collect::<PyResult<_>>()?);
    }
    let weights = Some(weights).filter(|weights| !weights.is_empty());
    Ok(raw(nodes.len(), Arcs::Pairs(arcs), weights, listing, labels, options))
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
    let Some(value) = value.filter(|value| !value.is_none()) else { return Ok(None) };
    let parse = |_| py.get_type::<PyFloat>().call1((&value,))?.extract();
    match value.extract::<f64>().or_else(parse) {
        Ok(weight) if !weight.is_nan() => Ok(Some(weight)),
        _ => Err(PyValueError::new_err(format!("the weight {value:?} is not a number"))),
    }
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
