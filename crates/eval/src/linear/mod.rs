//! The linear SVM on standardised columns.
//!
//! The rows are stored once. A fold only brings its own factor for each column: the bias absorbs
//! the means, so centring changes nothing.

mod active_set;
mod columns;
mod contest;
mod crowd;
mod interior;
mod working_set;

pub(crate) use columns::Columns;

use crate::cross_validation::{Outcome, Trainer};
use crate::matrix::Matrix;
use crate::simd::products;
use crate::svm::{Duel, Task};
use crate::{EvalError, Solver};

/// The rows and what solves the SVM on them.
pub(crate) struct Linear {
    pub columns: Columns,
    pub solver: Solver,
}

impl Linear {
    /// The duels for the columns scaled by `factors`. Their weights apply to the stored values.
    pub fn solve(&self, task: &Task, factors: &[f32]) -> Result<Vec<Duel>, EvalError> {
        match self.solver {
            #[cfg(feature = "linfa")]
            Solver::Linfa => crate::linfa_bridge::solve(&self.columns.values, factors, task),
            _ => Ok(working_set::solve(&self.columns.values, factors, task)),
        }
    }
}

impl Trainer for Linear {
    fn train(&self, tasks: &[Task]) -> Result<Vec<Outcome<'_>>, EvalError> {
        let outcomes = tasks.iter().map(|task| {
            let duels = self.solve(task, &self.columns.factors(task.held_out))?;
            Ok(Outcome::new(duels, |_, duels, rows| decisions(&self.columns.values, duels, rows)))
        });
        outcomes.collect()
    }
}

/// For each of the rows at `positions`, the decision value of each duel.
pub(crate) fn decisions(values: &Matrix<f32>, duels: &[Duel], positions: &[usize]) -> Vec<f64> {
    let zeros = vec![0.0; values.stride()];
    // A walkover has no weights.
    let weights = duels.iter().map(|duel| duel.weights.get(..zeros.len()).unwrap_or(&zeros));
    let mut outputs = vec![0.0; positions.len() * duels.len()];
    let rows = values.select(positions.iter().copied());
    products(&rows, &weights.collect::<Vec<_>>(), &mut outputs, duels.len());
    let outputs = outputs.into_iter().zip(duels.iter().cycle());
    outputs.map(|(output, duel)| f64::from(output) + duel.bias).collect()
}
