//! Descriptors in model format 2, as JSON.

use llna_core::{Bins, Schedule};
use llna_features::{BinaryPatterns, Omega};
use netgraph::{Contents, Naming};
use serde::{Deserialize, Serialize};

use super::envelope::Damage;
use crate::{Descriptor, Evolution, Measure};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum StoredDescriptor {
    Bank { seed: u64, reads: StoredContents },
    Neighborhoods { reads: StoredContents },
    Structural { seed: u64 },
    Dtep { runs: Runs, bins: Vec<usize> },
    Bp { runs: Runs, window: usize },
    Llna { runs: Runs },
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Runs {
    pub rule: String,
    pub steps: usize,
    pub transient: usize,
    pub starts: usize,
    pub seed: u64,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct StoredContents {
    weights: bool,
    direction: bool,
    node_labels: Vec<String>,
    node_numbers: Vec<String>,
    edge_labels: Vec<String>,
    edge_numbers: Vec<String>,
    naming: StoredNaming,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredNaming {
    #[default]
    Numbers,
    Rows,
    Text,
}

impl From<&Descriptor> for StoredDescriptor {
    fn from(descriptor: &Descriptor) -> Self {
        match descriptor {
            Descriptor::Bank { seed, reads } => Self::Bank { seed: *seed, reads: reads.into() },
            Descriptor::Neighborhoods { reads } => Self::Neighborhoods { reads: reads.into() },
            Descriptor::Structural { seed } => Self::Structural { seed: *seed },
            Descriptor::Evolved { evolution, measure } => {
                let Evolution { rule, schedule, starts, seed } = *evolution;
                let (rule, (steps, transient)) = (rule.to_string(), schedule.into());
                let runs = Runs { rule, steps, transient, starts, seed };
                match measure {
                    Measure::Omega(omega) => {
                        Self::Dtep { runs, bins: omega.bins.iter().map(|b| b.count()).collect() }
                    }
                    Measure::BinaryPatterns(patterns) => {
                        Self::Bp { runs, window: patterns.window() }
                    }
                    Measure::Llna => Self::Llna { runs },
                }
            }
        }
    }
}

impl StoredDescriptor {
    pub fn into_descriptor(self) -> Result<Descriptor, Damage> {
        let (runs, measure) = match self {
            Self::Bank { seed, reads } => {
                return Ok(Descriptor::Bank { seed, reads: reads.into() });
            }
            Self::Neighborhoods { reads } => {
                return Ok(Descriptor::Neighborhoods { reads: reads.into() });
            }
            Self::Structural { seed } => return Ok(Descriptor::Structural { seed }),
            Self::Dtep { runs, bins } => {
                let bins = bins.into_iter().map(Bins::new).collect::<Result<_, _>>()?;
                (runs, Measure::Omega(Omega { bins }))
            }
            Self::Bp { runs, window } => {
                (runs, Measure::BinaryPatterns(BinaryPatterns::new(window)?))
            }
            Self::Llna { runs } => (runs, Measure::Llna),
        };
        let Runs { rule, steps, transient, starts, seed } = runs;
        let (rule, schedule) = (rule.parse()?, Schedule::new(steps, transient)?);
        Ok(Descriptor::Evolved { evolution: Evolution { rule, schedule, starts, seed }, measure })
    }
}

impl From<&Contents> for StoredContents {
    fn from(contents: &Contents) -> Self {
        let Contents {
            weights,
            direction,
            node_labels,
            node_numbers,
            edge_labels,
            edge_numbers,
            naming,
        } = contents.clone();
        let naming = match naming {
            Naming::Numbers => StoredNaming::Numbers,
            Naming::Rows => StoredNaming::Rows,
            Naming::Text => StoredNaming::Text,
        };
        Self { weights, direction, node_labels, node_numbers, edge_labels, edge_numbers, naming }
    }
}

impl From<StoredContents> for Contents {
    fn from(stored: StoredContents) -> Self {
        let StoredContents {
            weights,
            direction,
            node_labels,
            node_numbers,
            edge_labels,
            edge_numbers,
            naming,
        } = stored;
        let naming = match naming {
            StoredNaming::Numbers => Naming::Numbers,
            StoredNaming::Rows => Naming::Rows,
            StoredNaming::Text => Naming::Text,
        };
        Self { weights, direction, node_labels, node_numbers, edge_labels, edge_numbers, naming }
    }
}
