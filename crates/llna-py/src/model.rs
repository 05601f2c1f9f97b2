//! What a fitted `AutomataClassifier` or `AutomataRegressor` holds.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Context;
use llna::explain::{EdgeScore, Explainer, Explanation};
use llna::{Answer, ClassWeight, Inference, Samples};
use llna_eval::Target;
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::{Matrix, rows_to_numpy};
use crate::collection::Collection;
use crate::error::exception;
use crate::keywords::Keywords;
use crate::pickle::{self, Reduced};
use crate::samples::Known;
use crate::settings::{MethodSettings, parameters};
use crate::work;

/// For one target: each network's class index or number, its row of scores or the ends of its
/// interval, and its row of probabilities. What a model lacks has no columns.
type Answers<'py> = (Vec<f64>, Matrix<'py, f64>, Matrix<'py, f64>);

/// Whether a network is novel, and each near training network's row, targets and distance.
type Surroundings = (bool, Vec<(usize, Vec<Option<f64>>, f64)>);

/// Each node's score, and each edge's if the model rests on named edges.
type Scores<'py> = (Bound<'py, PyArray1<f64>>, Option<BTreeMap<(u32, u32), f64>>);

/// A trained model, the same as in a model file.
#[pyclass(frozen, module = "llna._native")]
pub struct Model(Arc<llna::Model>);

fn answers<'py>(py: Python<'py>, found: &[Inference], target: usize) -> PyResult<Answers<'py>> {
    let (mut values, mut spreads, mut chances) = (Vec::new(), Vec::new(), Vec::new());
    for inference in found {
        let (value, spread, chance): (_, &[f64], &[f64]) = match &inference.answers[target] {
            Answer::Class { class, scores, probabilities } => {
                (*class as f64, scores, probabilities)
            }
            Answer::Number { value, interval } => (*value, interval.as_slice().as_flattened(), &[]),
        };
        values.push(value);
        spreads.push(spread);
        chances.push(chance);
    }
    Ok((values, rows_to_numpy(py, &spreads)?, rows_to_numpy(py, &chances)?))
}

#[pymethods]
impl Model {
    /// The model, and notes on its training.
    #[staticmethod]
    fn train(
        py: Python<'_>,
        networks: &Collection,
        known: Known,
        weights: Option<Vec<f64>>,
        settings: MethodSettings,
        threads: usize,
    ) -> PyResult<(Self, Vec<String>)> {
        let networks = Arc::clone(&networks.members);
        work::run(py, threads, move |host| {
            let targets = known.targets()?;
            let mut options = settings.for_classes(&targets.names()[0].classes)?;
            // Left open, classes would be balanced by their weighted sizes, which undoes the weights.
            if weights.is_some() && !targets.values().iter().any(Target::is_imbalanced) {
                options.class_weight.get_or_insert(ClassWeight::None);
            }
            let grouping = known.grouping(&networks)?;
            let samples = Samples { groups: grouping.groups(), weights: weights.as_deref() };
            let model = llna::Model::train_with(&*networks, &targets, samples, &options, host)
                .map_err(|error| networks.blame(error))?
                .with_reading(&networks.reading);
            Ok((Self(Arc::new(model)), host.notes()))
        })
    }

    /// The answers for each target, and with `neighbors` the surroundings of each network.
    fn infer<'py>(
        &self,
        py: Python<'py>,
        networks: &Collection,
        neighbors: bool,
        threads: usize,
    ) -> PyResult<(Vec<Answers<'py>>, Vec<Surroundings>)> {
        let (networks, model) = (Arc::clone(&networks.members), Arc::clone(&self.0));
        let found = work::run(py, threads, move |host| {
            model.infer(&*networks, neighbors, host).map_err(|error| networks.blame(error))
        })?;
        let targets = 0..self.0.targets().len();
        let known = |row| targets.clone().map(|at| self.0.predictor().known(at, row)).collect();
        let surroundings =
            found.iter().filter(|_| neighbors).map(|Inference { novel, nearest, .. }| {
                (
                    *novel,
                    nearest.iter().map(|near| (near.row, known(near.row), near.distance)).collect(),
                )
            });
        let answers = targets.clone().map(|target| answers(py, &found, target));
        Ok((answers.collect::<PyResult<_>>()?, surroundings.collect()))
    }

    /// Each network's scores for a `target`, about `label` or else about the model's own answer;
    /// and notes.
    fn scores<'py>(
        &self,
        py: Python<'py>,
        networks: &Collection,
        target: usize,
        label: Option<String>,
        threads: usize,
    ) -> PyResult<(Vec<Scores<'py>>, Vec<String>)> {
        let (networks, model) = (Arc::clone(&networks.members), Arc::clone(&self.0));
        let (found, has_edges, caveat) = work::run(py, threads, move |host| {
            let explainer = Explainer::new(&model, target)?;
            let class = label.map(|name| explainer.class(&name)).transpose()?;
            let found = explainer.explain(&*networks, class, host);
            Ok((
                found.map_err(|error| networks.blame(error))?,
                explainer.scores_edges(),
                explainer.caveat(),
            ))
        })?;
        let scores = |Explanation { nodes, edges, .. }| {
            let edges = edges.into_iter().map(|EdgeScore { ends, score }| (ends.into(), score));
            (PyArray1::from_vec(py, nodes), has_edges.then(|| edges.collect()))
        };
        Ok((found.into_iter().map(scores).collect(), Vec::from_iter(caveat)))
    }

    /// Each target's name, and its classes unless it is numeric.
    fn targets(&self) -> Vec<(String, Vec<String>)> {
        self.0
            .targets()
            .iter()
            .map(|target| (target.name.clone(), target.classes.clone()))
            .collect()
    }

    fn title(&self) -> String {
        self.0.title()
    }

    fn training_names(&self) -> Vec<String> {
        self.0.training_names().into()
    }

    fn parameters<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        parameters(py, self.0.method(), self.0.descriptors())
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
