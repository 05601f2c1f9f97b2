//! `llna.Graph`.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use netgraph::{Column, Kind};
use numpy::prelude::*;
use numpy::{Element, PyArray1};
use pyo3::prelude::*;

use crate::arrays::Matrix;
use crate::error::exception;
use crate::graph_state;
use crate::named::Named;
use crate::pickle::{self, Reduced};

/// An immutable network on the nodes ``0 .. num_nodes - 1``, without self-loops or repeated edges.
///
/// ``read_graph``, ``load_dataset``, ``generate``, ``from_smiles`` and ``as_graphs`` make these. Two
/// are equal if their nodes, edges and all that those carry are, whatever anything is called.
#[pyclass(frozen, module = "llna")]
pub struct Graph(pub Arc<Named>);

impl From<Named> for Graph {
    fn from(named: Named) -> Self {
        Self(Arc::new(named))
    }
}

impl Graph {
    /// All that equality goes by. Numbers are taken as bits, so that a missing one equals itself.
    fn identity(&self) -> impl Eq + Hash {
        let graph = &self.0.graph;
        let bits = |numbers: &[f32]| Vec::from_iter(numbers.iter().map(|number| number.to_bits()));
        let labels = [graph.node_labels(), graph.edge_labels()]
            .map(|columns| Vec::from_iter(columns.iter().map(|column| &column.values)));
        let numbers = [graph.node_numbers(), graph.edge_numbers()]
            .map(|columns| Vec::from_iter(columns.iter().map(|column| bits(&column.values))));
        let neighbors = Vec::from_iter(graph.nodes().map(|node| graph.neighbors(node)));
        (neighbors, graph.directions(), graph.weights().map(bits), labels, numbers)
    }
}

fn pairs(py: Python<'_>, ends: impl IntoIterator<Item = (u32, u32)>) -> PyResult<Matrix<'_, i64>> {
    let ends: Vec<_> = ends.into_iter().flat_map(|(u, v)| [i64::from(u), i64::from(v)]).collect();
    let count = ends.len() / 2;
    PyArray1::from_vec(py, ends).reshape([count, 2])
}

/// `columns` side by side, if there are any.
fn table<'py, T: Copy, U: Element>(
    py: Python<'py>,
    columns: &[Column<T>],
    value: fn(T) -> U,
) -> PyResult<Option<Matrix<'py, U>>> {
    let Some(rows) = columns.first().map(|column| column.values.len()) else { return Ok(None) };
    let cells =
        (0..rows).flat_map(|row| columns.iter().map(move |column| value(column.values[row])));
    PyArray1::from_iter(py, cells).reshape([rows, columns.len()]).map(Some)
}

/// The labels' codes: a vector if there is one column, and else a table.
fn codes<'py>(
    py: Python<'py>,
    columns: &[Column<netgraph::Label>],
) -> PyResult<Option<Bound<'py, PyAny>>> {
    match table(py, columns, |label| label.0)? {
        Some(codes) if columns.len() == 1 => codes.call_method0("ravel").map(Some),
        codes => Ok(codes.map(Bound::into_any)),
    }
}

#[pymethods]
impl Graph {
    /// Its file's name without the extension, or its name in its dataset.
    #[getter]
    fn name(&self) -> &str {
        &self.0.name
    }

    /// The number of nodes.
    #[getter]
    fn num_nodes(&self) -> usize {
        self.0.graph.node_count()
    }

    /// The number of edges. One that points both ways counts once.
    #[getter]
    fn num_edges(&self) -> usize {
        self.0.graph.edge_count()
    }

    /// Whether its edges have a direction.
    #[getter]
    fn directed(&self) -> bool {
        self.0.graph.directions().is_some()
    }

    /// What its source calls each node.
    #[getter]
    fn node_names(&self) -> Vec<String> {
        self.0.node_names.iter().map(String::from).collect()
    }

    /// A code for each node's label, or ``None``. Equal labels have equal codes in all networks.
    /// With several kinds of label, each node has a row of codes.
    #[getter]
    fn node_labels<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        codes(py, self.0.graph.node_labels())
    }

    /// A row of numbers for each node, or ``None``. NaN is a missing number.
    #[getter]
    fn node_attributes<'py>(&self, py: Python<'py>) -> PyResult<Option<Matrix<'py, f32>>> {
        table(py, self.0.graph.node_numbers(), f32::from)
    }

    /// Each edge once, whatever its direction, as an ascending array of shape ``(num_edges, 2)``.
    #[getter]
    fn edges<'py>(&self, py: Python<'py>) -> PyResult<Matrix<'py, i64>> {
        pairs(py, self.0.graph.edges())
    }

    /// A source and a target for each way that an edge points. Without direction, ``edges``.
    #[getter]
    fn arcs<'py>(&self, py: Python<'py>) -> PyResult<Matrix<'py, i64>> {
        pairs(py, self.0.graph.to_edge_list().0)
    }

    /// The weight of each of ``arcs``, or ``None`` if they have none or all are 1.
    #[getter]
    fn weights<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyArray1<f32>>> {
        self.0.graph.to_edge_list().1.weights.map(|weights| PyArray1::from_vec(py, weights))
    }

    /// As ``node_labels``, for each of ``arcs``.
    #[getter]
    fn edge_labels<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        codes(py, &self.0.graph.to_edge_list().1.labels)
    }

    /// As ``node_attributes``, for each of ``arcs``.
    #[getter]
    fn edge_attributes<'py>(&self, py: Python<'py>) -> PyResult<Option<Matrix<'py, f32>>> {
        table(py, &self.0.graph.to_edge_list().1.numbers, f32::from)
    }

    /// A number that molecules with the same ring systems and linkers share, to be the ``groups`` of
    /// a cross-validation. ``None`` if it is no molecule.
    #[getter]
    fn scaffold(&self) -> Option<u64> {
        self.0.scaffold
    }

    /// The adjacency matrix, with its weights and a row for each source, as a
    /// ``scipy.sparse.csr_array``.
    fn to_scipy<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let parts = (self.num_nodes(), self.arcs(py)?, self.weights(py), self.directed());
        py.import("llna._export")?.call_method1("to_scipy", parts)
    }

    /// A ``networkx.Graph`` or ``DiGraph`` on ``node_names``, with weights but no other attributes.
    fn to_networkx<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let (arcs, weights) = (self.arcs(py)?, self.weights(py));
        let parts = (self.name(), self.node_names(), arcs, weights, self.directed());
        py.import("llna._export")?.call_method1("to_networkx", parts)
    }

    fn __repr__(&self) -> String {
        let (name, nodes, edges) = (self.name(), self.num_nodes(), self.num_edges());
        let labelled = if self.0.graph.labels().is_some() { "labelled " } else { "" };
        let said = [Kind::NodeLabels, Kind::Names].into_iter().collect();
        let more = self.0.graph.contents().without(said);
        let more = if more.is_empty() { String::new() } else { format!(", {more}") };
        format!("<llna.Graph {name:?}: {nodes} {labelled}nodes, {edges} edges{more}>")
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.identity().hash(&mut hasher);
        hasher.finish()
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Reduced<'py>> {
        pickle::reduce(slf, &graph_state::encode(&slf.get().0).map_err(exception)?)
    }

    #[staticmethod]
    fn _restore(state: &[u8]) -> PyResult<Self> {
        graph_state::decode(state).map(Self::from).map_err(exception)
    }
}
