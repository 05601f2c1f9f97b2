//! How time grows with the size and the shape of one network.

use anyhow::Result;
use llna::{Graph, Method};

use super::kernels::describer;
use super::networks::{METHODS, network};
use super::tables::{duration, show};
use super::timing::seconds;

const SHAPES: [&str; 8] = ["er", "ws", "ba", "geo", "star", "path", "grid", "6-rings"];

fn build(shape: &str, nodes: u32) -> Result<Graph> {
    let path = (1..nodes).map(|node| (node - 1, node));
    let side = nodes.isqrt();
    let edges: Vec<_> = match shape {
        "star" => (1..nodes).map(|leaf| (0, leaf)).collect(),
        "path" => path.collect(),
        "grid" => {
            path.filter(|(_, v)| v % side > 0).chain((side..nodes).map(|v| (v - side, v))).collect()
        }
        "6-rings" => (0..nodes / 6 * 6).map(|v| (v, v / 6 * 6 + (v + 1) % 6)).collect(),
        "clique" => (0..nodes).flat_map(|u| (0..u).map(move |v| (u, v))).collect(),
        model => return network(model, nodes as usize, 8, 0),
    };
    Ok(Graph::from_edges(nodes as usize, edges.iter().copied())?)
}

pub fn run(sizes: &[u32]) -> Result<()> {
    let cases = SHAPES.iter().flat_map(|&shape| sizes.iter().map(move |&nodes| (shape, nodes)));
    let mut rows = Vec::new();
    for (shape, nodes) in cases.chain([("clique", 500), ("clique", 5000)]) {
        let mut row =
            vec![shape.into(), nodes.to_string(), duration(seconds(|| build(shape, nodes))?)];
        let graph = build(shape, nodes)?;
        for method in METHODS {
            let describer = describer(method)?;
            row.push(duration(seconds(|| Ok(describer.describe(&graph)?))?));
        }
        rows.push(row);
    }
    let header: Vec<_> =
        ["Shape", "Nodes", "Making it"].into_iter().chain(METHODS.map(Method::name)).collect();
    show(
        "From a graph to its vector, by size; random networks have a mean degree of 8",
        &header,
        &rows,
    )
}
