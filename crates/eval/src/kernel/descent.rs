//! A linear SVM by dual coordinate descent (Hsieh et al. 2008), for the Nyström features.
//!
//! Those are too many for an exact solver, but short and well conditioned, so a few sweeps suffice.
//! The bias is the multiplier of an augmented Lagrangian for Σβ = 0, which leaves it unpenalised.

use fearless_simd::{f32x16, prelude::*};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;

use crate::Stop;
use crate::matrix::Matrix;
use crate::rows::spread;
use crate::simd::{add_scaled, lines, lines_mut, load, vectorized};
use crate::svm::{Dual, Duel, Pair, Task};

/// How far the optimality conditions may be violated: liblinear's default.
const TOLERANCE: f32 = 0.1;

/// The most visits to rows, as a multiple of their number.
const MAX_SWEEPS: usize = 200;

/// The weight of the penalty on Σβ, on the scale of the features' squared length of at most 1.
const PENALTY: f32 = 0.05;

/// The duels on `features`, always from a cold start.
pub(super) fn solve(features: &Matrix<f32>, task: &Task) -> Vec<Duel> {
    let solve = |pair| Descent::new(features, task, pair).solve(task);
    let pairs = task.layout.pairs.par_iter();
    pairs.map(|pair| task.walkover(pair).unwrap_or_else(|| solve(pair))).collect()
}

struct Descent<'a> {
    features: &'a Matrix<f32>,
    pair: &'a Pair,
    dual: Dual,
    training: Vec<usize>,
    /// Rows are taken relative to this, or the direction that they share would slow every step.
    centre: Vec<f32>,
    weights: Vec<f32>,
    /// The decision value at the centre, without the penalty's part.
    multiplier: f32,
    coefficient_sum: f64,
}

impl<'a> Descent<'a> {
    fn new(features: &'a Matrix<f32>, task: &Task, pair: &'a Pair) -> Self {
        let dual = Dual::new(task, pair);
        let training: Vec<usize> = (0..dual.len()).filter(|&row| dual.trains(row)).collect();
        let (sample, mut centre) = (spread(&training, 256), vec![0.0; features.stride()]);
        for &row in &sample {
            add_scaled(&mut centre, 1.0 / sample.len() as f64, features.row(pair.position(row)));
        }
        let centre = centre.into_iter().map(|value| value as f32).collect();
        let weights = vec![0.0; features.stride()];
        Self {
            features,
            pair,
            dual,
            training,
            centre,
            weights,
            multiplier: 0.0,
            coefficient_sum: 0.0,
        }
    }

    fn solve(mut self, task: &Task) -> Duel {
        let stop = vectorized!(simd => self.descend(simd));
        let at_centre = self.weights.iter().zip(&self.centre).map(|(a, b)| a * b).sum::<f32>();
        for row in (0..self.dual.len()).filter(|&row| task.held_out[self.pair.position(row)]) {
            let (output, _) = vectorized!(simd => self.output_and_square(simd, row));
            self.dual.gradient[row] = self.pair.target(row) - (output + at_centre);
        }
        let duel = self.dual.duel(task, self.pair, self.multiplier - at_centre, stop);
        Duel { weights: self.weights, near: Vec::new(), ..duel }
    }

    #[inline(always)]
    fn descend<S: Simd>(&mut self, simd: S) -> Stop {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
        let (mut active, mut visits) = (self.training.clone(), 0);
        // Rows that rest on a bound by more than the last sweep's worst violation sit out.
        let mut slack = f32::INFINITY;
        while visits < MAX_SWEEPS * self.training.len() {
            active.shuffle(&mut rng);
            let (swept, mut kept, mut worst) = (active.len(), 0, 0.0f32);
            for index in 0..swept {
                let violation = self.improve(simd, active[index]);
                worst = worst.max(violation);
                active[kept] = active[index];
                kept += usize::from(violation > -slack);
            }
            active.truncate(kept);
            let pull = PENALTY * self.coefficient_sum as f32;
            self.multiplier += pull;
            (visits, slack) = (visits + swept.max(1), worst.max(pull.abs()));
            if 2.0 * slack < TOLERANCE {
                if swept == self.training.len() {
                    return Stop::Converged;
                }
                active.clone_from(&self.training);
            }
        }
        Stop::IterationLimit
    }

    /// Optimises one coefficient, and gives the violation that it had.
    #[inline(always)]
    fn improve<S: Simd>(&mut self, simd: S, row: usize) -> f32 {
        let (output, square) = self.output_and_square(simd, row);
        let bias = self.multiplier + PENALTY * self.coefficient_sum as f32;
        self.dual.gradient[row] = self.pair.target(row) - output;
        let violation = self.dual.violation(row, bias);
        if violation > 0.0 {
            let before = self.dual.coefficients[row];
            let step = (self.dual.gradient[row] - bias) / (square + PENALTY);
            self.dual.set(row, before + f64::from(step));
            self.shift(simd, row, self.dual.coefficients[row] - before);
        }
        violation
    }

    /// The centred row's products with the weights and with itself.
    #[inline(always)]
    fn output_and_square<S: Simd>(&self, simd: S, row: usize) -> (f32, f32) {
        let (mut output, mut square) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, 0.0));
        let values = lines(self.features.row(self.pair.position(row))).iter();
        for ((value, centre), weight) in values.zip(lines(&self.centre)).zip(lines(&self.weights)) {
            let value = load(simd, value) - load(simd, centre);
            output = value.mul_add_precise(load(simd, weight), output);
            square = value.mul_add_precise(value, square);
        }
        (output.reduce_sum(), square.reduce_sum())
    }

    /// Accounts for a `change` in the coefficient of `row`.
    #[inline(always)]
    fn shift<S: Simd>(&mut self, simd: S, row: usize, change: f64) {
        self.coefficient_sum += change;
        let values =
            lines(self.features.row(self.pair.position(row))).iter().zip(lines(&self.centre));
        for (weight, (value, centre)) in lines_mut(&mut self.weights).iter_mut().zip(values) {
            let value = load(simd, value) - load(simd, centre);
            value.mul_add_precise(change as f32, load(simd, weight)).store_array(weight);
        }
    }
}
