//! NumPy arrays, in and out.

use ndarray::Array2;
use numpy::npyffi::NPY_ORDER::{NPY_CORDER, NPY_FORTRANORDER};
use numpy::prelude::*;
use numpy::{Element, PyArray1, PyArray2, PyUntypedArray};
use pyo3::exceptions::{PyMemoryError, PyTypeError, PyValueError};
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

/// Refuses a matrix that does not fit in memory. A failed allocation would end the process.
pub fn check_room(rows: usize, width: usize) -> PyResult<()> {
    Vec::<f64>::new().try_reserve_exact(rows.saturating_mul(width)).map_err(|_| {
        PyMemoryError::new_err(format!("{rows} rows of {width} numbers do not fit in memory"))
    })
}

/// A copy of `rows`, which are equally long.
pub fn rows_to_numpy<'py>(py: Python<'py>, rows: &[&[f64]]) -> PyResult<Matrix<'py, f64>> {
    PyArray1::from_vec(py, rows.concat())
        .reshape([rows.len(), rows.first().map_or(0, |row| row.len())])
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

/// Each arc's source and target, from a vector of each.
pub fn pairs(
    sources: &Bound<'_, PyAny>,
    targets: &Bound<'_, PyAny>,
    nodes: usize,
) -> PyResult<Vec<(u32, u32)>> {
    Ok(indices(sources, nodes)?.into_iter().zip(indices(targets, nodes)?).collect())
}

/// Applies `read` to the values of a vector of real numbers or truths.
pub fn with_reals<R>(array: &Bound<'_, PyAny>, mut read: impl FnMut(&[f64]) -> R) -> PyResult<R> {
    match with_values(array, &mut read) {
        Some(found) => Ok(found),
        None => with_values(&converted(array, b"biuf", "float64", "real numbers")?, read)
            .ok_or_else(not_a_vector),
    }
}

fn not_a_vector() -> PyErr {
    PyValueError::new_err("expected an array of one dimension")
}
