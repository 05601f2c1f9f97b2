//! The spectral radius, by the Lanczos iteration.
//!
//! The vectors are in fixed point, because sums of integers do not depend on their order. The
//! greatest eigenvalue converges before the basis loses its orthogonality, so only two are kept.

use std::ops::Range;

use fearless_simd::dispatch;
use netgraph::Graph;
use rayon::prelude::*;

use crate::large::parts;

/// The length of a unit vector. Its product with the matrix fits an `i64` up to 2³⁶ edges.
const UNIT: f64 = (1u64 << 44) as f64;

const MAX_STEPS: usize = 500;

/// The relative residual at which to stop. The eigenvalue's error is about its square.
const TOLERANCE: f64 = 1e-6;

/// The adjacency matrix's greatest eigenvalue, rounded to six decimals.
pub(super) fn spectral_radius(graph: &Graph) -> f64 {
    if graph.edge_count() == 0 {
        return 0.0;
    }
    // Rounding keeps equal radii equal, where scaling a column would magnify their errors.
    (lanczos(graph) * 1e6).round() / 1e6
}

fn lanczos(graph: &Graph) -> f64 {
    let nodes = graph.node_count();
    // A constant start overlaps the leading eigenvector of every component.
    let mut current = vec![(UNIT / (nodes as f64).sqrt()) as i64; nodes];
    let mut previous = vec![0; nodes];
    let mut next = vec![0; nodes];
    let mut matrix = Tridiagonal::default();
    let (mut beta, mut next_check) = (0.0, 10);
    loop {
        let alpha = in_parts(graph, &mut next, |nodes, next| {
            for (node, sum) in nodes.clone().zip(&mut *next) {
                *sum = graph.neighbors(node as u32).iter().map(|&v| current[v as usize]).sum();
            }
            dot(next, &current[nodes])
        });
        let square = in_parts(graph, &mut next, |nodes, next| {
            let earlier = current[nodes.clone()].iter().zip(&previous[nodes]);
            dispatch!(crate::simd::level(), _ => for (next, (&current, &previous)) in next.iter_mut().zip(earlier) {
                *next -= (alpha * current as f64 + beta * previous as f64) as i64;
            });
            dot(next, next)
        });
        beta = square.sqrt();
        matrix.rows.push((alpha, beta));

        let steps = matrix.rows.len();
        let last = beta < TOLERANCE || steps == MAX_STEPS;
        if last || steps == next_check {
            let radius = matrix.greatest_eigenvalue();
            if last || matrix.residual(radius) < TOLERANCE * radius {
                return radius;
            }
            next_check += 2 + steps / 6;
        }
        std::mem::swap(&mut previous, &mut current);
        let shrink = 1.0 / beta;
        parts(graph, &mut current).for_each(|(nodes, current)| {
            let pairs = current.iter_mut().zip(&next[nodes.start as usize..]);
            dispatch!(crate::simd::level(), _ => for (current, &next) in pairs {
                *current = (next as f64 * shrink) as i64;
            })
        });
    }
}

/// Runs `work` on each part of `vector`, and adds up the products of unit vectors that it gives.
fn in_parts(
    graph: &Graph,
    vector: &mut [i64],
    work: impl Fn(Range<usize>, &mut [i64]) -> i128 + Sync,
) -> f64 {
    let of_part = |(nodes, part): (Range<u32>, _)| work(nodes.start as _..nodes.end as _, part);
    parts(graph, vector).map(of_part).sum::<i128>() as f64 / (UNIT * UNIT)
}

fn dot(a: &[i64], b: &[i64]) -> i128 {
    a.iter().zip(b).map(|(&a, &b)| i128::from(a) * i128::from(b)).sum()
}

/// The symmetric matrix that the iteration builds.
#[derive(Default)]
struct Tridiagonal {
    /// Each row's diagonal entry, and the one to its right.
    rows: Vec<(f64, f64)>,
}

impl Tridiagonal {
    /// By bisection: `x` is above every eigenvalue if all pivots of xI − T are positive.
    fn greatest_eigenvalue(&self) -> f64 {
        let is_above = |x: f64| {
            let mut carried = 0.0;
            self.rows.iter().all(|&(alpha, beta)| {
                let pivot = x - alpha - carried;
                carried = beta * beta / pivot;
                pivot > 0.0
            })
        };
        let greatest =
            |entry: fn(&(f64, f64)) -> f64| self.rows.iter().map(entry).fold(0.0, f64::max);
        let mut low = greatest(|row| row.0);
        let mut high = low + 2.0 * greatest(|row| row.1);
        while high - low > 1e-13 * high {
            let middle = (low + high) / 2.0;
            if is_above(middle) { high = middle } else { low = middle }
        }
        high
    }

    /// ‖Ax − λx‖ for the vector x that `eigenvalue` stands for: the last entry of its unit
    /// eigenvector, times the last row's outer entry.
    fn residual(&self, eigenvalue: f64) -> f64 {
        // Solved from the last entry up, the direction in which it grows and so is stable.
        let (mut entry, mut below, mut squares) = (1.0, 0.0, 1.0);
        for pair in self.rows.windows(2).rev() {
            let ((_, beta_above), (alpha, beta)) = (pair[0], pair[1]);
            (entry, below) = (((eigenvalue - alpha) * entry - beta * below) / beta_above, entry);
            squares += entry * entry;
        }
        self.rows.last().map_or(0.0, |&(_, beta)| beta / f64::sqrt(squares))
    }
}
