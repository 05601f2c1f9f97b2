//! The kernel SVM. Distances are computed once; each fold has its own σ and so its own kernel.

mod cache;
mod smo;

use std::sync::Mutex;

use rayon::prelude::*;

use super::dual::{Dual, TOLERANCE};
use super::pairs::{ClassOrder, PairSolution, Task};
use crate::EvalError;
use crate::learn::function::{Boundary, Decisions, Function};
use crate::learn::geometry::Geometry;
use crate::learn::kernel::{ScaledTerm, Term};
use crate::learn::learner::Stop;
use crate::learn::trainer::{Inputs, Part, Trainer};
use crate::matrix::Matrix;
use crate::metric::DistanceTable;
use crate::simd::vectorized;
use cache::Cache;

/// The tolerance of decision values that only calibrate others.
const ROUGH_TOLERANCE: f32 = 0.05;

pub(crate) struct KernelSvm<'a> {
    geometry: &'a Geometry,
    order: ClassOrder,
    /// The distances by position, if the geometry keeps none in that order.
    own_table: Option<DistanceTable>,
    kernel: &'a [Term],
    c: f64,
    /// Memory for kernel rows, handed from pair to pair because fresh pages are slow.
    spare: Mutex<Vec<Matrix<f32>>>,
}

pub(crate) struct Solution {
    kernel: Vec<ScaledTerm>,
    pairs: Vec<PairSolution>,
}

impl<'a> KernelSvm<'a> {
    pub fn new(geometry: &'a Geometry, order: ClassOrder, kernel: &'a [Term], c: f64) -> Self {
        let is_in_order = geometry.table.as_ref().is_some_and(|t| t.rows.starts_with(&order.rows));
        let is_used = |view| kernel.iter().any(|term| term.view == view);
        let own_table = (!is_in_order).then(|| geometry.table_of(order.rows.clone(), is_used));
        Self { geometry, order, own_table, kernel, c, spare: Mutex::default() }
    }

    fn table(&self) -> &DistanceTable {
        self.own_table.as_ref().or(self.geometry.table.as_ref()).expect("one of the two")
    }

    fn solve(
        &self,
        task: &Task,
        index: usize,
        kernel: &[ScaledTerm],
        tolerance: f32,
    ) -> PairSolution {
        let pair = &self.order.pairs[index];
        if let Some(solution) = task.one_sided(pair) {
            return solution;
        }
        let spare = self.spare.lock().ok().and_then(|mut spare| spare.pop());
        let mut cache = Cache::new(&self.table().views, pair, kernel, spare.unwrap_or_default());
        let mut dual = Dual::new(task, pair);
        if let Some(start) = task.start_of(index) {
            dual.start_from(start);
            for &(row, _) in &start.support {
                let coefficient = dual.coefficients[row as usize] as f32;
                if coefficient != 0.0 {
                    cache.prepare(row as usize);
                    let values = dual.gradient.iter_mut().zip(cache.row(row as usize));
                    vectorized!(_ => for (gradient, value) in values {
                        *gradient -= coefficient * value;
                    });
                }
            }
        }
        let stop = smo::optimise(&mut dual, &mut cache, tolerance);
        if let Ok(mut spare) = self.spare.lock() {
            spare.push(cache.values);
        }
        dual.solution(task, stop)
    }

    /// The function of the kernel values by position.
    fn function(&self, solution: &Solution) -> Function {
        let boundaries = solution.pairs.iter().zip(&self.order.pairs).map(|(solved, pair)| {
            let term = |&(row, beta): &(u32, f64)| (pair.position(row as usize) as u32, beta);
            Boundary { terms: solved.support.iter().map(term).collect(), bias: solved.bias }
        });
        Function { outputs: self.order.outputs.clone(), boundaries: boundaries.collect() }
    }
}

impl Trainer for KernelSvm<'_> {
    type Solution = Solution;

    fn starts_warm(&self) -> bool {
        true
    }

    fn train(&self, part: Part, warm: Option<&Solution>) -> Result<(Solution, Stop), EvalError> {
        let task = Task::new(&self.order, part, self.c, warm.map(|warm| &warm.pairs[..]));
        let (kernel, tolerance) = match warm {
            Some(warm) if part.is_rough => (warm.kernel.clone(), ROUGH_TOLERANCE),
            _ => (self.geometry.scaled_by(self.kernel, part.weights), TOLERANCE),
        };
        let solve = |index| self.solve(&task, index, &kernel, tolerance);
        let pairs: Vec<_> = (0..self.order.pairs.len()).into_par_iter().map(solve).collect();
        let stop = PairSolution::worst_stop(&pairs);
        Ok((Solution { kernel, pairs }, stop))
    }

    fn decide(&self, solution: &Solution, rows: &[usize]) -> Decisions {
        self.geometry.decide(self.table(), &solution.kernel, &self.function(solution), rows)
    }

    fn export(&self, solution: Solution) -> (Function, Inputs) {
        let mut function = self.function(&solution);
        function.reindex(|position| self.order.rows[position]);
        (function, Inputs::Kernel(solution.kernel))
    }
}
