//! What holds for every seed, and what is refused.

use netgen::{Generator, Model, REVISION, add_noise, derive_seed};
use netgraph::{Graph, NodeLabel};

fn generate(model: Model, nodes: usize, mean_degree: usize, seed: u64) -> Graph {
    Generator::new(model, nodes, mean_degree as f64).unwrap().generate(seed)
}

fn sizes() -> impl Iterator<Item = (usize, usize)> {
    let small = (3..14).flat_map(|nodes| (2..nodes).step_by(2).map(move |degree| (nodes, degree)));
    small.chain([(300, 6), (300, 150), (300, 152), (300, 298), (301, 300)])
}

#[test]
fn rewiring_never_loses_an_edge() {
    for (nodes, degree) in sizes() {
        for (seed, rewiring) in (0..).zip([0.0, 0.1, 0.5, 1.0, 1.0]) {
            for model in [Model::Ws { rewiring }, Model::WsTextbook { rewiring }] {
                let graph = generate(model, nodes, degree, seed);
                assert_eq!(graph.edge_count(), nodes * degree / 2, "{model} {nodes} {degree}");
            }
        }
    }
}

#[test]
fn rewiring_starts_from_a_ring_and_moves_the_stated_share() {
    let off_ring = |model, degree: u32| {
        let graph = generate(model, 1000, degree as usize, 0);
        let far = graph.edges().filter(|(u, v)| (v - u).min(1000 + u - v) > degree / 2);
        far.count() as f64 / graph.edge_count() as f64
    };
    // An end may move into a gap in the ring, so only a small share can be predicted this simply.
    for degree in [40, 600] {
        assert_eq!(off_ring(Model::Ws { rewiring: 0.0 }, degree), 0.0);
        assert!((off_ring(Model::Ws { rewiring: 0.02 }, degree) - 0.0396).abs() < 0.005);
        assert!((off_ring(Model::WsTextbook { rewiring: 0.02 }, degree) - 0.02).abs() < 0.004);
    }
}

#[test]
fn each_new_node_links_to_distinct_older_ones() {
    let alphas = [f64::MIN, -3.0, 0.0, 0.5, 1.0, 2.0, 400.0, f64::MAX];
    let models = alphas.map(|alpha| [Model::Ba { alpha }, Model::BaTextbook { alpha }]);
    for model in models.into_iter().flatten().chain([Model::Dm]) {
        for (nodes, degree) in sizes() {
            let graph = generate(model, nodes, degree, 0);
            for node in 3..nodes {
                let older = graph.neighbors(node as u32).partition_point(|&v| v < node as u32);
                assert_eq!(older, node.min(degree / 2), "{model} {nodes} {degree}");
            }
        }
    }
}

#[test]
fn extreme_exponents_give_stars_and_paths() {
    assert_eq!(generate(Model::BaTextbook { alpha: 1e300 }, 5000, 2, 0).max_degree(), 4999);
    assert!(generate(Model::Ba { alpha: 1000.0 }, 5000, 2, 0).max_degree() > 4980);
    assert_eq!(generate(Model::Ba { alpha: -1.0 }, 5000, 2, 0).max_degree(), 2);
}

#[test]
fn extreme_mean_degrees_give_empty_and_complete_graphs() {
    assert_eq!(generate(Model::Geo, 50, 49, 0).edge_count(), 50 * 49 / 2);
    for model in [Model::Er, Model::Geo] {
        for degree in [1e-12, 5e-324] {
            let graph = Generator::new(model, 1000, degree).unwrap().generate(0);
            assert_eq!((graph.node_count(), graph.edge_count()), (1000, 0));
        }
    }
}

#[test]
fn noise_swaps_the_stated_number_of_edges() {
    for (degree, sigma, swapped) in [(8, 0.0, 0), (8, 0.1, 20), (8, 1.0, 200), (90, 0.2, 450)] {
        let labels = (0..100).map(NodeLabel).collect();
        let graph = generate(Model::Ws { rewiring: 0.1 }, 100, degree, 1);
        let graph = graph.with_labels(labels).unwrap();
        let noisy = add_noise(&graph, sigma, 1).unwrap();
        assert_eq!(noisy.edge_count(), graph.edge_count());
        assert_eq!(noisy.edges().filter(|&(u, v)| !graph.has_edge(u, v)).count(), swapped);
        assert_eq!(noisy.labels(), graph.labels());
    }
    let empty = Graph::from_edges(0, []).unwrap();
    assert_eq!(add_noise(&empty, 0.5, 0), Ok(empty));
}

