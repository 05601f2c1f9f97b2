//! Searching for the rule that suits a dataset.
//!
//! A [`Search`] draws a small selection of networks. Its *scan* gives every candidate rule a cheap
//! score from two global histograms, and can be split into [`Shard`]s. The best few hundred are then
//! ranked with the whole descriptor, the SVM and several starts.

mod auto;
mod rank;
mod scan;
mod score;
mod shard;

use llna_core::{Graph, Rule};
use llna_eval::{Evaluation, Folds};
use rayon::prelude::*;

pub(crate) use auto::{redraw_within_halves, test_searched};
pub use rank::{RankedRule, Ranking};
pub use shard::{Part, Shard};

use crate::classes::pick;
use crate::networks::Subset;
pub use crate::search_options::{Candidates, Device, SearchOptions};
use crate::validation::cross_validate;
use crate::{
    Classes, DescribedRows, Descriptor, Error, Evolution, Host, Measure, Networks, Options,
};

/// By default, the networks selected from each class, unless that is more than half of it.
const SELECTED_PER_CLASS: usize = 30;
/// By default, those of them that the scan runs on. The others are new to the shortlisted rules,
/// which exposes the rules that merely happened to fit.
const SCANNED_PER_CLASS: usize = 10;

/// A selection of networks, and the rules to try on it.
#[derive(Debug, Clone)]
pub struct Search {
    selection: Vec<usize>,
    graphs: Vec<Graph>,
    /// The selection's classes, numbered without gaps, ascending.
    classes: Vec<usize>,
    /// The places in the selection of the networks that the scan runs on.
    scanned: Vec<usize>,
    rules: Vec<Rule>,
    evolution: Evolution,
    measure: Measure,
    shortlist: usize,
    device: Device,
    fingerprint: u64,
}

/// How the winner of a search, and its median rule, do on the networks that had no part in it.
#[derive(Debug, Clone, PartialEq)]
pub struct HeldOut {
    /// The number of those networks.
    pub networks: usize,
    /// The winner's cross-validation.
    pub best: Evaluation,
    /// The median rule's: what no search would give.
    pub median: Evaluation,
}

impl Search {
    /// Draws the selection from `networks`, or from those of them in `among`. The method of
    /// `options` must be one of the paper's, and is `dtep` if there is none.
    pub fn new(
        networks: &dyn Networks,
        classes: &Classes,
        among: Option<&[usize]>,
        options: &Options,
    ) -> Result<Self, Error> {
        classes.check_count(networks.count())?;
        let searching = Options { rule: Some(crate::RuleChoice::Auto), ..options.clone() };
        let Descriptor::Evolved { evolution, measure } = searching.descriptor(networks)? else {
            return Err(Error::Setting("only dtep, bp and llna have a rule to search for".into()));
        };
        let by_class = select(classes.indices(), among, options)?;
        let selection = by_class.concat();
        let graphs = (selection.par_iter())
            .map(|&index| Ok(networks.graph(index)?.into_owned()))
            .collect::<Result<_, Error>>()?;
        let classes =
            by_class.iter().enumerate().flat_map(|(class, members)| vec![class; members.len()]);
        let classes: Vec<_> = classes.collect();
        let SearchOptions { shortlist, device, per_class, .. } = options.search;
        let most_scanned = per_class.unwrap_or(SCANNED_PER_CLASS);
        let is_among_first = |&place: &usize| {
            place.checked_sub(most_scanned).is_none_or(|earlier| classes[earlier] != classes[place])
        };
        let mut search = Self {
            selection,
            graphs,
            scanned: (0..classes.len()).filter(is_among_first).collect(),
            classes,
            rules: options.search.candidates.rules(options.seed)?,
            evolution,
            measure,
            shortlist: shortlist.max(1),
            device,
            fingerprint: 0,
        };
        search.fingerprint = shard::fingerprint(&search);
        Ok(search)
    }

    /// The indices of the selected networks, class after class.
    pub fn selection(&self) -> &[usize] {
        &self.selection
    }

