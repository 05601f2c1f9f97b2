#![doc = include_str!("../README.md")]

mod convert;
mod graph;

pub use graph::{Graph, GraphError, MAX_NODES, NodeLabel};
