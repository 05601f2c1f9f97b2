//! Settings as users give them, and the descriptors that they stand for.

use std::fmt;
use std::str::FromStr;

use llna_core::{Bins, Rule, Schedule};
use llna_eval::Solver;
use llna_features::{BinaryPatterns, Omega};

use crate::search::SearchOptions;
use crate::{Descriptor, Error, Evolution, Measure};

const MAX_TOTAL_BINS: usize = 2 * Bins::MAX;

/// A way to turn a network into a vector.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Method {
    /// The automaton bank: many short runs from structural starts.
    Bank,
    /// The paper's Ω, from the D-TEP and SD-TEP of one rule.
    Dtep,
    /// LLNA-BP: binary patterns in the TEP.
    Bp,
    /// The original LLNA: entropy, word length and Lempel-Ziv complexity.
    Llna,
    /// Classical structural measures.
    Structural,
}

impl Method {
    /// Every method.
    pub const ALL: [Self; 5] = [Self::Bank, Self::Dtep, Self::Bp, Self::Llna, Self::Structural];

    /// The name that users give it by.
    pub fn name(self) -> &'static str {
        match self {
            Self::Bank => "bank",
            Self::Dtep => "dtep",
            Self::Bp => "bp",
            Self::Llna => "llna",
            Self::Structural => "structural",
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found = Self::ALL.into_iter().find(|m| m.name().eq_ignore_ascii_case(name.trim()));
        found.ok_or_else(|| {
            let known = Self::ALL.map(Self::name).join(", ");
            Error::Setting(format!("{name:?} is not a method; choose from {known}"))
        })
    }
}

/// A rule, or the wish to have one searched for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RuleChoice {
    /// This rule.
    Fixed(Rule),
    /// The best rule of a search among the training networks; written `auto`.
    Auto,
}

impl FromStr for RuleChoice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(if text.eq_ignore_ascii_case("auto") { Self::Auto } else { Self::Fixed(text.parse()?) })
    }
}

/// How networks are described and classified. Whatever is left unset has the paper's value.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Options {
    /// The methods. With none, it is `bp` if a window is set, `dtep` if any other setting of the
    /// paper's methods is, and otherwise `bank`.
    pub methods: Vec<Method>,
    /// The rule; by default [`Options::DEFAULT_RULE`].
    pub rule: Option<RuleChoice>,
    /// The bin counts of `dtep`.
    pub bins: Option<Vec<usize>>,
    /// The window of `bp`, in bits.
    pub window: Option<usize>,
    /// The rows of a run, the transient included.
    pub steps: Option<usize>,
    /// The first rows, which are dropped.
    pub transient: Option<usize>,
    /// The number of random starts to average over.
    pub starts: Option<usize>,
    /// What every random choice follows from.
    pub seed: u64,
    /// Makes the bank use topology alone.
    pub ignore_node_labels: bool,
    /// What solves the linear SVM, which every method but the bank uses.
    pub solver: Solver,
    /// How a rule is searched for.
    pub search: SearchOptions,
}

impl Options {
    /// B135678/S03456, the paper's rule for networks of the four classical models.
    pub const DEFAULT_RULE: Rule = Rule::from_index(0b0_0111_1001 << 9 | 0b1_1110_1010);

    /// The descriptor of each method, for networks that do or do not have node labels.
    ///
    /// A setting that none of the methods would use is an error. Under [`RuleChoice::Auto`] the
    /// descriptors have the default rule until a search replaces it.
    pub fn descriptors(&self, have_node_labels: bool) -> Result<Vec<Descriptor>, Error> {
        let methods = self.chosen_methods()?;
        let (seed, node_labels) = (self.seed, have_node_labels && !self.ignore_node_labels);
        let descriptor = |method| {
            let measure = match method {
                Method::Bank => return Ok(Descriptor::Bank { seed, node_labels }),
                Method::Structural => return Ok(Descriptor::Structural { seed }),
                Method::Dtep => Measure::Omega(self.omega()?),
                Method::Llna => Measure::Llna,
                Method::Bp => {
                    let patterns =
                        self.window.map_or(Ok(Default::default()), BinaryPatterns::new)?;
                    patterns.check_rows(self.schedule()?.rows())?;
                    Measure::BinaryPatterns(patterns)
                }
            };
            Ok(Descriptor::Evolved { evolution: self.evolution()?, measure })
        };
        methods.into_iter().map(descriptor).collect()
    }

