//! Weighted sums of points, and their mean.
//!
//! A sum Σ wᵢ·xᵢ is a product of the weights with each coordinate's column of values. With the
//! columns and the weights rounded as points are, it costs as much as the distances to all xᵢ.

use std::collections::HashMap;

use rayon::prelude::*;

use super::points::{Points, round};
use crate::matrix::Matrix;
use crate::simd::{add_scaled, dot, integer_products};

/// The coordinates that are gathered together, so that each cache line of a point is read once.
const BAND: usize = 32;

/// One view of some points, by coordinate instead of by point.
pub(crate) struct Blender {
    columns: Matrix<i16>,
    /// The size of one integer step in each column.
    steps: Vec<f64>,
    /// For each key without a coordinate, the points that have it and their values.
    rare: HashMap<u64, Vec<(u32, f32)>>,
    count: usize,
    /// The mean of each coordinate.
    pub mean: Vec<f64>,
    /// Each point's squared distance from the mean.
    pub squares: Vec<f32>,
}

impl Blender {
    /// For `points` of `width` coordinates.
    pub fn new(points: &Points, width: usize) -> Self {
        let count = points.len();
        let (mut columns, mut steps) = (Matrix::zeros(width, count), vec![0.0; width]);
        let stride = columns.stride();
        let bands = columns.bands_mut(BAND).zip(steps.par_chunks_mut(BAND)).enumerate();
        bands.for_each(|(band, (out, steps))| {
            let mut values = vec![0.0; steps.len() * count];
            for (point, [step, _]) in points.measures.iter().enumerate() {
                let own = points.values.row(point)[band * BAND..].iter().take(steps.len());
                own.enumerate()
                    .for_each(|(at, &q)| values[at * count + point] = step * f64::from(q));
            }
            for ((values, out), step) in values.chunks(count).zip(out.chunks_mut(stride)).zip(steps)
            {
                [*step, _] = round(values, out);
            }
        });

        let mut mean = vec![0.0; points.values.stride()];
        let mut rare: HashMap<u64, Vec<_>> = HashMap::new();
        for (point, [step, _]) in points.measures.iter().enumerate() {
            add_scaled(&mut mean, step / count as f64, points.values.row(point));
            for &(key, value) in &points.rare[point] {
                rare.entry(key).or_default().push((point as u32, value));
            }
        }
        let mut blender = Self { columns, steps, rare, count, mean, squares: Vec::new() };
        blender.squares = blender.squares_from_mean(points);
        blender
    }

    /// |x − μ|² = |x|² − 2·x·μ + |μ|², where |μ|² is the mean of x·μ.
    fn squares_from_mean(&self, points: &Points) -> Vec<f32> {
        let rare_means: HashMap<_, _> =
            self.rare.keys().map(|&key| (key, self.rare_mean(key))).collect();
        let product = |point: usize| {
            let rare = points.rare[point].iter().map(|(key, x)| f64::from(*x) * rare_means[key]);
            points.measures[point][0] * dot(&self.mean, points.values.row(point))
                + rare.sum::<f64>()
        };
        let products: Vec<f64> = (0..self.count).into_par_iter().map(product).collect();
        let length = products.iter().sum::<f64>() / self.count as f64;
        let each = points.measures.iter().zip(products);
        each.map(|([_, square], product)| (square - 2.0 * product + length).max(0.0) as f32)
            .collect()
    }

    /// For each list of `weights`, one a point, the weighted sum in every coordinate.
    pub fn blend(&self, weights: &[&[f64]]) -> Vec<Vec<f64>> {
        let width = self.steps.len();
        if width == 0 {
            return vec![Vec::new(); weights.len()];
        }
        let mut rounded = Matrix::zeros(weights.len(), self.count);
        let each = weights.iter().enumerate();
        let own_steps: Vec<_> =
            each.map(|(at, list)| round(list, rounded.row_mut(at))[0]).collect();
        let mut sums = vec![0; weights.len() * width];
        integer_products(&rounded.rows(), &self.columns.rows(), &mut sums, width);
        let scaled = |(sums, own): (&[i32], f64)| {
            sums.iter().zip(&self.steps).map(|(&sum, step)| f64::from(sum) * step * own).collect()
        };
        sums.chunks(width).zip(own_steps).map(scaled).collect()
    }

    /// The sum at a `key` that has no coordinate, with a `weight` for each point.
    pub fn blend_rare(&self, key: u64, weight: impl Fn(usize) -> f64) -> f64 {
        let holders = self.rare.get(&key).into_iter().flatten();
        holders.map(|&(point, value)| weight(point as usize) * f64::from(value)).sum()
    }

    /// The mean at a `key` that has no coordinate.
    pub fn rare_mean(&self, key: u64) -> f64 {
        self.blend_rare(key, |_| 1.0) / self.count as f64
    }
}
