//! Geographic networks, in O(N + E).
//!
//! The square is cut into cells about 1/λ wide. All pairs whose cells lie at the same offset share
//! an upper bound on their probability. Candidates are drawn at that bound, by jumping over the
//! failures, and then thinned to their own probability.

use std::f64::consts::{PI, SQRT_2};
use std::ops::Range;

use rand::RngExt;

use crate::Edge;
use crate::random::{Random, Trials};

/// Beyond this λd, even all pairs of the largest graph together have a chance below 10⁻¹⁸.
const HORIZON: f64 = 80.0;

/// The λ at which the expected mean degree is `mean_degree`.
pub(crate) fn solve_decay(nodes: f64, mean_degree: f64) -> f64 {
    let target = mean_degree / (nodes - 1.0);
    if target >= 1.0 {
        return 0.0;
    }
    // In an endless plane the probability would be 2π/λ², and the border only lowers it.
    let (mut low, mut high) = (0.0, (2.0 * PI * nodes).sqrt() / mean_degree.sqrt());
    for _ in 0..48 {
        let middle = (low + high) / 2.0;
        if link_probability(middle) > target { low = middle } else { high = middle }
    }
    high
}

/// The mean of exp(−λd) over the distance d of two uniform points in the unit square.
fn link_probability(decay: f64) -> f64 {
    let weighted = |d: f64, shape: f64| libm::exp(-decay * d) * 2.0 * d * shape;
    let within_side = |d: f64| weighted(d, PI - 4.0 * d + d * d);
    // Beyond d = 1 the density is smooth in t = √(d² − 1), but not in d.
    let beyond_side = |t: f64| {
        let d = (1.0 + t * t).sqrt();
        weighted(d, PI + 4.0 * t - 4.0 * libm::atan(t) - d * d - 2.0) * t / d
    };
    simpson(within_side, (HORIZON / 2.0 / decay).min(1.0), 1024) + simpson(beyond_side, 1.0, 64)
}

/// The integral of `f` from 0 to `end`, in an even number of `steps`.
fn simpson(f: impl Fn(f64) -> f64, end: f64, steps: u32) -> f64 {
    let width = end / f64::from(steps);
    let inner: f64 = (1..steps).map(|i| f64::from(2 << (i % 2)) * f(f64::from(i) * width)).sum();
    (f(0.0) + inner + f(end)) * width / 3.0
}

/// The edges among `nodes` uniform points, which are numbered cell by cell.
pub(crate) fn edges(nodes: u32, decay: f64, random: &mut Random) -> Vec<Edge> {
    Grid::scatter(nodes, decay, random).link(random)
}

struct Grid {
    decay: f64,
    side: i32,
    points: Vec<[f64; 2]>,
    /// Each point's column and row.
    cells: Vec<[i32; 2]>,
    /// The first point of each cell, row by row, then the point count.
    starts: Vec<u32>,
    fullest: u32,
}

impl Grid {
    fn scatter(nodes: u32, decay: f64, random: &mut Random) -> Self {
        let side = decay.clamp(1.0, f64::from(nodes).sqrt()) as i32;
        // Drawing the cells' counts first spares a sort of the points.
        let mut counts = vec![0u32; (side * side) as usize];
        for _ in 0..nodes {
            counts[random.random_range(0..side * side) as usize] += 1;
        }
        let mut starts = vec![0];
        let mut cells = Vec::with_capacity(nodes as usize);
        for (cell, &count) in (0..).zip(&counts) {
            cells.extend((0..count).map(|_| [cell % side, cell / side]));
            starts.push(cells.len() as u32);
        }
        let mut place = |index: i32| (f64::from(index) + random.random::<f64>()) / f64::from(side);
        let points = cells.iter().map(|cell| cell.map(&mut place)).collect();
        Self { decay, side, points, cells, starts, fullest: counts.into_iter().fold(0, u32::max) }
    }

