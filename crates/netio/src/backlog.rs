//! Edges whose ends are looked up many at a time. Among a million names each look-up waits for
//! memory, and those of a batch wait together.

use crate::builder::Builder;
use crate::names::{Interner, NameList};

/// Fewer names than this stay in the cache.
const CACHED_NAMES: usize = 1 << 15;
const BATCH_EDGES: u32 = 128;

/// It must be [`flush`](Self::flush)ed before the names or the edges are used otherwise.
#[derive(Default)]
pub(crate) struct Backlog {
    ends: NameList,
    edges: u32,
}

impl Backlog {
    /// Adds an edge to `builder`, now or later.
    #[inline(always)]
    pub fn add(
        &mut self,
        ends: [&str; 2],
        weight: Option<f64>,
        names: &mut Interner,
        builder: &mut Builder,
    ) {
        if names.hashed() < CACHED_NAMES {
            return builder.edge(names.node(ends[0]), names.node(ends[1]), weight);
        }
        builder.begin_edge(weight);
        self.postpone(ends, names, builder);
    }

    fn postpone(&mut self, ends: [&str; 2], names: &mut Interner, builder: &mut Builder) {
        ends.into_iter().for_each(|name| _ = self.ends.push(name));
        self.edges += 1;
        if self.edges == BATCH_EDGES {
            self.flush(names, builder);
        }
    }

    #[inline]
    pub fn flush(&mut self, names: &mut Interner, builder: &mut Builder) {
        if self.edges == 0 {
            return;
        }
        names.fetch((0..2 * self.edges).map(|end| self.ends.get(end)));
        let mut node = |end| names.node(self.ends.get(end));
        builder.arcs.extend((0..self.edges).map(|edge| (node(2 * edge), node(2 * edge + 1))));
        self.ends.clear();
        self.edges = 0;
    }
}
