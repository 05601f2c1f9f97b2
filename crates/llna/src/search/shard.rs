//! Parts of a scan, as stored in checkpoints and passed between machines.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use llna_core::LANES;
use netgraph::structural_hash;
use rayon::prelude::*;
use xxhash_rust::xxh3::Xxh3;

use super::{Search, score};
use crate::Error;

/// One of several equal parts of the candidate rules, written `3/8` and counted from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Part {
    pub(crate) count: usize,
    pub(crate) number: usize,
}

impl Part {
    /// All the rules.
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    /// The most parts, at which each has one block of rules.
    pub const MAX_COUNT: usize = llna_core::Rule::COUNT as usize / LANES;

    /// Part `number` of `count`.
    pub fn new(number: usize, count: usize) -> Result<Self, Error> {
        if (1..=count).contains(&number) && count <= Self::MAX_COUNT {
            Ok(Self { number, count })
        } else {
            Err(Self::refuse(&format!("{number}/{count}")))
        }
    }

    fn refuse(text: &str) -> Error {
        let most = Self::MAX_COUNT;
        Error::Setting(format!("{text:?} is not a shard; write I/N, with 1 ≤ I ≤ N ≤ {most}"))
    }

    /// Its share of `rules` candidates, in whole blocks.
    pub(super) fn of(self, rules: usize) -> Range<usize> {
        let edge = |number: usize| (rules.div_ceil(LANES) * number / self.count * LANES).min(rules);
        edge(self.number - 1)..edge(self.number)
    }
}

impl FromStr for Part {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.split_once('/').map(|(number, count)| (number.parse(), count.parse())) {
            Some((Ok(number), Ok(count))) => Self::new(number, count),
            _ => Err(Self::refuse(text)),
        }
    }
}

impl fmt::Display for Part {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.number, self.count)
    }
}

/// The scan's scores for one [`Part`] of one search, perhaps unfinished.
#[derive(Debug, Clone, PartialEq)]
pub struct Shard {
    pub(crate) fingerprint: u64,
    pub(crate) part: Part,
    /// The scores of the part's first rules.
    pub(crate) scores: Vec<f32>,
}

/// A hash of everything that shapes the scan's scores.
pub(super) fn fingerprint(search: &Search) -> u64 {
    let (steps, transient) = search.evolution.schedule.into();
    let settings = [score::REVISION, search.evolution.seed, steps as u64, transient as u64];
    let graphs: Vec<_> = search.graphs.par_iter().map(structural_hash).collect();
    let classes = search.classes.iter().map(|&class| class as u64);
    let scanned = search.scanned.iter().map(|&place| place as u64);
    let rules = search.rules.iter().map(|rule| rule.index().into());
    let mut hasher = Xxh3::new();
    for word in settings.into_iter().chain(graphs).chain(classes).chain(scanned).chain(rules) {
        hasher.update(&word.to_le_bytes());
    }
    hasher.digest()
}

impl Search {
    /// What the file names of this search's shards, and no other's, begin with.
    pub fn shard_prefix(&self) -> String {
        format!("search-{:016x}-", self.fingerprint)
    }

    /// The name of one shard's file, and of its checkpoint.
    pub fn shard_name(&self, part: Part) -> String {
        format!("{}{}-of-{}.shard", self.shard_prefix(), part.number, part.count)
    }

    /// Checks that `shard` is a finished part of this search.
    pub fn check_shard(&self, shard: &Shard) -> Result<(), Error> {
        let (part, done) = (shard.part, shard.scores.len());
        let rules = part.of(self.rules.len()).len();
        let cause = if shard.fingerprint != self.fingerprint {
            "is of another search: its networks, rules, steps or seed differ".into()
        } else if done != rules {
            format!("is unfinished, with {done} of its {rules} rules; run it again")
        } else {
            return Ok(());
        };
        Err(Error::Shards(format!("shard {part} {cause}")))
    }

    /// The score of every rule, from all the shards of one split, in any order.
    pub(super) fn merge(&self, shards: &[Shard]) -> Result<Vec<f32>, Error> {
        let mut shards: Vec<_> = shards.iter().collect();
        shards.sort_by_key(|shard| shard.part);
        shards.iter().try_for_each(|shard| self.check_shard(shard))?;
        shards.dedup_by_key(|shard| shard.part);
        let (Some(first), Some(last)) = (shards.first(), shards.last()) else {
            return Err(Error::Shards("there are no shards to merge".into()));
        };
        let count = first.part.count;
        if last.part.count != count {
            let (first, last) = (first.part, last.part);
            return Err(Error::Shards(format!(
                "shards {first} and {last} are of different splits"
            )));
        }
        let is_missing = |number: &usize| !shards.iter().any(|shard| shard.part.number == *number);
        let missing: Vec<_> = (1..=count).filter(is_missing).map(|n| n.to_string()).collect();
        if !missing.is_empty() {
            let missing = missing.join(", ");
            return Err(Error::Shards(format!("of {count} shards, these are missing: {missing}")));
        }
        Ok(shards.iter().flat_map(|shard| &shard.scores).copied().collect())
    }
}
