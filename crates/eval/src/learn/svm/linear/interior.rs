//! A primal-dual interior-point method (Mehrotra 1992) for some rows, with the others held fixed.
//!
//! It moves every coefficient at once, in a number of steps that hardly depends on the number of
//! rows or on how rare a column is. Each step solves one system as large as the columns.
//!
//! Row i has the coefficient β between its bounds, the slacks s₀ = β − lower and s₁ = upper − β,
//! their multipliers z₀ and z₁, and the residual r = y − w·x, where x ends in a 1 for the bias. The
//! optimum has w = Σ β·x (and 0 = Σ β for the bias), r + z₀ − z₁ = 0 and s·z = 0. Newton's method is
//! applied with s·z = μ instead. Eliminating the slacks and multipliers leaves
//!
//! ```text
//! Δβ = D·(r + μ/s₀ − μ/s₁ − x·Δw),   with the scaling D = 1/(z₀/s₀ + z₁/s₁),
//! (I + Σ D·x·xᵀ)·Δw = Σ (β + D·(r + μ/s₀ − μ/s₁))·x − w.
//! ```
//!
//! A predictor step with μ = 0 shows by what ratio the mean of s·z can fall. The corrector step
//! takes μ as that mean times the ratio cubed, less each row's Δs·Δz from the predictor.

use rayon::prelude::*;

use crate::learn::cholesky::Cholesky;
use crate::matrix::Matrix;
use crate::simd::{add_scaled, dot, gram, vectorized};

const MAX_STEPS: usize = 100;
/// The mean of slack times multiplier at which to stop, for C = 1. Sums in 32 bits allow little more.
const PRECISION: f64 = 1e-6;
/// The rows whose products are summed in 32 bits.
const BLOCK: usize = 1024;
/// The blocks that one thread takes at a time.
const GROUP: usize = 8;
/// How much of the way to the nearest bound a step goes.
const STEP_FRACTION: f64 = 0.995;

/// The rows whose coefficients move, and what the others add.
pub(super) struct Problem<'a> {
    /// The positive rows come first.
    pub rows: &'a [&'a [f32]],
    pub positives: usize,
    pub costs: &'a [f64],
    /// Each column that counts, with its centre and its factor.
    pub columns: &'a [(usize, f32, f32)],
    /// Σ βx over the other rows: an entry for each of `columns`, then Σ β.
    pub fixed: Vec<f64>,
}

/// One row's unknowns, or their changes: how far its coefficient is from its lower and its upper
/// bound, and the multipliers of those bounds.
#[derive(Clone, Copy, Default)]
struct Unknowns {
    slack: [f64; 2],
    multiplier: [f64; 2],
}

impl Problem<'_> {
    /// Improves `weights`, of which the last is the bias, and gives the coefficients.
    pub fn solve(&self, weights: &mut [f64]) -> Vec<f64> {
        let (table, count) = (Table::new(self), self.rows.len() as f64);
        let mean_cost = self.costs.iter().sum::<f64>() / count;
        let lower = |row: usize| if row < self.positives { 0.0 } else { -self.costs[row] };
        let mut residuals = vec![-1.0; self.rows.len()];
        residuals[..self.positives].fill(1.0);
        add_scaled(&mut residuals, -1.0, &table.outputs(weights));

        let centred = |(residual, c): (&f64, &f64)| {
            let multiplier = [1.0 - residual.min(0.0), 1.0 + residual.max(0.0)];
            Unknowns {
                slack: [multiplier[1], multiplier[0]]
                    .map(|p| c * p / (multiplier[0] + multiplier[1])),
                multiplier,
            }
        };
        let mut rows: Vec<Unknowns> = residuals.iter().zip(self.costs).map(centred).collect();
        let mut changes = vec![Unknowns::default(); rows.len()];
        let complementarity_after = |rows: &[Unknowns], changes: &[Unknowns], length: f64| {
            let products = rows
                .iter()
                .zip(changes)
                .map(|(row, change)| row.moved(change, length).complementarity());
            products.sum::<f64>() / count
        };

        for _ in 0..MAX_STEPS {
            let complementarity = complementarity_after(&rows, &changes, 0.0);
            if complementarity < PRECISION * mean_cost {
                break;
            }
            let scalings: Vec<f64> = rows.iter().map(Unknowns::scaling).collect();
            let Some(factor) = table.normal_matrix(&scalings) else { break };
            // Newton's step towards the products `target`, less the second-order terms of `changes`.
            let newton = |target: f64, changes: &mut [Unknowns]| {
                let mut coefficients = Vec::with_capacity(rows.len());
                for (index, (row, change)) in rows.iter().zip(&mut *changes).enumerate() {
                    let product =
                        |side: usize| target - change.slack[side] * change.multiplier[side];
                    change.multiplier = [0, 1].map(|side| product(side) / row.slack[side]);
                    let drive = residuals[index] + change.multiplier[0] - change.multiplier[1];
                    change.slack[0] = scalings[index] * drive;
                    coefficients.push(lower(index) + row.slack[0] + change.slack[0]);
                }
                let mut step = factor.padded(table.combination(&coefficients));
                add_scaled(&mut step, 1.0, &self.fixed);
                add_scaled(&mut step, -1.0, &weights[..self.columns.len()]);
                factor.forward(&mut step);
                factor.backward(&mut step, factor.len());

                let (outputs, mut steepest) = (table.outputs(&step), STEP_FRACTION);
                for (index, (row, change)) in rows.iter().zip(changes).enumerate() {
                    let shift = change.slack[0] - scalings[index] * outputs[index];
                    change.slack = [shift, -shift];
                    for side in 0..2 {
                        let rate = change.slack[side] / row.slack[side];
                        change.multiplier[side] -= row.multiplier[side] * (1.0 + rate);
                        steepest = steepest
                            .max(-rate)
                            .max(-change.multiplier[side] / row.multiplier[side]);
                    }
                }
                (step, outputs, STEP_FRACTION / steepest)
            };
            changes.fill(Unknowns::default());
            let (.., reach) = newton(0.0, &mut changes);
            let target = complementarity
                * (complementarity_after(&rows, &changes, reach) / complementarity)
                    .powi(3)
                    .min(1.0);
            let (step, outputs, length) = newton(target, &mut changes);
            if !step.iter().all(|change| change.is_finite()) {
                break;
            }
            add_scaled(weights, length, &step);
            add_scaled(&mut residuals, -length, &outputs);
            rows.iter_mut().zip(&changes).for_each(|(row, by)| *row = row.moved(by, length));
        }
        rows.iter().enumerate().map(|(index, row)| lower(index) + row.slack[0]).collect()
    }
}

