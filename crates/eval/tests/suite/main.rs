//! Tests of the public interface, in one binary because each takes long to link.

mod classifier;
mod data;
mod evaluation;
mod folds;
mod kernel;
mod linear;
mod map;
mod refusals;
