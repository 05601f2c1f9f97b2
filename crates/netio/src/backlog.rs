//! Edges whose ends are looked up many at a time. Among a million names each look-up waits for
//! memory, and those of a batch wait together.

use crate::builder::Builder;
use crate::names::{Interner, NameList};

/// Fewer names than this stay in the cache.
const CACHED_NAMES: usize = 1 << 15;
const BATCH_EDGES: usize = 128;

/// It must be [`flush`](Self::flush)ed before the names or the edges are used otherwise.
#[derive(Default)]
pub(crate) struct Backlog {
    ends: NameList,
    weights: Vec<Option<f64>>,
}

impl Backlog {
    /// Adds an edge to `builder`, now or later.
    #[inline]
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
        ends.into_iter().for_each(|name| _ = self.ends.push(name));
        self.weights.push(weight);
        if self.weights.len() == BATCH_EDGES {
            self.flush(names, builder);
        }
    }

    pub fn flush(&mut self, names: &mut Interner, builder: &mut Builder) {
        if self.weights.is_empty() {
            return;
        }
        names.fetch((0..2 * self.weights.len() as u32).map(|end| self.ends.get(end)));
        for (end, weight) in (0..).step_by(2).zip(self.weights.drain(..)) {
            builder.edge(
                names.node(self.ends.get(end)),
                names.node(self.ends.get(end + 1)),
                weight,
            );
        }
        self.ends.clear();
    }
}
