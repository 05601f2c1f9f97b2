//! What a fitted `AutomataClassifier` holds.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Context;
use llna::{Classes, Prediction};
use ndarray::Array2;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::{Matrix, to_numpy};
use crate::collection::Collection;
use crate::error::exception;
use crate::keywords::Keywords;
use crate::pickle::{self, Reduced};
use crate::settings::{MethodSettings, parameters};
use crate::work;

/// The class, its score, novelty, and each near training network's row, class and distance.
type Answer = (usize, f64, bool, Vec<(usize, usize, f64)>);

/// A trained model, the same as in a model file.
#[pyclass(frozen, module = "llna._native")]
pub struct Model(Arc<llna::Model>);

#[pymethods]
impl Model {
    /// The model, and notes on where its SVM is not exact.
    #[staticmethod]
    fn train(
        py: Python<'_>,
        networks: &Collection,
        classes: Vec<String>,
        settings: MethodSettings,
        threads: usize,
    ) -> PyResult<(Self, Vec<String>)> {
        let (networks, options) = (Arc::clone(&networks.members), settings.options()?);
        work::run(py, threads, move |host| {
            let model = llna::Model::train(&*networks, &Classes::new(&classes)?, &options, host)
                .map_err(|error| networks.blame(error))?
                .with_reading(&networks.reading);
            Ok((Self(Arc::new(model)), host.notes()))
        })
    }

    /// Each network's class, and a row of each class's score.
    fn decide<'py>(
        &self,
        py: Python<'py>,
        networks: &Collection,
        threads: usize,
    ) -> PyResult<(Vec<usize>, Matrix<'py, f64>)> {
        let (networks, model) = (Arc::clone(&networks.members), Arc::clone(&self.0));
        let (winners, scores) = work::run(py, threads, move |host| {
            let found = model.decide(&*networks, host).map_err(|error| networks.blame(error))?;
            let shape = (found.len(), model.classes().len());
            let scores = Array2::from_shape_fn(shape, |(row, class)| found[row].scores[class]);
            Ok((found.iter().map(|prediction| prediction.class).collect(), scores))
        })?;
        Ok((winners, to_numpy(py, scores)?))
    }

    fn explain(
        &self,
        py: Python<'_>,
        networks: &Collection,
        threads: usize,
    ) -> PyResult<Vec<Answer>> {
        let (networks, model) = (Arc::clone(&networks.members), Arc::clone(&self.0));
        let answer = |Prediction { class, score, novel, neighbors, .. }| {
            let nearest = neighbors.iter().map(|near| (near.row, near.class, near.distance));
            (class, score, novel, nearest.collect())
        };
        work::run(py, threads, move |host| {
            let found = model.predict(&*networks, host).map_err(|error| networks.blame(error))?;
            Ok(found.into_iter().map(answer).collect())
        })
    }

    fn classes(&self) -> Vec<String> {
        self.0.classes().into()
    }

    fn training_names(&self) -> Vec<String> {
        self.0.training_names().into()
    }

    fn parameters<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        parameters(py, self.0.descriptor())
    }

    fn reading(&self) -> PyResult<Keywords<netio::ReadOptions>> {
        self.0.reading().map(Keywords).map_err(exception)
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        py.detach(|| netio::write_atomically(path, self.0.to_bytes())).map_err(exception)
    }

    #[staticmethod]
    fn load(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        work::run(py, 1, move |_| {
            let unreadable = |error| netio::Error::Io { path: path.clone(), error };
            let model = llna::Model::from_bytes(&std::fs::read(&path).map_err(unreadable)?);
            Ok(Self(Arc::new(model.with_context(|| path.display().to_string())?)))
        })
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Reduced<'py>> {
        pickle::reduce(slf, &slf.get().0.to_bytes())
    }

    #[staticmethod]
    fn _restore(state: &[u8]) -> PyResult<Self> {
        Ok(Self(Arc::new(llna::Model::from_bytes(state).map_err(exception)?)))
    }
}
