//! The dictionaries of `llna._settings`, which has checked their types.

use llna::search::{Candidates, SearchOptions};
use llna::{Descriptor, Measure, Options};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::error::exception;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct MethodSettings {
    method: Option<String>,
    rule: Option<String>,
    bins: Option<Vec<usize>>,
    window: Option<usize>,
    steps: Option<usize>,
    transient: Option<usize>,
    starts: Option<usize>,
    seed: u64,
    ignore_node_labels: bool,
    search: Option<SearchSettings>,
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
        self.parse().map_err(exception)
    }

    fn parse(self) -> anyhow::Result<Options> {
        let Self { bins, window, steps, transient, starts, seed, ignore_node_labels, .. } = self;
        let options = Options {
            methods: self.method.iter().map(|name| name.parse()).collect::<Result<_, _>>()?,
            rule: self.rule.map(|rule| rule.parse()).transpose()?,
            search: self.search.map(SearchSettings::parse).transpose()?.unwrap_or_default(),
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

/// The estimator parameters that give `descriptor` again.
pub fn parameters<'py>(py: Python<'py>, descriptor: &Descriptor) -> PyResult<Bound<'py, PyDict>> {
    let found = PyDict::new(py);
    found.set_item("method", descriptor.method().name())?;
    let seed = match descriptor {
        Descriptor::Bank { seed, scales } => {
            found.set_item("ignore_node_labels", scales.reads().is_empty())?;
            seed
        }
        Descriptor::Structural { seed } => seed,
        Descriptor::NamedNodes { .. }
        | Descriptor::NamedEdges { .. }
        | Descriptor::Neighborhoods { .. } => &0,
        Descriptor::Evolved { evolution, measure } => {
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
            &evolution.seed
        }
    };
    found.set_item("random_state", seed)?;
    Ok(found)
}
