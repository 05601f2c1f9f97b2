//! From Rust's errors and panics to Python's exceptions.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};

use pyo3::exceptions::{PyRuntimeError, PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::hints;

/// What messages call an element of the networks that the user gave.
pub fn element(position: usize) -> String {
    format!("X[{position}]")
}

/// The failure to read or write a file that `error` is, if it is one.
pub fn file_error(error: &anyhow::Error) -> Option<&netio::Error> {
    match error.downcast_ref() {
        Some(llna::Error::File(error)) => Some(error),
        _ => error.downcast_ref(),
    }
}

/// An `OSError` if the system refused, a `RuntimeError` if the GPU did, and else a `ValueError`.
pub fn exception(error: impl Into<anyhow::Error>) -> PyErr {
    let error = match error.into().downcast::<PyErr>() {
        Ok(exception) => return exception,
        Err(error) => error,
    };
    let message = llna::message_of(error.as_ref()).worded(hints::word);
    if let Some(netio::Error::Io { error, .. }) = file_error(&error) {
        io::Error::new(error.kind(), message).into()
    } else if let Some(llna::Error::Gpu(_)) = error.downcast_ref() {
        PyRuntimeError::new_err(message)
    } else {
        PyValueError::new_err(message)
    }
}

/// `error`, saying what it is about.
pub fn about(py: Python<'_>, subject: &str, error: PyErr) -> PyErr {
    let message = format!("{subject}: {}", error.value(py));
    if error.is_instance_of::<PyTypeError>(py) {
        PyTypeError::new_err(message)
    } else if error.is_instance_of::<PyValueError>(py) {
        PyValueError::new_err(message)
    } else {
        // Other exceptions may not be built from a message, and an interrupt must stay one.
        let _ = error.add_note(py, format!("while converting {subject}"));
        error
    }
}

/// Runs `work`. Left alone, a panic would surface as an exception that `except Exception` misses.
pub fn guarded<T>(work: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str);
        let cause = cause.or(panic.downcast_ref::<&str>().copied()).unwrap_or("unknown cause");
        Err(PyRuntimeError::new_err(format!("internal error in llna: {cause}")))
    })
}
