//! One network of an edge list, while it is read.

use crate::backlog::Backlog;
use crate::builder::Builder;
use crate::names::Interner;

pub(super) struct Draft<'a> {
    pub builder: Builder<'a>,
    pub names: Interner,
    pub backlog: Backlog,
    /// The line and node of each row that holds one name alone.
    pub lone_nodes: Vec<(u32, u32)>,
    /// The number of rows that are edges.
    pub rows: usize,
}

impl Draft<'_> {
    pub fn node(&mut self, name: &str) -> u32 {
        self.backlog.flush(&mut self.names, &mut self.builder);
        self.names.node(name)
    }
}
