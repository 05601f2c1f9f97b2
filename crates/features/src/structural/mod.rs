//! Classical measures of a network's structure.

mod degrees;
mod distances;
mod far_distances;
mod spectrum;

use netgraph::Graph;

use degrees::{assortativity, degree_moments};
use distances::Distances;
use spectrum::spectral_radius;

use crate::triangles::triangles_per_node;

const COLUMNS: [&str; 12] = [
    "mean_degree",
    "degree_sd",
    "degree_skewness",
    "degree_kurtosis",
    "hierarchical_degree_2",
    "hierarchical_degree_3",
    "assortativity",
    "mean_clustering",
    "transitivity",
    "mean_path_length",
    "diameter",
    "spectral_radius",
];

/// Twelve classical measures, the baseline that involves no automaton.
///
/// | Column | Measure |
/// |---|---|
/// | `mean_degree`, `degree_sd`, `degree_skewness`, `degree_kurtosis` | Population moments of the degrees; the kurtosis is the excess over 3 |
/// | `hierarchical_degree_2`, `hierarchical_degree_3` | The mean number of nodes at a distance of exactly 2, or 3, from a node |
/// | `assortativity` | Pearson's correlation of the degrees at the two ends of an edge |
/// | `mean_clustering` | The mean local clustering of all nodes, with 0 below degree 2 |
/// | `transitivity` | The share of two-edge paths that a third edge closes |
/// | `mean_path_length`, `diameter` | The mean and the greatest distance between two nodes that a path joins |
/// | `spectral_radius` | The adjacency matrix's greatest eigenvalue, rounded to six decimals |
///
/// A measure that is undefined, such as the assortativity of a regular graph, is 0. Every sum over
/// nodes is taken in integers, so the numbering of the nodes changes no bit.
///
/// # Large networks
///
/// The four measures of distance are exact while at most 4,096 nodes have an edge. Beyond that they
/// are estimated from 512 sources, evenly spaced from a seeded offset among those nodes in
/// [`netgraph::structural_order`], and so stratified by degree. The diameter is then a lower bound,
/// and the estimates are as independent of the numbering as that order is.
///
/// The spectral radius takes at most 500 Lanczos steps. Only long paths and large lattices need
/// more, and theirs comes out too low by some parts in a million.
///
/// ```
/// use llna_features::Structural;
/// use netgraph::Graph;
///
/// let path = Graph::from_edges(4, [(0, 1), (1, 2), (2, 3)])?;
/// let column = Structural::column_names().iter().position(|name| name == "diameter").unwrap();
/// assert_eq!(Structural::describe(&path, 0)[column], 3.0);
/// # Ok::<(), netgraph::GraphError>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Structural;

impl Structural {
    /// The name of each value of [`Structural::describe`].
    pub fn column_names() -> Vec<String> {
        COLUMNS.map(String::from).into()
    }

    /// The measures of `graph`, all finite. Only large networks use `seed`.
    pub fn describe(graph: &Graph, seed: u64) -> Vec<f64> {
        let graph = &*crate::large::localized(graph);
        let [mean_degree, sd, skewness, kurtosis] = degree_moments(graph);
        let [mean_clustering, transitivity] = clustering(graph);
        let distances = Distances::measure(graph, seed);
        let values: [f64; COLUMNS.len()] = [
            mean_degree,
            sd,
            skewness,
            kurtosis,
            distances.mean_nodes_at(2),
            distances.mean_nodes_at(3),
            assortativity(graph),
            mean_clustering,
            transitivity,
            distances.mean(),
            distances.greatest(),
            spectral_radius(graph),
        ];
        values.into()
    }
}

/// The mean local clustering and the transitivity.
fn clustering(graph: &Graph) -> [f64; 2] {
    let pairs = |degree: u64| degree * degree.saturating_sub(1) / 2;
    let mut closed_by_degree = vec![0u64; graph.max_degree() as usize + 1];
    let mut paths = 0u128;
    for (node, triangles) in graph.nodes().zip(triangles_per_node(graph)) {
        closed_by_degree[graph.degree(node) as usize] += triangles;
        paths += u128::from(pairs(graph.degree(node).into()));
    }
    let local: f64 = (0..)
        .zip(&closed_by_degree)
        .map(|(degree, &closed)| ratio(closed as f64, pairs(degree) as f64))
        .sum();
    let closed: u64 = closed_by_degree.iter().sum();
    [ratio(local, graph.node_count() as f64), ratio(closed as f64, paths as f64)]
}

/// The quotient, or 0 where it is undefined.
fn ratio(numerator: f64, denominator: f64) -> f64 {
    if denominator == 0.0 { 0.0 } else { numerator / denominator }
}
