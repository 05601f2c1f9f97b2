//! The graph type.

use std::ops::Range;

/// The most nodes that a graph may have.
pub const MAX_NODES: usize = 1 << 28;

/// Why a graph could not be built.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum GraphError {
    /// The node count is above [`MAX_NODES`].
    #[error("{0} nodes are more than the limit of {MAX_NODES}")]
    TooManyNodes(usize),
    /// An edge names a node that the graph lacks.
    #[error("edge ({}, {}) names a node outside 0..{nodes}", edge.0, edge.1)]
    EdgeOutOfRange {
        /// The offending edge.
        edge: (u32, u32),
        /// The node count.
        nodes: usize,
    },
    /// The node labels are not one a node.
    #[error("{labels} node labels were given for {nodes} nodes")]
    LabelCount {
        /// The number of labels given.
        labels: usize,
        /// The node count.
        nodes: usize,
    },
}

/// A node's category, such as an atom type. Equal texts give equal labels in every dataset and
/// release, so no table of the labels seen so far is needed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeLabel(pub u64);

impl NodeLabel {
    /// The label that `text` stands for.
    pub fn of(text: &str) -> Self {
        Self(xxhash_rust::xxh3::xxh3_64(text.as_bytes()))
    }
}

/// A simple undirected graph on the nodes `0..node_count()`, with optional node labels.
///
/// Methods that take a node index like a slice does: they panic if the graph lacks it.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Graph {
    pub(crate) offsets: Box<[usize]>,
    pub(crate) neighbors: Box<[u32]>,
    pub(crate) labels: Option<Box<[NodeLabel]>>,
}

impl Graph {
    /// Builds a graph, ignoring direction, repeats and self-loops. `edges` is walked twice.
    pub fn from_edges<E>(nodes: usize, edges: E) -> Result<Self, GraphError>
    where
        E: IntoIterator<Item = (u32, u32), IntoIter: Clone>,
    {
        if nodes > MAX_NODES {
            return Err(GraphError::TooManyNodes(nodes));
        }
        let edges = edges.into_iter();
        // Row `v` is filled at `cursor[v + 1]`, which leaves that entry at the row's end.
        let mut cursor = vec![0usize; nodes + 2];
        for (u, v) in edges.clone() {
            if u.max(v) as usize >= nodes {
                return Err(GraphError::EdgeOutOfRange { edge: (u, v), nodes });
            }
            if u != v {
                cursor[u as usize + 2] += 1;
                cursor[v as usize + 2] += 1;
            }
        }
        for node in 2..cursor.len() {
            cursor[node] += cursor[node - 1];
        }
        let mut neighbors = vec![0u32; cursor[nodes + 1]];
        for (u, v) in edges.filter(|(u, v)| u != v) {
            for (from, to) in [(u, v), (v, u)] {
                let next = &mut cursor[from as usize + 1];
                neighbors[*next] = to;
                *next += 1;
            }
        }
        cursor.pop();
        Ok(Self::from_raw_rows(cursor, neighbors))
    }

    /// Takes over a matrix in compressed rows, if it is a simple graph's already: symmetric, with
    /// ascending rows, and without repeats or self-loops. Otherwise it hands the matrix back.
    pub fn from_sorted_rows(
        offsets: Vec<usize>,
        neighbors: Vec<u32>,
    ) -> Result<Self, (Vec<usize>, Vec<u32>)> {
        match check_sorted_rows(&offsets, &neighbors) {
            Some(()) => {
                Ok(Self { offsets: offsets.into(), neighbors: neighbors.into(), labels: None })
            }
            None => Err((offsets, neighbors)),
        }
    }

    /// Sorts each row and drops its repeats, in place.
    fn from_raw_rows(mut offsets: Vec<usize>, mut neighbors: Vec<u32>) -> Self {
        let (mut start, mut kept) = (0, 0);
        for end in &mut offsets[1..] {
            neighbors[start..*end].sort_unstable();
            let mut previous = u32::MAX;
            for index in start..*end {
                let neighbor = neighbors[index];
                neighbors[kept] = neighbor;
                kept += usize::from(neighbor != previous);
                previous = neighbor;
            }
            (start, *end) = (*end, kept);
        }
        neighbors.truncate(kept);
        Self { offsets: offsets.into(), neighbors: neighbors.into(), labels: None }
    }

    /// The same graph with one label a node.
    pub fn with_labels(self, labels: Vec<NodeLabel>) -> Result<Self, GraphError> {
        if labels.len() != self.node_count() {
            return Err(GraphError::LabelCount { labels: labels.len(), nodes: self.node_count() });
        }
        Ok(Self { labels: Some(labels.into()), ..self })
    }

    /// The label of each node, if the graph has labels.
    pub fn labels(&self) -> Option<&[NodeLabel]> {
        self.labels.as_deref()
    }

    /// The number of nodes.
    #[inline]
    pub fn node_count(&self) -> usize {
        self.offsets.len() - 1
    }

    /// The number of edges.
    #[inline]
    pub fn edge_count(&self) -> usize {
        self.neighbors.len() / 2
    }

    /// Every node.
    #[inline]
    pub fn nodes(&self) -> Range<u32> {
        0..self.node_count() as u32
    }

    /// The neighbours of `node`, ascending.
    #[inline]
    pub fn neighbors(&self, node: u32) -> &[u32] {
        &self.neighbors[self.offsets[node as usize]..self.offsets[node as usize + 1]]
    }

    /// The number of neighbours of `node`.
    #[inline]
    pub fn degree(&self, node: u32) -> u32 {
        (self.offsets[node as usize + 1] - self.offsets[node as usize]) as u32
    }

    /// The highest degree; 0 without edges.
    pub fn max_degree(&self) -> u32 {
        self.nodes().map(|node| self.degree(node)).max().unwrap_or(0)
    }

    /// Whether `u` and `v` are linked.
    pub fn has_edge(&self, u: u32, v: u32) -> bool {
        self.neighbors(u).binary_search(&v).is_ok()
    }

    /// Each edge once, as `(low, high)`, ascending.
    pub fn edges(&self) -> impl Iterator<Item = (u32, u32)> + Clone + '_ {
        self.nodes().flat_map(move |u| {
            let row = self.neighbors(u);
            row[row.partition_point(|&v| v < u)..].iter().map(move |&v| (u, v))
        })
    }
}

/// Going through the rows in order must meet each row's lower neighbours in their stored order.
fn check_sorted_rows(offsets: &[usize], neighbors: &[u32]) -> Option<()> {
    let (&end, starts) = offsets.split_last()?;
    (offsets[0] == 0 && end == neighbors.len() && starts.len() <= MAX_NODES).then_some(())?;
    let mut unmet = starts.to_vec();
    for (u, &end) in (0u32..).zip(&offsets[1..]) {
        let mut previous = u;
        for &v in neighbors.get(unmet[u as usize]..end)? {
            let mirror = unmet.get_mut(v as usize)?;
            (v > previous && *neighbors.get(*mirror)? == u).then_some(())?;
            (previous, *mirror) = (v, *mirror + 1);
        }
    }
    Some(())
}
