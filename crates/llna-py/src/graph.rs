//! `llna.Graph`.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use netgraph::NodeLabel;
use netio::{Network, NodeNames, ReadOptions};
use numpy::PyArray1;
use numpy::prelude::*;
use pyo3::prelude::*;
use serde::{Deserialize, Serialize};

use crate::arrays::Matrix;
use crate::error::exception;
use crate::pickle::{self, FirstOptions, NamedOptions, Reduced};

/// An immutable, simple, undirected network on the nodes ``0 .. num_nodes - 1``.
///
/// ``read_graph``, ``load_dataset``, ``generate`` and ``as_graphs`` make these. Two are equal if
/// their nodes, edges and node labels are, whatever their names.
#[pyclass(frozen, module = "llna")]
pub struct Graph(pub Arc<Named>);

pub struct Named {
    pub name: String,
    pub graph: llna::Graph,
    pub node_names: NodeNames,
    /// How it was read, which a model that is trained on it keeps. `None` if it was generated.
    pub reading: Option<Arc<ReadOptions>>,
}

impl From<Named> for Graph {
    fn from(named: Named) -> Self {
        Self(Arc::new(named))
    }
}

impl Graph {
    pub fn read(network: Network, reading: &Arc<ReadOptions>) -> Self {
        let Network { name, graph, node_names, .. } = network;
        Named { name, graph, node_names, reading: Some(Arc::clone(reading)) }.into()
    }

    fn label_codes(&self) -> Option<Vec<u64>> {
        self.0.graph.labels().map(|labels| labels.iter().map(|label| label.0).collect())
    }
}

#[derive(Serialize, Deserialize)]
struct State<O> {
    name: String,
    nodes: usize,
    edges: Vec<(u32, u32)>,
    labels: Option<Vec<u64>>,
    /// `None` where each node's name is its number.
    node_names: Option<Vec<String>>,
    reading: Option<O>,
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

    /// The number of edges.
    #[getter]
    fn num_edges(&self) -> usize {
        self.0.graph.edge_count()
    }

    /// What its file calls each node.
    #[getter]
    fn node_names(&self) -> Vec<String> {
        self.0.node_names.iter().map(String::from).collect()
    }

    /// A code for each node's label, or ``None``. Equal labels have equal codes in all networks.
    #[getter]
    fn node_labels<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyArray1<u64>>> {
        self.label_codes().map(|codes| PyArray1::from_vec(py, codes))
    }

    /// Each edge once, as an ascending array of shape ``(num_edges, 2)``.
    #[getter]
    fn edges<'py>(&self, py: Python<'py>) -> PyResult<Matrix<'py, i64>> {
        let ends = self.0.graph.edges().flat_map(|(u, v)| [i64::from(u), i64::from(v)]);
        PyArray1::from_vec(py, ends.collect()).reshape([self.num_edges(), 2])
    }

    /// The symmetric adjacency matrix, as a ``scipy.sparse.csr_array``.
    fn to_scipy<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        py.import("llna._export")?.call_method1("to_scipy", (self.num_nodes(), self.edges(py)?))
    }

    /// A ``networkx.Graph`` on ``node_names``, without node labels.
    fn to_networkx<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        py.import("llna._export")?
            .call_method1("to_networkx", (self.name(), self.node_names(), self.edges(py)?))
    }

    fn __repr__(&self) -> String {
        let (name, nodes, edges) = (self.name(), self.num_nodes(), self.num_edges());
        let labelled = if self.0.graph.labels().is_some() { "labelled " } else { "" };
        format!("<llna.Graph {name:?}: {nodes} {labelled}nodes, {edges} edges>")
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.0.graph == other.0.graph
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.0.graph.hash(&mut hasher);
        hasher.finish()
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Reduced<'py>> {
        let this = slf.get();
        let Named { name, graph, node_names, reading } = &*this.0;
        let numbered = node_names.iter().eq(NodeNames::numbered(0, graph.node_count()).iter());
        let state = State {
            name: name.clone(),
            nodes: graph.node_count(),
            edges: graph.edges().collect(),
            labels: this.label_codes(),
            node_names: (!numbered).then(|| this.node_names()),
            reading: reading.as_deref().map(NamedOptions::new),
        };
        pickle::reduce(slf, &pickle::encode(&state)?)
    }

    #[staticmethod]
    fn _restore(state: &[u8]) -> PyResult<Self> {
        match pickle::decode::<State<FirstOptions>, State<NamedOptions>>(state)? {
            pickle::State::First(state) => state.restore(|options| Ok(options.into())),
            pickle::State::Current(state) => state.restore(|options| options.options()),
        }
    }
}

impl<O> State<O> {
    fn restore(self, options: impl FnOnce(O) -> PyResult<ReadOptions>) -> PyResult<Graph> {
        let State { name, nodes, edges, labels, node_names, reading } = self;
        let reading = reading.map(options).transpose()?;
        let mut graph = llna::Graph::from_edges(nodes, edges.iter().copied()).map_err(exception)?;
        if let Some(codes) = labels {
            let labels = codes.into_iter().map(NodeLabel).collect();
            graph = graph.with_labels(labels).map_err(exception)?;
        }
        let node_names = match node_names {
            Some(names) => names.iter().map(String::as_str).collect(),
            None => NodeNames::numbered(0, nodes),
        };
        Ok(Named { name, graph, node_names, reading: reading.map(Arc::new) }.into())
    }
}
