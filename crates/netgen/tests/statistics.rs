//! The models give the statistics of the networks that they stand for.

use std::collections::VecDeque;

use netgen::{Generator, Model};
use netgraph::Graph;

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let values: Vec<_> = values.collect();
    values.iter().sum::<f64>() / values.len() as f64
}

fn mean_degree(graph: &Graph) -> f64 {
    2.0 * graph.edge_count() as f64 / graph.node_count() as f64
}

fn degree_sd(graph: &Graph) -> f64 {
    let centre = mean_degree(graph);
    mean(graph.nodes().map(|node| (f64::from(graph.degree(node)) - centre).powi(2))).sqrt()
}

fn clustering(graph: &Graph) -> f64 {
    mean(graph.nodes().map(|node| {
        let row = graph.neighbors(node);
        let closed: usize =
            row.iter().map(|&u| row.iter().filter(|&&v| graph.has_edge(u, v)).count()).sum();
        closed as f64 / (row.len() * row.len().saturating_sub(1)).max(1) as f64
    }))
}

fn mean_path(graph: &Graph) -> f64 {
    mean(graph.nodes().flat_map(|source| {
        let mut distances = vec![None; graph.node_count()];
        let mut queue = VecDeque::from([(source, 0.0)]);
        distances[source as usize] = Some(0.0);
        while let Some((node, distance)) = queue.pop_front() {
            for &next in graph.neighbors(node) {
                if distances[next as usize].is_none() {
                    distances[next as usize] = Some(distance + 1.0);
                    queue.push_back((next, distance + 1.0));
                }
            }
        }
        distances.into_iter().flatten().filter(|&distance| distance > 0.0)
    }))
}

fn sample(model: Model, nodes: usize, degree: f64, count: u64) -> Vec<Graph> {
    let generator = Generator::new(model, nodes, degree).unwrap();
    (0..count).map(|seed| generator.generate(seed)).collect()
}

#[track_caller]
fn assert_mean(graphs: &[Graph], measure: fn(&Graph) -> f64, expected: f64, tolerance: f64) {
    let found = mean(graphs.iter().map(measure));
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected} ± {tolerance}");
}

/// The expectations are the means of ten of the authors' networks, and the tolerances the spread
/// between those networks, about three standard errors.
#[test]
fn the_papers_variants_match_the_authors_networks() {
    for (name, degree, [sd, local, path]) in [
        ("er", 8.0, [(2.75, 0.12), (0.015, 0.002), (3.22, 0.03)]),
        ("ws", 8.0, [(1.23, 0.05), (0.349, 0.011), (3.88, 0.03)]),
        ("ba", 8.0, [(16.5, 0.5), (0.286, 0.013), (2.49, 0.02)]),
        // Their geographic networks overshoot the nominal mean degree of 8.
        ("geo", 8.3, [(3.15, 0.16), (0.166, 0.007), (4.38, 0.08)]),
    ] {
        let graphs = sample(name.parse().unwrap(), 500, degree, 50);
        assert_mean(&graphs, degree_sd, sd.0, sd.1);
        assert_mean(&graphs, clustering, local.0, local.1);
        assert_mean(&graphs, mean_path, path.0, path.1);
    }
}

#[test]
fn the_textbook_variants_have_their_own_statistics() {
    assert_mean(&sample("ws-textbook".parse().unwrap(), 500, 8.0, 50), clustering, 0.47, 0.011);
    assert_mean(&sample("ba-textbook".parse().unwrap(), 500, 8.0, 50), degree_sd, 7.4, 0.3);
}

#[test]
fn classic_dorogovtsev_mendes_has_its_known_clustering() {
    let limit = 2.0 * std::f64::consts::PI.powi(2) - 19.0;
    assert_mean(&sample(Model::Dm, 5000, 4.0, 10), clustering, limit, 0.002);
}

#[test]
fn the_mean_degree_is_met_at_any_density() {
    for (nodes, degree, count) in
        [(10, 3.0, 4000), (200, 0.5, 1000), (200, 150.0, 100), (50_000, 7.3, 2)]
    {
        assert_mean(&sample(Model::Geo, nodes, degree, count), mean_degree, degree, degree / 50.0);
        let expected = degree * (nodes - 1) as f64 / nodes as f64;
        assert_mean(&sample(Model::Er, nodes, degree, count), mean_degree, expected, degree / 50.0);
    }
}

#[test]
fn the_fourth_node_of_a_tree_attaches_by_the_stated_weights() {
    // Where node 2 chose node 0, the three have received 2, 0 and 0 links: degrees 2, 1 and 1.
    for (model, expected) in [
        (Model::Ba { alpha: 2.0 }, 5.0 / 7.0),
        (Model::Ba { alpha: 0.5 }, (2f64.sqrt() + 1.0) / (2f64.sqrt() + 3.0)),
        (Model::Ba { alpha: 0.0 }, 1.0 / 3.0),
        (Model::BaTextbook { alpha: 2.0 }, 5.0 / 9.0),
        (Model::BaTextbook { alpha: -1.0 }, 1.5 / 5.5),
    ] {
        let mut graphs = sample(model, 4, 2.0, 40_000);
        graphs.retain(|graph| graph.has_edge(2, 0));
        assert_mean(&graphs, |graph| f64::from(graph.has_edge(3, 0)), expected, 0.012);
    }
}
