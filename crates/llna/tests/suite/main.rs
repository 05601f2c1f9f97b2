//! The pipeline's tests, as one program so that they link once.

mod auto;
mod compare;
mod describe;
mod evaluate;
mod explain;
#[cfg(feature = "files")]
mod files;
mod model;
mod neighborhoods;
mod search;

use llna::study::{Protocol, Study};
use llna::{Classes, Error, Evaluation, Folds, Graph, Host, Method, Options};
use netgen::{Generator, Model};

/// `per_class` networks of each of `models`, class after class.
fn dataset(models: &[&str], per_class: u64, nodes: usize, seed: u64) -> (Vec<Graph>, Classes) {
    let (mut graphs, mut classes) = (Vec::new(), Vec::new());
    for model in models {
        let generator = Generator::new(model.parse::<Model>().unwrap(), nodes, 4.0).unwrap();
        for index in 0..per_class {
            graphs.push(generator.generate(netgen::derive_seed(seed, index)));
            classes.push(*model);
        }
    }
    (graphs, Classes::new(&classes).unwrap())
}

/// The methods that have one vector of fixed columns.
const PLAIN_METHODS: [Method; 5] =
    [Method::Bank, Method::Dtep, Method::Bp, Method::Llna, Method::Structural];

fn evaluate(
    graphs: &Vec<Graph>,
    classes: &Classes,
    folds: &Folds,
    options: &Options,
    host: &dyn Host,
) -> Result<Study, Error> {
    let protocol = Protocol { given: Some(folds.clone()), ..Protocol::default() };
    Study::new(graphs, classes, &protocol, options, host)
}

fn evaluation(study: &Study, method: usize) -> &Evaluation {
    study.methods[method].targets[0].evaluation.as_ref().unwrap()
}

fn with_methods(methods: &[Method]) -> Options {
    Options { methods: methods.into(), ..Options::default() }
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}
