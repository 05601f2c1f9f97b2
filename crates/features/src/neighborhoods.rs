//! Exact counts of the nodes' labelled surroundings.

use netgraph::{Column, Contents, Graph, Label, find_column};

/// A neighbourhood reaches up to this many edges from its centre.
const RADIUS: usize = 2;

/// Of more label columns than this, the later ones count only as part of the joint label.
const MOST_COLUMNS: usize = 8;

/// How often each labelled neighbourhood occurs, as keys and counts by ascending key.
///
/// A node's neighbourhood of radius 0 is its label. That of radius r + 1 is its own of radius r
/// with those of its neighbours, each beside the labels of the edge that leads there: the colours
/// of Weisfeiler and Leman. They are counted up to radius 2, for each column of node labels alone
/// and for all together. In the path C–C–O, say, radius 1 gives C(C), C(C, O) and O(C) once each.
///
/// A target that adds up over the nodes, such as solubility, is nearly linear in these counts. The
/// bank's counts are sums over the nodes too, but each mixes many neighbourhoods.
///
/// `used` names the columns of node and edge labels to read; without node labels there are no
/// counts. Stored models rest on the keys, which do not depend on the numbering of the nodes.
///
/// ```
/// use llna_features::neighborhood_counts;
/// use netgraph::{Graph, Label};
///
/// let labels = ["C", "C", "O"].map(Label::of).to_vec();
/// let path = Graph::from_edges(3, [(0, 1), (1, 2)])?.with_labels(labels)?;
/// assert_eq!(neighborhood_counts(&path, &path.contents()).len(), 2 + 3 + 3);
/// # Ok::<(), netgraph::GraphError>(())
/// ```
pub fn neighborhood_counts(graph: &Graph, used: &Contents) -> Vec<(u64, f32)> {
    let mut counts = Vec::new();
    for_each_coloring(graph, used, |keys| {
        keys.sort_unstable();
        counts.extend(keys.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as f32)));
    });
    counts
}

/// For each node, the sum of `derivative` over the keys of the neighbourhoods centred on it. Given
/// a decision value's derivative by each count, that is the node's part in the decision.
pub fn neighborhood_scores(
    graph: &Graph,
    used: &Contents,
    derivative: impl Fn(u64) -> f64,
) -> Vec<f64> {
    let mut scores = vec![0.0; graph.node_count()];
    for_each_coloring(graph, used, |keys| {
        scores.iter_mut().zip(keys).for_each(|(score, key)| *score += derivative(*key));
    });
    scores
}

/// Hands `take` a key for each node, once for each column and radius. A key's highest byte counts
/// these calls, so the keys of each come after all earlier ones, and only short runs need sorting.
fn for_each_coloring(graph: &Graph, used: &Contents, mut take: impl FnMut(&mut [u64])) {
    let (nodes, arcs) = (graph.node_count(), 2 * graph.edge_count());
    let node_columns = columns(&used.node_labels, graph.node_labels());
    let edge_colors = joint_colors(&columns(&used.edge_labels, graph.edge_labels()), arcs);
    let alone = node_columns.chunks(1).take(MOST_COLUMNS);
    let together = (node_columns.len() > 1).then_some(&node_columns[..]);
    let (mut next, mut calls) = (Vec::with_capacity(nodes), 0u64);
    for chosen in alone.chain(together) {
        let mut colors = joint_colors(chosen, nodes);
        for radius in 0..=RADIUS {
            if radius > 0 {
                next.clear();
                next.extend(graph.nodes().map(|node| {
                    let around = graph.neighbors(node).iter().zip(&edge_colors[graph.arcs(node)]);
                    // The rotation keeps an edge's label from cancelling an equal one of a node.
                    let around = around
                        .map(|(&other, edge)| mix(colors[other as usize] ^ edge.rotate_left(17)));
                    mix(around.fold(colors[node as usize], u64::wrapping_add))
                }));
                std::mem::swap(&mut colors, &mut next);
            }
            next.clear();
            next.extend(colors.iter().map(|color| calls << 56 | color >> 8));
            take(&mut next);
            calls += 1;
        }
    }
}

/// The labels of each `wanted` column, which are none if the graph lacks it.
fn columns<'a>(wanted: &[String], held: &'a [Column<Label>]) -> Vec<&'a [Label]> {
    let lone = (wanted.len() == 1 && held.len() == 1).then_some(0);
    let place = |index| find_column(wanted, index, held).or(lone);
    (0..wanted.len()).map(|index| place(index).map_or(&[][..], |at| &held[at].values)).collect()
}

