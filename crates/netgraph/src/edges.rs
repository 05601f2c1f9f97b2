//! The edges' direction, weights, labels and numbers.

use crate::column::{Column, Direction, Label};
use crate::data::{Data, pick, pick_columns};
use crate::error::{GraphError, check_count};
use crate::graph::Graph;
use crate::merge::{Labels, Merge, Numbers, Weights};

/// What a list of edges carries. Each column has one value for each entry of the list.
///
/// Self-loops are dropped. Entries that join the same two nodes become one edge, in a way that
/// does not depend on the order of the list:
///
/// | | Repeats of `(u, v)` | `(u, v)` and `(v, u)`, if undirected |
/// |---|---|---|
/// | Weights | add up | give their mean |
/// | Numbers | give the mean of those not missing | likewise |
/// | Labels | give one label for the set of those not missing | likewise |
///
/// If directed, `(u, v)` and `(v, u)` keep their own values.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct EdgeData {
    /// Whether each entry points from its first node to its second.
    pub directed: bool,
    /// The weights, of any sign. NaN counts as 1, and an infinite one as the largest finite one.
    pub weights: Option<Vec<f32>>,
    /// The columns of labels.
    pub labels: Vec<Column<Label>>,
    /// The columns of numbers. NaN is a missing one.
    pub numbers: Vec<Column<f32>>,
}

impl EdgeData {
    fn check(&self, entries: usize) -> Result<(), GraphError> {
        check_count("weights", self.weights.as_ref().map_or(entries, Vec::len), entries)?;
        self.labels.iter().try_for_each(|c| check_count("edge labels", c.values.len(), entries))?;
        self.numbers.iter().try_for_each(|c| check_count("edge numbers", c.values.len(), entries))
    }
}

impl Graph {
    /// Builds a graph from edges in any order, and what they carry.
    pub fn from_edge_list(
        nodes: usize,
        ends: &[(u32, u32)],
        data: EdgeData,
    ) -> Result<Self, GraphError> {
        data.check(ends.len())?;
        let graph = Self::from_edges(nodes, ends.iter().copied())?;
        if data == EdgeData::default() {
            return Ok(graph);
        }
        let data = Placement::of_list(&graph, ends).place(data);
        Ok(Self { data: data.boxed(), ..graph })
    }

    /// The same from a matrix in compressed rows: row `u` lists `targets[offsets[u]..offsets[u + 1]]`.
    /// It is far quicker if [`Graph::from_sorted_rows`] would take the matrix.
    pub fn from_rows(
        offsets: Vec<usize>,
        targets: Vec<u32>,
        data: EdgeData,
    ) -> Result<Self, GraphError> {
        data.check(targets.len())?;
        let (offsets, targets) = match Self::from_sorted_rows(offsets, targets) {
            Ok(graph) if data == EdgeData::default() => return Ok(graph),
            Ok(graph) => {
                let data = Placement::of_rows(&graph).place(data);
                return Ok(Self { data: data.boxed(), ..graph });
            }
            Err(matrix) => matrix,
        };
        let is_whole = offsets.first() == Some(&0) && offsets.last() == Some(&targets.len());
        if !is_whole || !offsets.is_sorted() {
            return Err(GraphError::DamagedRows);
        }
        let mut ends = Vec::with_capacity(targets.len());
        for (source, row) in (0..).zip(offsets.windows(2)) {
            ends.extend(targets[row[0]..row[1]].iter().map(|&target| (source, target)));
        }
        Self::from_edge_list(offsets.len() - 1, &ends, data)
    }

    /// The ascending list from which [`Graph::from_edge_list`] builds these edges again: each edge
    /// once, or if the graph is directed, once for each way that it points.
    pub fn to_edge_list(&self) -> (Vec<(u32, u32)>, EdgeData) {
        let (mut ends, mut arcs) = (Vec::new(), Vec::new());
        for u in self.nodes() {
            for (arc, &v) in self.arcs(u).zip(self.neighbors(u)) {
                if self.directions().map_or(u < v, |all| all[arc] != Direction::In) {
                    ends.push((u, v));
                    arcs.push(arc);
                }
            }
        }
        let arcs = arcs.iter().copied();
        let data = EdgeData {
            directed: self.directions().is_some(),
            weights: self.weights().map(|all| pick(all, arcs.clone())),
            labels: pick_columns(self.edge_labels(), arcs.clone()),
            numbers: pick_columns(self.edge_numbers(), arcs),
        };
        (ends, data)
    }

    /// The direction of each arc, if the graph is directed. See [`Graph::arcs`].
    pub fn directions(&self) -> Option<&[Direction]> {
        self.data().directions.as_deref()
    }

    /// The finite weight of each arc, if the graph has weights. An arc from `u` to `v` has the
    /// weight of that way, or if the edge only points from `v` to `u`, of that. So do the columns.
    pub fn weights(&self) -> Option<&[f32]> {
        self.data().weights.as_deref()
    }

    /// The columns of edge labels, with one value an arc.
    pub fn edge_labels(&self) -> &[Column<Label>] {
        &self.data().edge_labels
    }

