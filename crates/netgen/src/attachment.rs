//! Networks that grow by preferential attachment, in O(N + E).
//!
//! Each new node links to `links` older ones, or to all while there are no more than that. So the
//! first `links + 1` nodes form a clique.

use rand::RngExt;

use crate::Edge;
use crate::random::Random;
use crate::urn::{Urn, Weight};

/// Which of a node's links attract more.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Links {
    Received,
    All,
}

/// count^α + 1, where 0^0 = 1.
fn weight(count: usize, alpha: f64) -> Weight {
    // At this exponent one link more or less already decides every draw.
    const DECISIVE: f64 = 1e12;
    let alpha = alpha.clamp(-DECISIVE, DECISIVE);
    let power = if alpha == 0.0 { 0.0 } else { alpha * libm::log2(count as f64) };
    Weight::from_log2(power.max(0.0) + libm::log2(1.0 + libm::exp2(-power.abs())))
}

/// The first nodes' clique, with room for the other edges.
fn clique(nodes: u32, links: u32) -> Vec<Edge> {
    let mut edges = Vec::with_capacity(nodes as usize * links as usize);
    edges.extend((1..=links).flat_map(|new| (0..new).map(move |old| (new, old))));
    edges
}

/// Barabási-Albert: older nodes are drawn with weight (`counted` links)^α + 1.
pub(crate) fn by_weight(
    nodes: u32,
    links: u32,
    counted: Links,
    alpha: f64,
    random: &mut Random,
) -> Vec<Edge> {
    let mut weights = Vec::new();
    let mut put = |urn: &mut Urn<(u32, u32)>, node: u32, count: u32| {
        while weights.len() <= count as usize {
            weights.push(weight(weights.len(), alpha));
        }
        urn.put((node, count), weights[count as usize]);
    };
    let mut edges = clique(nodes, links);
    let mut urn = Urn::new();
    for node in (0..=links).rev() {
        put(&mut urn, node, if counted == Links::All { links } else { links - node });
    }
    let mut drawn = Vec::new();
    for new in links + 1..nodes {
        drawn.extend((0..links).map_while(|_| urn.take(random)));
        // Lightest first, so that with a steep weight the urn only ever grows at its end.
        for (old, count) in drawn.drain(..).rev() {
            edges.push((new, old));
            put(&mut urn, old, count + 1);
        }
        put(&mut urn, new, if counted == Links::All { links } else { 0 });
    }
    edges
}

/// Dorogovtsev-Mendes: both ends of random edges, until there are `links` distinct ones.
pub(crate) fn by_edge(nodes: u32, links: u32, random: &mut Random) -> Vec<Edge> {
    // The start is at least a triangle.
    let founders = links.max(2);
    let mut edges = clique(nodes, founders);
    let mut newest_neighbor = vec![0; nodes as usize];
    for new in founders + 1..nodes {
        let existing = edges.len();
        let complete = existing + links as usize;
        while edges.len() < complete {
            // With room for only one more neighbour, either end is as likely to be it.
            let draw = random.random_range(0..2 * existing as u64);
            let (u, v) = edges[(draw / 2) as usize];
            for old in if draw % 2 == 0 { [u, v] } else { [v, u] } {
                if edges.len() < complete && newest_neighbor[old as usize] != new {
                    newest_neighbor[old as usize] = new;
                    edges.push((new, old));
                }
            }
        }
    }
    edges
}
