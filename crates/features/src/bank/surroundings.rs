//! What lies within six edges of a node, found by a search of bounded cost.
//!
//! The search stops at the first ball with [`CROWD`] nodes and reports nothing of that ball but
//! that it is crowded. So no result depends on the order in which nodes were met.

use netgraph::Graph;

/// The number of radii reported, from 2 up.
pub(super) const RADII: usize = 5;

/// The fewest nodes of a crowded ball.
pub(super) const CROWD: usize = 64;

/// The length reported if no shorter cycle is seen.
pub(super) const NO_RING: u16 = 9;

pub(super) struct Surroundings {
    /// The length of the shortest cycle through the centre, within the balls that are not crowded.
    pub ring: u16,
    /// For each radius: the nodes within it, the nodes at it, and the independent cycles among the
    /// edges with an end inside it. All 0 if no node is that far, and all `u16::MAX` if crowded.
    pub balls: [[u16; 3]; RADII],
}

impl Surroundings {
    /// Those of a node whose ball of radius 3 is crowded, and that of radius 2 has `size` nodes.
    ///
    /// The edges with an end within radius 1 are those of the neighbours, of which the ones between
    /// two neighbours, the triangles, are met twice. Without a triangle, a cycle among these edges
    /// means that two neighbours share a further node: a ring of 4.
    #[inline]
    pub fn crowded_by_three(size: u64, degree: u64, neighbor_degrees: u64, triangles: u64) -> Self {
        let mut found = Self { ring: NO_RING, balls: [[u16::MAX; 3]; RADII] };
        if size < CROWD as u64 {
            let cycles = neighbor_degrees - triangles + 1 - size;
            found.balls[0] = [size, size - 1 - degree, cycles].map(|count| count as u16);
            found.ring = match (triangles, cycles) {
                (1.., _) => 3,
                (_, 1..) => 4,
                _ => NO_RING,
            };
        }
        found
    }
}

/// A node's distance from the centre in the high byte, and in the low one its branch: the
/// centre's neighbour through which it was met.
type Mark = u16;

const UNSEEN: Mark = Mark::MAX;

/// A breadth-first search, with memory that is reused from centre to centre.
pub(super) struct Explorer<'a> {
    graph: &'a Graph,
    marks: Vec<Mark>,
    /// The nodes met so far. Fewer than a crowd join fewer than a crowd, so they always fit.
    queue: [u32; 2 * CROWD],
    met: usize,
}

impl<'a> Explorer<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        Self { graph, marks: vec![UNSEEN; graph.node_count()], queue: [0; _], met: 0 }
    }

    pub fn explore(&mut self, center: u32) -> Surroundings {
        let mut found = Surroundings { ring: NO_RING, balls: [[u16::MAX; 3]; RADII] };
        let branches = self.graph.neighbors(center);
        if branches.len() + 1 >= CROWD {
            return found;
        }
        (self.queue[0], self.marks[center as usize]) = (center, 0);
        for (branch, &node) in branches.iter().enumerate() {
            (self.queue[1 + branch], self.marks[node as usize]) = (node, 1 << 8 | branch as Mark);
        }
        self.met = 1 + branches.len();

        let (mut inner, mut edges) = (1, branches.len());
        for (index, radius) in (2..).take(RADII).enumerate() {
            let outer = self.met;
            let layer = match found.ring == NO_RING && 2 * radius < NO_RING {
                true => self.expand::<true>(inner, radius),
                false => self.expand::<false>(inner, radius),
            };
            let Some((new_edges, ring)) = layer else { break };
            found.ring = found.ring.min(ring);
            if self.met == outer {
                found.balls[index..].fill([0; 3]);
                break;
            }
            (inner, edges) = (outer, edges + new_edges);
            let ball = [self.met, self.met - outer, edges + 1 - self.met];
            found.balls[index] = ball.map(|count| count as u16);
        }
        for &node in &self.queue[..self.met] {
            self.marks[node as usize] = UNSEEN;
        }
        found
    }

    /// Meets the nodes at `radius` from those one nearer, which fill the queue from `first` on.
    /// Gives the number of edges not seen before and the shortest ring that they close, or `None`
    /// if the ball is crowded.
    #[inline(always)]
    fn expand<const SEEK_RING: bool>(&mut self, first: usize, radius: u16) -> Option<(usize, u16)> {
        let layer = first..self.met;
        let (mut met, mut half_edges, mut nearest_rival) = (self.met, 0, UNSEEN);
        // One hub settles it. On a large network this pass also overlaps the cache misses.
        let hub = self.queue[layer.clone()].iter().map(|&node| self.graph.degree(node)).max();
        if hub.unwrap_or(0) as usize + 1 >= CROWD {
            return None;
        }
        let marks = &mut self.marks[..];
        for at in layer {
            let node = self.queue[at];
            let offer = marks[node as usize] + (1 << 8);
            for &neighbor in self.graph.neighbors(node) {
                // No branches here: whether a node is new cannot be predicted.
                let old = marks[neighbor as usize];
                let mark = old.min(offer);
                marks[neighbor as usize] = mark;
                self.queue[met % (2 * CROWD)] = neighbor;
                met += usize::from(old == UNSEEN);
                // An edge inwards was counted before, and one within the layer is met twice.
                half_edges += usize::from((mark >> 8) + 2 - radius);
                if SEEK_RING {
                    let is_rival = (old as u8 != offer as u8) & (old != 0);
                    nearest_rival = nearest_rival.min(if is_rival { old } else { UNSEEN });
                }
            }
            self.met = met;
            if met >= CROWD {
                return None;
            }
        }
        Some((half_edges / 2, radius + (nearest_rival >> 8)))
    }
}
