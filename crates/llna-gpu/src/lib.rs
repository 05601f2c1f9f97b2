#![doc = include_str!("../README.md")]

mod division;
mod error;
mod gpu;
mod job;
mod kernel;
mod limits;
mod run;
mod search;
#[cfg(test)]
mod tests;

pub use error::GpuError;
pub use gpu::Gpu;
pub use run::Batch;
