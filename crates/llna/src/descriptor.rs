//! Everything that shapes a network's vector.

use std::fmt;

use llna_core::{Automaton, Graph, Rule, Schedule};
use llna_eval::{Learner, Solver};
use llna_features::{Bank, BinaryPatterns, Llna, Names, Omega, Scales, Structural};
use netgraph::{Contents, Kind, Kinds, Naming};

use crate::{Error, Method};

/// A method with all its settings. `Display` gives them on one line.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Descriptor {
    /// The automaton bank.
    Bank {
        /// What its rules and starts are drawn from.
        seed: u64,
        /// What it reads beside the topology, and on what scale.
        scales: Scales,
    },
    /// Which named nodes are present. It is sparse.
    NamedNodes {
        /// What the nodes are known by.
        naming: Naming,
    },
    /// Which edges between named nodes are present, and their weights. It is sparse.
    NamedEdges {
        /// What the nodes are known by.
        naming: Naming,
        /// Whether it reads weights and direction.
        names: Names,
        /// Those of the two that a network may lack.
        optional: Kinds,
    },
    /// How often each labelled neighbourhood occurs. It is sparse.
    Neighborhoods {
        /// The labels that it reads.
        reads: Contents,
        /// Whether its values are the square roots of the counts.
        roots: bool,
    },
    /// Classical structural measures.
    Structural {
        /// What the sample of sources in a large network is drawn from.
        seed: u64,
    },
    /// One of the paper's methods.
    Evolved {
        /// The runs.
        evolution: Evolution,
        /// What is taken of each run.
        measure: Measure,
    },
}

/// Runs of one rule from random starts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Evolution {
    /// The rule.
    pub rule: Rule,
    /// The rows that are run and kept.
    pub schedule: Schedule,
    /// The number of runs, whose vectors are averaged: 1 to [`Evolution::MAX_STARTS`].
    pub starts: usize,
    /// What the starts are drawn from.
    pub seed: u64,
}

/// A vector taken of one run.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Measure {
    /// Histograms of the D-TEP and SD-TEP.
    Omega(Omega),
    /// LLNA-BP.
    BinaryPatterns(BinaryPatterns),
    /// The original LLNA.
    Llna,
}

impl Descriptor {
    /// Its method.
    pub fn method(&self) -> Method {
        match self {
            Self::Bank { .. } => Method::Bank,
            Self::NamedNodes { .. } | Self::NamedEdges { .. } => Method::Names,
            Self::Neighborhoods { .. } => Method::Auto,
            Self::Structural { .. } => Method::Structural,
            Self::Evolved { measure: Measure::Omega(_), .. } => Method::Dtep,
            Self::Evolved { measure: Measure::BinaryPatterns(_), .. } => Method::Bp,
            Self::Evolved { measure: Measure::Llna, .. } => Method::Llna,
        }
    }

    /// The length of its vectors; `None` if they are sparse.
    pub fn width(&self) -> Option<usize> {
        match self {
            Self::Bank { .. } => Some(Bank::COLUMNS),
            _ => Some(self.column_names().len()).filter(|&width| width > 0),
        }
    }

    /// What it reads beside the topology.
    pub fn reads(&self) -> Contents {
        match *self {
            Self::Bank { ref scales, .. } => scales.reads(),
            Self::NamedNodes { naming } => Contents { naming, ..Contents::default() },
            Self::NamedEdges { naming, names: Names { weights, direction, .. }, .. } => {
                Contents { naming, weights, direction, ..Contents::default() }
            }
            Self::Neighborhoods { ref reads, .. } => reads.clone(),
            Self::Structural { .. } | Self::Evolved { .. } => Contents::default(),
        }
    }

    /// The part of that which every network must have. Whether its names are the right ones only
    /// a model can tell.
    pub fn needs(&self) -> Contents {
        match self {
            Self::Bank { scales, .. } => scales.needs(),
            Self::NamedEdges { optional, .. } => self.reads().without(optional.with(Kind::Names)),
            _ => self.reads().without(Kind::Names.into()),
        }
    }

    /// What any of `descriptors` reads beside the topology.
    pub fn all_reads(descriptors: &[Self]) -> Contents {
        union(descriptors.iter().map(Self::reads))
    }

    /// What any of `descriptors` needs.
    pub fn all_needs(descriptors: &[Self]) -> Contents {
        union(descriptors.iter().map(Self::needs))
    }

    /// The name of each value of a vector; none if it is sparse.
    pub fn column_names(&self) -> Vec<String> {
        match self {
            Self::Bank { scales, .. } => Bank::column_names_with(scales),
            Self::NamedNodes { .. } | Self::NamedEdges { .. } | Self::Neighborhoods { .. } => {
                Vec::new()
            }
            Self::Structural { .. } => Structural::column_names(),
            Self::Evolved { measure, .. } => measure.column_names(),
        }
    }

