//! Which named nodes and edges a network has, and their weights.

use netgraph::{Contents, Direction, Graph};
use serde::{Deserialize, Serialize};

use crate::bank::with_ways_of;

/// Sparse vectors for networks whose nodes are the same things in each, such as brain regions or
/// metabolites. Each is a list of keys and values by ascending key, in which an absent key is 0.
///
/// Stored models rest on the keys, which come from [`Graph::node_key`] alone.
///
/// ```
/// use llna_features::Names;
/// use netgraph::{EdgeData, Graph};
///
/// let data = EdgeData { weights: Some(vec![-1.0]), ..EdgeData::default() };
/// let graph = Graph::from_edge_list(3, &[(2, 0)], data)?;
/// let names = Names { weights: true, ..Names::default() };
/// assert_eq!(names.nodes(&graph).len(), 3);
/// assert_eq!(names.edges(&graph), [(names.edge_key(&graph, 0, 2), -2f32.ln())]);
/// # Ok::<(), netgraph::GraphError>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Names {
    /// Whether an edge of weight w has the value s·ln(1 + |w|/s), with the sign of w, rather than 1.
    /// A network without weights then has weights of 1.
    pub weights: bool,
    /// Whether each way of an edge has its own key. An undirected edge then points both ways.
    pub direction: bool,
    /// The s above is 2 to this power. Weights well below s stay nearly as they are.
    pub knee: i8,
}

impl Names {
    /// Reads the weights and direction that `contents` has.
    pub fn reading(contents: &Contents) -> Self {
        Self { weights: contents.weights, direction: contents.direction, knee: 0 }
    }

    /// The same with a knee far above the weights, if their ascending `quantiles` show no heavy
    /// tail. A logarithm would then only shrink changes in the heavier edges against the noise of
    /// the others, as among correlations. It still tames a stray huge weight.
    pub fn suited_to(self, quantiles: &[f32]) -> Self {
        let [low, .., high] = *quantiles else { return self };
        let quartiles = quantiles[3 * quantiles.len() / 4] - quantiles[quantiles.len() / 4];
        // From the 3rd to the 97th percentile, a normal distribution spans 2.8 times its quartiles.
        if high - low > 3.5 * quartiles {
            return self;
        }
        let (_, exponent) = libm::frexpf(low.abs().max(high.abs()));
        Self { knee: (exponent + 4).clamp(-60, 60) as i8, ..self }
    }

    /// The value 1 under each node's [`Graph::node_key`]. Nodes of one name add up.
    pub fn nodes(&self, graph: &Graph) -> Vec<(u64, f32)> {
        by_key(graph.nodes().map(|node| (graph.node_key(node), 1.0)).collect())
    }

    /// The value of each edge under its [`Names::edge_key`].
    pub fn edges(&self, graph: &Graph) -> Vec<(u64, f32)> {
        let mut entries = Vec::with_capacity(graph.edge_count());
        self.for_each_edge(graph, |u, v, value| entries.push((self.edge_key(graph, u, v), value)));
        by_key(entries)
    }

    /// Hands `take` the ends and the value of each entry of [`Names::edges`], by ascending ends.
    pub fn for_each_edge(&self, graph: &Graph, mut take: impl FnMut(u32, u32, f32)) {
        let graph = &*with_ways_of(graph, self.direction || !self.weights);
        let (weights, directions) = (graph.weights(), graph.directions());
        let knee = libm::ldexpf(1.0, self.knee.into());
        for u in graph.nodes() {
            let row = graph.neighbors(u);
            let first = if self.direction { 0 } else { row.partition_point(|&v| v < u) };
            for (arc, &v) in graph.arcs(u).zip(row).skip(first) {
                if self.direction && directions.is_some_and(|all| all[arc] == Direction::In) {
                    continue;
                }
                let weight = weights.map_or(1.0, |all| all[arc]);
                let value =
                    || knee * libm::log1pf((weight.abs() / knee).min(f32::MAX)).copysign(weight);
                take(u, v, if self.weights { value() } else { 1.0 });
            }
        }
    }

    /// The key of the edge from `u` to `v`.
    #[inline]
    pub fn edge_key(&self, graph: &Graph, u: u32, v: u32) -> u64 {
        let (u, v) = (graph.node_key(u), graph.node_key(v));
        let (first, second) = if self.direction { (u, v) } else { (u.min(v), u.max(v)) };
        // Small numbers are joined as they are, so a matrix's keys come out sorted.
        if (first | second) >> 32 == 0 {
            return first << 32 | second;
        }
        xxhash_rust::xxh3::xxh3_64_with_seed(&first.to_le_bytes(), second)
    }
}

/// Sorts, and adds up the values of a key in an order that the numbering does not change.
fn by_key(mut entries: Vec<(u64, f32)>) -> Vec<(u64, f32)> {
    entries.sort_unstable_by_key(|&(key, _)| key);
    for same in entries.chunk_by_mut(|a, b| a.0 == b.0).filter(|same| same.len() > 1) {
        same.sort_unstable_by(|a, b| a.1.total_cmp(&b.1));
        same[0].1 = same.iter().map(|&(_, value)| value).sum();
    }
    entries.dedup_by_key(|&mut (key, _)| key);
    entries
}
