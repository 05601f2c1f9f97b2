//! Adjacency matrices: SciPy's sparse ones, and dense ones as `llna._adapters` hands them over.

use netio::{Arcs, Listing, NodeNames, RawNetwork, ReadOptions};
use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;

use crate::arrays::{indices, pairs, with_reals};
use crate::error::exception;

/// Reads a SciPy matrix.
pub fn from_sparse(matrix: &Bound<'_, PyAny>, options: &ReadOptions) -> PyResult<RawNetwork> {
    let py = matrix.py();
    let shape = matrix.getattr(intern!(py, "shape"))?;
    let nodes = match shape.extract::<(usize, usize)>() {
        Ok((height, width)) if height == width => height,
        _ => return Err(invalid(format!("an adjacency matrix must be square, not {shape}"))),
    };
    let (mut arcs, is_transposed) = match matrix.getattr(intern!(py, "format"))?.extract()? {
        "csr" => (rows(matrix, nodes)?, false),
        "csc" => (rows(matrix, nodes)?, true),
        "coo" => {
            let [row, column] =
                [intern!(py, "row"), intern!(py, "col")].map(|ends| matrix.getattr(ends));
            (Arcs::Pairs(pairs(&row?, &column?, nodes)?), false)
        }
        _ => return from_sparse(&matrix.call_method0(intern!(py, "tocoo"))?, options),
    };
    let (is_ascending, count) = (is_ascending(&arcs), arcs.count());
    let mut weights = with_reals(&matrix.getattr(intern!(py, "data"))?, |values| {
        // Unlike `all`, a fold has no early exit, and so is vectorised.
        let are_ones = values.iter().fold(true, |all, &value| all & (value == 1.0));
        (!are_ones || !is_ascending || options.min_weight.is_some()).then(|| values.to_vec())
    })?;
    if weights.as_ref().is_some_and(|values| values.len() < count) {
        return Err(invalid("the matrix has fewer values than indices"));
    }
    if weights.is_some() && !is_ascending {
        let listed = arcs.into_pairs().map_err(exception)?;
        let (cells, sums) = summed(listed, weights.unwrap_or_default());
        (arcs, weights) = (Arcs::Pairs(cells), Some(sums));
    }
    if is_transposed {
        let listed = arcs.into_pairs().map_err(exception)?;
        arcs = Arcs::Pairs(listed.into_iter().map(|(column, row)| (row, column)).collect());
    }
    of_cells(NodeNames::numbered(0, nodes), arcs, weights)
}

fn rows(matrix: &Bound<'_, PyAny>, nodes: usize) -> PyResult<Arcs> {
    let targets = indices(&matrix.getattr(intern!(matrix.py(), "indices"))?, nodes)?;
    let offsets = indices(&matrix.getattr(intern!(matrix.py(), "indptr"))?, targets.len() + 1)?;
    Ok(Arcs::Rows { offsets: offsets.into_iter().map(|offset| offset as usize).collect(), targets })
}

/// Whether the entries come in order, so that no cell has two.
fn is_ascending(arcs: &Arcs) -> bool {
    match arcs {
        Arcs::Pairs(pairs) => pairs.is_sorted_by(|a, b| a < b),
        Arcs::Rows { offsets, targets } => offsets.windows(2).all(|ends| {
            targets.get(ends[0]..ends[1]).is_some_and(|row| row.is_sorted_by(|a, b| a < b))
        }),
    }
}

/// What stored entries mean to SciPy: those of one cell add up.
fn summed(arcs: Vec<(u32, u32)>, values: Vec<f64>) -> (Vec<(u32, u32)>, Vec<f64>) {
    let mut entries: Vec<_> = arcs.into_iter().zip(values).collect();
    entries.sort_by_key(|entry| entry.0);
    let cells = entries.chunk_by(|a, b| a.0 == b.0);
    cells.map(|cell| (cell[0].0, cell.iter().map(|entry| entry.1).sum::<f64>())).unzip()
}

/// `llna._adapters.Dense`.
#[derive(FromPyObject)]
struct Dense<'py> {
    nodes: usize,
    cells: Bound<'py, PyAny>,
    names: Option<Vec<String>>,
}

/// Reads a dense matrix.
pub fn from_dense(dense: &Bound<'_, PyAny>) -> PyResult<RawNetwork> {
    let Dense { nodes, cells, names } = dense.extract()?;
    let (mut offsets, mut targets, mut weights) = (vec![0], Vec::new(), Vec::new());
    with_reals(&cells, |cells| {
        let count = cells.iter().filter(|&&value| value != 0.0).count();
        (targets, weights) = (Vec::with_capacity(count), Vec::with_capacity(count));
        for row in cells.chunks(nodes.max(1)) {
            for (column, &value) in (0..).zip(row).filter(|cell| *cell.1 != 0.0) {
                targets.push(column);
                weights.push(value);
            }
            offsets.push(targets.len());
        }
    })?;
    let names = names.map_or(NodeNames::numbered(0, nodes), NodeNames::from_iter);
    of_cells(names, Arcs::Rows { offsets, targets }, Some(weights))
}

/// NaN is refused, except on the diagonal, where tools for correlations put it to mean no loop.
fn of_cells(names: NodeNames, arcs: Arcs, mut weights: Option<Vec<f64>>) -> PyResult<RawNetwork> {
    if let Some(weights) = weights.as_mut().filter(|all| all.iter().any(|one| one.is_nan())) {
        let cells = arcs.clone().into_pairs().map_err(exception)?.into_iter().zip(weights);
        for ((row, column), weight) in cells.filter(|(_, weight)| weight.is_nan()) {
            if row != column {
                return Err(invalid(format!("the entry [{row}, {column}] is not a number")));
            }
            *weight = 0.0;
        }
    }
    Ok(RawNetwork { weights, ..RawNetwork::new(names, arcs, Listing::Matrix) })
}

fn invalid(cause: impl Into<String>) -> PyErr {
    PyValueError::new_err(cause.into())
}
