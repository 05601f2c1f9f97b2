//! Tests of the public interface, in one binary because each takes long to link.

mod classifier;
mod data;
mod evaluation;
mod folds;
mod gradient;
mod held_out;
mod kernel;
mod linear;
mod map;
mod mixed;
mod refusals;
mod ridge;
mod scale;
mod statistics;
