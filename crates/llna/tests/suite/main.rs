//! The pipeline's tests, as one program so that they link once.

mod describe;
mod evaluate;
#[cfg(feature = "files")]
mod files;
mod model;
mod search;

use llna::{Classes, Graph, Method, Options};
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

fn with_methods(methods: &[Method]) -> Options {
    Options { methods: methods.into(), ..Options::default() }
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}
