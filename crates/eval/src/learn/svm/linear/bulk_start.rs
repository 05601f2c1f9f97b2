//! A start for pairs with far more rows inside the margin than columns.
//!
//! Placing those rows one by one would take quadratic time. [`super::interior`] places them all at
//! once. Where a similar problem has been solved, that solution places the rows far from its
//! margin, and only a band is solved for. It widens until the others turn out to be placed well.

use super::interior::Problem;
use crate::learn::svm::dual::TOLERANCE;
use crate::rows::spread;
use crate::simd::{add_scaled, dot, products, vectorized};

/// A residual within this counts as on the margin. Without signal that can be a whole class.
const ON_MARGIN: f64 = TOLERANCE as f64 / 4.0;

/// The training rows of a pair.
pub(super) struct BulkStart<'a> {
    /// The positive rows come first.
    rows: Vec<&'a [f32]>,
    positives: usize,
    costs: Vec<f64>,
    /// Each column that counts, with its centre and its factor.
    columns: Vec<(usize, f32, f32)>,
}

/// Where the rows belong.
pub(super) struct Placement {
    pub coefficients: Vec<f64>,
    /// How far the weights would have to move to put each row on the margin.
    pub distances: Vec<f32>,
}

impl<'a> BulkStart<'a> {
    pub fn new(rows: Vec<&'a [f32]>, positives: usize, factors: &[f32], costs: Vec<f64>) -> Self {
        let (sample, mut centre) = (spread(&rows, 256), vec![0.0; factors.len()]);
        sample.iter().for_each(|row| add_scaled(&mut centre, 1.0 / sample.len() as f64, row));
        let columns = (0..factors.len()).filter(|&column| factors[column] > 0.0);
        let columns = columns.map(|at| (at, centre[at] as f32, factors[at])).collect();
        Self { rows, positives, costs, columns }
    }

    /// Places the rows, given nothing.
    pub fn place(&self) -> Placement {
        self.place_from(vec![0.0; self.columns.len() + 1], self.rows.len())
    }

    /// Places the rows, given the solution for these and `surplus` more, whose `weights` apply to
    /// the stored values.
    pub fn place_near(&self, weights: &[f32], bias: f64, surplus: usize) -> Placement {
        let at_centre = self.columns.iter().map(|&(at, centre, _)| weights[at] * centre);
        let scaled = self.columns.iter().map(|&(at, _, factor)| f64::from(weights[at] / factor));
        let guess: Vec<_> = scaled.chain([bias + at_centre.map(f64::from).sum::<f64>()]).collect();
        // The missing pull of the surplus is random, so it grows with the root of their number: see
        // `pair_solver`.
        let band_size = 3 * (guess.len() + (guess.len() * surplus).isqrt());
        self.place_from(guess, band_size)
    }

    /// `guess` has the weights of the centred and scaled columns, and then the bias.
    fn place_from(&self, guess: Vec<f64>, mut band_size: usize) -> Placement {
        let (lengths, guessed) = (self.lengths(), self.residuals(&guess));
        let distances = |residuals: &[f64]| -> Vec<f32> {
            residuals.iter().zip(&lengths).map(|(r, length)| r.abs() as f32 / length).collect()
        };
        let mut priorities = distances(&guessed);
        loop {
            let mut band: Vec<usize> = (0..self.rows.len()).collect();
            if band_size < band.len() / 2 {
                band.select_nth_unstable_by_key(band_size, |&row| (priorities[row].to_bits(), row));
                band.truncate(band_size);
                band.sort_unstable();
            }
            band_size = 2 * band.len();
            let mut coefficients: Vec<f64> =
                guessed.iter().enumerate().map(|(row, &r)| self.bound(row, r)).collect();
            let mut weights = guess.clone();
            if !self.solve_band(&band, &mut coefficients, &mut weights) {
                continue;
            }

            let residuals = self.residuals(&weights);
            let is_misplaced = |&row: &usize| {
                residuals[row] * guessed[row] <= 0.0 && band.binary_search(&row).is_err()
            };
            let misplaced: Vec<usize> = (0..self.rows.len()).filter(is_misplaced).collect();
            if misplaced.len() <= self.columns.len() {
                for &row in band.iter().filter(|&&row| residuals[row].abs() > ON_MARGIN) {
                    coefficients[row] = self.bound(row, residuals[row]);
                }
                return Placement { coefficients, distances: distances(&residuals) };
            }
            // Many misplaced rows mean that the weights ran off, and say nothing.
            if misplaced.len() < band.len() / 2 {
                misplaced.iter().for_each(|&row| priorities[row] = 0.0);
            }
        }
    }

