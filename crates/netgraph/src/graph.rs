//! The graph type.

use std::ops::Range;

use crate::data::Data;
use crate::error::{GraphError, MAX_NODES};

/// A simple undirected graph on the nodes `0..node_count()`, which may carry more: direction,
/// weights, and columns of labels and numbers on its nodes and edges. A plain graph pays nothing
/// for those, and they never change the topology.
///
/// Methods that take a node index like a slice does: they panic if the graph lacks it.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Graph {
    pub(crate) offsets: Box<[usize]>,
    pub(crate) neighbors: Box<[u32]>,
    pub(crate) data: Option<Box<Data>>,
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
            Some(()) => Ok(Self::plain(offsets, neighbors)),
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
        Self::plain(offsets, neighbors)
    }

    pub(crate) fn plain(offsets: Vec<usize>, neighbors: Vec<u32>) -> Self {
        Self { offsets: offsets.into(), neighbors: neighbors.into(), data: None }
    }

    #[inline]
    pub(crate) fn data(&self) -> &Data {
        self.data.as_deref().unwrap_or(Data::NONE)
    }

    pub(crate) fn changed(self, change: impl FnOnce(&mut Data)) -> Self {
        let mut data = self.data.map(|data| *data).unwrap_or_default();
        change(&mut data);
        Self { data: data.boxed(), ..self }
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
        &self.neighbors[self.arcs(node)]
    }

    /// The arcs from `node` to each of its neighbours, in their order. An edge is two arcs, one
    /// from each end, and an arc is an index into [`Graph::weights`] and the like.
    #[inline]
    pub fn arcs(&self, node: u32) -> Range<usize> {
        self.offsets[node as usize]..self.offsets[node as usize + 1]
    }

    /// The arc from `u` to `v`, if they are linked.
    pub fn arc(&self, u: u32, v: u32) -> Option<usize> {
        self.neighbors(u).binary_search(&v).ok().map(|place| self.offsets[u as usize] + place)
    }

    /// The compressed rows: each node's first arc and then the number of arcs, and the neighbour
    /// that each arc leads to.
    #[inline]
    pub fn rows(&self) -> (&[usize], &[u32]) {
        (&self.offsets, &self.neighbors)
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
        self.arc(u, v).is_some()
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