impl Unknowns {
    #[inline]
    fn complementarity(&self) -> f64 {
        (self.slack[0] * self.multiplier[0] + self.slack[1] * self.multiplier[1]) / 2.0
    }

    /// How far the coefficient moves for each unit of its residual.
    #[inline]
    fn scaling(&self) -> f64 {
        self.slack[0] * self.slack[1]
            / (self.multiplier[0] * self.slack[1] + self.multiplier[1] * self.slack[0])
    }

    #[inline]
    fn moved(&self, change: &Self, length: f64) -> Self {
        let add = |from: [f64; 2], by: [f64; 2]| [0, 1].map(|side| from[side] + length * by[side]);
        Self {
            slack: add(self.slack, change.slack),
            multiplier: add(self.multiplier, change.multiplier),
        }
    }
}

/// The rows, centred, scaled and with a last column of ones, in blocks that are transposed.
struct Table {
    blocks: Vec<Matrix<f32>>,
    rows: usize,
}

impl Table {
    fn new(&Problem { rows, columns, .. }: &Problem) -> Self {
        let transpose = |rows: &[&[f32]]| {
            let mut block = Matrix::zeros(columns.len() + 1, rows.len());
            for (tile, rows) in rows.chunks(16).enumerate() {
                for (index, &(column, centre, factor)) in columns.iter().enumerate() {
                    for (out, row) in block.row_mut(index)[16 * tile..].iter_mut().zip(rows) {
                        *out = (row[column] - centre) * factor;
                    }
                }
            }
            block.row_mut(columns.len())[..rows.len()].fill(1.0);
            block
        };
        Self { blocks: rows.par_chunks(BLOCK).map(transpose).collect(), rows: rows.len() }
    }

    /// Each row's product with `weights`.
    fn outputs(&self, weights: &[f64]) -> Vec<f64> {
        let mut outputs = vec![0.0; self.rows];
        let blocks = outputs.par_chunks_mut(BLOCK).zip(&self.blocks).with_min_len(GROUP);
        blocks.for_each(|(outputs, block)| {
            for (column, &weight) in block.rows().into_iter().zip(weights) {
                add_scaled(outputs, weight, column);
            }
        });
        outputs
    }

    /// The sum of the rows, each times its coefficient.
    fn combination(&self, coefficients: &[f64]) -> Vec<f64> {
        self.sum(self.blocks[0].len(), coefficients, |block, coefficients, sums| {
            for (sum, column) in sums.iter_mut().zip(block.rows()) {
                *sum += dot(coefficients, &column[..coefficients.len()]);
            }
        })
    }

    /// The factor of Σ scaling × xxᵀ, plus 1 on the diagonal for every weight but the bias.
    fn normal_matrix(&self, scalings: &[f64]) -> Option<Cholesky> {
        let width = self.blocks[0].len();
        let sums = self.sum(width * width, scalings, |block, scalings, sums| {
            let roots: Vec<f32> = scalings.iter().map(|value| value.sqrt() as f32).collect();
            let mut scaled = block.clone();
            vectorized!(_ => for column in 0..width {
                scaled.row_mut(column).iter_mut().zip(&roots).for_each(|(x, root)| *x *= root);
            });
            for (sums, row) in sums.chunks_mut(width).zip(gram(&scaled.rows()).rows()) {
                add_scaled(sums, 1.0, row);
            }
        });
        let mut factor = Cholesky::default();
        for (index, row) in sums.chunks(width).enumerate() {
            // The small excess covers the rounding of the products.
            let diagonal = f64::from(index + 1 < width) + row[index] * (1.0 + 1e-6);
            factor.extend(row[..index].iter().copied(), diagonal, 0.0).then_some(())?;
        }
        Some(factor)
    }

    /// Adds up `length` sums over the blocks, in an order that does not depend on the threads.
    fn sum(
        &self,
        length: usize,
        values: &[f64],
        add: impl Fn(&Matrix<f32>, &[f64], &mut [f64]) + Sync,
    ) -> Vec<f64> {
        let group = GROUP.max(self.blocks.len().div_ceil(64));
        let of_group = |(blocks, values): (&[Matrix<f32>], &[f64])| {
            let mut sums = vec![0.0; length];
            blocks.iter().zip(values.chunks(BLOCK)).for_each(|(b, v)| add(b, v, &mut sums));
            sums
        };
        let groups = self.blocks.par_chunks(group).zip(values.par_chunks(group * BLOCK));
        let mut groups: Vec<Vec<f64>> = groups.map(of_group).collect();
        let mut total = groups.swap_remove(0);
        groups.iter().for_each(|sums| add_scaled(&mut total, 1.0, sums));
        total
    }
}
