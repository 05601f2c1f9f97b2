//! The module's plain functions.

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::ensure;
use llna::compare::Size;
use llna::files::remembered;
use llna::{Host, Networks, Run};
use llna_core::Pattern;
use llna_smiles::Molecule;
use netgen::Generator;
use netio::ReadOptions;
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::arrays::{Matrix, check_room, to_numpy};
use crate::collection::Collection;
use crate::error::{exception, guarded};
use crate::graph::Graph;
use crate::keywords::Keywords;
use crate::named::Named;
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
        Ok((Named::read(network, &Arc::new(remembered(&options))).into(), host.notes()))
    })
}

/// For each pair of a SMILES and a name, its molecule or why it is none.
#[pyfunction]
pub fn from_smiles(
    py: Python<'_>,
    molecules: Vec<(String, String)>,
    threads: usize,
) -> PyResult<Vec<Parsed>> {
    work::run(py, threads, move |host| {
        let parse = |(smiles, name): (String, String)| {
            host.check()?;
            Ok(match Molecule::from_smiles(&smiles) {
                Ok(molecule) => Parsed::Graph(Named::of_molecule(name, &molecule).into()),
                Err(error) => Parsed::Fault(error.to_string()),
            })
        };
        molecules.into_par_iter().map(parse).collect()
    })
}

#[derive(IntoPyObject)]
pub enum Parsed {
    Graph(Graph),
    Fault(String),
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
            Ok(Named::new(name, graph).into())
        };
        (0..series.count).into_par_iter().map(generate).collect()
    })
}

/// The distance from each of `rows` to each of `columns`, or else to each of `rows`; and the notes.
#[pyfunction]
pub fn distances<'py>(
    py: Python<'py>,
    rows: &Collection,
    columns: Option<&Collection>,
    settings: MethodSettings,
    size: (bool, bool),
    threads: usize,
) -> PyResult<(Matrix<'py, f64>, Notes)> {
    let (rows, columns) = (Arc::clone(&rows.members), columns.map(|all| Arc::clone(&all.members)));
    check_room(rows.count(), columns.as_ref().unwrap_or(&rows).count())?;
    let (options, (per_node, shape)) = (settings.options()?, size);
    let size = if shape {
        Size::Removed
    } else if per_node {
        Size::PerNode
    } else {
        Size::Kept
    };
    let (matrix, notes) = work::run(py, threads, move |host| {
        let columns = columns.as_deref().map(|all| all as &dyn Networks);
        let matrix = llna::compare::distances(&*rows, columns, &options, size, host)?;
        Ok((matrix.mapv(f64::from), host.notes()))
    })?;
    Ok((to_numpy(py, matrix)?, notes))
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
