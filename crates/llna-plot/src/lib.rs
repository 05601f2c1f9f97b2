#![doc = include_str!("../README.md")]

mod accuracy_maps;
mod charts;
mod comparison;
mod draw;
mod error;
mod histograms;
mod network;
mod page;
mod pattern_figure;
mod patterns;
mod report;
mod svg;

pub use accuracy_maps::{AccuracyMap, accuracy_maps_png};
pub use charts::curves::{Bin, Roc};
pub use charts::dendrogram::{Dendrogram, Merge};
pub use charts::map::Map;
pub use comparison::data::{Compared, Comparison};
pub use draw::numbers::{percent, significant};
pub use error::PlotError;
pub use histograms::{Histogram, histograms_png};
pub use network::data::ScoredNetwork;
pub use page::frame::Provenance;
pub use pattern_figure::{patterns_png, patterns_svg};
pub use patterns::Patterns;
pub use report::data::{
    Choice, Example, Explained, Group, Lead, PermutationTest, Report, Score, TwinHandling, Twins,
};
pub use report::measure::Measure;
pub use report::target::{Answer, Classification, Outcome, Prediction, Regression, Target};
