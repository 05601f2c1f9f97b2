//! How networks are split into training and test parts.

use llna_eval::{Folds, Target};

use crate::{Error, Options, search};

/// The most permutations; their p-value then resolves one in a million.
const MAX_PERMUTATIONS: usize = 1_000_000;

/// How an evaluation tests. The default is 10 stratified folds, drawn 10 times.
#[derive(Debug, Clone, PartialEq)]
pub struct Protocol {
    /// The number of folds.
    pub folds: usize,
    /// How often they are drawn afresh.
    pub repeats: usize,
    /// Folds to use as they are, instead of drawing any.
    pub given: Option<Folds>,
    /// Which networks belong together.
    pub grouping: Grouping,
    /// How many shuffles of the targets give a p-value; 0 for none.
    pub permutations: usize,
}

/// Which networks are held out together.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Grouping {
    /// Those that a method cannot tell apart.
    #[default]
    Twins,
    /// Those, and those of one group. This names each network's group.
    Groups(Vec<String>),
    /// None, as in the paper.
    Nothing,
}

impl Default for Protocol {
    fn default() -> Self {
        Self { folds: 10, repeats: 10, given: None, grouping: Grouping::Twins, permutations: 0 }
    }
}

impl Grouping {
    /// Each network's group, if groups are named.
    pub fn groups(&self) -> Option<&[String]> {
        if let Self::Groups(groups) = self { Some(groups) } else { None }
    }
}

impl Protocol {
    /// Each network's group, if groups were named.
    pub fn groups(&self) -> Option<&[String]> {
        self.grouping.groups()
    }

    /// The folds, stratified by `target`, that keep each of `groups` together.
    ///
    /// A rule that is searched for is chosen among networks that train in every fold that uses it,
    /// so with such `options` the folds are drawn to allow that.
    pub fn draw(
        &self,
        target: &Target,
        groups: Option<&[usize]>,
        options: &Options,
    ) -> Result<Folds, Error> {
        if let Some(given) = &self.given {
            return Ok(given.clone());
        }
        let (strata, seed) = (target.strata(), options.seed);
        let drawn = Folds::draw(&strata, groups, self.folds, self.repeats, seed)?;
        if options.searches_rule() {
            return search::redraw_within_halves(&drawn, &strata, groups, seed);
        }
        Ok(drawn)
    }

    /// Checks what can be checked before any of so many `networks` is described.
    pub(super) fn check(&self, networks: usize) -> Result<(), Error> {
        if self.permutations > MAX_PERMUTATIONS {
            let cause = format!("permutations must be at most {MAX_PERMUTATIONS}");
            return Err(Error::Setting(format!("{cause}, not {}", self.permutations)));
        }
        match self.given.as_ref().map(Folds::samples) {
            Some(split) if split != networks => {
                Err(Error::Data(format!("the folds split {split} networks, not these {networks}")))
            }
            Some(_) => Ok(()),
            None => Ok(Folds::check_counts(networks, self.folds, self.repeats)?),
        }
    }

    /// The same with one repeat.
    pub(super) fn once(&self) -> Self {
        Self { repeats: 1, given: self.given.as_ref().map(Folds::first_repeat), ..self.clone() }
    }
}