    fn link(&self, random: &mut Random) -> Vec<Edge> {
        let mut edges = Vec::new();
        let cell_width = self.decay / f64::from(self.side);
        let reach = ((SQRT_2 + HORIZON / cell_width) as i32).min(self.side - 1);
        // Half of the offsets meet every pair of cells once.
        for dy in 0..=reach {
            for dx in if dy == 0 { 0 } else { -reach }..=reach {
                let [across, up] = [dx, dy].map(|cells| f64::from((cells.abs() - 1).max(0)));
                let nearest = cell_width * (across * across + up * up).sqrt();
                self.link_at([dx, dy], nearest, &mut edges, random);
            }
        }
        edges
    }

    /// Links the pairs whose cells are `offset` apart, for which λd is at least `nearest`.
    fn link_at(&self, offset: [i32; 2], nearest: f64, edges: &mut Vec<Edge>, random: &mut Random) {
        let mut thin = |u: u32, v: u32, random: &mut Random| {
            let ([ux, uy], [vx, vy]) = (self.points[u as usize], self.points[v as usize]);
            let distance = ((ux - vx) * (ux - vx) + (uy - vy) * (uy - vy)).sqrt();
            if random.random::<f64>() < libm::exp(nearest - self.decay * distance) {
                edges.push((u, v));
            }
        };
        let bound = libm::exp(-nearest);
        let mut trials = Trials::new(bound, random);
        let (nodes, seats) = (self.points.len() as u32, u64::from(self.fullest));
        if bound * seats as f64 > 0.25 {
            for u in 0..nodes {
                let partners = self.partners(u, offset);
                trials.run(partners.len() as u64, random, |index, random| {
                    thin(u, partners.start + index as u32, random);
                });
            }
        } else {
            // Too few candidates to visit every point for: as if all cells had as many seats as
            // the fullest, jump straight to a point and a seat, which may be empty.
            trials.run(u64::from(nodes) * seats, random, |index, random| {
                let u = (index / seats) as u32;
                if let Some(v) = self.partners(u, offset).nth((index % seats) as usize) {
                    thin(u, v, random);
                }
            });
        }
    }

    /// The points after `point` in the cell that lies `[dx, dy]` from its own.
    #[inline]
    fn partners(&self, point: u32, [dx, dy]: [i32; 2]) -> Range<u32> {
        let [column, row] = self.cells[point as usize];
        if !(0..self.side).contains(&(column + dx)) || row + dy >= self.side {
            return 0..0;
        }
        let cell = ((row + dy) * self.side + column + dx) as usize;
        self.starts[cell].max(point + 1)..self.starts[cell + 1]
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn the_distance_density_has_its_known_mass_and_mean() {
        let mean_distance = (2.0 + SQRT_2 + 5.0 * (1.0 + SQRT_2).ln()) / 15.0;
        assert!((link_probability(0.0) - 1.0).abs() < 1e-7);
        let slope = (link_probability(0.0) - link_probability(1e-6)) / 1e-6;
        assert!((slope - mean_distance).abs() < 1e-6);
    }

    #[test]
    fn links_at_every_distance_are_as_frequent_as_the_definition_says() {
        let random = &mut Random::seed_from_u64(0);
        for decay in [0.5, 5.0, 18.0, 60.0] {
            let grid = Grid::scatter(400, decay, random);
            let scaled = |(u, v): Edge| {
                let ([ux, uy], [vx, vy]) = (grid.points[u as usize], grid.points[v as usize]);
                decay * (ux - vx).hypot(uy - vy)
            };
            let band = |edge| (scaled(edge) as usize).min(11);
            let (mut expected, mut seen) = ([0.0; 12], [0.0; 12]);
            for pair in (0..400).flat_map(|v| (0..v).map(move |u| (u, v))) {
                expected[band(pair)] += 200.0 * (-scaled(pair)).exp();
            }
            for edge in (0..200).flat_map(|_| grid.link(random)) {
                seen[band(edge)] += 1.0;
            }
            for (seen, expected) in seen.into_iter().zip(expected) {
                assert!((seen - expected).abs() <= 4.0 * expected.sqrt(), "{seen} for {expected}");
            }
        }
    }
}
