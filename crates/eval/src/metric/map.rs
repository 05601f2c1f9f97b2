//! A two-dimensional map of the rows: principal components, found from distances (Gower 1968).
//!
//! With D the squared distances among a sample of the rows, B = −½·JDJ, where J subtracts means,
//! holds the products of the centred rows. If Bv = λv with |v| = 1, then v is an axis with the
//! scatter λ, and a row whose squared distances to the sample are d lies at ½·v·(m − d)/√λ on it,
//! where m holds the means of the rows of D.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;

use super::{Metric, by_view};
use crate::rows::BATCH;
use crate::simd::{add_scaled, dot};

/// The most rows from which the axes are found.
const SAMPLE: usize = 1024;

const MAX_ITERATIONS: usize = 500;

/// Rows on their first two principal axes.
#[derive(Debug, Clone, PartialEq)]
pub struct Map {
    /// Each row's place.
    pub points: Vec<[f64; 2]>,
    /// The share of the variance that each axis explains, from 0 to 1.
    pub variance_explained: [f64; 2],
}

impl Metric {
    /// The map of the rows, with each view divided by its σ. The axes come from a fixed random
    /// sample of at most 1,024 rows, so the cost is linear.
    pub fn map(&self) -> Map {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
        let all = Vec::from_iter(0..self.len());
        let mut sample = all.clone();
        sample.shuffle(&mut rng);
        sample.truncate(SAMPLE);
        let to = self.destinations(&sample);
        let squares_from = |rows: &[usize]| {
            let mut squares = vec![vec![0.0; sample.len()]; rows.len()];
            for (view, &rate) in by_view(&self.points, rows, &to).iter().zip(&self.rates) {
                for (squares, distances) in squares.iter_mut().zip(view.rows()) {
                    let scaled = distances.iter().map(|&d| f64::from(d) * f64::from(rate));
                    squares.iter_mut().zip(scaled).for_each(|(sum, d)| *sum += d * d);
                }
            }
            squares
        };

        let squares: Vec<_> = sample.par_chunks(BATCH).flat_map_iter(squares_from).collect();
        let means: Vec<f64> = squares.iter().map(|row| mean(row)).collect();
        let first = leading_axis(&squares, None, &mut rng);
        let axes = [&first, &leading_axis(&squares, Some(&first), &mut rng)];
        let place = |squares: Vec<f64>| {
            axes.map(|Axis { vector, scatter }| match scatter.sqrt() {
                0.0 => 0.0,
                root => (dot(vector, &means) - dot(vector, &squares)) / (2.0 * root),
            })
        };
        let points = all.par_chunks(BATCH).flat_map_iter(squares_from).map(place).collect();
        let total = (means.iter().sum::<f64>() / 2.0).max(f64::MIN_POSITIVE);
        Map { points, variance_explained: axes.map(|axis| (axis.scatter / total).min(1.0)) }
    }
}

struct Axis {
    vector: Vec<f64>,
    scatter: f64,
}

/// The largest eigenvector of B at right angles to `known`, by power iteration.
fn leading_axis(squares: &[Vec<f64>], known: Option<&Axis>, rng: &mut Xoshiro256PlusPlus) -> Axis {
    let normalised = |mut vector: Vec<f64>| {
        let centre = mean(&vector);
        vector.iter_mut().for_each(|value| *value -= centre);
        if let Some(known) = known {
            let overlap = dot(&vector, &known.vector);
            add_scaled(&mut vector, -overlap, &known.vector);
        }
        let length = dot(&vector, &vector).sqrt();
        // What is left below this is rounding.
        let scatter =
            if length > known.map_or(0.0, |known| 1e-6 * known.scatter) { length } else { 0.0 };
        vector
            .iter_mut()
            .for_each(|value| *value = if scatter > 0.0 { *value / length } else { 0.0 });
        Axis { vector, scatter }
    };
    let mut axis = normalised(squares.iter().map(|_| rng.random::<f64>()).collect());
    for _ in 0..MAX_ITERATIONS {
        let next = normalised(squares.iter().map(|row| -dot(row, &axis.vector) / 2.0).collect());
        let settled = next.scatter == 0.0 || dot(&next.vector, &axis.vector) > 1.0 - 1e-12;
        axis = next;
        if settled {
            break;
        }
    }
    axis
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}
