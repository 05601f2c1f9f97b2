//! The public benchmark sets, where they lie, and their peers.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::programs::python_job;

/// Each set, with the accuracy that Adamczyk and Czech (2023) publish for their Local Topological
/// Profile on the test folds of Errica et al. (2020).
pub const TOPOLOGY_SETS: [(&str, f64); 5] = [
    ("ENZYMES", 42.5),
    ("PROTEINS", 72.7),
    ("IMDB-BINARY", 74.5),
    ("REDDIT-BINARY", 91.1),
    ("NCI1", 77.0),
];

/// A set on which the default settings are compared with a peer.
#[derive(Clone, Copy)]
pub struct PeeredSet {
    pub name: &'static str,
    /// The key of its usual score, as `llna evaluate --json` has it.
    pub score: &'static str,
    /// None where it cannot read what the set holds.
    pub peer: Option<Peer>,
}

/// What xtask/accuracy_peers.py runs.
#[derive(Clone, Copy, PartialEq)]
pub enum Peer {
    /// Wasserstein Weisfeiler-Lehman, for networks with node attributes.
    Wasserstein,
    /// Morgan counts with a random forest, for molecules.
    Forest,
}

pub const PEERED_SETS: [PeeredSet; 14] = {
    const fn set(name: &'static str, score: &'static str, peer: Option<Peer>) -> PeeredSet {
        PeeredSet { name, score, peer }
    }
    let (wasserstein, forest) = (Some(Peer::Wasserstein), Some(Peer::Forest));
    [
        set("ENZYMES", "accuracy", wasserstein),
        set("BZR", "accuracy", wasserstein),
        set("COX2", "accuracy", wasserstein),
        set("Synthie", "accuracy", wasserstein),
        set("Letter-high", "accuracy", wasserstein),
        set("BZR_MD", "accuracy", None),
        set("COX2_MD", "accuracy", None),
        set("ENAS", "correlation", None),
        set("esol", "rmse", forest),
        set("lipo", "rmse", forest),
        set("zinc", "mae", forest),
        set("bace", "auc", forest),
        set("hiv", "auc", forest),
        set("tox21", "auc", forest),
    ]
};

impl PeeredSet {
    pub fn is_molecules(&self) -> bool {
        self.peer == Some(Peer::Forest)
    }

    /// The set and its folds, if both are present.
    pub fn files(&self, datasets: &Path) -> Option<(PathBuf, PathBuf)> {
        location(datasets, self.name).zip(splits(datasets, self.name))
    }
}

impl Peer {
    /// Its scores on the folds, and its `seconds`.
    pub fn run(self, python: &Path, set: &Path, splits: &Path) -> Result<BTreeMap<String, f64>> {
        peer_job(
            python,
            if self == Self::Forest { "forest" } else { "wasserstein" },
            &[&set, &splits],
        )
    }
}

/// The figures of one job of xtask/accuracy_peers.py.
pub fn peer_job(
    python: &Path,
    job: &str,
    arguments: &[&dyn AsRef<OsStr>],
) -> Result<BTreeMap<String, f64>> {
    Ok(serde_json::from_str(&python_job(python, "accuracy_peers.py", job, arguments)?)?)
}

/// The set's folder, zip or table, if it is present.
pub fn location(datasets: &Path, name: &str) -> Option<PathBuf> {
    ["", ".zip", ".csv", ".csv.gz"]
        .into_iter()
        .map(|ending| datasets.join(format!("{name}{ending}")))
        .find(|path| path.exists())
}

/// The set's test folds, if they are present.
pub fn splits(datasets: &Path, name: &str) -> Option<PathBuf> {
    Some(datasets.join(format!("splits/{name}.json"))).filter(|path| path.exists())
}
