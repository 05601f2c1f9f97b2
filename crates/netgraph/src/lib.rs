#![doc = include_str!("../README.md")]

mod column;
mod contents;
mod convert;
mod data;
mod edges;
mod error;
mod graph;
mod kinds;
mod merge;
mod nodes;
mod order;
mod renumber;

pub use column::{Column, Direction, Label, Label as NodeLabel, Naming, find_column};
pub use contents::Contents;
pub use edges::EdgeData;
pub use error::{GraphError, MAX_NODES};
pub use graph::Graph;
pub use kinds::{Kind, Kinds, UnknownKind};
pub use order::{structural_hash, structural_order};
