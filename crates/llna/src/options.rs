//! Settings as users give them, and the descriptors that they stand for.

use std::str::FromStr;

use llna_core::{Bins, Rule, Schedule};
use llna_eval::{ClassWeight, Solver, Target};
use llna_features::{BinaryPatterns, Omega};
use netgraph::{Graph, Kind, Kinds};

use crate::search_options::SearchOptions;
use crate::survey::Survey;
use crate::{Descriptor, Error, Evolution, Measure, Method, Networks};

const MAX_TOTAL_BINS: usize = 2 * Bins::MAX;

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
    /// paper's methods is, and otherwise `auto`.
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
    /// Uses the topology alone, whatever else the networks hold.
    pub ignore_node_labels: bool,
    /// The kinds of data to leave out.
    pub ignore: Kinds,
    /// How much each class counts; by default [`ClassWeight::Auto`].
    pub class_weight: Option<ClassWeight>,
    /// An SVM's cost of a margin violation; by default the one that suits the method.
    pub c: Option<f64>,
    /// What solves the linear SVM, which the paper's methods use.
    pub solver: Solver,
    /// How a rule is searched for.
    pub search: SearchOptions,
}

impl Options {
    /// B135678/S03456, the paper's rule for networks of the four classical models.
    pub const DEFAULT_RULE: Rule = Rule::from_index(0b0_0111_1001 << 9 | 0b1_1110_1010);

    /// Checks the settings, as far as that needs no networks.
    pub fn check(&self) -> Result<(), Error> {
        let methods = self.methods()?.into_iter().filter(|method| method.has_rule());
        methods
            .into_iter()
            .try_for_each(|method| self.descriptor_of(method, &Vec::<Graph>::new()).map(drop))
    }

    /// The method, where just one makes sense.
    pub fn method(&self) -> Result<Method, Error> {
        match self.methods()?[..] {
            [only] => Ok(only),
            _ => Err(Error::Setting("only an evaluation takes several methods".into())),
        }
    }

    /// The descriptor of the one method, for `networks`. That of `auto` is the bank's, which reads
    /// all that is not ignored, on scales from a sample of `networks`.
    ///
    /// Under [`RuleChoice::Auto`] it has the default rule until a search replaces that.
    pub fn descriptor(&self, networks: &dyn Networks) -> Result<Descriptor, Error> {
        self.descriptor_of(self.method()?, networks)
    }

    pub(crate) fn descriptor_of(
        &self,
        method: Method,
        networks: &dyn Networks,
    ) -> Result<Descriptor, Error> {
        let measure = match method {
            Method::Auto | Method::Bank => {
                let scales = Survey::new(networks, self.ignored().with(Kind::Names))?.scales;
                return Ok(Descriptor::Bank { seed: self.seed, scales });
            }
            Method::Names => return Err(Error::Setting("names have no fixed columns".into())),
            Method::Structural => return Ok(Descriptor::Structural { seed: self.seed }),
            Method::Dtep => Measure::Omega(self.omega()?),
            Method::Llna => Measure::Llna,
            Method::Bp => {
                let patterns = self.window.map_or(Ok(Default::default()), BinaryPatterns::new)?;
                patterns.check_rows(self.schedule()?.rows())?;
                Measure::BinaryPatterns(patterns)
            }
        };
        Ok(Descriptor::Evolved { evolution: self.evolution()?, measure })
    }

    /// The kinds of data that are left out.
    pub fn ignored(&self) -> Kinds {
        if self.ignore_node_labels { Kinds::ALL } else { self.ignore }
    }

    pub(crate) fn class_weight(&self) -> ClassWeight {
        self.class_weight.clone().unwrap_or(ClassWeight::Auto)
    }

    /// Whether each class of `targets` is to count the same.
    pub(crate) fn balances(&self, targets: &[Target]) -> bool {
        match self.class_weight() {
            ClassWeight::Auto => targets.iter().any(Target::is_imbalanced),
            weight => weight == ClassWeight::Balanced,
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

    /// The methods, without repeats. A setting that none of them would use is an error.
    pub fn methods(&self) -> Result<Vec<Method>, Error> {
        use Method::{Auto, Bp, Dtep, Llna, Structural};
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
            methods.push(given.clone().next().map_or(Auto, |(_, _, users)| users[0]));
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
