#![doc = include_str!("../README.md")]

mod convert;
mod graph;
mod locality;
mod order;

pub use graph::{Graph, GraphError, MAX_NODES, NodeLabel};
pub use order::{structural_hash, structural_order};
