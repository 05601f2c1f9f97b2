//! Watts-Strogatz networks, in O(N + E) at any density.

use foldhash::HashSet;
use rand::RngExt;

use crate::Edge;
use crate::random::{Random, Trials};

/// Which ends of an edge may move.
#[derive(Clone, Copy)]
pub(crate) enum Ends {
    /// The one that is further round the ring.
    Far = 1,
    Both = 2,
}

/// A ring in which each node is linked to the `reach` nearest on either side.
#[derive(Clone, Copy)]
pub(crate) struct Ring {
    pub(crate) nodes: u32,
    pub(crate) reach: u32,
}

impl Ring {
    /// The edges after each of their `ends` has moved with `probability`, to a uniformly random
    /// node that the other end is not linked to.
    pub(crate) fn rewired(self, ends: Ends, probability: f64, random: &mut Random) -> Vec<Edge> {
        if self.reach <= self.nodes / 4 {
            self.rewire_with(Sparse::new(self), ends, probability, random)
        } else {
            self.rewire_with(Dense::new(self), ends, probability, random)
        }
    }

    fn rewire_with(
        self,
        mut wiring: impl Wiring,
        ends: Ends,
        probability: f64,
        random: &mut Random,
    ) -> Vec<Edge> {
        let mut edges = Vec::with_capacity(self.nodes as usize * self.reach as usize);
        for step in 1..=self.reach {
            edges.extend((0..self.nodes).zip((step..self.nodes).chain(0..step)));
        }
        let count = edges.len() as u64 * ends as u64;
        Trials::new(probability, random).run(count, random, |end, random| {
            let (near, far) = &mut edges[(end / ends as u64) as usize];
            let (kept, moved) = if end % ends as u64 == 0 { (*near, far) } else { (*far, near) };
            if let Some(stranger) = wiring.draw_stranger(kept, random) {
                wiring.set_linked(kept, *moved, false);
                wiring.set_linked(kept, stranger, true);
                *moved = stranger;
            }
        });
        edges
    }

    fn links(self, u: u32, v: u32) -> bool {
        let distance = u.abs_diff(v);
        distance.min(self.nodes - distance) <= self.reach
    }
}

/// Who is linked to whom while ends move.
trait Wiring {
    /// A uniformly random other node that `node` is not linked to, if there is one.
    fn draw_stranger(&self, node: u32, random: &mut Random) -> Option<u32>;

    /// Flips a pair to the state `linked`.
    fn set_linked(&mut self, u: u32, v: u32, linked: bool);
}

/// For rings where a random node is most likely a stranger.
struct Sparse {
    ring: Ring,
    degrees: Vec<u32>,
    unlike_ring: HashSet<Edge>,
}

impl Sparse {
    fn new(ring: Ring) -> Self {
        let degrees = vec![2 * ring.reach; ring.nodes as usize];
        Self { ring, degrees, unlike_ring: HashSet::default() }
    }
}

impl Wiring for Sparse {
    fn draw_stranger(&self, node: u32, random: &mut Random) -> Option<u32> {
        if self.degrees[node as usize] == self.ring.nodes - 1 {
            return None;
        }
        // The ring counts a node as linked to itself.
        std::iter::repeat_with(|| random.random_range(0..self.ring.nodes)).find(|&other| {
            self.ring.links(node, other)
                == self.unlike_ring.contains(&(node.min(other), node.max(other)))
        })
    }

    fn set_linked(&mut self, u: u32, v: u32, linked: bool) {
        let pair = (u.min(v), u.max(v));
        if linked == self.ring.links(u, v) {
            self.unlike_ring.remove(&pair);
        } else {
            self.unlike_ring.insert(pair);
        }
        for node in [u, v] {
            let degree = &mut self.degrees[node as usize];
            *degree = if linked { *degree + 1 } else { *degree - 1 };
        }
    }
}

/// For rings where guessing a stranger would take many tries.
struct Dense {
    strangers: Vec<Vec<u32>>,
    /// Where each node stands in each list of strangers that holds it.
    positions: Vec<Vec<u32>>,
}

impl Dense {
    fn new(ring: Ring) -> Self {
        let nodes = ring.nodes as usize;
        let mut dense =
            Self { strangers: vec![Vec::new(); nodes], positions: vec![vec![0; nodes]; nodes] };
        for u in 0..ring.nodes {
            (0..u).filter(|&v| !ring.links(u, v)).for_each(|v| dense.set_linked(u, v, false));
        }
        dense
    }
}

impl Wiring for Dense {
    fn draw_stranger(&self, node: u32, random: &mut Random) -> Option<u32> {
        let strangers = &self.strangers[node as usize];
        let count = strangers.len() as u32;
        (count > 0).then(|| strangers[random.random_range(0..count) as usize])
    }

    fn set_linked(&mut self, u: u32, v: u32, linked: bool) {
        for (node, other) in [(u, v), (v, u)] {
            let strangers = &mut self.strangers[node as usize];
            let positions = &mut self.positions[node as usize];
            if linked {
                let position = positions[other as usize];
                strangers.swap_remove(position as usize);
                if let Some(&shifted) = strangers.get(position as usize) {
                    positions[shifted as usize] = position;
                }
            } else {
                positions[other as usize] = strangers.len() as u32;
                strangers.push(other);
            }
        }
    }
}
