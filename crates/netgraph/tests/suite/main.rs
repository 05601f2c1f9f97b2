//! The tests of `netgraph`.

mod data;
mod graph;
mod order;
