//! Python's keyword arguments as Rust's option structs, by way of their serde names.

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::error::exception;

/// Options that Python holds as a dictionary of plain values. A missing key has its default.
pub struct Keywords<T>(pub T);

impl<'py, T: DeserializeOwned> FromPyObject<'_, 'py> for Keywords<T> {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let keywords = object.cast::<PyDict>()?;
        let text = object.py().import("json")?.call_method1("dumps", (keywords,))?;
        let all: Value = serde_json::from_str(text.extract()?).map_err(exception)?;
        T::deserialize(&all).map(Self).map_err(|error| {
            let mut entries = all.as_object().into_iter().flatten();
            let culprit =
                entries.find(|&(name, value)| T::deserialize(json!({name: value})).is_err());
            let message = format!("{}: {error}", culprit.map_or("options", |(name, _)| name));
            match error.to_string().starts_with("invalid type") {
                true => PyTypeError::new_err(message),
                false => PyValueError::new_err(message),
            }
        })
    }
}

impl<'py, T: Serialize> IntoPyObject<'py> for Keywords<T> {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let text = serde_json::to_string(&self.0).map_err(exception)?;
        py.import("json")?.call_method1("loads", (text,))
    }
}
