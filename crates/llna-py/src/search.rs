//! The steps of a rule search, which may run on different machines.

use std::sync::Arc;

use llna::search::{Part, Shard};
use llna::{Classes, Rule};
use llna_core::LANES;
use pyo3::prelude::*;

use crate::collection::{Collection, Members};
use crate::error::exception;
use crate::settings::MethodSettings;
use crate::work;

/// A rule with its score, accuracy and scan score.
type Ranked = (String, f64, f64, f32);

/// A selection of networks, and the rules to try on it.
#[pyclass(frozen, module = "llna._native")]
pub struct Search {
    search: Arc<llna::search::Search>,
    networks: Arc<Members>,
    classes: Arc<Classes>,
    threads: usize,
}

#[pymethods]
impl Search {
    /// Draws the selection. The ranking will hold at least `top` rules, if there are as many.
    #[new]
    fn new(
        py: Python<'_>,
        networks: &Collection,
        classes: Vec<String>,
        settings: MethodSettings,
        top: usize,
        threads: usize,
    ) -> PyResult<Self> {
        let (networks, mut options) = (Arc::clone(&networks.members), settings.options()?);
        options.search.shortlist = options.search.shortlist.max(top);
        work::run(py, threads, move |_| {
            let classes = Arc::new(Classes::new(&classes)?);
            let search = Arc::new(llna::search::Search::new(&*networks, &classes, None, &options)?);
            Ok(Self { search, networks, classes, threads })
        })
    }

    fn selection(&self) -> Vec<usize> {
        self.search.selection().into()
    }

    /// The most parts that leave none empty.
    fn max_parts(&self) -> usize {
        self.search.rules().len().div_ceil(LANES)
    }

    /// The shard of part `number` of `count`, and notes, such as which GPU ran it.
    fn scan(
        &self,
        py: Python<'_>,
        number: usize,
        count: usize,
    ) -> PyResult<(Vec<u8>, Vec<String>)> {
        let search = Arc::clone(&self.search);
        work::run(py, self.threads, move |host| {
            Ok((search.scan(Part::new(number, count)?, host)?.to_bytes(), host.notes()))
        })
    }

    /// The shortlist, best first, and the scan's median rule.
    fn rank(&self, py: Python<'_>, shards: Vec<Vec<u8>>) -> PyResult<(Vec<Ranked>, String)> {
        let search = Arc::clone(&self.search);
        work::run(py, self.threads, move |host| {
            let shards: Result<Vec<_>, _> = shards.iter().map(|s| Shard::from_bytes(s)).collect();
            let ranking = search.rank(&shards?, host)?;
            let rules = ranking.rules().iter();
            let rules = rules.map(|r| (r.rule.to_string(), r.score, r.accuracy, r.scan_score));
            Ok((rules.collect(), ranking.median().to_string()))
        })
    }

    /// The accuracy of `rule` outside the selection, and its standard deviation.
    fn evaluate_outside(&self, py: Python<'_>, rule: &str) -> PyResult<Option<(f64, f64)>> {
        let rule: Rule = rule.parse().map_err(exception)?;
        let (search, networks) = (Arc::clone(&self.search), Arc::clone(&self.networks));
        let classes = Arc::clone(&self.classes);
        work::run(py, self.threads, move |host| {
            let found = search.evaluate_outside(rule, &*networks, &classes, host)?;
            Ok(found.map(|evaluation| (evaluation.accuracy, evaluation.std)))
        })
    }
}
