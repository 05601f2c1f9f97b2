//! The named nodes and edges.

use llna_features::Names;
use netgraph::{EdgeData, Graph, Label, Naming};

fn named(names: &[&str], directed: bool, edges: &[(u32, u32, f32)]) -> Graph {
    let ends: Vec<_> = edges.iter().map(|&(u, v, _)| (u, v)).collect();
    let weights = Some(edges.iter().map(|edge| edge.2).collect());
    let data = EdgeData { directed, weights, ..EdgeData::default() };
    let keys = names.iter().map(|name| Label::of(name).0).collect();
    let graph = Graph::from_edge_list(names.len(), &ends, data).unwrap();
    graph.with_names(Naming::Text, Some(keys)).unwrap()
}

fn value(names: Names, graph: &Graph, u: u32, v: u32) -> Option<f32> {
    let key = names.edge_key(graph, u, v);
    names.edges(graph).iter().find(|entry| entry.0 == key).map(|entry| entry.1)
}

#[test]
fn entries_follow_the_names_and_not_the_numbering() {
    let graph = named(&["a", "b", "c", "d"], true, &[(0, 1, 3.0), (1, 0, 1.0), (2, 1, -7.0)]);
    let renumbered = graph.subgraph(&[2, 3, 1, 0]);
    let renamed = named(&["a", "b", "x", "d"], true, &[(0, 1, 3.0), (1, 0, 1.0), (2, 1, -7.0)]);
    for (weights, direction) in [(false, false), (false, true), (true, false), (true, true)] {
        let names = Names { weights, direction, knee: 0 };
        for entries in [Names::nodes, Names::edges] {
            assert!(entries(&names, &graph).is_sorted_by(|a, b| a.0 < b.0));
            assert_eq!(entries(&names, &graph), entries(&names, &renumbered));
            assert_ne!(entries(&names, &graph), entries(&names, &renamed));
        }
    }
}

#[test]
fn values_keep_sign_and_direction_if_those_are_read() {
    let graph = named(&["a", "b", "c"], true, &[(0, 1, 3.0), (1, 0, 1.0), (2, 1, -7.0)]);
    let values = |weights, direction| {
        [(0, 1), (1, 0), (1, 2), (2, 1)]
            .map(|(u, v)| value(Names { weights, direction, knee: 0 }, &graph, u, v))
    };
    let ln = |x: f32| Some(libm::logf(x.abs()).copysign(x));
    assert_eq!(values(true, true), [ln(4.0), ln(2.0), None, ln(-8.0)]);
    assert_eq!(values(true, false), [ln(3.0), ln(3.0), ln(-8.0), ln(-8.0)]);
    assert_eq!(values(false, true), [Some(1.0), Some(1.0), None, Some(1.0)]);
}

#[test]
fn nodes_of_one_name_add_up() {
    let graph = named(&["a", "b", "b"], false, &[(0, 1, 1.0), (0, 2, 1.0)]);
    assert!(Names::default().nodes(&graph).contains(&(Label::of("b").0, 2.0)));
    assert_eq!(value(Names::default(), &graph, 0, 1), Some(2.0));
}

#[test]
fn only_heavy_tailed_weights_are_bent() {
    let graph = named(&["a", "b", "c"], false, &[(0, 1, -0.8), (1, 2, f32::INFINITY)]);
    let names = Names { weights: true, ..Names::default() };
    assert_eq!(names.suited_to(&[1.0, 2.0, 3.0, 4.0, 6.0, 9.0, 20.0, 900.0]), names);
    let straight = names.suited_to(&[-0.4, 0.0, 0.2, 0.4, 0.8]);
    assert!((value(straight, &graph, 0, 1).unwrap() + 0.8).abs() < 0.02);
    assert!(value(straight, &graph, 1, 2).unwrap() < 2000.0);
}
