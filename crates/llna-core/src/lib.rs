#![doc = include_str!("../README.md")]
#![cfg_attr(
    not(any(target_arch = "x86_64", target_arch = "aarch64")),
    allow(dead_code, reason = "other processors have no shuffles")
)]

mod automaton;
mod bits;
mod by_degree;
mod census;
mod draws;
mod ensemble;
mod error;
mod limits;
mod pattern;
#[doc(hidden)]
pub mod prefetch;
pub mod reference;
mod rule;
mod schedule;
mod simd;
mod start;
mod tep;

pub use automaton::Automaton;
pub use census::{Census, DegreeCensus};
pub use draws::Draws;
pub use ensemble::{
    Counter, DegreeTable, Ensemble, HistogramPlan, Inversions, LaneBits, LaneCounts, RuleBlock,
    Transitions,
};
pub use error::Error;
pub use limits::LANES;
pub use netgraph::Graph;
pub use pattern::{Bins, Pattern};
pub use rule::Rule;
pub use schedule::Schedule;
pub use simd::CpuPath;
pub use start::Starts;
pub use tep::Tep;
