//! Measures of the degrees alone.

use netgraph::Graph;

use super::ratio;

/// The mean, standard deviation, skewness and excess kurtosis.
pub(super) fn degree_moments(graph: &Graph) -> [f64; 4] {
    let mut counts = vec![0u32; graph.max_degree() as usize + 1];
    for node in graph.nodes() {
        counts[graph.degree(node) as usize] += 1;
    }
    let nodes = graph.node_count() as f64;
    let mean = ratio(2.0 * graph.edge_count() as f64, nodes);
    let mut sums = [0.0; 3];
    for (degree, count) in (0u32..).zip(counts) {
        let deviation = f64::from(degree) - mean;
        let mut term = f64::from(count) * deviation;
        for sum in &mut sums {
            term *= deviation;
            *sum += term;
        }
    }
    let [variance, third, fourth] = sums.map(|sum| ratio(sum, nodes));
    if variance == 0.0 {
        return [mean, 0.0, 0.0, 0.0];
    }
    let sd = variance.sqrt();
    [mean, sd, third / (variance * sd), fourth / (variance * variance) - 3.0]
}

/// Newman's degree assortativity.
pub(super) fn assortativity(graph: &Graph) -> f64 {
    // Sums over both directions of each edge.
    let (mut degrees, mut squares, mut products) = (0i128, 0i128, 0i128);
    for node in graph.nodes() {
        let degree = i128::from(graph.degree(node));
        let around: u64 = graph.neighbors(node).iter().map(|&v| u64::from(graph.degree(v))).sum();
        degrees += degree * degree;
        squares += degree * degree * degree;
        products += degree * i128::from(around);
    }
    let ends = 2 * graph.edge_count() as i128;
    ratio((ends * products - degrees * degrees) as f64, (ends * squares - degrees * degrees) as f64)
}
