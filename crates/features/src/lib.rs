#![doc = include_str!("../README.md")]

mod bank;
mod binary_patterns;
mod large;
mod llna;
mod names;
mod neighborhoods;
mod omega;
mod simd;
mod structural;
mod triangles;

pub use bank::{Bank, EdgeScale, Measured, NodeScale, Scales};
pub use binary_patterns::{BinaryPatterns, BinaryPatternsError};
pub use llna::Llna;
pub use names::Names;
pub use neighborhoods::{neighborhood_counts, neighborhood_scores};
pub use omega::{Histogram, Omega, Scope};
pub use structural::Structural;

/// Each count's share of their sum; zeros if that is 0.
fn shares(counts: &[u64]) -> impl Iterator<Item = f64> {
    let total = counts.iter().sum::<u64>().max(1) as f64;
    counts.iter().map(move |&count| count as f64 / total)
}
