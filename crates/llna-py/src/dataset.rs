//! `llna.load_dataset`.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail};
use llna::Host;
use llna::files::{for_each_network, remembered};
use llna_smiles::Molecule;
use netio::{Dataset, DatasetOptions, Message, ReadOptions, TargetKind};
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::graph::Graph;
use crate::keywords::Keywords;
use crate::named::Named;
use crate::work;

/// Whether a target may be numbers, and each network's value as text.
type Target = (bool, Vec<Option<String>>);

/// The networks, their targets and the notes.
#[pyfunction]
pub fn load_dataset(
    py: Python<'_>,
    paths: Vec<PathBuf>,
    labels: Option<PathBuf>,
    options: Keywords<DatasetOptions>,
    read: Keywords<ReadOptions>,
    threads: usize,
) -> PyResult<(Vec<Graph>, Vec<Target>, Vec<String>)> {
    let options = DatasetOptions { read: read.0, labels, ..options.0 };
    work::run(py, threads, move |host| {
        if let Some(table) = paths.iter().find(|path| netio::is_features_table(path)) {
            bail!("{} holds features, not networks; read it as a table", table.display());
        }
        let dataset = Dataset::open(&paths, &options)?;
        let reading = Arc::new(remembered(&options.read));
        let (mut networks, mut kept) = (Vec::new(), Vec::new());
        let keep = |index: usize, named| {
            networks.push(named);
            kept.push(index);
            anyhow::Ok(())
        };
        for_each_network(&dataset, host, |one| Ok(Named::read(one, &reading)), keep)?;
        let with_scaffold = |(named, &index)| {
            let molecule = dataset.smiles(index).and_then(|text| Molecule::from_smiles(text).ok());
            Named { scaffold: molecule.as_ref().map(Molecule::scaffold_key), ..named }.into()
        };
        let graphs = networks.into_par_iter().zip(&kept).map(with_scaffold).collect();
        Ok((graphs, targets(&dataset, &kept, host)?, host.notes()))
    })
}

fn targets(dataset: &Dataset, kept: &[usize], host: &dyn Host) -> Result<Vec<Target>> {
    let options = dataset.options();
    let is_named = !options.target.is_empty();
    let has_class = (0..dataset.len()).any(|index| dataset.class(index).is_some());
    if !(has_class || is_named || options.labels.is_some() || options.class_from_name) {
        // A table of molecules may hold several targets, of which none was chosen.
        let is_table =
            |file: &std::path::Path| !file.to_string_lossy().to_lowercase().contains(".smi");
        if let Err(error) = dataset.targets(kept)
            && dataset.is_molecules()
            && dataset.files().any(is_table)
        {
            host.advise(&Message::from("no target was read: ").then(error.message()));
        }
        return Ok(Vec::new());
    }
    let mut targets = Vec::new();
    for column in dataset.targets(kept)?.columns {
        // A table of classes has always given text.
        let is_class_table = options.labels.is_some() && !is_named;
        let may_be_numbers = column.kind != TargetKind::Classes && !is_class_table;
        if !may_be_numbers && !is_named {
            dataset.classes_of(kept)?;
        }
        targets.push((may_be_numbers, column.values));
    }
    Ok(targets)
}
