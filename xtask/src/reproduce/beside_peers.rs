//! The default settings on networks with attributes and on molecules, beside peers.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use llna::Options;
use llna::files::{Input, Request};
use ndarray::aview1;
use netio::DatasetOptions;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::lab::{Lab, SEEDS};
use super::results::{Section, in_percent};
use crate::machine::in_repository;
use crate::markdown::table;
use crate::sets::{PEERED_SETS, PeeredSet};

/// The ending of the file that keeps the peers' scores, which take many minutes and a Python.
const STORE: &str = "peers.json";

/// A peer's score, which holds only for the folds with this hash.
#[derive(Serialize, Deserialize)]
struct PeerScore {
    score: f64,
    folds: String,
}

const NETWORKS: &str = "\
The peer is Wasserstein Weisfeiler-Lehman (Togninalli et al., 2019), from the `wwl` package: three rounds \
on the node attributes, with the kernel's width and C chosen inside each training part. It reads neither \
what edges carry nor their direction, so it was not run on the last three sets.";

const MOLECULES: &str = "\
Each set has one split, by scaffold but for zinc, and its validation rows are not used. The peer is \
RDKit's Morgan counts (radius 2, 2,048 columns) with scikit-learn's random forest at its defaults, for one \
seed. The test parts are small, 113 molecules for esol and 152 for bace, so small differences mean little.";

/// Adds both tables to `section`. Without a Python, the peers' scores are the stored ones.
pub fn append(lab: &Lab<'_>, datasets: &Path, section: &mut Section) -> Result<()> {
    let store = in_repository("results/benchmarks").with_extension(STORE);
    let mut peers: BTreeMap<String, PeerScore> = match std::fs::read(&store) {
        Ok(json) => serde_json::from_slice(&json).with_context(|| store.display().to_string())?,
        Err(_) => BTreeMap::new(),
    };
    let parts = [
        (false, "Networks with attributes", NETWORKS, "Wasserstein WL"),
        (true, "Molecules", MOLECULES, "Morgan counts + forest"),
    ];
    for (molecules, title, method, peer) in parts {
        let sets = PEERED_SETS.iter().filter(|set| set.is_molecules() == molecules);
        let wanted = sets.filter(|set| lab.args.wants(set.name));
        let rows: Vec<_> =
            wanted.map(|set| row(lab, datasets, set, &mut peers)).collect::<Result<_>>()?;
        if !rows.is_empty() {
            section.markdown += &format!(
                "\n### {title}\n\nThe default settings, as the mean ± standard deviation of {SEEDS} \
                 seeds, beside a peer on the same folds. {method} These sets informed the defaults, \
                 so llna's figures lean high.\n\n{}",
                table(&["Dataset", "Score", "llna", peer, "Ahead"], &rows)
            );
        }
    }
    section.files.push((STORE, (serde_json::to_string_pretty(&peers)? + "\n").into()));
    Ok(())
}

fn row(
    lab: &Lab<'_>,
    datasets: &Path,
    set: &PeeredSet,
    peers: &mut BTreeMap<String, PeerScore>,
) -> Result<Vec<String>> {
    let (title, is_share) = match set.score {
        "accuracy" => ("Accuracy %", true),
        "auc" => ("ROC-AUC %", true),
        "rmse" => ("RMSE", false),
        "mae" => ("MAE", false),
        _ => ("Correlation", false),
    };
    let Some((path, splits)) = set.files(datasets) else {
        return Ok(vec![set.name.into(), title.into(), "not run".into()]);
    };
    let folds = format!("{:016x}", xxh3_64(&std::fs::read(&splits)?));
    if let Some((peer, python)) = set.peer.zip(lab.args.python.as_ref()) {
        let figures = lab.timed(set.name, "the peer", || peer.run(python, &path, &splits))?;
        let score = *figures.get(set.score).context("the peer gave another score")?;
        peers.insert(set.name.into(), PeerScore { score, folds: folds.clone() });
    }
    let theirs = peers.get(set.name).filter(|peer| peer.folds == folds).map(|peer| peer.score);

    let target = if set.is_molecules() { vec!["all".into()] } else { Vec::new() };
    let reading = DatasetOptions { target, ..DatasetOptions::default() };
    let request = Request { splits: Some(splits), ..Request::default() };
    let score = |seed| {
        let options = Options { seed, ..Options::default() };
        let (study, _) =
            Input::open(&path, &reading)?.evaluate(&request, &options, &lab.terminal)?;
        study.methods[0].figure(set.score).with_context(|| format!("there is no {}", set.score))
    };
    let scores: Vec<f64> =
        lab.timed(set.name, "three seeds", || lab.seeds().map(score).collect())?;
    let (ours, std) = (aview1(&scores).sum() / SEEDS as f64, aview1(&scores).std(0.0));

    let show = |value: f64| if is_share { in_percent(value, 1) } else { format!("{value:.3}") };
    let is_error = matches!(set.score, "rmse" | "mae");
    let ahead = theirs.map(|theirs| match (ours < theirs) == is_error {
        _ if show(ours) == show(theirs) => "neither",
        true => "llna",
        false => "the peer",
    });
    Ok(vec![
        set.name.into(),
        title.into(),
        format!("{} ± {}", show(ours), show(std)),
        theirs.map_or("not run".into(), show),
        ahead.unwrap_or_default().into(),
    ])
}
