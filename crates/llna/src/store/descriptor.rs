//! Descriptors in model format 2, as JSON.

use llna_core::{Bins, Schedule};
use llna_features::{BinaryPatterns, Names, Omega};
use netgraph::{Contents, Naming};
use serde::{Deserialize, Serialize};

use super::envelope::Damage;
use super::scales::StoredScales;
use crate::{Descriptor, Evolution, Measure};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum StoredDescriptor {
    Bank { seed: u64, scales: Box<StoredScales> },
    NamedNodes { naming: StoredNaming },
    NamedEdges { naming: StoredNaming, weights: bool, direction: bool, knee: i8, optional: String },
    Neighborhoods { reads: StoredContents, roots: bool },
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
pub(super) enum StoredNaming {
    #[default]
    Numbers,
    Rows,
    Text,
}

impl From<&Descriptor> for StoredDescriptor {
    fn from(descriptor: &Descriptor) -> Self {
        match descriptor {
            Descriptor::Bank { seed, scales } => {
                Self::Bank { seed: *seed, scales: Box::new(scales.clone().into()) }
            }
            &Descriptor::NamedNodes { naming } => Self::NamedNodes { naming: naming.into() },
            &Descriptor::NamedEdges {
                naming,
                names: Names { weights, direction, knee },
                optional,
            } => Self::NamedEdges {
                naming: naming.into(),
                weights,
                direction,
                knee,
                optional: optional.to_string(),
            },
            Descriptor::Neighborhoods { reads, roots } => {
                Self::Neighborhoods { reads: reads.into(), roots: *roots }
            }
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
            Self::Bank { seed, scales } => {
                return Ok(Descriptor::Bank { seed, scales: (*scales).into() });
            }
            Self::NamedNodes { naming } => {
                return Ok(Descriptor::NamedNodes { naming: naming.into() });
            }
            Self::NamedEdges { naming, weights, direction, knee, optional } => {
                let (naming, names) = (naming.into(), Names { weights, direction, knee });
                return Ok(Descriptor::NamedEdges { naming, names, optional: optional.parse()? });
            }
            Self::Neighborhoods { reads, roots } => {
                return Ok(Descriptor::Neighborhoods { reads: reads.into(), roots });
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
        let naming = naming.into();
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
        let naming = naming.into();
        Self { weights, direction, node_labels, node_numbers, edge_labels, edge_numbers, naming }
    }
}

impl From<Naming> for StoredNaming {
    fn from(naming: Naming) -> Self {
        match naming {
            Naming::Numbers => Self::Numbers,
            Naming::Rows => Self::Rows,
            Naming::Text => Self::Text,
        }
    }
}

impl From<StoredNaming> for Naming {
    fn from(stored: StoredNaming) -> Self {
        match stored {
            StoredNaming::Numbers => Self::Numbers,
            StoredNaming::Rows => Self::Rows,
            StoredNaming::Text => Self::Text,
        }
    }
}
