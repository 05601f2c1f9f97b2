//! What users store, as bytes. Each format has structs of its own, so that the live types can
//! change freely, and a format that a release has written never changes.

mod descriptor;
mod envelope;
mod feature_space;
mod model;
mod model_1;
mod model_2;
mod scales;
mod sections;
mod shard;
