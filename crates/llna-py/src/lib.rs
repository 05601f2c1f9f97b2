//! The native module of the Python package. It converts values and schedules work; whatever is
//! computed is computed by the other crates.

mod arrays;
mod collection;
mod dataset;
mod error;
mod features;
mod functions;
mod graph;
mod graph_state;
mod hints;
mod inputs;
mod keywords;
mod model;
mod named;
mod pickle;
mod samples;
mod search;
mod settings;
mod study;
mod work;

/// The native part of llna. Only `Graph` is public.
#[pyo3::pymodule(gil_used = true)]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        collection::Collection,
        dataset::load_dataset,
        features::Features,
        functions::{distances, evolve, from_smiles, generate, read_graph, read_list, run_command},
        graph::Graph,
        model::Model,
        search::Search,
        study::{evaluate_files, evaluate_networks},
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("VERSION", env!("CARGO_PKG_VERSION"))
    }
}
