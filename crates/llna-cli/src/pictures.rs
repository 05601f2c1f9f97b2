//! From a network to the patterns that pictures show.

use anyhow::Result;
use llna::{Evolution, Graph, Run};
use llna_plot::Patterns;

/// The kept rows of one run, from `start` or else the first random one, with nodes by degree.
pub fn patterns(
    graph: &Graph,
    evolution: &Evolution,
    start: Option<Vec<bool>>,
) -> Result<Patterns> {
    let run = Run::new(graph, evolution, start)?;
    Ok(run.picture(|steps, degrees, cell| Patterns::from_fn(steps, degrees, cell))?)
}
