//! What a fitted `AutomataFeatures` holds.

use std::sync::Arc;

use llna::{Classes, Describer, Descriptor, Networks};
use netio::ReadOptions;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::{Matrix, to_numpy};
use crate::collection::Collection;
use crate::error::exception;
use crate::keywords::Keywords;
use crate::pickle::{self, FirstOptions, NamedOptions, Reduced, State};
use crate::settings::{MethodSettings, parameters};
use crate::work;

/// A method with all its settings, and how its training networks were read.
#[pyclass(frozen, module = "llna._native")]
pub struct Features {
    descriptor: Descriptor,
    reading: ReadOptions,
    describer: Arc<Describer>,
    width: usize,
}

impl Features {
    fn new(descriptor: Descriptor, reading: ReadOptions) -> Result<Self, llna::Error> {
        let describer = Arc::new(Describer::new(std::slice::from_ref(&descriptor))?);
        Ok(Self { width: descriptor.column_names().len(), descriptor, reading, describer })
    }
}

#[pymethods]
impl Features {
    /// Settles the method, searching for its rule if asked to. Only that takes `classes`, or
    /// gives notes.
    #[staticmethod]
    fn fit(
        py: Python<'_>,
        networks: &Collection,
        classes: Vec<String>,
        settings: MethodSettings,
        threads: usize,
    ) -> PyResult<(Self, Vec<String>)> {
        let (networks, options) = (Arc::clone(&networks.members), settings.options()?);
        work::run(py, threads, move |host| {
            let classes = options.searches_rule().then(|| Classes::new(&classes)).transpose()?;
            let descriptor = llna::search::settle(&*networks, classes.as_ref(), &options, host)?;
            Ok((Self::new(descriptor, networks.reading.clone())?, host.notes()))
        })
    }

    fn transform<'py>(
        &self,
        py: Python<'py>,
        networks: &Collection,
        threads: usize,
    ) -> PyResult<Matrix<'py, f64>> {
        let (networks, describer) = (Arc::clone(&networks.members), Arc::clone(&self.describer));
        // A failed allocation further down would end the process.
        let (rows, width) = (networks.count(), self.width);
        Vec::<f64>::new().try_reserve_exact(rows.saturating_mul(width)).map_err(|_| {
            PyMemoryError::new_err(format!("{rows} rows of {width} features do not fit in memory"))
        })?;
        let matrix = work::run(py, threads, move |host| {
            Ok(describer.matrices(&*networks, host).map_err(|e| networks.blame(e))?.remove(0))
        })?;
        to_numpy(py, matrix)
    }

    fn column_names(&self) -> Vec<String> {
        self.descriptor.column_names()
    }

    fn parameters<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        parameters(py, self.descriptor.method(), std::slice::from_ref(&self.descriptor))
    }

    fn reading(&self) -> Keywords<ReadOptions> {
        Keywords(self.reading.clone())
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Reduced<'py>> {
        let state = (slf.get().descriptor.to_json(), NamedOptions::new(&slf.get().reading));
        pickle::reduce(slf, &pickle::encode(&state)?)
    }

    #[staticmethod]
    fn _restore(state: &[u8]) -> PyResult<Self> {
        let (descriptor, reading) = if let [1, first @ ..] = state {
            let (descriptor, rest) = Descriptor::from_format_1(first).map_err(exception)?;
            (descriptor, pickle::read::<FirstOptions>(rest)?.into())
        } else {
            let State::<(), (String, NamedOptions)>::Current((json, reading)) =
                pickle::decode(state)?
            else {
                unreachable!("the first version is read above")
            };
            (Descriptor::from_json(&json).map_err(exception)?, reading.options()?)
        };
        Self::new(descriptor, reading).map_err(exception)
    }
}
