//! What is known of the networks of a call: their targets and groups.

use anyhow::{Context, Result, ensure};
use llna::study::Grouping;
use llna::{Networks, Targets};
use pyo3::prelude::*;

use crate::collection::Members;

/// `llna._targets.Known`.
#[derive(FromPyObject)]
pub struct Known {
    /// Each target's name, and its values as a table would spell them.
    columns: Vec<(String, Vec<Option<String>>)>,
    task: Option<String>,
    groups: Option<Groups>,
}

#[derive(FromPyObject)]
enum Groups {
    /// `scaffold` or `none`.
    Word(String),
    Listed(Vec<String>),
}

impl Known {
    pub fn targets(&self) -> Result<Targets> {
        let task = self.task.as_deref().map(str::parse).transpose()?;
        let each = self.columns.iter().map(|(name, values)| Targets::from_text(name, values, task));
        Ok(each.reduce(|all, next| all?.and(next?)).context("y has no columns")??)
    }

    /// As for files, molecules are grouped by scaffold unless they all have the same one.
    pub fn grouping(self, networks: &Members) -> Result<Grouping> {
        let scaffolds =
            || networks.scaffolds().map(|all| Vec::from_iter(all.iter().map(u64::to_string)));
        Ok(match self.groups {
            None => {
                let varied = scaffolds().filter(|all| all.iter().any(|one| *one != all[0]));
                varied.map_or(Grouping::Twins, Grouping::Groups)
            }
            Some(Groups::Word(word)) if word == "none" => Grouping::Nothing,
            Some(Groups::Word(word)) => {
                let expected = r#"a group for each network, "scaffold" or "none""#;
                ensure!(word == "scaffold", "groups must be {expected}, not {word:?}");
                Grouping::Groups(scaffolds().context("only molecules have scaffolds")?)
            }
            Some(Groups::Listed(groups)) => {
                let (given, count) = (groups.len(), networks.count());
                ensure!(given == count, "{given} groups were given for {count} networks");
                Grouping::Groups(groups)
            }
        })
    }
}
