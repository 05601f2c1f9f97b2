//! The module's plain functions.

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{bail, ensure};
use llna::files::{for_each_network, remembered};
use llna::{Host, Networks, Run};
use llna_core::Pattern;
use netgen::Generator;
use netio::{Dataset, DatasetOptions, NodeNames, ReadOptions};
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::arrays::{Matrix, to_numpy};
use crate::collection::Collection;
use crate::error::{exception, guarded};
use crate::graph::{Graph, Named};
use crate::keywords::Keywords;
use crate::settings::MethodSettings;
use crate::work;

type Notes = Vec<String>;

/// Runs the `llna` command, and returns its exit status.
#[pyfunction]
pub fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> PyResult<u8> {
    let status = py.detach(|| guarded(|| Ok(llna_cli::run(arguments))));
    // Only a Rust `main` does this by itself. The command has reported any failure to write.
    let _ = std::io::stdout().flush();
    status
}

/// The entries of a file with one a line.
#[pyfunction]
pub fn read_list(path: PathBuf) -> PyResult<Vec<String>> {
    Ok(netio::read_list(path).map_err(exception)?.into_iter().map(|(_, entry)| entry).collect())
}

#[pyfunction]
pub fn read_graph(
    py: Python<'_>,
    path: PathBuf,
    read: Keywords<ReadOptions>,
) -> PyResult<(Graph, Notes)> {
    let options = read.0;
    work::run(py, 1, move |host| {
        let network = netio::read_graph(path, &options)?;
        network.notes.messages().iter().for_each(|note| host.advise(note));
        Ok((Graph::read(network, &Arc::new(remembered(&options))), host.notes()))
    })
}

/// The networks, and their classes unless none has one.
#[pyfunction]
pub fn load_dataset(
    py: Python<'_>,
    paths: Vec<PathBuf>,
    labels: Option<PathBuf>,
    options: Keywords<DatasetOptions>,
    read: Keywords<ReadOptions>,
    threads: usize,
) -> PyResult<(Vec<Graph>, Option<Vec<String>>, Notes)> {
    let options = DatasetOptions { read: read.0, labels, ..options.0 };
    work::run(py, threads, move |host| {
        if let Some(table) = paths.iter().find(|path| netio::is_features_table(path)) {
            bail!("{} holds features, not networks; read it as a table", table.display());
        }
        let dataset = Dataset::open(&paths, &options)?;
        let has_classes =
            options.labels.is_some() || (0..dataset.len()).any(|at| dataset.class(at).is_some());
        let reading = Arc::new(remembered(&options.read));
        let (mut graphs, mut kept) = (Vec::new(), Vec::new());
        let keep = |index: usize, graph| {
            graphs.push(graph);
            kept.push(index);
            anyhow::Ok(())
        };
        for_each_network(&dataset, host, |one| Ok(Graph::read(one, &reading)), keep)?;
        let classes = has_classes.then(|| dataset.classes_of(&kept)).transpose()?;
        Ok((graphs, classes, host.notes()))
    })
}

/// The arguments of `llna.generate`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Series {
    model: String,
    nodes: usize,
    mean_degree: f64,
    count: usize,
    alpha: Option<f64>,
    rewiring: Option<f64>,
    noise: Option<f64>,
    seed: u64,
}

#[pyfunction]
pub fn generate(py: Python<'_>, series: Series, threads: usize) -> PyResult<Vec<Graph>> {
    work::run(py, threads, move |host| {
        let model = netgen::Model::named(&series.model, series.alpha, series.rewiring)?;
        let generator = Generator::new(model, series.nodes, series.mean_degree)?;
        let generate = |index: usize| {
            host.check()?;
            let graph = generator.nth(series.seed, index as u64, series.noise)?;
            let name = format!("{}_{index:03}", model.name());
            let node_names = NodeNames::numbered(0, series.nodes);
            Ok(Named { name, graph, node_names, reading: None }.into())
        };
        (0..series.count).into_par_iter().map(generate).collect()
    })
}

/// The TEP, D-TEP and SD-TEP of the one network in `networks`.
#[pyfunction]
pub fn evolve<'py>(
    py: Python<'py>,
    networks: &Collection,
    settings: MethodSettings,
    start: Option<Vec<bool>>,
) -> PyResult<(Matrix<'py, u8>, Matrix<'py, f64>, Matrix<'py, f64>)> {
    let (networks, options) = (Arc::clone(&networks.members), settings.options()?);
    let (states, density, signed) = work::run(py, 1, move |host| {
        ensure!(!options.searches_rule(), "evolve takes a rule; search_rules finds one");
        let graph = networks.graph(0)?;
        let tep = Run::new(&graph, &options.evolution()?, start)?.tep;
        let [density, signed] = Pattern::BOTH.map(|pattern| {
            host.check()?;
            anyhow::Ok(tep.pattern(&graph, pattern)?)
        });
        let (density, signed) = (density?, signed?);
        Ok((tep.states()?, density, signed))
    })?;
    Ok((to_numpy(py, states)?, to_numpy(py, density)?, to_numpy(py, signed)?))
}
