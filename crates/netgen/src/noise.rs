//! Edge noise.

use netgraph::Graph;
use rand::SeedableRng;

use crate::error::require_fraction;
use crate::pairs::Pairs;
use crate::random::{Random, ascending_sample};
use crate::{ParameterError, derive_seed};

/// Removes `sigma / 2` of the edges, rounded to the nearest count, and adds as many that `graph`
/// lacks, both uniformly. Nodes and their labels stay.
///
/// `sigma` is from 0 to 1. `seed` may be the one that generated `graph`: the two draws are
/// unrelated. A graph that lacks too few edges is refused.
pub fn add_noise(graph: &Graph, sigma: f64, seed: u64) -> Result<Graph, ParameterError> {
    require_fraction("noise", sigma)?;
    let mut pairs = Pairs::new(graph.nodes().end);
    let present = graph.edge_count() as u64;
    let absent = pairs.count() - present;
    let needed = (sigma / 2.0 * present as f64).round() as u64;
    if needed > absent {
        return Err(ParameterError::TooDenseForNoise { sigma, needed, absent });
    }
    let random = &mut Random::seed_from_u64(derive_seed(seed, u64::MAX));
    let mut edges: Vec<_> = graph.edges().collect();

    // The i-th absent pair ranks i plus the number of edges before it.
    let mut edges_before = 0;
    let added: Vec<_> = ascending_sample(absent, needed as usize, random)
        .into_iter()
        .map(|index| {
            let rank = |edges_before| index + edges_before as u64;
            while edges.get(edges_before).is_some_and(|&e| pairs.rank(e) <= rank(edges_before)) {
                edges_before += 1;
            }
            pairs.advance_to(rank(edges_before))
        })
        .collect();
    for (removed, edge) in ascending_sample(present, added.len(), random).into_iter().zip(added) {
        edges[removed as usize] = edge;
    }

    let noisy = Graph::from_edges(graph.node_count(), edges.iter().copied());
    let noisy = match graph.labels() {
        Some(labels) => noisy.and_then(|noisy| noisy.with_labels(labels.to_vec())),
        None => noisy,
    };
    Ok(noisy.expect("the nodes are those of a valid graph"))
}