    /// Solves for the coefficients of `band`, unless they cannot balance the others.
    fn solve_band(&self, band: &[usize], coefficients: &mut [f64], weights: &mut [f64]) -> bool {
        band.iter().for_each(|&row| coefficients[row] = 0.0);
        let positives = band.partition_point(|&row| row < self.positives);
        let sum: f64 = coefficients.iter().sum();
        let costs = &band.iter().map(|&row| self.costs[row]).collect::<Vec<_>>();
        let reach = if sum > 0.0 { &costs[positives..] } else { &costs[..positives] };
        if band.len() < self.rows.len() && sum.abs() >= reach.iter().sum() {
            return false;
        }
        let mut pull = vec![0.0; self.rows[0].len()];
        for (row, &coefficient) in self.rows.iter().zip(&*coefficients).filter(|x| *x.1 != 0.0) {
            add_scaled(&mut pull, coefficient, row);
        }
        let scale = |&(at, centre, factor): &(usize, f32, f32)| {
            (pull[at] - sum * f64::from(centre)) * f64::from(factor)
        };
        let fixed = self.columns.iter().map(scale).chain([sum]).collect();
        let rows = &band.iter().map(|&row| self.rows[row]).collect::<Vec<_>>();
        let problem = Problem { rows, positives, costs, columns: &self.columns, fixed };
        for (&row, coefficient) in band.iter().zip(problem.solve(weights)) {
            coefficients[row] = coefficient;
        }
        true
    }

    /// The coefficient of a row that is off the margin.
    fn bound(&self, row: usize, residual: f64) -> f64 {
        self.costs[row] * (f64::from(residual > 0.0) - f64::from(row >= self.positives))
    }

    /// Each row's target less its decision value.
    fn residuals(&self, weights: &[f64]) -> Vec<f64> {
        let (mut stored, mut bias) = (vec![0.0; self.rows[0].len()], weights[self.columns.len()]);
        for (&(at, centre, factor), &weight) in self.columns.iter().zip(weights) {
            stored[at] = weight as f32 * factor;
            bias -= f64::from(stored[at]) * f64::from(centre);
        }
        let mut outputs = vec![0.0; self.rows.len()];
        products(&[&stored], &self.rows, &mut outputs, 0);
        let target = |row: usize| if row < self.positives { 1.0 } else { -1.0 };
        outputs.iter().enumerate().map(|(row, &out)| target(row) - f64::from(out) - bias).collect()
    }

    /// The length of each row, centred, scaled and with its 1 for the bias.
    fn lengths(&self) -> Vec<f32> {
        let [mut centres, mut factors, mut scaled] =
            [(); 3].map(|()| vec![0.0; self.rows[0].len()]);
        for &(at, centre, factor) in &self.columns {
            (centres[at], factors[at]) = (f64::from(centre), f64::from(factor));
        }
        let length = |row: &&[f32]| {
            let columns = row.iter().zip(&centres).zip(&factors);
            vectorized!(_ => for (out, ((&value, centre), factor)) in scaled.iter_mut().zip(columns) {
                *out = (f64::from(value) - centre) * factor;
            });
            (1.0 + dot(&scaled, &scaled)).sqrt() as f32
        };
        self.rows.iter().map(length).collect()
    }
}
