//! The distribution of distances where they are long, as on paths, grids and road maps. There two
//! searches seldom reach a node in the same step, so running them one at a time is faster.

use netgraph::Graph;
use rayon::prelude::*;

/// From this mean distance on, single searches are faster.
const FAR: usize = 384;

/// Whether single searches are the faster way.
pub(super) fn are_far(graph: &Graph) -> bool {
    if graph.node_count() <= 2 * FAR {
        return false;
    }
    let (mut forest, mut total_depth) = (Search::new(graph), 0);
    for root in graph.nodes() {
        forest.run(root, |distance, found| total_depth += distance * found);
    }
    total_depth > FAR * graph.node_count()
}

/// The number of (source, target) pairs at each distance from 1.
pub(super) fn count_pairs(graph: &Graph, sources: &[u32]) -> Vec<u64> {
    let count = |sources: &[u32]| {
        let (mut search, mut pairs) = (Search::new(graph), Vec::new());
        for &source in sources {
            search.forget();
            search.run(source, |distance, found| add(&mut pairs, distance, found as u64));
        }
        pairs
    };
    let share = sources.len().div_ceil(rayon::current_num_threads());
    sources.par_chunks(share).map(count).reduce(Vec::new, |mut pairs, more| {
        (1..).zip(more).for_each(|(distance, found)| add(&mut pairs, distance, found));
        pairs
    })
}

/// Distances come in ascending order.
#[inline]
fn add(pairs: &mut Vec<u64>, distance: usize, found: u64) {
    match pairs.get_mut(distance - 1) {
        Some(total) => *total += found,
        None => pairs.push(found),
    }
}

struct Search<'a> {
    graph: &'a Graph,
    seen: Vec<bool>,
    /// The first `met` entries are the nodes seen, in order. One more is written in vain.
    queue: Vec<u32>,
    met: usize,
}

impl<'a> Search<'a> {
    fn new(graph: &'a Graph) -> Self {
        let nodes = graph.node_count();
        Self { graph, seen: vec![false; nodes], queue: vec![0; nodes + 1], met: 0 }
    }

    fn forget(&mut self) {
        self.seen.fill(false);
        self.met = 0;
    }

    /// Gives the number of unseen nodes at each distance from `source`, unless that was seen.
    fn run(&mut self, source: u32, mut level: impl FnMut(usize, usize)) {
        let (graph, seen, queue) = (self.graph, &mut self.seen[..], &mut self.queue[..]);
        let (mut visited, mut met) = (self.met, self.met);
        queue[met] = source;
        met += usize::from(!std::mem::replace(&mut seen[source as usize], true));
        for distance in 1.. {
            let level_end = met;
            for at in visited..level_end {
                llna_core::prefetch::look_ahead(graph, &queue[at..met]);
                for &neighbor in graph.neighbors(queue[at]) {
                    // No branch here: whether a node is new cannot be predicted.
                    queue[met] = neighbor;
                    met += usize::from(!std::mem::replace(&mut seen[neighbor as usize], true));
                }
            }
            if met == level_end {
                break;
            }
            level(distance, met - level_end);
            visited = level_end;
        }
        self.met = met;
    }
}