    /// The SVM that goes with it: a kernel SVM for the bank, and otherwise the paper's linear one.
    pub fn learner(&self, solver: Solver) -> Learner {
        match self {
            Self::Bank { .. } => Learner::Kernel { c: Bank::C, blocks: Vec::new() },
            _ => Learner::Linear { c: 1.0, solver },
        }
    }

    /// Its automata, if it is the bank. Drawing them costs as much as many small networks do.
    pub(crate) fn bank(&self) -> Option<Bank> {
        let Self::Bank { seed, scales } = self else { return None };
        Some(Bank::with_scales(*seed, scales))
    }

    /// Its runs, if it is one of the paper's methods.
    pub fn evolution(&self) -> Option<Evolution> {
        if let Self::Evolved { evolution, .. } = self { Some(*evolution) } else { None }
    }

    /// The same with another rule, if it has one.
    pub(crate) fn with_rule(mut self, rule: Rule) -> Self {
        if let Self::Evolved { evolution, .. } = &mut self {
            evolution.rule = rule;
        }
        self
    }
}

fn union(parts: impl Iterator<Item = Contents>) -> Contents {
    let mut all = Contents::default();
    parts.for_each(|part| all.add(&part));
    all
}

/// The kinds of data in `contents`, as a list in words.
fn in_words(contents: &Contents) -> String {
    let kinds: Vec<_> = contents.kinds().iter().map(|kind| kind.name().replace('-', " ")).collect();
    match &kinds[..] {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => kinds.concat(),
    }
}

impl fmt::Display for Descriptor {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let with_data = match self.reads().without(Kind::Names.into()) {
            reads if reads.is_empty() => String::new(),
            reads => format!(" with {}", in_words(&reads)),
        };
        let (evolution, measure) = match self {
            Self::Bank { scales, .. } if scales.backbones => {
                return write!(formatter, "bank on backbones{with_data}");
            }
            Self::Bank { .. } => return write!(formatter, "bank{with_data}"),
            Self::NamedNodes { .. } => return formatter.write_str("named nodes"),
            Self::NamedEdges { .. } => return write!(formatter, "named edges{with_data}"),
            Self::Neighborhoods { roots: true, .. } => {
                return formatter.write_str("neighbourhoods");
            }
            Self::Neighborhoods { .. } => return formatter.write_str("raw neighbourhood counts"),
            Self::Structural { .. } => {
                return write!(formatter, "{}", self.method());
            }
            Self::Evolved { evolution, measure } => (evolution, measure),
        };
        write!(formatter, "{} {}", self.method(), evolution.rule)?;
        match measure {
            Measure::Omega(omega) => {
                let counts: Vec<_> =
                    omega.bins.iter().map(|bins| bins.count().to_string()).collect();
                write!(formatter, ", bins {}", counts.join(","))?;
            }
            Measure::BinaryPatterns(patterns) => {
                write!(formatter, ", window {}", patterns.window())?
            }
            Measure::Llna => {}
        }
        if evolution.schedule != Schedule::PUBLISHED {
            let (steps, transient) = evolution.schedule.into();
            write!(formatter, ", {steps} steps less {transient}")?;
        }
        if evolution.starts > 1 {
            write!(formatter, ", {} starts", evolution.starts)?;
        }
        Ok(())
    }
}

impl Evolution {
    /// The most starts that a vector may be averaged over.
    pub const MAX_STARTS: usize = 10_000;

    pub(crate) fn check(&self) -> Result<(), Error> {
        match self.starts {
            1..=Self::MAX_STARTS => Ok(()),
            starts => Err(Error::Setting(format!(
                "starts must be from 1 to {}, not {starts}",
                Self::MAX_STARTS
            ))),
        }
    }

    /// Runs once from `start`, and takes each of `measures` of that run.
    pub(crate) fn measure(
        &self,
        graph: &Graph,
        automaton: &Automaton,
        start: &[bool],
        measures: &[&Measure],
    ) -> Result<Vec<Vec<f64>>, Error> {
        let omega = |measure: &&Measure| match measure {
            Measure::Omega(omega) => Some(omega.clone()),
            _ => None,
        };
        // Ω alone needs no TEP, whose memory grows with the steps.
        if let Some(omegas) = measures.iter().map(omega).collect::<Option<Vec<_>>>() {
            let census = automaton.census(self.rule, start, self.schedule)?;
            return Ok(omegas.iter().map(|omega| omega.describe(&census)).collect());
        }
        let (census, tep) = automaton.record(self.rule, start, self.schedule)?;
        let vector = |measure: &&Measure| match measure {
            Measure::Omega(omega) => Ok(omega.describe(&census)),
            Measure::BinaryPatterns(patterns) => Ok(patterns.describe(graph, &tep)?),
            Measure::Llna => Ok(Llna::describe(&tep)),
        };
        measures.iter().map(vector).collect()
    }
}

impl Measure {
    fn column_names(&self) -> Vec<String> {
        match self {
            Self::Omega(omega) => omega.column_names(),
            Self::BinaryPatterns(patterns) => patterns.column_names(),
            Self::Llna => Llna::column_names(),
        }
    }
}