    /// The candidate rules, by index.
    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// Scans and ranks, resuming from the `host`'s checkpoint if it has one.
    pub fn run(&self, host: &dyn Host) -> Result<Ranking, Error> {
        let ranking = self.rank(&[self.scan(Part::WHOLE, host)?], host)?;
        host.save_checkpoint(&self.shard_name(Part::WHOLE), None);
        Ok(ranking)
    }

    /// Checks the best and the median rule of a ranking with [`Search::evaluate_outside`].
    pub fn check_held_out(
        &self,
        [best, median]: [Rule; 2],
        networks: &dyn Networks,
        classes: &Classes,
        host: &dyn Host,
    ) -> Result<Option<HeldOut>, Error> {
        let outside = |rule| self.evaluate_outside(rule, networks, classes, host);
        let networks = networks.count().saturating_sub(self.selection.len());
        Ok(outside(best)?.zip(outside(median)?).map(|(best, median)| HeldOut {
            networks,
            best,
            median,
        }))
    }

    /// Cross-validates `rule` on the networks outside the selection, in 10 × 10 stratified folds.
    /// `None` if they do not hold two classes of two networks.
    pub fn evaluate_outside(
        &self,
        rule: Rule,
        networks: &dyn Networks,
        classes: &Classes,
        host: &dyn Host,
    ) -> Result<Option<Evaluation>, Error> {
        classes.check_count(networks.count())?;
        let rest: Vec<_> = (0..networks.count()).filter(|i| !self.selection.contains(i)).collect();
        if by_class(classes.indices(), &rest).len() < 2 {
            return Ok(None);
        }
        let (classes, seed) = (pick(classes.indices(), &rest), self.evolution.seed);
        let descriptor =
            Descriptor::Evolved { evolution: self.evolution, measure: self.measure.clone() };
        let rest = Subset { of: networks, indices: &rest };
        let rows = DescribedRows::new(&descriptor.clone().with_rule(rule), &rest, host)?;
        let folds = Folds::stratified(&classes, 10, 10, seed)?;
        cross_validate(&rows, &classes, &folds, &descriptor.learner(Default::default()), host)
            .map(Some)
    }
}

/// The descriptor of the one method of `options`, with the rule that suits `networks` best if
/// that is to be searched for. Only a search needs their `classes`.
pub fn settle(
    networks: &dyn Networks,
    classes: Option<&Classes>,
    options: &Options,
    host: &dyn Host,
) -> Result<Descriptor, Error> {
    let descriptor = options.descriptor(networks)?;
    if !options.searches_rule() {
        return Ok(descriptor);
    }
    let classes = classes.ok_or_else(|| Error::Data("a search needs classes".into()))?;
    Ok(descriptor.with_rule(Search::new(networks, classes, None, options)?.run(host)?.best()))
}

/// The `members` of each class that has at least two, as a score needs.
fn by_class(classes: &[usize], members: &[usize]) -> Vec<Vec<usize>> {
    let mut members = members.to_vec();
    members.sort_by_key(|&member| classes[member]);
    let all = members.chunk_by(|&a, &b| classes[a] == classes[b]);
    all.filter(|class| class.len() >= 2).map(<[usize]>::to_vec).collect()
}

fn select(
    classes: &[usize],
    among: Option<&[usize]>,
    options: &Options,
) -> Result<Vec<Vec<usize>>, Error> {
    let per_class = options.search.per_class;
    if let Some(few @ ..2) = per_class {
        return Err(Error::Setting(format!(
            "a search needs 2 or more networks a class, not {few}"
        )));
    }
    let mut pool = among.map_or_else(|| (0..classes.len()).collect(), <[usize]>::to_vec);
    pool.retain(|&network| network < classes.len());
    llna_core::Draws::new(options.seed).shuffle(&mut pool);
    let mut selected = by_class(classes, &pool);
    if selected.len() < 2 {
        return Err(Error::Data("a search needs two classes with two networks each".into()));
    }
    for members in &mut selected {
        let whole_class = classes.iter().filter(|&&class| class == classes[members[0]]).count();
        members.truncate(per_class.unwrap_or(whole_class.div_ceil(2).clamp(2, SELECTED_PER_CLASS)));
    }
    Ok(selected)
}
