//! The steps of a rule search, which may run on different machines.

use std::sync::Arc;

use llna::search::{HeldOut, Part, Shard};
use llna::{Classes, Rule};
use llna_core::LANES;
use pyo3::prelude::*;

use crate::collection::{Collection, Members};
use crate::error::exception;
use crate::settings::MethodSettings;
use crate::work;

/// A rule with its score, accuracy and scan score.
type Ranked = (String, f64, f64, f32);

/// The fields of Python's `HeldOut`.
type Checked = (usize, f64, f64, String, f64);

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

    /// The networks outside the selection, the `best` rule's accuracy on them with its standard
    /// deviation, and the `median` rule's accuracy.
    fn check_held_out(
        &self,
        py: Python<'_>,
        best: &str,
        median: &str,
    ) -> PyResult<Option<Checked>> {
        let rules = [best.parse::<Rule>().map_err(exception)?, median.parse().map_err(exception)?];
        let (search, networks) = (Arc::clone(&self.search), Arc::clone(&self.networks));
        let classes = Arc::clone(&self.classes);
        work::run(py, self.threads, move |host| {
            let found = search.check_held_out(rules, &*networks, &classes, host)?;
            Ok(found.map(|HeldOut { networks, best, median }| {
                (networks, best.accuracy, best.std, rules[1].to_string(), median.accuracy)
            }))
        })
    }
}
