//! Drawings of scored networks.

use std::collections::HashMap;

use llna_plot::ScoredNetwork;

use crate::words;

fn scored(nodes: u32, edges: impl IntoIterator<Item = [u32; 2]>) -> ScoredNetwork {
    ScoredNetwork {
        names: (0..nodes).map(|node| format!("node{node}")).collect(),
        scores: vec![0.01; nodes as usize],
        edges: edges.into_iter().collect(),
        ..ScoredNetwork::default()
    }
}

fn ring(nodes: u32) -> ScoredNetwork {
    scored(nodes, (0..nodes).map(|node| [node, (node + 1) % nodes]))
}

/// The centre, radius and colour of each node that is drawn, by its number.
fn discs(network: &ScoredNetwork) -> HashMap<u32, ([f64; 3], String)> {
    let file = network.to_svg().unwrap();
    let document = roxmltree::Document::parse(&file).unwrap();
    let circles = document.descendants().filter(|element| element.has_tag_name("circle"));
    let disc = |circle: roxmltree::Node| {
        let title = circle.prev_sibling().unwrap().text().unwrap();
        let number = title.lines().next().unwrap()["node".len()..].parse().unwrap();
        let shape = ["cx", "cy", "r"].map(|name| circle.attribute(name).unwrap().parse().unwrap());
        (number, (shape, circle.attribute("fill").unwrap().into()))
    };
    circles.map(disc).collect()
}

fn distance(a: [f64; 3], b: [f64; 3]) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

#[test]
fn a_ring_is_round_and_the_same_each_time() {
    let (network, discs) = (ring(20), discs(&ring(20)));
    let across = |node: u32| distance(discs[&node].0, discs[&(node + 10)].0);
    assert!((1..10).all(|node| (across(node) / across(0) - 1.0).abs() < 0.05));
    assert!(across(0) > 5.0 * distance(discs[&0].0, discs[&1].0));
    assert_eq!(network.to_svg(), network.to_svg());
}

#[test]
fn nodes_do_not_overlap() {
    let star = scored(150, (1..150).map(|leaf| [0, leaf]));
    let pieces = scored(90, (0..30).map(|pair| [2 * pair, 2 * pair + 1]));
    for network in [star, pieces] {
        let discs: Vec<_> = discs(&network).into_values().map(|(shape, _)| shape).collect();
        assert_eq!(discs.len(), network.names.len());
        for (index, &a) in discs.iter().enumerate() {
            assert!(discs[..index].iter().all(|&b| distance(a, b) > a[2] + b[2]));
        }
    }
}

#[test]
fn a_large_network_shows_the_part_that_matters() {
    let mut network = ring(50_000);
    (network.scores[30_000], network.scores[40_000]) = (1.0, -0.9);
    let discs = discs(&network);
    assert!(
        discs.len() <= 240 && [29_999, 30_001, 39_998].iter().all(|near| discs.contains_key(near))
    );
    let is_red = |node: u32| discs[&node].1[1..3] > discs[&node].1[5..7];
    assert!(is_red(30_000) && !is_red(40_000));
    let file = network.to_svg().unwrap();
    assert!(file.contains(">node30000</text>") && file.contains(" of 50,000 nodes"));
}

#[test]
fn a_dense_network_keeps_its_strongest_edges() {
    let mut network = scored(60, (0..60).flat_map(|a| (0..a).map(move |b| [a, b])));
    network.edge_scores = vec![0.001; network.edges.len()];
    *network.edge_scores.last_mut().unwrap() = -2.0;
    let words = words(&network.to_svg().unwrap());
    assert!(words.contains("node59 – node58 −2.00") && words.contains(" of 1,770 edges"));
    assert!(words.matches(" – ").count() <= 180);
}

#[test]
fn degenerate_networks_are_drawn_and_broken_ones_refused() {
    for network in [
        scored(0, []),
        scored(1, [[0, 0]]),
        ScoredNetwork { scores: vec![0.0; 3], directed: true, ..ring(3) },
    ] {
        assert_eq!(discs(&network).len(), network.names.len());
        assert!(!["NaN", "inf"].iter().any(|bad| network.to_svg().unwrap().contains(bad)));
    }
    let refusal = |network: ScoredNetwork| network.to_svg().unwrap_err().to_string();
    assert_eq!(refusal(scored(2, [[0, 2]])), "node 2 is out of range");
    assert_eq!(
        refusal(ScoredNetwork { scores: vec![f64::NAN; 3], ..ring(3) }),
        "score NaN is out of range"
    );
    assert_eq!(
        refusal(ScoredNetwork { weights: vec![1.0], ..ring(3) }),
        "weights: expected 3, found 1"
    );
}
