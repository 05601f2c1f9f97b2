//! The state that pickles hold.

use bincode::config::standard;
use netio::ReadOptions;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::error::exception;

const VERSION: u8 = 2;

/// What `__reduce__` returns: a function, and its argument.
pub type Reduced<'py> = (Bound<'py, PyAny>, (Bound<'py, PyBytes>,));

/// Pickles `object` as a call of its class's `_restore` with `state`.
pub fn reduce<'py>(object: &Bound<'py, PyAny>, state: &[u8]) -> PyResult<Reduced<'py>> {
    Ok((object.get_type().getattr("_restore")?, (PyBytes::new(object.py(), state),)))
}

pub fn encode(state: &impl Serialize) -> PyResult<Vec<u8>> {
    bincode::serde::encode_to_vec((VERSION, state), standard()).map_err(exception)
}

/// A state's bytes, by the release that pickled it.
pub enum State<'a> {
    /// As 0.1.0 wrote it.
    First(&'a [u8]),
    Current(&'a [u8]),
}

pub fn read<T: DeserializeOwned>(state: &[u8]) -> PyResult<T> {
    Ok(bincode::serde::decode_from_slice(state, standard()).map_err(exception)?.0)
}

pub fn open(bytes: &[u8]) -> PyResult<State<'_>> {
    match bytes.split_first() {
        Some((1, state)) => Ok(State::First(state)),
        Some((&VERSION, state)) => Ok(State::Current(state)),
        _ => Err(PyValueError::new_err("this pickle takes a newer llna")),
    }
}

/// Reading options as JSON, so that later releases can add some.
#[derive(Serialize, Deserialize)]
pub struct NamedOptions(String);

impl NamedOptions {
    pub fn new(options: &ReadOptions) -> Self {
        Self(serde_json::json!(options).to_string())
    }

    pub fn options(&self) -> PyResult<ReadOptions> {
        serde_json::from_str(&self.0).map_err(exception)
    }
}

/// The reading options in a pickle of 0.1.0. This struct never changes.
#[derive(Deserialize)]
pub struct FirstOptions {
    min_weight: Option<f64>,
    node_label_attribute: Option<String>,
    merge_compartments: bool,
    drop_metabolites: Vec<String>,
}

impl From<FirstOptions> for ReadOptions {
    fn from(first: FirstOptions) -> Self {
        Self {
            min_weight: first.min_weight,
            node_labels: Vec::from_iter(first.node_label_attribute),
            merge_compartments: first.merge_compartments,
            drop_metabolites: first.drop_metabolites,
            ..Self::default()
        }
    }
}
