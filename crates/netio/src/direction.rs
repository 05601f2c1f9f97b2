//! Whether a set of graphs is directed, where only its arcs tell, as in a TU set.
//!
//! | The arcs | The set is |
//! |---|---|
//! | Each is listed both ways, as the format asks of undirected edges | undirected |
//! | Some rise and some fall, without their reverses | directed |
//! | All rise, or all fall: one triangle of the matrix | undirected, unless each graph is a flow |
//!
//! A triangle is how a careless export lists undirected edges, but also how acyclic graphs look once
//! they are sorted. A flow has one source and one sink, as a neural architecture or a workflow
//! does, which the accident of a numbering does not give every graph of a set.

use std::convert::Infallible;

/// A graph's number of nodes, and its arcs.
type Listed = (usize, Vec<(u32, u32)>);

/// Whether `graphs`, each a number of nodes and a list of arcs, are directed by a TU set's rule.
pub fn are_directed(graphs: &[(usize, &[(u32, u32)])]) -> bool {
    let (mut balance, mut first) = (Balance::default(), 0usize);
    for &(nodes, arcs) in graphs {
        let number = |node: u32| first.wrapping_add(node as usize);
        arcs.iter().for_each(|&(from, to)| balance.add(number(from), number(to)));
        first = first.wrapping_add(nodes);
    }
    let listed = graphs.iter().map(|&(nodes, arcs)| Ok::<_, Infallible>((nodes, arcs.to_vec())));
    balance.is_directed(listed) == Ok(true)
}

/// What one pass over all the arcs shows.
#[derive(Default)]
pub(crate) struct Balance {
    rising: usize,
    falling: usize,
    /// The hashes of the rising arcs less those of the falling ones, so zero if they pair up.
    sum: u64,
}

impl Balance {
    #[inline]
    pub fn add(&mut self, from: usize, to: usize) {
        self.rising += usize::from(from < to);
        self.falling += usize::from(from > to);
        let pair = (from.min(to) as u64) << 32 ^ from.max(to) as u64;
        let mixed = pair.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let hash = (mixed ^ mixed >> 32).wrapping_mul(mixed | 1);
        self.sum = self.sum.wrapping_add(hash.wrapping_mul(from.cmp(&to) as u64));
    }

    /// Whether there are arcs, and they all lie in one triangle.
    pub fn is_triangle(&self) -> bool {
        (self.rising == 0) != (self.falling == 0)
    }

    pub fn is_directed<E>(
        &self,
        graphs: impl Iterator<Item = Result<Listed, E>>,
    ) -> Result<bool, E> {
        if self.sum == 0 && self.rising == self.falling {
            return Ok(false);
        }
        let mut has_sparse_flow = false;
        for graph in graphs {
            let (nodes, mut ends) = graph?;
            ends.retain(|(u, v)| u != v);
            ends.sort_unstable();
            ends.dedup();
            if !self.is_triangle() {
                if ends.iter().any(|&(u, v)| ends.binary_search(&(v, u)).is_err()) {
                    return Ok(true);
                }
            } else if is_flow(nodes, &ends) {
                // Any numbering makes a flow of a nearly complete graph.
                has_sparse_flow |= 3 * ends.len() < nodes * nodes.saturating_sub(1);
            } else {
                return Ok(false);
            }
        }
        Ok(has_sparse_flow)
    }
}

fn is_flow(nodes: usize, arcs: &[(u32, u32)]) -> bool {
    // Counting is enough to rule most out, and bounds the memory by the arcs.
    if nodes > arcs.len() + 1 {
        return false;
    }
    let [mut is_source, mut is_sink] = [(); 2].map(|()| vec![true; nodes]);
    for &(from, to) in arcs {
        (is_sink[from as usize], is_source[to as usize]) = (false, false);
    }
    [is_source, is_sink].iter().all(|marks| marks.iter().filter(|&&mark| mark).count() <= 1)
}
