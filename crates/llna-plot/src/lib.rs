#![doc = include_str!("../README.md")]

mod accuracy_maps;
mod draw;
mod error;
mod histograms;
mod pattern_figure;
mod patterns;
mod report;

pub use accuracy_maps::{AccuracyMap, accuracy_maps_png};
pub use draw::numbers::percent;
pub use error::PlotError;
pub use histograms::{Histogram, histograms_png};
pub use pattern_figure::patterns_png;
pub use patterns::Patterns;
pub use report::{Example, Map, Network, Report, Score};
