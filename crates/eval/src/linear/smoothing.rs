//! A start for pairs with far more rows inside the margin than columns.
//!
//! Placing those rows one by one would take quadratic time. Newton's method on a hinge loss that
//! is rounded over a band around the margin (Chapelle 2007) places them all at once, in a number of
//! passes that hardly grows with the rows. The band narrows until few rows are left in it.

use crate::cholesky::Cholesky;
use crate::matrix::Matrix;
use crate::rows::spread;
use crate::simd::{add_scaled, dot, gram, products, vectorized};
use crate::svm::TOLERANCE;

/// The most Newton steps for one width of the band.
const MAX_STEPS: usize = 20;

/// All rows in a band this narrow count as on the margin. Without signal that can be a whole class.
const NARROWEST: f64 = TOLERANCE as f64 / 4.0;

/// The Hessian is estimated from at most this many rows a column.
const HESSIAN_ROWS: usize = 32;

/// The primal problem over the training rows of a pair, the positive ones first.
pub(super) struct Smoothed<'a> {
    rows: Vec<&'a [f32]>,
    positives: usize,
    factors: &'a [f32],
    c: f64,
    /// The columns whose factor is not 0.
    columns: Vec<usize>,
    /// The weights of those columns once they are scaled.
    weights: Vec<f64>,
    /// Each row's target less its decision value.
    pub residuals: Vec<f64>,
    /// The dual coefficients that the residuals imply.
    pub coefficients: Vec<f64>,
    /// Σ βx over the stored values.
    combination: Vec<f64>,
    /// The width of the band.
    width: f64,
}

impl<'a> Smoothed<'a> {
    /// Starts from a decision function, whose `weights` apply to the stored values.
    pub fn new(
        rows: Vec<&'a [f32]>,
        positives: usize,
        factors: &'a [f32],
        c: f64,
        (weights, bias): (&[f32], f64),
    ) -> Self {
        let columns: Vec<usize> = (0..factors.len()).filter(|&at| factors[at] > 0.0).collect();
        let mut problem = Self {
            weights: columns.iter().map(|&at| f64::from(weights[at] / factors[at])).collect(),
            residuals: vec![-1.0 - bias; rows.len()],
            coefficients: vec![0.0; rows.len()],
            combination: vec![0.0; factors.len()],
            width: 1.0,
            rows,
            positives,
            factors,
            c,
            columns,
        };
        problem.residuals[..positives].fill(1.0 - bias);
        let outputs = problem.outputs(&problem.weights, 0.0);
        add_scaled(&mut problem.residuals, -1.0, &outputs);
        problem
    }

    /// Solves for ever narrower bands, from `width` down to one that holds at most `enough` rows.
    pub fn solve(&mut self, width: f64, enough: usize) {
        self.width = width;
        let mut band = self.converge(0.1);
        while band > enough && self.width > NARROWEST {
            self.width /= 4.0;
            band = self.converge(0.1);
        }
        // Each row in the band errs by about the precision, and few rows must make up for all.
        self.converge(0.01 * (enough as f64 / band as f64).min(1.0));
    }

    /// Steps until the decision values move by less than `precision` widths of the band. Gives the
    /// number of rows in it.
    fn converge(&mut self, precision: f64) -> usize {
        let mut band = self.update();
        for _ in 0..MAX_STEPS {
            let Some((direction, changes)) = self.newton_step(&band) else { break };
            let length = self.step_length(&direction, &changes);
            add_scaled(&mut self.weights, length, &direction);
            add_scaled(&mut self.residuals, -length, &changes);
            band = self.update();
            let squares: f64 = band.iter().map(|&row| changes[row] * changes[row]).sum();
            if squares < (precision * self.width).powi(2) * band.len() as f64 || length == 0.0 {
                break;
            }
        }
        band.len()
    }

    /// Each row's product with `weights` for the scaled columns, plus `bias`.
    fn outputs(&self, weights: &[f64], bias: f64) -> Vec<f64> {
        let mut stored = vec![0.0; self.factors.len()];
        for (&column, weight) in self.columns.iter().zip(weights) {
            stored[column] = *weight as f32 * self.factors[column];
        }
        let mut outputs = vec![0.0; self.rows.len()];
        products(&[&stored], &self.rows, &mut outputs, 0);
        outputs.into_iter().map(|output| f64::from(output) + bias).collect()
    }