#[test]
fn noise_treats_all_pairs_alike() {
    let graph = generate(Model::Ws { rewiring: 0.5 }, 12, 4, 0);
    for (sigma, swapped) in [(0.1, 1.0), (0.17, 2.0), (1.0, 12.0)] {
        let noisy: Vec<_> = (0..5000).map(|seed| add_noise(&graph, sigma, seed).unwrap()).collect();
        for (u, v) in (0..12).flat_map(|v| (0..v).map(move |u| (u, v))) {
            let linked = graph.has_edge(u, v);
            let flips = noisy.iter().filter(|noisy| noisy.has_edge(u, v) != linked).count() as f64;
            let expected: f64 = 5000.0 * swapped / if linked { 24.0 } else { 42.0 };
            assert!((flips - expected).abs() < 4.0 * expected.sqrt(), "{flips} for {expected}");
        }
    }
}

#[test]
fn impossible_parameters_are_named() {
    let refusal = |model, nodes, degree| Generator::new(model, nodes, degree).unwrap_err();
    let complete = generate(Model::Geo, 5, 4, 0);
    for (error, message) in [
        (refusal(Model::Er, 1, 1.0), "nodes must be from 2 to 268435456, not 1"),
        (refusal(Model::Er, usize::MAX, 1.0), "nodes must be from 2"),
        (refusal(Model::Er, 9, 9.0), "mean degree must be above 0 and at most 8 for 9 nodes"),
        (refusal(Model::Geo, 9, f64::NAN), "for 9 nodes, not NaN"),
        (refusal(Model::Geo, 9, 0.0), "mean degree must be above 0"),
        (refusal(Model::Dm, 9, 3.0), "mean degree must be an even integer for the dm model, not 3"),
        (refusal(Model::Er, 1_000_000, 1e5), "exceed the limit of 1073741824 edges"),
        (refusal(Model::Ba { alpha: f64::NAN }, 9, 2.0), "alpha must be a finite number, not NaN"),
        (refusal(Model::Ws { rewiring: 1.5 }, 9, 2.0), "rewiring must be from 0 to 1, not 1.5"),
        (add_noise(&complete, 20.0, 0).unwrap_err(), "noise must be from 0 to 1, not 20"),
        (add_noise(&complete, f64::NAN, 0).unwrap_err(), "noise must be from 0 to 1, not NaN"),
        (add_noise(&complete, 0.4, 0).unwrap_err(), "add 2 edges, but the network lacks only 0"),
    ] {
        assert!(error.to_string().contains(message), "{error}");
    }
}

#[test]
fn models_are_read_from_and_written_to_toml() {
    for name in Model::NAMES {
        let model: Model = name.to_uppercase().parse().unwrap();
        assert_eq!(model.name(), name);
        assert_eq!(toml::from_str(&toml::to_string(&model).unwrap()), Ok(model));
    }
    assert_eq!(toml::from_str("model = 'ba'\nalpha = 2"), Ok(Model::Ba { alpha: 2.0 }));
    for (text, message) in [
        ("model = 'er'\nalpha = 2", "the er model takes no alpha"),
        ("model = 'ba'\nrewiring = 0.2", "the ba model takes no rewiring"),
        ("model = 'ba'\nalfa = 2", "unknown field `alfa`"),
        ("model = 'sbm'", "unknown model \"sbm\"; the models are er, ws,"),
    ] {
        let error = toml::from_str::<Model>(text).unwrap_err();
        assert!(error.message().contains(message), "{error}");
    }
}

#[test]
fn derived_seeds_of_nearby_families_differ() {
    let seeds = (0..100).flat_map(|seed| (0..100).map(move |index| derive_seed(seed, index)));
    assert_eq!(seeds.collect::<std::collections::HashSet<_>>().len(), 10_000);
}

/// Stored networks are reused while `REVISION` stands, so a new hash needs a new revision.
#[test]
fn the_revision_pins_the_output() {
    let models = Model::NAMES.map(|name| name.parse().unwrap());
    let mut bytes = Vec::new();
    for model in models.into_iter().chain([0.5, 1.5, 2.0].map(|alpha| Model::Ba { alpha })) {
        for (index, (nodes, degree, sigma)) in (0..).zip([(1000, 8, 0.1), (60, 40, 0.3)]) {
            let graph = generate(model, nodes, degree, derive_seed(7, index));
            for (u, v) in graph.edges().chain(add_noise(&graph, sigma, 7).unwrap().edges()) {
                bytes.extend([u, v].map(u32::to_le_bytes).as_flattened());
            }
        }
    }
    assert_eq!((REVISION, xxhash_rust::xxh3::xxh3_64(&bytes)), (1, 0x5f1365948822ec62));
}