/// A hash of all the labels of each of `count` nodes or arcs.
fn joint_colors(columns: &[&[Label]], count: usize) -> Vec<u64> {
    let mut colors = vec![0; count];
    for column in columns {
        for (at, color) in colors.iter_mut().enumerate() {
            *color = mix(*color ^ column.get(at).unwrap_or(&Label::MISSING).0);
        }
    }
    colors
}

/// The two halves of a 128-bit product, folded together.
fn mix(value: u64) -> u64 {
    let product = u128::from(value ^ 0x9e37_79b9_7f4a_7c15) * 0xbf58_476d_1ce4_e5b9;
    product as u64 ^ (product >> 64) as u64
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use netgraph::EdgeData;
    use rand::seq::SliceRandom;
    use rand::{RngExt, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;

    /// A random graph with two label columns on the nodes and one on the edges. `numbering` changes
    /// only the numbers of its nodes.
    fn random_graph(seed: u64, numbering: u64) -> Graph {
        let mut order: Vec<u32> = (0..12).collect();
        order.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(numbering));
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut below = |bound: usize| random.random_range(0..bound);
        let ends: Vec<_> = (0..11).map(|node| (order[node + 1], order[below(node + 1)])).collect();
        let kinds = Column::new("kind", ends.iter().map(|_| Label(below(2) as u64)).collect());
        let columns = ["a", "b"].map(|name| {
            let mut labels = vec![Label::MISSING; 12];
            order.iter().for_each(|&node| labels[node as usize] = Label(below(2) as u64));
            Column::new(name, labels)
        });
        let data = EdgeData { labels: vec![kinds], ..EdgeData::default() };
        Graph::from_edge_list(12, &ends, data).unwrap().with_node_labels(columns.into()).unwrap()
    }

    /// A neighbourhood written out in full.
    fn text(graph: &Graph, columns: &[usize], node: u32, radius: usize) -> String {
        if radius == 0 {
            let label = |&column: &usize| graph.node_labels()[column].values[node as usize];
            return format!("{columns:?}{:?}", Vec::from_iter(columns.iter().map(label)));
        }
        let edges = graph.arcs(node).map(|arc| graph.edge_labels()[0].values[arc].0);
        let others = graph.neighbors(node).iter().map(|&it| text(graph, columns, it, radius - 1));
        let mut around: Vec<_> = edges.zip(others).collect();
        around.sort();
        format!("{}{around:?}", text(graph, columns, node, radius - 1))
    }

    fn product<K: Ord>(a: &BTreeMap<K, f32>, b: &BTreeMap<K, f32>) -> f32 {
        a.iter().filter_map(|(key, count)| Some(count * b.get(key)?)).sum()
    }

    #[test]
    fn keys_are_equal_exactly_where_neighborhoods_are() {
        let both = |seed| {
            let (graph, renumbered) = (random_graph(seed, 0), random_graph(seed, seed + 1));
            let counts = neighborhood_counts(&renumbered, &graph.contents());
            assert!(counts.is_sorted_by(|a, b| a.0 < b.0));
            let mut texts = BTreeMap::new();
            for columns in [&[0][..], &[1], &[0, 1]] {
                for (node, radius) in graph.nodes().flat_map(|node| [0, 1, 2].map(|r| (node, r))) {
                    *texts.entry(text(&graph, columns, node, radius)).or_insert(0.0) += 1.0;
                }
            }
            (BTreeMap::from_iter(counts), texts)
        };
        let all: Vec<_> = (0..20).map(both).collect();
        for (keys, texts) in &all {
            all.iter()
                .for_each(|other| assert_eq!(product(keys, &other.0), product(texts, &other.1)));
        }
    }

    #[test]
    fn a_node_scores_the_neighborhoods_centered_on_it() {
        let labels = ["C", "C", "O"].map(Label::of).to_vec();
        let path = Graph::from_edges(3, [(0, 1), (1, 2)]).unwrap().with_labels(labels).unwrap();
        let counts = BTreeMap::from_iter(neighborhood_counts(&path, &path.contents()));
        let scores = neighborhood_scores(&path, &path.contents(), |key| counts[&key].into());
        assert_eq!(scores, [4.0, 4.0, 3.0]);
        assert!(neighborhood_counts(&path, &Contents::default()).is_empty());
    }

    #[test]
    fn keys_never_change() {
        let graph = random_graph(0, 0);
        let keys = neighborhood_counts(&graph, &graph.contents()).into_iter().map(|entry| entry.0);
        assert_eq!(keys.fold(0, u64::wrapping_add), 5_458_388_573_786_508_607);
    }
}