    /// The columns of edge numbers, with one value an arc, each finite or NaN.
    pub fn edge_numbers(&self) -> &[Column<f32>] {
        &self.data().edge_numbers
    }

    /// For each arc from `u` to `v`, the arc from `v` to `u`.
    pub fn reverse_arcs(&self) -> Vec<usize> {
        // Going through the rows in order meets each row's entries in their order.
        let mut unmet = self.offsets.to_vec();
        let meet = |&neighbor: &u32| {
            let arc = &mut unmet[neighbor as usize];
            std::mem::replace(arc, *arc + 1)
        };
        self.neighbors.iter().map(meet).collect()
    }

    /// The same graph without direction, where the two ways of an edge merge as in [`EdgeData`].
    pub(crate) fn undirected(self) -> Self {
        if self.directions().is_none() {
            return self;
        }
        let placement = Placement::of_rows(&self);
        self.changed(|data| {
            let arcs = EdgeData {
                directed: false,
                weights: data.weights.take(),
                labels: std::mem::take(&mut data.edge_labels),
                numbers: std::mem::take(&mut data.edge_numbers),
            };
            let Data { directions, weights, edge_labels, edge_numbers, .. } = placement.place(arcs);
            (data.directions, data.weights) = (directions, weights);
            (data.edge_labels, data.edge_numbers) = (edge_labels, edge_numbers);
        })
    }
}

const UNLISTED: usize = usize::MAX;

/// Which entries of a list stand for each arc of a graph.
struct Placement {
    /// An entry for each arc, or [`UNLISTED`]. `None` if the entries are the arcs.
    entries: Option<Vec<usize>>,
    /// The other entries, each after its arc, ascending.
    repeats: Vec<(usize, usize)>,
    reverse: Vec<usize>,
}

impl Placement {
    fn of_rows(graph: &Graph) -> Self {
        Self { entries: None, repeats: Vec::new(), reverse: graph.reverse_arcs() }
    }

    fn of_list(graph: &Graph, ends: &[(u32, u32)]) -> Self {
        let (mut entries, mut repeats) = (vec![UNLISTED; graph.neighbors.len()], Vec::new());
        let mut next = 0;
        for (entry, &(u, v)) in ends.iter().enumerate() {
            // Most lists are sorted, which spares the search.
            let is_next = graph.arcs(u).contains(&next) && graph.neighbors[next] == v;
            let Some(arc) = is_next.then_some(next).or_else(|| graph.arc(u, v)) else { continue };
            match entries[arc] {
                UNLISTED => entries[arc] = entry,
                _ => repeats.push((arc, entry)),
            }
            next = arc + 1;
        }
        repeats.sort_unstable();
        Self { entries: Some(entries), repeats, reverse: graph.reverse_arcs() }
    }

    fn direction(&self, arc: usize) -> Direction {
        match &self.entries {
            Some(entries) if entries[arc] == UNLISTED => Direction::In,
            Some(entries) if entries[self.reverse[arc]] == UNLISTED => Direction::Out,
            _ => Direction::Both,
        }
    }

    fn place(&self, data: EdgeData) -> Data {
        let EdgeData { directed, weights, labels, numbers } = data;
        let directions = (0..self.reverse.len()).map(|arc| self.direction(arc));
        let label_column = |Column { name, values }| {
            Column::new(name, self.place_values::<Labels>(values, directed))
        };
        let number_column = |Column { name, values }| {
            Column::new(name, self.place_values::<Numbers>(values, directed))
        };
        Data {
            directions: directed.then(|| directions.collect()),
            weights: weights.map(|weights| self.place_values::<Weights>(weights, directed)),
            edge_labels: labels.into_iter().map(label_column).collect(),
            edge_numbers: numbers.into_iter().map(number_column).collect(),
            ..Data::default()
        }
    }

    /// Turns one value an entry into one an arc.
    fn place_values<M: Merge>(&self, mut listed: Vec<M::Value>, directed: bool) -> Vec<M::Value> {
        listed.iter_mut().for_each(|value| *value = M::single(*value));
        let mut placed = match &self.entries {
            None => listed,
            Some(entries) => {
                // An unlisted arc gets any value for now.
                let last = listed.len().saturating_sub(1);
                let mut placed = pick(&listed, entries.iter().map(|&entry| entry.min(last)));
                let mut values = Vec::new();
                for repeats in self.repeats.chunk_by(|a, b| a.0 == b.0) {
                    let arc = repeats[0].0;
                    values.clear();
                    values.extend(repeats.iter().map(|&(_, entry)| listed[entry]));
                    values.push(placed[arc]);
                    placed[arc] = M::repeats(&mut values);
                }
                placed
            }
        };
        for (arc, &reverse) in self.reverse.iter().enumerate().filter(|(arc, other)| arc < other) {
            match self.direction(arc) {
                Direction::Out => placed[reverse] = placed[arc],
                Direction::In => placed[arc] = placed[reverse],
                Direction::Both if directed => {}
                Direction::Both => {
                    placed[arc] = M::ways(placed[arc], placed[reverse]);
                    placed[reverse] = placed[arc];
                }
            }
        }
        placed.shrink_to_fit();
        placed
    }
}
