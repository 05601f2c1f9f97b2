//! Given splits of a dataset into training and test networks.

use std::path::Path;

use foldhash::HashSet;
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::error::{Fault, Parsed, Result};
use crate::text::parse_file;

/// One split, as indices from 0 in the dataset's order.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Split {
    /// The networks to test on.
    pub test: Vec<usize>,
    /// The networks to train on. `None` means all the others.
    pub train: Option<Vec<usize>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a split")]
struct Written {
    test: Vec<usize>,
    #[serde(alias = "training")]
    train: Option<Vec<usize>>,
    #[serde(alias = "val", alias = "valid")]
    validation: Option<Vec<usize>>,
    /// Errica et al. divide the training part once more, for choosing among models.
    model_selection: Option<Vec<Inner>>,
    #[serde(rename = "fold", alias = "name")]
    _title: Option<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Inner {
    train: Vec<usize>,
    validation: Vec<usize>,
}

impl Written {
    fn check(self) -> Result<Split, String> {
        let Self { test, mut train, validation, model_selection, .. } = self;
        if let Some(inner) = model_selection.filter(|_| train.is_none()) {
            let all = inner.into_iter().flat_map(|inner| [inner.train, inner.validation]);
            let mut all: Vec<_> = all.flatten().collect();
            all.sort_unstable();
            all.dedup();
            train = Some(all);
        }
        if test.is_empty() {
            return Err("has no test indices".into());
        }
        if train.as_ref().map_or(validation.is_some(), Vec::is_empty) {
            return Err("has no train indices".into());
        }
        let mut seen = HashSet::default();
        let mut all = test.iter().chain(train.iter().chain(&validation).flatten());
        match all.find(|&&index| !seen.insert(index)) {
            Some(index) if test.contains(index) && train.iter().any(|t| t.contains(index)) => {
                Err(format!("has the index {index} under both test and train"))
            }
            Some(index) => Err(format!("has the index {index} twice")),
            None => Ok(Split { test, train }),
        }
    }
}

/// Reads `[{"test": [indices from 0], "train": [...]}, ...]`, in which `train` is optional.
///
/// Networks under `validation` are neither trained nor tested on. A key that is not understood is an
/// error, since it may be meant to hold networks back.
pub fn read_splits(path: impl AsRef<Path>) -> Result<Vec<Split>> {
    parse_file(path.as_ref(), parse)
}

fn parse(text: &str) -> Parsed<Vec<Split>> {
    let splits: Vec<Written> = match text.trim_start().starts_with('{') {
        true => serde_json::from_str(text).map(|only| vec![only]),
        false => serde_json::from_str(text),
    }
    .map_err(|error| {
        Fault::new(format!("{error}; splits look like [{{\"test\": [0, 5, 7]}}, ...]"))
    })?;
    if splits.is_empty() {
        return Err(Fault::new("the file lists no splits"));
    }
    let check = |(number, split): (usize, Written)| {
        split.check().map_err(|cause| Fault::new(format!("split {number} {cause}")))
    };
    (1..).zip(splits).map(check).collect()
}
