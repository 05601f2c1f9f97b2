//! The node order computed from structure alone.
//!
//! Stored models depend on this order through their random starts, so it must never change.

mod partition;

use crate::Graph;
use partition::Partition;

/// Rounds of hashed colour refinement. Two tell nearly all nodes of a random network apart, at
/// far less cost than the exact refinement that settles the rest.
const HASH_ROUNDS: usize = 2;

/// Every node once, by descending degree and then in an order that depends on topology alone.
///
/// Ties are settled by colour refinement; one that remains is split by singling out a node and
/// refining again. Renumbering a graph by this order gives the same graph whatever its numbering
/// was, unless refinement ties nodes that are not interchangeable, as in random regular graphs.
/// Node labels are ignored. It takes O(m log n) steps for m edges and n nodes.
pub fn structural_order(graph: &Graph) -> Vec<u32> {
    let node_bits = bit_width(graph.node_count() as u32);
    let max_degree = graph.max_degree();
    let degree_bits = bit_width(max_degree);
    // Degree, colour and node share one word, as plain words sort fastest.
    let mut keys = hashed_colours(graph);
    for (node, key) in graph.nodes().zip(&mut keys) {
        let rank = u64::from(max_degree - graph.degree(node)) << (64 - degree_bits);
        *key = (rank | *key >> degree_bits) >> node_bits << node_bits | u64::from(node);
    }
    keys.sort_unstable();
    let order = keys.iter().map(|key| (key & ((1 << node_bits) - 1)) as u32).collect();
    let cells = keys.chunk_by(|a, b| a >> node_bits == b >> node_bits).map(<[u64]>::len);
    if cells.clone().count() == keys.len() {
        return order;
    }
    Partition::new(graph, order, cells).into_total_order()
}

/// A hash of the topology, for finding duplicates: graphs that [`structural_order`] renumbers
/// alike hash alike, and others collide with probability 2⁻⁶⁴.
pub fn structural_hash(graph: &Graph) -> u64 {
    let mut rank = vec![0u64; graph.node_count()];
    for (position, node) in structural_order(graph).into_iter().enumerate() {
        rank[node as usize] = position as u64;
    }
    let edge_hashes = graph.edges().map(|(u, v)| {
        let (u, v) = (rank[u as usize], rank[v as usize]);
        mix(u.min(v) << 32 | u.max(v))
    });
    edge_hashes.fold(mix(!(graph.node_count() as u64)), u64::wrapping_add)
}

fn hashed_colours(graph: &Graph) -> Vec<u64> {
    let mut colours: Vec<u64> = graph.nodes().map(|node| mix(graph.degree(node).into())).collect();
    for _ in 0..HASH_ROUNDS {
        let recolour = |node: u32| {
            let around = graph.neighbors(node).iter().map(|&other| colours[other as usize]);
            mix(around.fold(colours[node as usize].rotate_left(17), u64::wrapping_add))
        };
        colours = graph.nodes().map(recolour).collect();
    }
    colours
}

fn bit_width(value: u32) -> u32 {
    value.max(1).ilog2() + 1
}

/// SplitMix64's output function.
fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}
