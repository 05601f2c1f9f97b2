//! The exact kernel SVM. Distances are computed once; each fold has its own σ and so its own kernel.

use std::ops::Range;
use std::sync::Mutex;

use rayon::prelude::*;

use super::kernel_values;
use crate::cross_validation::{Outcome, Trainer};
use crate::matrix::Matrix;
use crate::points::{Points, Space, Sums};
use crate::rows::origin;
use crate::simd::{LANES, vectorized};
use crate::svm::{Dual, Duel, Kernel, Layout, Pair, TOLERANCE, Task, optimise};
use crate::{EvalError, Rows};

/// The most kernel values that one thread keeps.
const CACHED_VALUES: usize = 48 << 20;

/// The most steps for one pair: libsvm's limit.
const MAX_STEPS: usize = 10_000_000;

/// The rows and all their distances, by position.
pub(crate) struct Exact {
    pub space: Space,
    pub points: Vec<Points>,
    sums: Vec<Sums>,
    distances: Vec<Matrix<f32>>,
    /// Memory for kernel rows, handed from pair to pair because fresh pages are slow.
    spare: Mutex<Vec<Matrix<f32>>>,
}

impl Exact {
    pub fn new(
        rows: &dyn Rows,
        layout: &Layout,
        blocks: Vec<Range<usize>>,
    ) -> Result<Self, EvalError> {
        let space = Space::unscaled(origin(rows, &layout.order)?, blocks);
        let points = space.read(rows, &layout.order)?;
        let sums = points.par_iter().map(|points| points.sums(0..points.len())).collect();
        let distances = points.par_iter().map(all_distances).collect();
        Ok(Self { space, points, sums, distances, spare: Mutex::default() })
    }

    /// Each block's 1/σ among the training rows.
    pub fn rates(&self, held_out: &[bool]) -> Vec<f32> {
        let rows = |wanted: bool| (0..held_out.len()).filter(move |&row| held_out[row] == wanted);
        let rate = |(points, all): (&Points, &Sums)| {
            let rest = all.without(&points.sums(rows(true)));
            rest.unwrap_or_else(|| points.sums(rows(false))).inverse_spread()
        };
        self.points.iter().zip(&self.sums).map(rate).collect()
    }

    /// Writes the kernel values between `position` and `others`, and up to a vector of scrap.
    fn fill(&self, rates: &[f32], position: usize, others: &Range<usize>, out: &mut [f32]) {
        let distances = self.distances.iter().map(|block| &block.row(position)[others.start..]);
        kernel_values(distances.zip(rates.iter().copied()), others.len(), out);
    }

    pub fn solve(&self, task: &Task, rates: &[f32]) -> Vec<Duel> {
        let solve = |(index, pair)| {
            task.walkover(pair).unwrap_or_else(|| {
                self.solve_pair(task, pair, rates, task.warm.map(|duels| &duels[index]))
            })
        };
        task.layout.pairs.par_iter().enumerate().map(solve).collect()
    }

    fn solve_pair(&self, task: &Task, pair: &Pair, rates: &[f32], warm: Option<&Duel>) -> Duel {
        let spare = self.spare.lock().ok().and_then(|mut spare| spare.pop());
        let mut kernel = Cache::new(self, pair, rates, spare.unwrap_or_default());
        let mut dual = Dual::new(task, pair);
        if let Some(warm) = warm {
            dual.start_from(warm);
            for &(row, _) in &warm.support {
                let coefficient = dual.coefficients[row as usize] as f32;
                if coefficient != 0.0 {
                    kernel.prepare(row as usize);
                    let values = dual.gradient.iter_mut().zip(kernel.row(row as usize));
                    vectorized!(_ => for (gradient, value) in values {
                        *gradient -= coefficient * value;
                    });
                }
            }
        }
        let stop = optimise(&mut dual, &mut kernel, TOLERANCE, &mut { MAX_STEPS });
        if let Ok(mut spare) = self.spare.lock() {
            spare.push(kernel.values);
        }
        let (bias, _) = dual.bias_and_gap();
        dual.into_duel(task, pair, bias, stop)
    }
}

impl Trainer for Exact {
    fn train(&self, task: &Task) -> Result<Outcome<'_>, EvalError> {
        let rates = self.rates(task.held_out);
        let duels = self.solve(task, &rates);
        let decide = move |layout: &Layout, duels: &[Duel], positions: &[usize]| {
            let mut kernel = vec![0.0; layout.len() + LANES];
            let mut decisions = Vec::with_capacity(positions.len() * duels.len());
            for &position in positions {
                self.fill(&rates, position, &(0..layout.len()), &mut kernel);
                decisions.extend(duels.iter().zip(&layout.pairs).map(|(duel, pair)| {
                    let value = |row: u32| f64::from(kernel[pair.position(row as usize)]);
                    duel.support.iter().fold(duel.bias, |sum, term| sum + term.1 * value(term.0))
                }));
            }
            decisions
        };
        Ok(Outcome { duels, decide: Box::new(decide) })
    }
}

/// The square matrix of distances, with a vector of padding after each row.
fn all_distances(points: &Points) -> Matrix<f32> {
    const BAND: usize = 96;
    let mut distances = Matrix::zeros(points.len(), points.len() + LANES);
    let stride = distances.stride();
    distances.bands_mut(BAND).enumerate().with_max_len(1).for_each(|(band, out)| {
        let rows: Vec<usize> = (band * BAND..points.len()).take(BAND).collect();
        points.distances(&rows, points, band * BAND + rows.len(), out, stride);
    });
    distances.mirror();
    distances
}

/// The kernel matrix of one pair, with rows computed when they are first needed.
struct Cache<'a> {
    source: &'a Exact,
    pair: &'a Pair,
    rates: &'a [f32],
    values: Matrix<f32>,
    /// Where each row of the pair is kept, if it is.
    slots: Vec<Option<u32>>,
    /// The row in each slot that is in use.
    owners: Vec<usize>,
    latest: usize,
}

impl<'a> Cache<'a> {
    fn new(source: &'a Exact, pair: &'a Pair, rates: &'a [f32], mut values: Matrix<f32>) -> Self {
        values.reshape((CACHED_VALUES / pair.len()).clamp(2, pair.len()), pair.len() + LANES);
        let slots = vec![None; pair.len()];
        Self { source, pair, rates, values, slots, owners: Vec::new(), latest: 0 }
    }

    fn compute(&mut self, row: usize) {
        let mut slot = self.owners.len();
        if slot < self.values.len() {
            self.owners.push(row);
        } else {
            // The solver sweeps through its rows, so evicting by turns would miss every time.
            // Two slots take all the overflow instead, and the rest keep what they have.
            slot -= if self.owners[slot - 1] == self.latest { 2 } else { 1 };
            self.slots[std::mem::replace(&mut self.owners[slot], row)] = None;
        }
        self.slots[row] = Some(slot as u32);
        let (out, position) = (self.values.row_mut(slot), self.pair.position(row));
        let [first, second] = &self.pair.positions;
        self.source.fill(self.rates, position, first, out);
        self.source.fill(self.rates, position, second, &mut out[first.len()..]);
        out[self.pair.len()..].fill(0.0);
    }
}

impl Kernel for Cache<'_> {
    fn diagonal(&self, _: usize) -> f32 {
        1.0
    }

    #[inline(always)]
    fn prepare(&mut self, row: usize) {
        if self.slots[row].is_none() {
            self.compute(row);
        }
        self.latest = row;
    }

    #[inline(always)]
    fn row(&self, row: usize) -> &[f32] {
        self.values.row(self.slots[row].expect("a row is prepared before it is used") as usize)
    }
}
