//! The linear SVM on standardised columns.
//!
//! The rows are stored once. A fold only brings its own factor for each column: the bias absorbs
//! the means, so centring changes nothing.

mod active_set;
mod bulk_start;
mod columns;
mod interior;
#[cfg(feature = "linfa")]
mod linfa;
mod pair_solver;
mod working_set;

use std::borrow::Cow;

pub(crate) use columns::DistinctColumns;

use super::pairs::{ClassOrder, PairSolution, Task};
use crate::EvalError;
use crate::learn::function::{Boundary, Decisions, Function};
use crate::learn::learner::{Solver, Stop};
use crate::learn::trainer::{Inputs, Part, Trainer};
use crate::matrix::Matrix;
use crate::simd::products;

/// The most decision values of pairs that are held at once.
const MOST_OUTPUTS: usize = 1 << 16;

pub(crate) struct LinearSvm<'a> {
    columns: &'a DistinctColumns,
    order: ClassOrder,
    /// The columns' values by position.
    values: Cow<'a, Matrix<f32>>,
    c: f64,
    solver: Solver,
}

pub(crate) struct Solution {
    factors: Vec<f32>,
    /// Their weights apply to the stored values.
    pairs: Vec<PairSolution>,
}

impl<'a> LinearSvm<'a> {
    pub fn new(columns: &'a DistinctColumns, order: ClassOrder, c: f64, solver: Solver) -> Self {
        Self { values: columns.in_order(&order.rows), columns, order, c, solver }
    }
}

impl Trainer for LinearSvm<'_> {
    type Solution = Solution;

    fn starts_warm(&self) -> bool {
        self.solver == Solver::Fast
    }

    fn train(&self, part: Part, warm: Option<&Solution>) -> Result<(Solution, Stop), EvalError> {
        let task = Task::new(&self.order, part, self.c, warm.map(|warm| &warm.pairs[..]));
        let factors = self.columns.factors(part.weights);
        let pairs = match self.solver {
            Solver::Fast => working_set::solve(&self.values, &factors, &task),
            #[cfg(feature = "linfa")]
            Solver::Linfa => linfa::solve(&self.values, &factors, &task)?,
            #[cfg(not(feature = "linfa"))]
            Solver::Linfa => {
                return Err(EvalError::Linfa("this build lacks the feature `linfa`".into()));
            }
        };
        let stop = PairSolution::worst_stop(&pairs);
        Ok((Solution { factors, pairs }, stop))
    }

    fn decide(&self, Solution { pairs, .. }: &Solution, rows: &[usize]) -> Decisions {
        // The products are fastest on whole cache lines. A one-sided pair has no weights.
        let mut weights = Matrix::zeros(pairs.len(), self.values.stride());
        for (index, pair) in pairs.iter().enumerate() {
            weights.row_mut(index)[..pair.weights.len()].copy_from_slice(&pair.weights);
        }
        let (weights, mut decisions) = (weights.rows(), Decisions::new(&self.order.outputs));
        for rows in rows.chunks((MOST_OUTPUTS / pairs.len()).max(4)) {
            let rows: Vec<_> = rows.iter().map(|&row| self.columns.row(row)).collect();
            let mut outputs = vec![0.0; rows.len() * pairs.len()];
            products(&rows, &weights, &mut outputs, pairs.len());
            for outputs in outputs.chunks(pairs.len()) {
                let sums = outputs.iter().zip(pairs).map(|(&sum, pair)| f64::from(sum) + pair.bias);
                decisions.push(&self.order.outputs, sums);
            }
        }
        decisions
    }

    fn export(&self, Solution { factors, pairs }: Solution) -> (Function, Inputs) {
        let frame = self.columns.frame(&factors);
        let boundary = |pair: &PairSolution| {
            // Equal columns share their weight evenly, as they would have without being merged.
            let columns = self.columns.sources.iter().zip(&pair.weights);
            let terms =
                columns.filter(|(_, weight)| **weight != 0.0).flat_map(|(sources, &weight)| {
                    let weight =
                        f64::from(weight) / sources.len() as f64 / frame.factors[sources[0]];
                    sources.iter().map(move |&column| (column as u32, weight))
                });
            Boundary { terms: terms.collect(), bias: pair.bias }
        };
        let boundaries = pairs.iter().map(boundary).collect();
        (Function { outputs: self.order.outputs.clone(), boundaries }, Inputs::Columns(frame))
    }
}
