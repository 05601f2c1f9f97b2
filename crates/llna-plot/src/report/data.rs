//! What a report is made from.

use super::measure::Measure;
use super::target::Target;
use crate::charts::map::Map;
use crate::error::{
    PlotError, require_count, require_drawable, require_indices, require_shares, require_some,
};
use crate::network::data::ScoredNetwork;
use crate::page::frame::Provenance;
use crate::patterns::Patterns;

/// The results of evaluating a method on a set of networks.
///
/// Every text is shown as text, never as markup. A part that is left empty is left off the page.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Report {
    /// The dataset's name.
    pub title: String,
    /// How the scores were obtained, as in "10 stratified folds, repeated 10 times".
    pub protocol: String,
    /// The headline measure. With several targets, the scores are means over them.
    pub measure: Measure,
    /// The methods evaluated; at least one. The rest of the report is about the first.
    pub methods: Vec<Score>,
    /// What the methods have to beat.
    pub baselines: Vec<Score>,
    /// The terms in the names of the methods, baselines and choices, each with what it means.
    pub terms: Vec<(String, String)>,
    /// The first method's lead over the strongest baseline.
    pub lead: Option<Lead>,
    /// How the first method compares with itself on shuffled targets.
    pub permutations: Option<PermutationTest>,
    /// What the method chose for itself.
    pub choices: Vec<Choice>,
    /// The name of each network.
    pub networks: Vec<String>,
    /// What was predicted; at least one.
    pub targets: Vec<Target>,
    /// With several targets, the first method's score on each. Their names are not used.
    pub target_scores: Vec<Score>,
    /// The groups of networks that were kept in one fold.
    pub groups: Vec<Group>,
    /// What [`Group::value`] measures.
    pub group_measure: Measure,
    /// The networks that the method cannot tell apart, if they were looked for.
    pub twins: Option<Twins>,
    /// Where the networks lie in two dimensions. The first target colours them.
    pub map: Option<Map>,
    /// A few networks with the scores of their nodes, usually one a class.
    pub explained: Vec<Explained>,
    /// How those networks were chosen and explained.
    pub explained_caption: String,
    /// The patterns of a few networks, usually one a class.
    pub examples: Vec<Example>,
    /// What the patterns show, such as the rule that was run.
    pub examples_caption: String,
    /// Warnings and remarks.
    pub notes: Vec<String>,
    /// How to make the report again.
    pub provenance: Provenance,
}

/// How well a method did.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Score {
    /// The method's name.
    pub name: String,
    /// Its figure by the headline measure.
    pub value: f64,
    /// The 95% interval of that figure.
    pub interval: Option<[f64; 2]>,
    /// Its figures by other measures.
    pub others: Vec<(Measure, f64)>,
}

/// By how much a method beats a baseline.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Lead {
    /// An index into [`Report::baselines`].
    pub baseline: usize,
    /// The 95% interval of the difference, which is positive where the method is better.
    pub interval: [f64; 2],
}

/// The outcome of evaluating again with shuffled targets.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct PermutationTest {
    /// How often they were shuffled.
    pub permutations: usize,
    /// The chance of so good a score if networks and targets are unrelated.
    pub p_value: f64,
}

/// Something that a method chose from the training networks alone.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Choice {
    /// What it chose.
    pub name: String,
    /// In how many training parts.
    pub folds: usize,
}

/// Related networks, such as those of one genus.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Group {
    /// Its name.
    pub name: String,
    /// How many networks it has.
    pub networks: usize,
    /// The first method's figure on them, for the first target.
    pub value: f64,
}

/// The networks that a method cannot tell apart.
#[derive(Debug, Clone, PartialEq)]
pub struct Twins {
    /// Sets of two or more, as indices into [`Report::networks`].
    pub sets: Vec<Vec<usize>>,
    /// What the folds did with them.
    pub handling: TwinHandling,
}

/// What folds do with networks that a method cannot tell apart.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum TwinHandling {
    /// Each set stayed in one fold.
    KeptTogether {
        /// The headline figure with folds that part them, if that was worked out.
        ungrouped: Option<f64>,
    },
    /// The folds were given, or drawn without regard to them.
    AsGiven {
        /// How many tested networks had a twin among those that trained the model.
        leaked: usize,
    },
}

/// Why one network got its answer.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Explained {
    /// The network and its scores.
    pub network: ScoredNetwork,
    /// What it is an example of, and the answer.
    pub caption: String,
}

/// The patterns of one network.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Example {
    /// An index into [`Report::networks`].
    pub network: usize,
    /// What it is an example of, such as its class.
    pub title: String,
    /// Its patterns.
    pub patterns: Patterns,
}

impl Report {
    /// The most patterns, and the most explained networks, that a page shows.
    pub const MAX_EXAMPLES: usize = 40;

    pub(super) fn check(&self) -> Result<(), PlotError> {
        let networks = self.networks.len();
        require_some("methods", self.methods.len())?;
        require_some("targets", self.targets.len())?;
        if self.targets.len() > 1 {
            require_count("scores of targets", self.targets.len(), self.target_scores.len())?;
        }
        for score in self.methods.iter().chain(&self.baselines).chain(&self.target_scores) {
            self.measure.check(score.value)?;
            require_drawable("end of an interval", score.interval.into_iter().flatten())?;
            score.others.iter().try_for_each(|(measure, value)| measure.check(*value))?;
        }
        if let Some(Lead { baseline, interval }) = self.lead {
            require_indices("baseline", self.baselines.len(), [baseline])?;
            require_drawable("end of an interval", interval)?;
        }
        require_shares("p-value", self.permutations.map(|test| test.p_value))?;
        self.targets.iter().try_for_each(|target| target.check(networks))?;
        self.groups.iter().try_for_each(|group| self.group_measure.check(group.value))?;
        for set in self.twins.iter().flat_map(|twins| &twins.sets) {
            require_indices("network", networks, set.iter().copied())?;
        }
        self.map.iter().try_for_each(|map| map.check(networks))?;
        self.explained.iter().try_for_each(|example| example.network.check())?;
        require_indices("network", networks, self.examples.iter().map(|example| example.network))
    }

    /// The baseline to beat, and by how much the first method does.
    pub(super) fn strongest_baseline(&self) -> Option<(&Score, f64)> {
        let merit = |score: &Score| self.measure.sign() * score.value;
        let baseline = match self.lead {
            Some(lead) => &self.baselines[lead.baseline],
            None => self.baselines.iter().max_by(|a, b| merit(a).total_cmp(&merit(b)))?,
        };
        Some((baseline, merit(&self.methods[0]) - merit(baseline)))
    }
}