    /// The descriptor, where just one method makes sense.
    pub fn descriptor(&self, have_node_labels: bool) -> Result<Descriptor, Error> {
        match <[_; 1]>::try_from(self.descriptors(have_node_labels)?) {
            Ok([only]) => Ok(only),
            Err(_) => Err(Error::Setting("only an evaluation takes several methods".into())),
        }
    }

    /// Whether the rule is to be searched for.
    pub fn searches_rule(&self) -> bool {
        self.rule == Some(RuleChoice::Auto)
    }

    /// The run of the paper's methods.
    pub fn evolution(&self) -> Result<Evolution, Error> {
        let rule = match self.rule {
            Some(RuleChoice::Fixed(rule)) => rule,
            _ => Self::DEFAULT_RULE,
        };
        let (schedule, starts) = (self.schedule()?, self.starts.unwrap_or(1));
        let evolution = Evolution { rule, schedule, starts, seed: self.seed };
        evolution.check()?;
        Ok(evolution)
    }

    fn schedule(&self) -> Result<Schedule, Error> {
        let steps = self.steps.unwrap_or(Schedule::PUBLISHED.steps());
        Ok(Schedule::new(steps, self.transient.unwrap_or(Schedule::PUBLISHED.transient()))?)
    }

    fn omega(&self) -> Result<Omega, Error> {
        let Some(counts) = &self.bins else { return Ok(Omega::default()) };
        let bins = counts.iter().map(|&count| Bins::new(count)).collect::<Result<_, _>>()?;
        let total: usize = counts.iter().sum();
        if total > MAX_TOTAL_BINS {
            return Err(Error::Setting(format!(
                "{total} bins in all are more than the limit of {MAX_TOTAL_BINS}"
            )));
        }
        if counts.is_empty() || (1..counts.len()).any(|at| counts[..at].contains(&counts[at])) {
            let cause = format!("bins must be one or more different counts, not {counts:?}");
            return Err(Error::Setting(cause));
        }
        Ok(Omega { bins })
    }

    fn chosen_methods(&self) -> Result<Vec<Method>, Error> {
        use Method::{Bank, Bp, Dtep, Llna, Structural};
        let one_rule = &[Dtep, Bp, Llna][..];
        let settings = [
            ("window", self.window.is_some(), &[Bp][..]),
            ("bins", self.bins.is_some(), &[Dtep]),
            ("rule", self.rule.is_some(), one_rule),
            ("steps", self.steps.is_some(), one_rule),
            ("transient", self.transient.is_some(), one_rule),
            ("starts", self.starts.is_some(), one_rule),
            ("solver", self.solver != Solver::Fast, &[Dtep, Bp, Llna, Structural]),
        ];
        let mut given = settings.into_iter().filter(|(_, is_set, _)| *is_set);
        let mut methods = Vec::new();
        for &method in &self.methods {
            if !methods.contains(&method) {
                methods.push(method);
            }
        }
        if methods.is_empty() {
            methods.push(given.clone().next().map_or(Bank, |(_, _, users)| users[0]));
        }
        let names = |list: &[Method]| list.iter().map(|m| m.name()).collect::<Vec<_>>().join(", ");
        match given.find(|(_, _, users)| !users.iter().any(|user| methods.contains(user))) {
            None => Ok(methods),
            Some((setting, _, users)) => Err(Error::Setting(format!(
                "the setting '{setting}' is for {}, and does nothing for {}",
                names(users),
                names(&methods)
            ))),
        }
    }
}
