//! Molecules, against RDKit and scikit-learn.

use std::hint::black_box;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use llna_features::{Bank, Measured, Scales, neighborhood_counts};
use llna_smiles::Molecule;
use netio::Dataset;

use super::tables::{duration, ratio, show};
use super::timing::{build_llna, seconds};
use crate::programs::output;
use crate::sets::{PEERED_SETS, Peer, peer_job};

pub fn run(python: &Path, datasets: &Path) -> Result<()> {
    let sets = PEERED_SETS.iter().filter(|set| set.is_molecules());
    let sets: Vec<_> = sets.filter_map(|set| Some((set.name, set.files(datasets)?))).collect();
    ensure!(!sets.is_empty(), "there are no molecules with splits; see datasets/README.md");
    let llna = build_llna("")?;
    let row = |name: &str, [rdkit, vectors, forest, whole]: [f64; 4]| {
        let pairs = [(rdkit, vectors), (forest, whole)].into_iter();
        let cells = pairs
            .flat_map(|(theirs, ours)| [duration(theirs), duration(ours), ratio(theirs, ours)]);
        [name.into()].into_iter().chain(cells).collect::<Vec<_>>()
    };
    let (mut rows, mut totals) = (Vec::new(), [0.0; 4]);
    for (name, (path, splits)) in sets {
        let mut evaluate = Command::new(&llna);
        evaluate.args(["evaluate", "--threads", "1", "--target", "all", "--splits"]);
        let times = [
            peer_job(python, "vectors", &[&path])?["seconds"],
            smiles_to_vectors(&path)?,
            Peer::Forest.run(python, &path, &splits)?["seconds"],
            output(evaluate.args([splits, path]))?.1,
        ];
        totals.iter_mut().zip(times).for_each(|(total, time)| *total += time);
        rows.push(row(name, times));
    }
    rows.push(row("All", totals));
    let header = [
        "Dataset",
        "RDKit to counts",
        "SMILES to vectors",
        "Ratio",
        "With a forest",
        "evaluate",
        "Ratio",
    ];
    show("Molecules", &header, &rows)
}

/// The seconds from SMILES in memory to all that the default method reads of them.
fn smiles_to_vectors(path: &Path) -> Result<f64> {
    let dataset = Dataset::open(&[path.into()], &Default::default())?;
    let smiles: Vec<_> = (0..dataset.len()).filter_map(|index| dataset.smiles(index)).collect();
    let contents = Molecule::from_smiles("C")?.to_graph().contents();
    let scales = Scales { node_labels: contents.node_labels.clone(), ..Scales::default() };
    let bank = Bank::with_scales(0, &scales);
    seconds(|| {
        for smiles in &smiles {
            let graph = Molecule::from_smiles(smiles)?.to_graph();
            black_box((
                bank.vector(&Measured::new(&graph)),
                neighborhood_counts(&graph, &contents),
            ));
        }
        Ok(())
    })
}
