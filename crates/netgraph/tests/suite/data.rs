//! Direction, weights, columns and names.

use netgraph::Direction::{Both, In, Out};
use netgraph::{Column, Contents, EdgeData, Graph, GraphError, Kind, Kinds, Label, Naming};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

type Entry = ((u32, u32), f32, &'static str, f32);

fn build(nodes: usize, directed: bool, entries: &[Entry]) -> Graph {
    let data = EdgeData {
        directed,
        weights: Some(entries.iter().map(|entry| entry.1).collect()),
        labels: vec![Column::new("bond", entries.iter().map(|entry| Label::of(entry.2)).collect())],
        numbers: vec![Column::new("length", entries.iter().map(|entry| entry.3).collect())],
    };
    let ends: Vec<_> = entries.iter().map(|entry| entry.0).collect();
    Graph::from_edge_list(nodes, &ends, data).unwrap()
}

fn random_entries(random: &mut Xoshiro256PlusPlus) -> Vec<Entry> {
    let entry = |_| {
        let ends = (random.random_range(0..7), random.random_range(0..7));
        let number = if random.random_bool(0.2) { f32::NAN } else { random.random() };
        (ends, random.random_range(-1e3..1e3), ["a", "b", ""][random.random_range(0..3)], number)
    };
    (0..40).map(entry).collect()
}

#[test]
fn repeats_and_ways_merge_as_documented() {
    let entries = [
        ((0, 1), 1.0, "a", 2.0),
        ((0, 1), 2.0, "", f32::NAN),
        ((1, 0), 5.0, "a", 4.0),
        ((2, 1), f32::NAN, "b", f32::INFINITY),
        ((2, 2), 9.0, "c", 9.0),
    ];
    let directed = build(3, true, &entries);
    assert_eq!(directed.directions().unwrap(), [Both, Both, In, Out]);
    assert_eq!(directed.weights().unwrap(), [3.0, 5.0, 1.0, 1.0]);
    assert_eq!(directed.edge_labels()[0].values, ["a", "a", "b", "b"].map(Label::of));
    assert_eq!(directed.edge_numbers()[0].values, [2.0, 4.0, f32::MAX, f32::MAX]);

    let undirected = build(3, false, &entries);
    assert_eq!(undirected.weights().unwrap(), [4.0, 4.0, 1.0, 1.0]);
    assert_eq!(undirected.edge_numbers()[0].values, [3.0, 3.0, f32::MAX, f32::MAX]);
    assert_eq!(directed.without(Kind::Direction.into()), undirected);
    assert_eq!(undirected.without(Kinds::ALL), Graph::from_edges(3, [(0, 1), (1, 2)]).unwrap());
    assert_eq!(Label::of(""), Label::MISSING);
}

#[test]
fn the_order_and_form_of_a_listing_do_not_matter() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for directed in [false, true].repeat(20) {
        let mut entries = random_entries(&mut random);
        let graph = build(7, directed, &entries);
        entries.shuffle(&mut random);
        assert_eq!(build(7, directed, &entries), graph);

        let (ends, data) = graph.to_edge_list();
        assert_eq!(Graph::from_edge_list(7, &ends, data.clone()).unwrap(), graph);
        let offsets = (0..=7).map(|row| ends.partition_point(|&(u, _)| u < row)).collect();
        let targets = ends.iter().map(|&(_, v)| v).collect();
        assert_eq!(Graph::from_rows(offsets, targets, data).unwrap(), graph);
    }
}

#[test]
fn symmetric_rows_give_what_their_list_gives() {
    let ends = [(0, 1), (0, 2), (1, 0), (2, 0)];
    for directed in [false, true] {
        let weights = Some(vec![1.0, f32::NAN, -4.0, 2.0]);
        let data = EdgeData { directed, weights, ..EdgeData::default() };
        let from_rows = Graph::from_rows(vec![0, 2, 3, 4], vec![1, 2, 0, 0], data.clone());
        assert_eq!(from_rows, Graph::from_edge_list(3, &ends, data));
    }
    let damaged = Graph::from_rows(vec![0, 2, 1, 2], vec![1, 0], EdgeData::default());
    assert_eq!(damaged, Err(GraphError::DamagedRows));
    let short = EdgeData { weights: Some(vec![1.0]), ..EdgeData::default() };
    let error = Graph::from_edge_list(3, &ends, short).unwrap_err();
    assert_eq!(error.to_string(), "1 weights were given where 4 are needed");
}

#[test]
fn a_subgraph_keeps_the_data_of_its_nodes_and_edges() {
    let entries = random_entries(&mut Xoshiro256PlusPlus::seed_from_u64(2));
    let with_nodes = |graph: Graph, nodes: &[u32]| {
        let numbers = Column::new("x", nodes.iter().map(|&node| node as f32).collect());
        let keys = nodes.iter().map(|&node| node.into()).collect();
        graph.with_node_numbers(vec![numbers])?.with_names(Naming::Rows, Some(keys))
    };
    let nodes = [5, 0, 6, 2];
    let number = |node| nodes.iter().position(|&kept| kept == node).map(|place| place as u32);
    let inside = |&((u, v), w, label, x): &Entry| Some(((number(u)?, number(v)?), w, label, x));
    let part = build(4, true, &entries.iter().filter_map(inside).collect::<Vec<_>>());
    let whole = with_nodes(build(7, true, &entries), &[0, 1, 2, 3, 4, 5, 6]).unwrap();
    assert_eq!(whole.subgraph(&nodes), with_nodes(part, &nodes).unwrap());
}

#[test]
fn contents_unite_and_say_what_a_graph_lacks() {
    let with_numbers = |names: &[&str]| {
        let columns = names.iter().map(|&name| Column::new(name, vec![0.0; 2])).collect();
        Graph::from_edges(2, [(0, 1)]).unwrap().with_node_numbers(columns).unwrap()
    };
    let rich = build(2, true, &[((0, 1), 1.0, "a", 1.0)]);
    let needed = Contents::of_any([&with_numbers(&["x"]), &rich, &with_numbers(&["y", "x"])]);
    assert_eq!(rich.lacks(&needed).to_string(), "node attributes (x, y)");
    assert_eq!(
        with_numbers(&["y"]).lacks(&needed).to_string(),
        "weights, direction, node attributes (x), edge labels (bond), edge attributes (length)"
    );
    let on_nodes = with_numbers(&["x", "y"]).contents();
    for names in [&["y", "z", "x"][..], &["", ""]] {
        assert!(with_numbers(names).lacks(&on_nodes).is_empty());
    }
    assert!(!with_numbers(&["", "", ""]).lacks(&on_nodes).is_empty());
    let unnamed = Contents::of_any([&with_numbers(&[""]), &with_numbers(&["", "", ""])]);
    assert_eq!(unnamed.to_string(), "node attributes (3 columns)");
    assert!(Graph::from_edges(2, []).unwrap().lacks(&rich.contents()).is_empty());
}

#[test]
fn kinds_are_parsed_and_shown() {
    let kinds: Kinds = "Node_labels, weights".parse().unwrap();
    assert_eq!(kinds.to_string(), "weights, node-labels");
    assert!("colours".parse::<Kinds>().unwrap_err().to_string().contains("edge-labels"));
}