    /// The coefficients after the decision values have moved by `length` times `changes`.
    fn coefficients_at(&self, length: f64, changes: &[f64], out: &mut [f64]) {
        let (c, per_width) = (self.c, self.width.recip());
        for (side, lower) in [(0..self.positives, 0.0), (self.positives..self.rows.len(), -c)] {
            let rows = self.residuals[side.clone()].iter().zip(&changes[side.clone()]);
            vectorized!(_ => for (out, (residual, change)) in out[side].iter_mut().zip(rows) {
                *out = lower + c * ((residual - length * change) * per_width + 0.5).clamp(0.0, 1.0);
            });
        }
    }

    /// Brings the coefficients in line with the residuals, and gives the rows in the band.
    fn update(&mut self) -> Vec<usize> {
        let mut coefficients = vec![0.0; self.rows.len()];
        self.coefficients_at(0.0, &self.residuals, &mut coefficients);
        let mut band = Vec::new();
        for (row, (new, old)) in coefficients.iter().zip(&self.coefficients).enumerate() {
            if new != old {
                add_scaled(&mut self.combination, new - old, self.rows[row]);
            }
            if self.residuals[row].abs() < self.width / 2.0 {
                band.push(row);
            }
        }
        self.coefficients = coefficients;
        band
    }

    /// The change of the weights, and that of each row's decision value.
    fn newton_step(&self, band: &[usize]) -> Option<(Vec<f64>, Vec<f64>)> {
        // Relative to the band's mean, the bias is independent of the weights.
        let sample = spread(band, HESSIAN_ROWS * self.factors.len());
        let mut mean = vec![0.0; self.factors.len()];
        for &row in &sample {
            add_scaled(&mut mean, 1.0 / sample.len() as f64, self.rows[row]);
        }
        let curvature = self.c / self.width * band.len().max(1) as f64;
        let factor = self.hessian(&sample, &mean, curvature / sample.len().max(1) as f64)?;

        let sum: f64 = self.coefficients.iter().sum();
        let mut direction =
            factor.padded(self.columns.iter().zip(&self.weights).map(|(&at, weight)| {
                (self.combination[at] - sum * mean[at]) * f64::from(self.factors[at]) - weight
            }));
        factor.forward(&mut direction);
        factor.backward(&mut direction, factor.len());
        direction.truncate(factor.len());
        let columns = self.columns.iter().zip(&direction);
        let at_mean: f64 =
            columns.map(|(&at, change)| mean[at] * f64::from(self.factors[at]) * change).sum();
        let changes = self.outputs(&direction, sum / curvature - at_mean);
        Some((direction, changes))
    }

    /// The factor of the identity plus `weight` times the scatter matrix of `sample`.
    fn hessian(&self, sample: &[usize], mean: &[f64], weight: f64) -> Option<Cholesky> {
        let mut transposed = Matrix::zeros(self.columns.len(), sample.len());
        for (chunk, rows) in sample.chunks(16).enumerate() {
            for (index, &at) in self.columns.iter().enumerate() {
                for (out, &row) in transposed.row_mut(index)[16 * chunk..].iter_mut().zip(rows) {
                    *out = (self.rows[row][at] - mean[at] as f32) * self.factors[at];
                }
            }
        }
        let (scatter, mut factor) = (gram(&transposed.rows()), Cholesky::default());
        for (index, row) in scatter.rows().into_iter().enumerate() {
            let before = row[..index].iter().map(|&value| weight * f64::from(value));
            // The small excess covers the rounding of the products.
            let diagonal = 1.0 + weight * f64::from(row[index]) * (1.0 + 1e-5);
            factor.extend(before, diagonal, 0.0).then_some(())?;
        }
        Some(factor)
    }

    /// A length of at most 1 near the least objective along the step, by the Illinois method.
    fn step_length(&self, direction: &[f64], changes: &[f64]) -> f64 {
        let (along, square) = (dot(&self.weights, direction), dot(direction, direction));
        let mut coefficients = vec![0.0; self.rows.len()];
        let mut slope = |length: f64| {
            self.coefficients_at(length, changes, &mut coefficients);
            along + length * square - dot(&coefficients, changes)
        };
        let first = along - dot(&self.coefficients, changes);
        let (mut short, mut long) = ((0.0, first), (1.0, slope(1.0)));
        if first >= 0.0 || long.1 <= -0.1 * first {
            return if first < 0.0 { 1.0 } else { 0.0 };
        }
        for _ in 0..30 {
            let length = short.0 + (long.0 - short.0) * short.1 / (short.1 - long.1);
            match slope(length) {
                slope if slope.abs() <= -0.1 * first => return length,
                slope if slope < 0.0 => (short, long.1) = ((length, slope), long.1 / 2.0),
                slope => (long, short.1) = ((length, slope), short.1 / 2.0),
            }
        }
        short.0
    }
}
