//! Networks that come as arrays: sparse matrices, and whatever `llna._adapters` turns into arcs.

use netgraph::{Column, NodeLabel};
use netio::{Arcs, Listing, NodeNames, RawNetwork, ReadOptions};
use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;

use crate::arrays::{indices, weights};
use crate::error::exception;

/// Reads a SciPy matrix.
pub fn from_sparse(matrix: &Bound<'_, PyAny>, options: &ReadOptions) -> PyResult<RawNetwork> {
    let py = matrix.py();
    let shape = matrix.getattr(intern!(py, "shape"))?;
    let nodes = match shape.extract::<(usize, usize)>() {
        Ok((height, width)) if height == width => height,
        _ => return Err(invalid(format!("an adjacency matrix must be square, not {shape}"))),
    };
    let arcs = match matrix.getattr(intern!(py, "format"))?.extract()? {
        "csr" => rows(matrix, nodes)?,
        "coo" => pairs(
            &matrix.getattr(intern!(py, "row"))?,
            &matrix.getattr(intern!(py, "col"))?,
            nodes,
        )?,
        _ => return from_sparse(&matrix.call_method0(intern!(py, "tocoo"))?, options),
    };
    let data = matrix.getattr(intern!(py, "data"))?;
    let (arcs, weights) = match weights(&data, options)? {
        Some(values) if values.iter().any(|value| value.is_nan()) => {
            return Err(invalid("the matrix has an entry that is not a number"));
        }
        Some(values) => {
            let (pairs, sums) = nonzero_cells(arcs.into_pairs().map_err(exception)?, values);
            (Arcs::Pairs(pairs), Some(sums))
        }
        summary => (arcs, summary),
    };
    Ok(raw(nodes, arcs, weights, Listing::Matrix, None, options))
}

/// A network whose nodes are numbered from 0.
pub fn raw(
    nodes: usize,
    arcs: Arcs,
    weights: Option<Vec<f64>>,
    listing: Listing,
    labels: Option<Vec<Option<NodeLabel>>>,
    options: &ReadOptions,
) -> RawNetwork {
    let mut raw = RawNetwork::new(NodeNames::numbered(0, nodes), arcs, listing);
    raw.weights = weights;
    if let Some((name, labels)) = options.node_labels.first().zip(labels) {
        let labels = labels.iter().map(|label| label.unwrap_or(NodeLabel::MISSING));
        raw.node_attributes.labels.push(Column::new(&**name, labels.collect()));
    }
    raw
}

fn rows(matrix: &Bound<'_, PyAny>, nodes: usize) -> PyResult<Arcs> {
    let targets = indices(&matrix.getattr(intern!(matrix.py(), "indices"))?, nodes)?;
    let offsets = indices(&matrix.getattr(intern!(matrix.py(), "indptr"))?, targets.len() + 1)?;
    Ok(Arcs::Rows { offsets: offsets.into_iter().map(|offset| offset as usize).collect(), targets })
}

/// What stored entries mean to SciPy: those of one cell add up, and a zero is as good as none.
fn nonzero_cells(arcs: Vec<(u32, u32)>, values: Vec<f64>) -> (Vec<(u32, u32)>, Vec<f64>) {
    let mut entries: Vec<_> = arcs.into_iter().zip(values).collect();
    entries.sort_by_key(|entry| entry.0);
    let cells = entries.chunk_by(|a, b| a.0 == b.0);
    let sums = cells.map(|cell| (cell[0].0, cell.iter().map(|entry| entry.1).sum::<f64>()));
    sums.filter(|cell| cell.1 != 0.0).unzip()
}

fn pairs(sources: &Bound<'_, PyAny>, targets: &Bound<'_, PyAny>, nodes: usize) -> PyResult<Arcs> {
    Ok(Arcs::Pairs(indices(sources, nodes)?.into_iter().zip(indices(targets, nodes)?).collect()))
}

/// `llna._adapters.Arcs`.
#[derive(FromPyObject)]
struct Adapted<'py> {
    nodes: usize,
    sources: Bound<'py, PyAny>,
    targets: Bound<'py, PyAny>,
    directed: Option<bool>,
    weights: Option<Bound<'py, PyAny>>,
    labels: Option<Vec<Bound<'py, PyAny>>>,
}

/// Reads what an adapter returned.
pub fn from_arcs(arcs: &Bound<'_, PyAny>, options: &ReadOptions) -> PyResult<RawNetwork> {
    let Adapted { nodes, sources, targets, directed, weights: values, labels } = arcs.extract()?;
    Ok(raw(
        nodes,
        pairs(&sources, &targets, nodes)?,
        values.map_or(Ok(None), |values| weights(&values, options))?,
        match directed {
            None => Listing::Mirrored,
            Some(true) => Listing::Directed,
            Some(false) => Listing::Undirected,
        },
        labels.map(|values| values.iter().map(label).collect()).transpose()?,
        options,
    ))
}

/// The label that a file would give this value of a node attribute. `None` and NaN are none.
pub fn label(value: &Bound<'_, PyAny>) -> PyResult<Option<NodeLabel>> {
    if value.is_none() {
        return Ok(None);
    }
    let text = value.str()?;
    let text = text.to_str()?;
    let is_nan = text == "nan" && value.extract::<f64>().is_ok();
    Ok((!is_nan).then(|| netio::node_label(text.trim())))
}

fn invalid(cause: impl Into<String>) -> PyErr {
    PyValueError::new_err(cause.into())
}
