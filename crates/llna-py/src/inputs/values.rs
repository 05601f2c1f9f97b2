//! Python's values as the attributes and names that a file of them would give.

use std::collections::HashSet;

use netio::{AttributeCollector, NodeNames};
use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt, PyList, PyString, PyTuple};

use crate::error::exception;

/// Records that the node or edge `item` has `value` as its attribute `name`. `None` and NaN are none.
pub fn describe(
    collector: &mut AttributeCollector<'_>,
    item: usize,
    name: &str,
    value: &Bound<'_, PyAny>,
) -> PyResult<()> {
    match text(value)? {
        Some(text) => collector.describe(item, name, text.trim()).map_err(exception),
        None => Ok(()),
    }
}

fn text(value: &Bound<'_, PyAny>) -> PyResult<Option<String>> {
    let is_plain = value.is_exact_instance_of::<PyString>()
        || value.is_exact_instance_of::<PyInt>()
        || value.is_exact_instance_of::<PyFloat>();
    // Printed, an array would be rounded and cut short, and a list would show NumPy's type names.
    if !is_plain {
        let py = value.py();
        let is_array =
            value.getattr_opt(intern!(py, "ndim"))?.is_some_and(|n| n.is_truthy().unwrap_or(false));
        if is_array || value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
            let items =
                if is_array { value.call_method0(intern!(py, "tolist"))? } else { value.clone() };
            let words = items.try_iter()?.map(|item| Ok(text(&item?)?.unwrap_or("nan".into())));
            return Ok(Some(format!("[{}]", words.collect::<PyResult<Vec<_>>>()?.join(", "))));
        }
    }
    let text = value.str()?.to_str()?.to_owned();
    let is_missing =
        value.is_none() || matches!(&*text, "nan" | "<NA>") && !value.is_instance_of::<PyString>();
    Ok((!is_missing).then_some(text))
}

/// An edge's weight, unless `value` is `None`.
pub fn weight(value: &Bound<'_, PyAny>) -> PyResult<Option<f64>> {
    if value.is_none() {
        return Ok(None);
    }
    let parse = |_| value.py().get_type::<PyFloat>().call1((value,))?.extract();
    match value.extract::<f64>().or_else(parse) {
        Ok(weight) if !weight.is_nan() => Ok(Some(weight)),
        _ => Err(PyValueError::new_err(format!("the weight {value:?} is not a number"))),
    }
}

/// `values` as the nodes' names, if each node has one and no two are the same.
pub fn distinct_names<'py>(
    values: impl IntoIterator<Item = Option<Bound<'py, PyAny>>>,
) -> PyResult<Option<NodeNames>> {
    let mut names = Vec::new();
    for value in values {
        match value.filter(|value| !value.is_none()) {
            Some(value) => names.push(value.str()?.to_str()?.to_owned()),
            None => return Ok(None),
        }
    }
    let are_distinct = names.iter().collect::<HashSet<_>>().len() == names.len();
    Ok(are_distinct.then(|| names.iter().collect()))
}
