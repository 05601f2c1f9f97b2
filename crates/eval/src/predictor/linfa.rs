//! linfa's traits for our types.

use linfa::dataset::{AsSingleTargets, DatasetBase};
use linfa::traits::{Fit, PredictInplace};
use ndarray::{Array1, ArrayBase, Data, Ix2};

use super::classifier::Classifier;
use crate::{EvalError, Learner, Rows};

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
