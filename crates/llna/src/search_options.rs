//! The settings of a search.

use std::str::FromStr;

use llna_core::Rule;

use crate::Error;

/// How a rule is searched for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SearchOptions {
    /// The rules to try.
    pub candidates: Candidates,
    /// The networks selected from each class: by default 30, or half of a smaller class, of which
    /// the scan runs on 10. With a number given, it runs on all.
    pub per_class: Option<usize>,
    /// How many of the scan's best rules are ranked with the SVM.
    pub shortlist: usize,
    /// What runs the scan.
    pub device: Device,
}

impl Default for SearchOptions {
    fn default() -> Self {
        Self { candidates: Candidates::All, per_class: None, shortlist: 256, device: Device::Cpu }
    }
}

/// The rules that a search tries.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Candidates {
    /// All 262,144.
    All,
    /// This many, drawn from the seed.
    Sample(usize),
    /// These.
    List(Vec<Rule>),
}

impl Candidates {
    /// The rules, each once, by index.
    pub(crate) fn rules(&self, seed: u64) -> Result<Vec<Rule>, Error> {
        let mut rules: Vec<_> = match self {
            Self::All => Rule::all().collect(),
            Self::List(rules) => rules.clone(),
            Self::Sample(count) => llna_core::Draws::new(seed)
                .sample(&mut Vec::from_iter(Rule::all()), *count)
                .to_vec(),
        };
        rules.sort_unstable();
        rules.dedup();
        if rules.is_empty() {
            return Err(Error::Setting("a search needs at least one rule".into()));
        }
        Ok(rules)
    }
}

/// What runs a scan. Both give the same scores.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Device {
    /// The threads of the current rayon pool.
    #[default]
    Cpu,
    /// A GPU, which takes the cargo feature `gpu`.
    Gpu,
}

impl FromStr for Device {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name.to_ascii_lowercase().as_str() {
            "cpu" => Ok(Self::Cpu),
            "gpu" => Ok(Self::Gpu),
            _ => Err(Error::Setting(format!("{name:?} is not a device; choose cpu or gpu"))),
        }
    }
}
