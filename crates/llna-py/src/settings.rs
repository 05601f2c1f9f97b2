//! The dictionaries of `llna._settings`, which has checked their types.

use std::collections::HashMap;

use llna::search::{Candidates, SearchOptions};
use llna::{ClassWeight, Descriptor, Measure, Method, Options};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::error::exception;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct MethodSettings {
    methods: Vec<String>,
    rule: Option<String>,
    bins: Option<Vec<usize>>,
    window: Option<usize>,
    steps: Option<usize>,
    transient: Option<usize>,
    starts: Option<usize>,
    seed: u64,
    ignore_node_labels: bool,
    ignore: String,
    c: Option<f64>,
    class_weight: Option<Weighting>,
    search: Option<SearchSettings>,
}

#[derive(FromPyObject)]
enum Weighting {
    Named(String),
    /// By the classes' names. One that is not listed weighs 1.
    Given(HashMap<String, f64>),
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct SearchSettings {
    rules: Option<Vec<String>>,
    sample: Option<usize>,
    per_class: Option<usize>,
    device: String,
}

impl MethodSettings {
    pub fn options(self) -> PyResult<Options> {
        self.for_classes(&[]).map_err(exception)
    }

    /// The options for a target with these `classes`.
    pub fn for_classes(self, classes: &[String]) -> anyhow::Result<Options> {
        let Self { bins, window, steps, transient, starts, seed, ignore_node_labels, .. } = self;
        let class_weight = match self.class_weight {
            None => None,
            Some(Weighting::Named(name)) => Some(name.parse()?),
            Some(Weighting::Given(weights)) => {
                let weight = |class| weights.get(class).copied().unwrap_or(1.0);
                Some(ClassWeight::Given(classes.iter().map(weight).collect()))
            }
        };
        let options = Options {
            methods: self.methods.iter().map(|name| name.parse()).collect::<Result<_, _>>()?,
            rule: self.rule.map(|rule| rule.parse()).transpose()?,
            search: self.search.map(SearchSettings::parse).transpose()?.unwrap_or_default(),
            ignore: self.ignore.parse()?,
            c: self.c,
            class_weight,
            bins,
            window,
            steps,
            transient,
            starts,
            seed,
            ignore_node_labels,
            ..Options::default()
        };
        options.check()?;
        Ok(options)
    }
}

impl SearchSettings {
    fn parse(self) -> anyhow::Result<SearchOptions> {
        let candidates = match (self.rules, self.sample) {
            (Some(_), Some(_)) => anyhow::bail!("give rules or sample, not both"),
            (Some(rules), None) => {
                Candidates::List(rules.iter().map(|rule| rule.parse()).collect::<Result<_, _>>()?)
            }
            (None, Some(count)) => Candidates::Sample(count),
            (None, None) => Candidates::All,
        };
        let (per_class, device) = (self.per_class, self.device.parse()?);
        Ok(SearchOptions { candidates, per_class, device, ..SearchOptions::default() })
    }
}

/// The estimator parameters that give `method` and its `descriptors` again.
pub fn parameters<'py>(
    py: Python<'py>,
    method: Method,
    descriptors: &[Descriptor],
) -> PyResult<Bound<'py, PyDict>> {
    let found = PyDict::new(py);
    found.set_item("method", method.name())?;
    if method == Method::Bank {
        found.set_item("ignore_node_labels", Descriptor::all_reads(descriptors).is_empty())?;
    }
    for descriptor in descriptors {
        if let Descriptor::Bank { seed, .. } | Descriptor::Structural { seed } = descriptor {
            found.set_item("random_state", seed)?;
        }
        let Descriptor::Evolved { evolution, measure } = descriptor else { continue };
        found.set_item("random_state", evolution.seed)?;
        found.set_item("rule", evolution.rule.to_string())?;
        found.set_item("steps", evolution.schedule.steps())?;
        found.set_item("transient", evolution.schedule.transient())?;
        found.set_item("starts", evolution.starts)?;
        match measure {
            Measure::Omega(omega) => {
                let counts: Vec<_> = omega.bins.iter().map(|bins| bins.count()).collect();
                found.set_item("bins", counts)?;
            }
            Measure::BinaryPatterns(patterns) => found.set_item("window", patterns.window())?,
            Measure::Llna => {}
        }
    }
    Ok(found)
}
