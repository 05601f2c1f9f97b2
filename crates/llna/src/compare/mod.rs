//! Which networks resemble each other, with no classes: distances, clusters and outliers.
//!
//! ```
//! use llna::compare::{Comparison, Linkage, Size};
//! use llna::{Graph, Options};
//!
//! let ring = |nodes: u32| Graph::from_edges(nodes as usize, (0..nodes).map(|v| (v, (v + 1) % nodes)));
//! let star = |nodes: u32| Graph::from_edges(nodes as usize, (1..nodes).map(|v| (0, v)));
//! let networks = vec![ring(20)?, star(20)?, ring(24)?, star(24)?];
//! let comparison = Comparison::new(&networks, &Options::default(), Size::Kept, &())?;
//! assert_eq!(comparison.standings()[0].nearest, 2);
//! assert_eq!(comparison.tree(Linkage::Ward).clusters(2)?, [0, 1, 0, 1]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod comparison;
mod map;
mod neighbors;
mod size;
mod space;
mod tree;

pub use comparison::{Comparison, MAX_NETWORKS, distances};
pub use map::Map;
pub use neighbors::Standing;
pub use size::Size;
pub use tree::{Linkage, Merge, Tree};
