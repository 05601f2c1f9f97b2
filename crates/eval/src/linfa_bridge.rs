//! linfa-svm as a solver, and linfa's traits for our types.

use linfa::dataset::{AsSingleTargets, DatasetBase};
use linfa::traits::{Fit, PredictInplace};
use linfa_svm::Svm;
use ndarray::{Array1, Array2, ArrayBase, Data, Ix2};
use rayon::prelude::*;

use crate::matrix::Matrix;
use crate::svm::{Duel, Pair, TOLERANCE, Task};
use crate::{Classifier, EvalError, Learner, Rows, Stop};

/// The most rows in a pair of classes; linfa-svm stores their whole kernel matrix, in 3.2 GB.
const MAX_PAIR_ROWS: usize = 20_000;

/// Solves every pair with linfa-svm, on `values` with their columns scaled by `factors`.
pub(crate) fn solve(
    values: &Matrix<f32>,
    factors: &[f32],
    task: &Task,
) -> Result<Vec<Duel>, EvalError> {
    let solve =
        |pair| task.walkover(pair).map_or_else(|| solve_pair(values, factors, task, pair), Ok);
    task.layout.pairs.par_iter().map(solve).collect()
}

fn solve_pair(
    values: &Matrix<f32>,
    factors: &[f32],
    task: &Task,
    pair: &Pair,
) -> Result<Duel, EvalError> {
    if pair.len() > MAX_PAIR_ROWS {
        let limit = format!("at most {MAX_PAIR_ROWS} for the linfa solver");
        return Err(EvalError::parameter("the size of two classes together", limit, pair.len()));
    }
    let positions = (0..pair.len()).map(|row| pair.position(row));
    let (test, train): (Vec<usize>, Vec<usize>) = positions.partition(|&at| task.held_out[at]);
    let is_positive = |position: &usize| pair.positions[0].contains(position);
    let records = Array2::from_shape_fn((train.len(), factors.len()), |(row, column)| {
        f64::from(values.row(train[row])[column]) * f64::from(factors[column])
    });
    let dataset = DatasetBase::new(records, train.iter().map(is_positive).collect::<Array1<_>>());
    let svm = Svm::<f64, bool>::params()
        .linear_kernel()
        .pos_neg_weights(task.c, task.c)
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
    Ok(Duel { weights: weights.collect(), bias: -svm.rho, doubtful: test, stop, ..Duel::default() })
}

impl From<linfa::Error> for EvalError {
    fn from(error: linfa::Error) -> Self {
        Self::Linfa(error.to_string())
    }
}

impl<S, T> Fit<ArrayBase<S, Ix2>, T, EvalError> for Learner
where
    S: Data<Elem: linfa::Float>,
    ArrayBase<S, Ix2>: Rows,
    T: AsSingleTargets<Elem = usize>,
{
    type Object = Classifier;

    fn fit(&self, dataset: &DatasetBase<ArrayBase<S, Ix2>, T>) -> Result<Classifier, EvalError> {
        Classifier::fit(&dataset.records, &dataset.targets.as_single_targets().to_vec(), self)
    }
}

/// Gives linfa's `Predict`, which is called as `Predict::predict(&classifier, &rows)`.
///
/// # Panics
///
/// Where [`Classifier::classify`] fails, because the trait cannot return an error.
impl<S: Data> PredictInplace<ArrayBase<S, Ix2>, Array1<usize>> for Classifier
where
    ArrayBase<S, Ix2>: Rows + linfa::dataset::Records,
{
    fn predict_inplace(&self, rows: &ArrayBase<S, Ix2>, classes: &mut Array1<usize>) {
        *classes = self.classify(rows).unwrap_or_else(|error| panic!("{error}")).into();
    }

    fn default_target(&self, rows: &ArrayBase<S, Ix2>) -> Array1<usize> {
        Array1::zeros(rows.nrows())
    }
}
