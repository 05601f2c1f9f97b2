//! NumPy arrays, in and out.

use ndarray::Array2;
use netio::ReadOptions;
use numpy::npyffi::NPY_ORDER::{NPY_CORDER, NPY_FORTRANORDER};
use numpy::prelude::*;
use numpy::{Element, PyArray1, PyArray2, PyUntypedArray};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

/// A matrix that Python owns.
pub type Matrix<'py, T> = Bound<'py, PyArray2<T>>;

/// Hands `matrix`, which is in row-major or column-major order, to NumPy without a copy.
pub fn to_numpy<T: Element>(py: Python<'_>, matrix: Array2<T>) -> PyResult<Matrix<'_, T>> {
    // By way of a vector, since the numpy crate may be built on another version of ndarray.
    let shape = matrix.dim();
    let order = if matrix.is_standard_layout() { NPY_CORDER } else { NPY_FORTRANORDER };
    PyArray1::from_vec(py, matrix.into_raw_vec_and_offset().0).reshape_with_order(shape, order)
}

/// Applies `read` to the values of `array`, if that is a vector of `T`.
fn with_values<T: Element + Copy, R>(
    array: &Bound<'_, PyAny>,
    read: impl FnOnce(&[T]) -> R,
) -> Option<R> {
    let array = array.cast::<PyArray1<T>>().ok()?.try_readonly().ok()?;
    array.as_slice().ok().map(read)
}

/// A contiguous copy of `array` as `dtype`, if its own is of one of the `kinds`.
fn converted<'py>(
    array: &Bound<'py, PyAny>,
    kinds: &[u8],
    dtype: &str,
    what: &str,
) -> PyResult<Bound<'py, PyAny>> {
    let found = array.cast::<PyUntypedArray>()?;
    if !found.is_empty() && !kinds.contains(&found.dtype().kind()) {
        return Err(PyTypeError::new_err(format!("expected {what}, found {}", found.dtype())));
    }
    array.call_method1("astype", (dtype,))
}

/// The values of a vector of integers, each of which is below `end`.
pub fn indices(array: &Bound<'_, PyAny>, end: usize) -> PyResult<Vec<u32>> {
    fn narrow<T: Copy + Ord + Into<i64>>(values: &[T], end: usize) -> PyResult<Vec<u32>> {
        let Some(&first) = values.first() else { return Ok(Vec::new()) };
        let (low, high) = values.iter().fold((first, first), |(l, h), &x| (l.min(x), h.max(x)));
        let allowed = 0..end.min(u32::MAX as usize) as i64;
        match [low.into(), high.into()].into_iter().find(|index| !allowed.contains(index)) {
            Some(stray) => Err(PyValueError::new_err(format!("index {stray} is outside 0..{end}"))),
            None => Ok(values.iter().map(|&value| value.into() as u32).collect()),
        }
    }
    let read = |array: &Bound<'_, PyAny>| {
        with_values::<i32, _>(array, |values| narrow(values, end))
            .or_else(|| with_values::<i64, _>(array, |values| narrow(values, end)))
    };
    match read(array) {
        Some(found) => found,
        None => read(&converted(array, b"iu", "int64", "integer node indices")?)
            .ok_or_else(not_a_vector)?,
    }
}

/// A vector of real numbers or truths. It is copied only if its values can matter.
pub fn weights(array: &Bound<'_, PyAny>, options: &ReadOptions) -> PyResult<Option<Vec<f64>>> {
    fn summarise(values: impl Iterator<Item = f64> + Clone, threshold: bool) -> Option<Vec<f64>> {
        // Unlike `all`, a fold has no early exit, and so is vectorised.
        if !threshold && values.clone().fold(true, |all, value| all & (value == 1.0)) {
            None
        } else {
            Some(values.collect())
        }
    }
    macro_rules! read {
        ($array:expr, $type:ty, $widen:expr) => {
            with_values::<$type, _>($array, |values| {
                summarise(values.iter().copied().map($widen), options.min_weight.is_some())
            })
        };
    }
    let common = read!(array, f64, f64::from)
        .or_else(|| read!(array, i64, |value| value as f64))
        .or_else(|| read!(array, f32, f64::from))
        .or_else(|| read!(array, i32, f64::from))
        .or_else(|| read!(array, i8, f64::from))
        .or_else(|| read!(array, u8, f64::from))
        .or_else(|| read!(array, bool, f64::from));
    match common {
        Some(found) => Ok(found),
        None => read!(&converted(array, b"biuf", "float64", "real numbers")?, f64, f64::from)
            .ok_or_else(not_a_vector),
    }
}

fn not_a_vector() -> PyErr {
    PyValueError::new_err("expected an array of one dimension")
}
