//! Places for a few hundred nodes.
//!
//! Each component minimises the *stress* Σ (‖xᵢ − xⱼ‖ − dᵢⱼ)² / dᵢⱼ², where dᵢⱼ is the length of the
//! shortest path, by stochastic gradient descent (Zheng, Pawley and Goodman, 2018). A step takes
//! one pair and closes the share μ = min(η / dᵢⱼ², 1) of its error. The rate η falls
//! exponentially from the square of the longest path, so early steps can untangle the whole.

use ndarray::Array2;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::draw::numbers::extent;
use crate::svg::document::Point;

const EPOCHS: i32 = 40;
const LAST_RATE: f64 = 0.02;

/// The room around each component, in edges.
const GAP: f64 = 1.0;

/// A place for each node, where an ordinary edge is 1 long, and the size of the whole, whose
/// corner is the origin. Nodes keep about `clearance` apart.
pub(super) fn lay_out(
    nodes: usize,
    edges: &[[usize; 2]],
    clearance: f64,
) -> (Vec<Point>, [f64; 2]) {
    let paths = shortest_paths(nodes, edges);
    let mut components: Vec<Vec<usize>> = Vec::new();
    for node in 0..nodes {
        match components.iter_mut().find(|members| paths[(members[0], node)].is_finite()) {
            Some(members) => members.push(node),
            None => components.push(vec![node]),
        }
    }
    components.sort_by_key(|members| std::cmp::Reverse(members.len()));
    let shape = |members: &Vec<usize>| {
        let mut points = descend(members.len(), |a, b| paths[(members[a], members[b])]);
        separate(&mut points, clearance);
        let size = level(&mut points);
        (points, size)
    };
    let shapes: Vec<_> = components.iter().map(shape).collect();
    let sizes: Vec<_> = shapes.iter().map(|(_, size)| *size).collect();
    let mut places = vec![[0.0; 2]; nodes];
    for ((members, (points, _)), [left, top]) in components.iter().zip(&shapes).zip(shelve(&sizes))
    {
        members.iter().zip(points).for_each(|(&node, [x, y])| places[node] = [left + x, top + y]);
    }
    let size = to_origin(&mut places);
    (places, size)
}

/// By Floyd and Warshall. The edges of hubs are longer, to give their neighbours room.
fn shortest_paths(nodes: usize, edges: &[[usize; 2]]) -> Array2<f64> {
    let mut degrees = vec![0.0_f64; nodes];
    edges.as_flattened().iter().for_each(|&end| degrees[end] += 1.0);
    let mut paths = vec![f64::INFINITY; nodes * nodes];
    (0..nodes).for_each(|node| paths[node * nodes + node] = 0.0);
    for &[a, b] in edges {
        let length = (degrees[a].max(degrees[b]) / 4.0).max(1.0).sqrt();
        (paths[a * nodes + b], paths[b * nodes + a]) = (length, length);
    }
    for via in 0..nodes {
        let onward = paths[via * nodes..][..nodes].to_vec();
        for row in paths.chunks_mut(nodes).filter(|row| row[via].is_finite()) {
            let there = row[via];
            row.iter_mut().zip(&onward).for_each(|(path, rest)| *path = path.min(there + rest));
        }
    }
    Array2::from_shape_fn((nodes, nodes), |(a, b)| paths[a * nodes + b])
}

fn pairs(count: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..count).flat_map(|a| (0..a).map(move |b| [a, b]))
}

fn descend(count: usize, path: impl Fn(usize, usize) -> f64) -> Vec<Point> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut points: Vec<Point> = (0..count).map(|_| [rng.random(), rng.random()]).collect();
    let mut terms: Vec<_> = pairs(count).map(|[a, b]| ([a, b], path(a, b))).collect();
    let first_rate = terms.iter().map(|(_, length)| length * length).fold(1.0, f64::max);
    for epoch in 0..EPOCHS {
        let progress = f64::from(epoch) / f64::from(EPOCHS - 1);
        let rate = first_rate * (LAST_RATE / first_rate).powf(progress);
        terms.shuffle(&mut rng);
        for &(pair, length) in &terms {
            let share = (rate / (length * length)).min(1.0);
            adjust(&mut points, pair, |distance| share * (distance - length));
        }
    }
    points
}

/// Moves two points towards each other, by `closer` of their distance in all.
fn adjust(points: &mut [Point], [a, b]: [usize; 2], closer: impl Fn(f64) -> f64) {
    let (dx, dy) = (points[a][0] - points[b][0], points[a][1] - points[b][1]);
    let distance = (dx * dx + dy * dy).sqrt().max(1e-9);
    let step = closer(distance) / (2.0 * distance);
    points[a] = [points[a][0] - step * dx, points[a][1] - step * dy];
    points[b] = [points[b][0] + step * dx, points[b][1] + step * dy];
}

/// Pushes apart the points that are nearer than `clearance`.
fn separate(points: &mut [Point], clearance: f64) {
    for _ in 0..25 {
        for pair in pairs(points.len()) {
            adjust(points, pair, |distance| (distance - clearance).min(0.0));
        }
    }
}

/// Turns the points so that their principal axis is level, and returns their size.
fn level(points: &mut [Point]) -> [f64; 2] {
    let count = points.len() as f64;
    let mean = |value: &dyn Fn(&Point) -> f64| points.iter().map(value).sum::<f64>() / count;
    let (cx, cy) = (mean(&|point| point[0]), mean(&|point| point[1]));
    let covariance = mean(&|[x, y]| (x - cx) * (y - cy));
    let excess = mean(&|[x, y]| (x - cx).powi(2) - (y - cy).powi(2));
    let (sin, cos) = ((2.0 * covariance).atan2(excess) / 2.0).sin_cos();
    points.iter_mut().for_each(|[x, y]| (*x, *y) = (cos * *x + sin * *y, cos * *y - sin * *x));
    to_origin(points)
}

/// Moves the points' top left corner to the origin, and returns their size.
fn to_origin(points: &mut [Point]) -> [f64; 2] {
    [0, 1].map(|axis| {
        let [low, high] = extent(points.iter().map(|point| point[axis]));
        points.iter_mut().for_each(|point| point[axis] -= low);
        (high - low).max(0.0)
    })
}

/// The corners of boxes set in rows, so that the whole is a little wider than tall.
fn shelve(sizes: &[[f64; 2]]) -> Vec<Point> {
    let area: f64 = sizes.iter().map(|[width, height]| (width + GAP) * (height + GAP)).sum();
    let row_width = sizes.iter().map(|size| size[0]).fold(1.15 * area.sqrt(), f64::max);
    let (mut x, mut y, mut next_row) = (0.0, 0.0, 0.0_f64);
    let place = |&[width, height]: &[f64; 2]| {
        if x + width > row_width {
            (x, y) = (0.0, next_row);
        }
        let corner = [x, y];
        (x, next_row) = (x + width + GAP, next_row.max(y + height + GAP));
        corner
    };
    sizes.iter().map(place).collect()
}
