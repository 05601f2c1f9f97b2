//! Which nodes and edges decide a model's answers.
//!
//! ```
//! use llna::explain::Explainer;
//! use llna::{Classes, Graph, Model, Options};
//!
//! // Paths, of which every other one is closed into a triangle at its start.
//! let path = |nodes: u32| {
//!     let closing = (nodes % 2 == 1).then_some((0, 2));
//!     Graph::from_edges(nodes as usize, (1..nodes).map(|v| (v - 1, v)).chain(closing))
//! };
//! let networks = (20..40).map(path).collect::<Result<Vec<_>, _>>()?;
//! let classes = Classes::new(&["open", "closed"].repeat(10))?;
//! let model = Model::train(&networks, &classes, &Options::default(), &())?;
//!
//! let explanations = Explainer::new(&model, 0)?.explain(&vec![path(41)?], None, &())?;
//! let scores = &explanations[0].nodes;
//! assert!(scores[0] == scores[1] && scores[1] > scores[20]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod examples;
mod explainer;
mod explanation;
mod ranking;
mod views;

pub use examples::{Typical, held_out, typical_networks};
pub use explainer::Explainer;
pub use explanation::{EdgeScore, Explanation};
pub use ranking::{Ranked, Ranking};
