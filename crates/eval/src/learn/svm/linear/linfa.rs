//! linfa-svm as a solver.

use linfa::dataset::DatasetBase;
use linfa::traits::Fit;
use linfa_svm::Svm;
use ndarray::{Array1, Array2};
use rayon::prelude::*;

use crate::EvalError;
use crate::learn::learner::Stop;
use crate::learn::svm::dual::TOLERANCE;
use crate::learn::svm::pairs::{Pair, PairSolution, Task};
use crate::matrix::Matrix;

/// The most rows in a pair of classes; linfa-svm stores their whole kernel matrix, in 3.2 GB.
const MAX_PAIR_ROWS: usize = 20_000;

/// Solves every pair with linfa-svm, on `values` with their columns scaled by `factors`.
pub(crate) fn solve(
    values: &Matrix<f32>,
    factors: &[f32],
    task: &Task,
) -> Result<Vec<PairSolution>, EvalError> {
    let solve =
        |pair| task.one_sided(pair).map_or_else(|| solve_pair(values, factors, task, pair), Ok);
    task.order.pairs.par_iter().map(solve).collect()
}

fn solve_pair(
    values: &Matrix<f32>,
    factors: &[f32],
    task: &Task,
    pair: &Pair,
) -> Result<PairSolution, EvalError> {
    if pair.len() > MAX_PAIR_ROWS {
        let limit = format!("at most {MAX_PAIR_ROWS} for the linfa solver");
        return Err(EvalError::parameter("the size of two classes together", limit, pair.len()));
    }
    let positions = (0..pair.len()).map(|row| pair.position(row));
    let train: Vec<usize> = positions.filter(|&at| task.costs[at] > 0.0).collect();
    let is_positive = |position: &usize| pair.positions[0].contains(position);
    let costs = [train[0], train[train.len() - 1]].map(|at| task.costs[at]);
    if train.iter().any(|at| task.costs[*at] != costs[usize::from(!is_positive(at))]) {
        return Err(EvalError::Linfa("its solver takes no sample weights".into()));
    }
    let records = Array2::from_shape_fn((train.len(), factors.len()), |(row, column)| {
        f64::from(values.row(train[row])[column]) * f64::from(factors[column])
    });
    let dataset = DatasetBase::new(records, train.iter().map(is_positive).collect::<Array1<_>>());
    let svm = Svm::<f64, bool>::params()
        .linear_kernel()
        .pos_neg_weights(costs[0].into(), costs[1].into())
        .eps(f64::from(TOLERANCE))
        // With shrinking, linfa-svm 0.8 returns wrong models.
        .shrinking(false)
        .fit(&dataset)
        .map_err(|error| EvalError::Linfa(error.to_string()))?;

    let weights = dataset.records.t().dot(&Array1::from(svm.alpha.clone()));
    let weights = weights.iter().zip(factors).map(|(&weight, factor)| weight as f32 * factor);
    // The exit reason is private but for this text.
    let converged = !svm.to_string().contains("Reached maximal iterations");
    let stop = if converged { Stop::Converged } else { Stop::IterationLimit };
    Ok(PairSolution { weights: weights.collect(), bias: -svm.rho, stop, ..PairSolution::default() })
}
