//! The balls of radius 2 in a small network, as bitsets.
//!
//! Unless a network is very sparse, most nodes' balls are crowded by radius 3. Such a node needs no
//! search: its ball of radius r + 1 is the union of its neighbours' of radius r, which is a few
//! instructions a neighbour, and all else that is reported of radius 2 follows from that size.

use fearless_simd::{dispatch, prelude::*, u64x8};
use llna_core::{LANES, LaneBits};
use netgraph::Graph;

use super::surroundings::CROWD;

/// Below this mean degree, too few balls are crowded so soon.
const LEAST_MEAN_DEGREE: usize = 3;

/// For each node whose ball of radius 3 is crowded, the size of that of radius 2, up to [`CROWD`].
/// `None` if the network is too small or sparse to have many, or too large for bitsets to pay.
pub(super) fn second_balls(graph: &Graph) -> Option<Vec<Option<u8>>> {
    let nodes = graph.node_count();
    if nodes < CROWD || 2 * graph.edge_count() < LEAST_MEAN_DEGREE * nodes {
        return None;
    }
    dispatch!(crate::simd::level(), simd => match nodes.div_ceil(LANES) {
        1 => Some(sizes::<_, 1>(simd, graph)),
        2 => Some(sizes::<_, 2>(simd, graph)),
        3 | 4 => Some(sizes::<_, 4>(simd, graph)),
        _ => None,
    })
}

#[inline(always)]
fn sizes<S: Simd, const BLOCKS: usize>(simd: S, graph: &Graph) -> Vec<Option<u8>> {
    let mut sizes = vec![Some(CROWD as u8); graph.node_count()];
    let is_hub = |node: u32| graph.degree(node) as usize + 1 >= CROWD;
    if graph.nodes().all(is_hub) {
        return sizes;
    }
    let mut first = vec![[LaneBits::default(); BLOCKS]; graph.node_count()];
    for (node, ball) in graph.nodes().zip(&mut first) {
        let words: &mut [u64] = bytemuck::cast_slice_mut(ball);
        words[node as usize / 64] |= 1 << (node % 64);
        graph.neighbors(node).iter().for_each(|&v| words[v as usize / 64] |= 1 << (v % 64));
    }
    // Only a node whose second ball is not crowded reads its neighbours', and none of them is a hub.
    let mut second = Vec::with_capacity(first.len());
    for (node, size) in graph.nodes().zip(&mut sizes) {
        let (ball, count) = match is_hub(node) {
            true => (first[0], CROWD),
            false => union(simd, &first, graph.neighbors(node)),
        };
        *size = Some(count.min(CROWD) as u8);
        second.push(ball);
    }
    for (node, size) in
        graph.nodes().zip(&mut sizes).filter(|(_, size)| **size != Some(CROWD as u8))
    {
        let is_crowded = union(simd, &second, graph.neighbors(node)).1 >= CROWD;
        *size = size.filter(|_| is_crowded);
    }
    sizes
}

/// The union of the `balls` of `nodes`, and its size.
#[inline(always)]
fn union<S: Simd, const BLOCKS: usize>(
    simd: S,
    balls: &[[LaneBits; BLOCKS]],
    nodes: &[u32],
) -> ([LaneBits; BLOCKS], usize) {
    let mut all = [u64x8::splat(simd, 0); BLOCKS];
    for &node in nodes {
        for (all, bits) in all.iter_mut().zip(&balls[node as usize]) {
            *all |= u64x8::simd_from(simd, bits.0);
        }
    }
    let (mut ball, mut counts) = ([LaneBits::default(); BLOCKS], u64x8::splat(simd, 0));
    for (bits, all) in ball.iter_mut().zip(all) {
        all.store_array(&mut bits.0);
        counts += all.count_ones();
    }
    (ball, counts.iter().sum::<u64>() as usize)
}
