//! The random networks that are timed.

use anyhow::Result;
use llna::{Graph, Method};
use netgen::{Generator, Model};

pub const MODELS: [&str; 4] = ["er", "ws", "ba", "geo"];

/// The methods that give each network one vector, whatever it holds.
pub const METHODS: [Method; 5] =
    [Method::Bank, Method::Dtep, Method::Bp, Method::Llna, Method::Structural];

pub fn network(model: &str, nodes: usize, mean_degree: usize, seed: u64) -> Result<Graph> {
    Ok(Generator::new(model.parse::<Model>()?, nodes, mean_degree as f64)?.generate(seed))
}
