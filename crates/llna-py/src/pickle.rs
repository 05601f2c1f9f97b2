//! The state that pickles hold.

use bincode::config::standard;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::exception;

const VERSION: u8 = 1;

/// What `__reduce__` returns: a function, and its argument.
pub type Reduced<'py> = (Bound<'py, PyAny>, (Bound<'py, PyBytes>,));

/// Pickles `object` as a call of its class's `_restore` with `state`.
pub fn reduce<'py>(object: &Bound<'py, PyAny>, state: &[u8]) -> PyResult<Reduced<'py>> {
    Ok((object.get_type().getattr("_restore")?, (PyBytes::new(object.py(), state),)))
}

pub fn encode(state: &impl Serialize) -> PyResult<Vec<u8>> {
    bincode::serde::encode_to_vec((VERSION, state), standard()).map_err(exception)
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> PyResult<T> {
    let Some((&VERSION, state)) = bytes.split_first() else {
        return Err(PyValueError::new_err("this pickle takes a newer llna"));
    };
    Ok(bincode::serde::decode_from_slice(state, standard()).map_err(exception)?.0)
}
