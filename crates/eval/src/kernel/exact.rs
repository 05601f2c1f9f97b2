//! The exact kernel SVM. Distances are computed once; each fold has its own σ and so its own kernel.

use std::ops::Range;
use std::sync::Mutex;

use rayon::prelude::*;

use super::cache::Cache;
use super::{kernel_values, smo};
use crate::cross_validation::{Outcome, Schedule, Trainer};
use crate::matrix::Matrix;
use crate::points::{Metric, Points, Space, Sums};
use crate::rows::origin;
use crate::simd::{LANES, vectorized};
use crate::svm::{Dual, Duel, Layout, Pair, Task};
use crate::{EvalError, Rows};

/// The rows, by position.
pub(crate) struct Cloud {
    pub space: Space,
    pub points: Vec<Points>,
    sums: Vec<Sums>,
}

/// Square matrices of distances, with a vector of padding after each row.
pub(super) struct Distances {
    blocks: Vec<Matrix<f32>>,
    /// Memory for kernel rows, handed from pair to pair because fresh pages are slow.
    spare: Mutex<Vec<Matrix<f32>>>,
}

/// The rows and each block's distances, for any fold's σ.
pub(crate) struct Exact {
    cloud: Cloud,
    distances: Distances,
}

impl Cloud {
    pub fn read(
        rows: &dyn Rows,
        indices: &[usize],
        blocks: Vec<Range<usize>>,
    ) -> Result<Self, EvalError> {
        let space = Space::unscaled(origin(rows, indices)?, blocks);
        let points = space.read(rows, indices)?;
        let sums = points.par_iter().map(|points| points.sums(0..points.len())).collect();
        Ok(Self { space, points, sums })
    }

    /// Trains once. With σ known the blocks' distances are added up at once, which saves memory.
    pub fn fit(&self, task: &Task) -> (Vec<f32>, Vec<Duel>) {
        let rates = self.rates(task.held_out);
        let distances = Distances::new(vec![all_distances(&self.points, &rates)]);
        (rates, distances.solve(&[*task], &[vec![1.0]]).swap_remove(0))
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
}

impl Distances {
    pub fn new(blocks: Vec<Matrix<f32>>) -> Self {
        Self { blocks, spare: Mutex::default() }
    }

    /// Writes the kernel values between `position` and `others`, and up to a vector of scrap.
    pub fn fill(&self, rates: &[f32], position: usize, others: &Range<usize>, out: &mut [f32]) {
        let distances = self.blocks.iter().map(|block| &block.row(position)[others.start..]);
        kernel_values(distances.zip(rates.iter().copied()), others.len(), out);
    }

    /// The duels of each task, given its rates.
    fn solve(&self, tasks: &[Task], rates: &[Vec<f32>]) -> Vec<Vec<Duel>> {
        let by_pair = tasks[0].layout.pairs.par_iter().enumerate().flat_map(|(index, pair)| {
            tasks.par_iter().zip(rates).map(move |(task, rates)| {
                let warm = task.warm.map(|duels| &duels[index]);
                task.walkover(pair).unwrap_or_else(|| self.solve_pair(task, pair, rates, warm))
            })
        });
        let mut duels = vec![Vec::new(); tasks.len()];
        for (index, duel) in by_pair.collect::<Vec<_>>().into_iter().enumerate() {
            duels[index % tasks.len()].push(duel);
        }
        duels
    }

    fn decisions(
        &self,
        rates: &[f32],
        layout: &Layout,
        duels: &[Duel],
        rows: &[usize],
    ) -> Vec<f64> {
        let mut kernel = vec![0.0; layout.len() + LANES];
        let mut decisions = Vec::with_capacity(rows.len() * duels.len());
        for &position in rows {
            self.fill(rates, position, &(0..layout.len()), &mut kernel);
            decisions.extend(duels.iter().zip(&layout.pairs).map(|(duel, pair)| {
                let value = |row: u32| f64::from(kernel[pair.position(row as usize)]);
                duel.support.iter().fold(duel.bias, |sum, term| sum + term.1 * value(term.0))
            }));
        }
        decisions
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
        let stop = smo::optimise(&mut dual, &mut kernel);
        if let Ok(mut spare) = self.spare.lock() {
            spare.push(kernel.values);
        }
        let bias = dual.final_bias();
        dual.duel(task, pair, bias, stop)
    }
}

impl Exact {
    pub fn new(cloud: Cloud) -> Self {
        let blocks = cloud.points.par_chunks(1).map(|block| all_distances(block, &[1.0]));
        Self { distances: Distances::new(blocks.collect()), cloud }
    }
}

impl Trainer for Exact {
    /// Folds that take their turns at one pair find its distances in the processor's cache.
    fn schedule(&self, layout: &Layout, folds: usize) -> Schedule {
        Schedule::Together(if layout.pairs.len() == 1 { 1 } else { (folds / 4).clamp(1, 10) })
    }

    fn train(&self, tasks: &[Task]) -> Result<Vec<Outcome<'_>>, EvalError> {
        let rates: Vec<Vec<f32>> =
            tasks.iter().map(|task| self.cloud.rates(task.held_out)).collect();
        let outcomes =
            self.distances.solve(tasks, &rates).into_iter().zip(rates).map(|(duels, rates)| {
                Outcome::new(duels, move |layout, duels, rows| {
                    self.distances.decisions(&rates, layout, duels, rows)
                })
            });
        Ok(outcomes.collect())
    }
}

/// The square matrix of Σ rate × distance.
fn all_distances(points: &[Points], rates: &[f32]) -> Matrix<f32> {
    const BAND: usize = 96;
    let (count, metric) = (points[0].len(), Metric { from: points, to: points, rates });
    let mut distances = Matrix::zeros(count, count + LANES);
    distances.bands_mut(BAND).enumerate().with_max_len(1).for_each(|(band, out)| {
        let rows: Vec<usize> = (band * BAND..count).take(BAND).collect();
        metric.measure(&rows, band * BAND + rows.len(), out);
    });
    distances.mirror();
    distances
}
