#![doc = include_str!("../README.md")]

mod allowed;
mod attachment;
mod error;
mod generator;
mod geographic;
mod model;
mod noise;
mod pairs;
mod random;
mod small_world;
mod urn;

pub use allowed::MAX_EDGES;
pub use error::ParameterError;
pub use generator::Generator;
pub use model::Model;
pub use noise::add_noise;
pub use random::derive_seed;

/// Rises whenever a seed would give another network than before, so that whoever stores generated
/// networks can tell when they are stale.
pub const REVISION: u32 = 1;

type Edge = (u32, u32);
