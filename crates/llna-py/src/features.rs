//! What a fitted `AutomataFeatures` holds.

use std::sync::Arc;

use llna::{Classes, Descriptor, FeatureSpace, Networks};
use netio::ReadOptions;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::{Matrix, check_room, to_numpy};
use crate::collection::Collection;
use crate::error::exception;
use crate::keywords::Keywords;
use crate::pickle::{self, FirstOptions, Reduced, State};
use crate::settings::{MethodSettings, parameters};
use crate::work;

/// A fitted method, and how its training networks were read.
#[pyclass(frozen, module = "llna._native")]
pub struct Features {
    space: Arc<FeatureSpace>,
    reading: ReadOptions,
}

#[pymethods]
impl Features {
    /// Fits the method, searching for its rule if asked to. Only that takes `classes`, or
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
            let space = if options.searches_rule() {
                let classes = Classes::new(&classes)?;
                FeatureSpace::new(llna::search::settle(
                    &*networks,
                    Some(&classes),
                    &options,
                    host,
                )?)?
            } else {
                FeatureSpace::fit(&*networks, &options, host)?
            };
            Ok((Self { space: space.into(), reading: networks.reading.clone() }, host.notes()))
        })
    }

    fn transform<'py>(
        &self,
        py: Python<'py>,
        networks: &Collection,
        threads: usize,
    ) -> PyResult<Matrix<'py, f64>> {
        let (networks, space) = (Arc::clone(&networks.members), Arc::clone(&self.space));
        let rows = networks.count();
        check_room(rows, space.width())?;
        let matrix = work::run(py, threads, move |host| {
            space.rows(&*networks, 0..rows, host).map_err(|error| networks.blame(error))
        })?;
        to_numpy(py, matrix)
    }

    fn column_names(&self) -> Vec<String> {
        self.space.column_names()
    }

    fn parameters<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        parameters(py, self.space.descriptors()[0].method(), self.space.descriptors())
    }

    fn reading(&self) -> Keywords<ReadOptions> {
        Keywords(self.reading.clone())
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Reduced<'py>> {
        let Self { space, reading } = slf.get();
        pickle::reduce(slf, &pickle::encode(&space.to_json(reading))?)
    }

    #[staticmethod]
    fn _restore(state: &[u8]) -> PyResult<Self> {
        let (space, reading) = match pickle::open(state)? {
            State::First(state) => {
                let (descriptor, rest) = Descriptor::from_format_1(state).map_err(exception)?;
                let reading = pickle::read::<FirstOptions>(rest)?;
                (FeatureSpace::new(descriptor).map_err(exception)?, reading.into())
            }
            State::Current(state) => {
                FeatureSpace::from_json(&pickle::read::<String>(state)?).map_err(exception)?
            }
        };
        Ok(Self { space: space.into(), reading })
    }
}
