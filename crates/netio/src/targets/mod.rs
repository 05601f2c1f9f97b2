//! What is to be predicted of each network: classes or numbers, in one or several columns.

pub(crate) mod numbers;
pub(crate) mod spelling;

use std::path::PathBuf;

use crate::error::{Fault, counted, some_of};

/// What the source of a target says about it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TargetKind {
    /// Classes, even if they are spelt as numbers: subfolders, names, a TU set's graph labels.
    Classes,
    /// Measurements: a TU set's graph attributes.
    Numbers,
    /// The source does not say, as a table does not.
    Open,
}

/// One thing to predict.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Target {
    /// Its column's heading, or `class`.
    pub name: String,
    /// What its source says that it is.
    pub kind: TargetKind,
    /// Each network's value, or `None` where the source says that it is missing. Equal values are
    /// spelt alike, and numbers so that `f64` parses them.
    pub values: Vec<Option<String>>,
}

impl Target {
    pub(crate) fn classes(values: Vec<Option<String>>) -> Self {
        Self { name: "class".into(), kind: TargetKind::Classes, values }
    }

    /// The classes that `names` have before their first `_`.
    pub(crate) fn from_names<'a>(
        names: impl Iterator<Item = &'a str>,
        notes: &mut Vec<String>,
    ) -> Self {
        let class = |name: &str| {
            let (class, _) = name.rsplit('/').next()?.split_once('_')?;
            (!class.is_empty()).then(|| class.into())
        };
        let mut values = names.map(class).collect();
        spelling::merge_classes(&mut values, notes);
        Self::classes(values)
    }

    /// The target of the networks at `indices`.
    pub(crate) fn select(&self, indices: &[usize]) -> Self {
        let values = indices.iter().map(|&index| self.values[index].clone()).collect();
        Self { name: self.name.clone(), kind: self.kind, values }
    }
}

/// The targets of some networks.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Targets {
    /// The file or folder that they came from, for errors to name.
    pub path: PathBuf,
    /// At least one target. Each has a value or a gap for every network.
    pub columns: Vec<Target>,
}

/// Refuses the networks that have no `what`, by their `names`, if there are any.
pub(crate) fn refuse_lacking<'a>(
    what: &str,
    names: impl Iterator<Item = &'a str>,
) -> Result<(), Fault> {
    match names.collect::<Vec<_>>() {
        names if names.is_empty() => Ok(()),
        names => {
            let count = counted(names.len(), "network");
            Err(Fault::new(format!("no {what} is given for {count}: {}", some_of(&names))))
        }
    }
}
