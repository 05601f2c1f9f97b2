//! The whole numbers that describe a node's place in its network.

use llna_core::prefetch;
use netgraph::Graph;
use prefetch_index::prefetch_index;
use rayon::prelude::*;

use super::second_balls::second_balls;
use super::surroundings::{CROWD, Explorer, NO_RING, RADII, Surroundings};
use crate::large::{is_uncached, parts};
use crate::triangles::triangles_per_node;

/// The number of measures: six, then three for each radius from 2.
pub(super) const MEASURES: usize = 6 + 3 * RADII;

/// A node's measures, in the order of [`RANGES`]. Values too large to matter are `u16::MAX`.
pub(super) type Profile = [u16; MEASURES];

/// The clustering of a node whose neighbours are all linked.
const FULL_CLUSTERING: u16 = 24;

/// The least common multiple of 1 to 16, so that the usual shares of an inflow are exact.
const SHARE_UNIT: u64 = 720_720;

/// The nodes for which the profile of a leaf is at hand.
const REMEMBERED_STEMS: usize = 256;

/// How a measure's thresholds are drawn.
#[derive(Debug, Clone, Copy)]
pub(super) struct ThresholdRange {
    /// How often the measure is picked, relative to the others.
    pub weight: u32,
    low: f64,
    /// Above every threshold.
    pub high: u16,
    logarithmic: bool,
}

impl ThresholdRange {
    const fn linear(weight: u32, low: f64, high: u16) -> Self {
        Self { weight, low, high, logarithmic: false }
    }

    const fn logarithmic(weight: u32, low: f64, high: u16) -> Self {
        Self { weight, low, high, logarithmic: true }
    }

    /// The threshold that lies at `fraction` of the range.
    pub fn threshold(&self, fraction: f64) -> u16 {
        let high = f64::from(self.high);
        let value = match self.logarithmic {
            // Unlike the system's, libm's functions round alike everywhere.
            true => self.low * libm::pow(high / self.low, fraction),
            false => self.low + (high - self.low) * fraction,
        };
        (value as u16).min(self.high - 1)
    }
}

/// Each measure's range.
pub(super) const RANGES: [ThresholdRange; MEASURES] = {
    let degree = ThresholdRange::logarithmic(4, 1.0, 128);
    let clustering = ThresholdRange::linear(4, 0.0, FULL_CLUSTERING);
    let triangles = ThresholdRange::logarithmic(2, 0.5, 2048);
    let neighbor_degrees = ThresholdRange::logarithmic(2, 3.0, 4096);
    let inflow = ThresholdRange::logarithmic(3, 2.0, 256);
    let ring = ThresholdRange::linear(3, 3.0, NO_RING);
    let sphere = ThresholdRange::logarithmic(1, 0.7, 16);
    let cycles = ThresholdRange::logarithmic(1, 0.7, 48);
    const fn ball(radius: u16) -> ThresholdRange {
        ThresholdRange::logarithmic(1, (radius + 1) as f64, CROWD as u16)
    }
    #[rustfmt::skip]
    let ranges = [
        degree, clustering, triangles, neighbor_degrees, inflow, ring,
        ball(2), sphere, cycles,
        ball(3), sphere, cycles,
        ball(4), sphere, cycles,
        ball(5), sphere, cycles,
        ball(6), sphere, cycles,
    ];
    ranges
};

/// Every node's measures.
pub(super) fn profiles(graph: &Graph) -> Vec<Profile> {
    let share = |node| (8 * SHARE_UNIT) as u32 / graph.degree(node).max(1);
    let offers: Vec<_> = graph.nodes().map(|node| [graph.degree(node), share(node)]).collect();
    let triangles = triangles_per_node(graph);
    let second_balls = second_balls(graph);
    let mut profiles = vec![[0; MEASURES]; graph.node_count()];
    parts(graph, &mut profiles).for_each(|(nodes, profiles)| {
        let mut explorer = Explorer::new(graph);
        // The leaves of one node are alike, and are most of many a social network.
        let mut measured_leaves = [(u32::MAX, 0); REMEMBERED_STEMS];
        for (at, node) in nodes.enumerate() {
            if is_uncached(graph) {
                look_ahead(graph, node, &offers);
            }
            if let [stem] = *graph.neighbors(node) {
                let known = &mut measured_leaves[stem as usize % REMEMBERED_STEMS];
                if known.0 == stem {
                    profiles[at] = profiles[known.1 as usize];
                    continue;
                }
                *known = (stem, at as u32);
            }
            let second_ball = second_balls.as_ref().and_then(|sizes| sizes[node as usize]);
            let triangles = triangles[node as usize];
            profiles[at] = measure(graph, node, triangles, second_ball, &offers, &mut explorer);
        }
    });
    profiles
}

fn look_ahead(graph: &Graph, node: u32, offers: &[[u32; 2]]) {
    let queue = prefetch::neighbors_from(graph, node);
    for at in 0..graph.degree(node) as usize {
        prefetch::look_ahead(graph, &queue[at..]);
        queue.get(at + 16).inspect(|&&later| prefetch_index(offers, later as usize));
    }
}

/// `offers` has each node's degree, and what it adds to a neighbour's inflow.
#[inline]
fn measure(
    graph: &Graph,
    node: u32,
    triangles: u64,
    second_ball: Option<u8>,
    offers: &[[u32; 2]],
    explorer: &mut Explorer,
) -> Profile {
    let (mut neighbor_degrees, mut inflow) = (0, 0);
    for &neighbor in graph.neighbors(node) {
        let [degree, share] = offers[neighbor as usize];
        neighbor_degrees += u64::from(degree);
        inflow += u64::from(share);
    }
    let degree = u64::from(graph.degree(node));
    let pairs = degree * degree.saturating_sub(1) / 2;
    let clustering = (u64::from(FULL_CLUSTERING) * triangles).checked_div(pairs).unwrap_or(0);
    let near = [degree, clustering, triangles, neighbor_degrees, inflow / SHARE_UNIT];
    let surroundings = match second_ball {
        Some(size) => {
            Surroundings::crowded_by_three(size.into(), degree, neighbor_degrees, triangles)
        }
        None => explorer.explore(node),
    };

    let mut profile = [0; MEASURES];
    profile[..5].copy_from_slice(&near.map(|value| value.try_into().unwrap_or(u16::MAX)));
    profile[5] = surroundings.ring;
    profile[6..].copy_from_slice(surroundings.balls.as_flattened());
    profile
}
