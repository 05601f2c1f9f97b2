//! Networks whose files declare each node under an id, and whose edges refer to those ids.

use crate::backlog::Backlog;
use crate::builder::Builder;
use crate::error::{Fault, Parsed, quoted};
use crate::names::Interner;
use crate::network::Network;
use crate::options::ReadOptions;

pub(super) struct Declared<'a> {
    pub builder: Builder<'a>,
    ids: Interner,
    backlog: Backlog,
    is_declared: Vec<bool>,
    /// Names given beside the ids, and the node of each.
    names: Interner,
    named: Vec<u32>,
}

impl<'a> Declared<'a> {
    /// Starts a graph of `text` that has `earlier` graphs before it.
    pub fn new(text: &str, earlier: usize, options: &'a ReadOptions) -> Self {
        // A table the size of the file for each of many graphs would take quadratic memory.
        let text = if earlier == 0 { text } else { "" };
        Self {
            builder: Builder::with_attributes(options),
            ids: Interner::for_text(text),
            backlog: Backlog::default(),
            is_declared: Vec::new(),
            names: Interner::for_text(text),
            named: Vec::new(),
        }
    }

    pub fn declare(&mut self, id: Option<&str>) -> Parsed<u32> {
        let id = id.ok_or_else(|| Fault::new("a node has no id"))?;
        self.backlog.flush(&mut self.ids, &mut self.builder);
        let node = self.ids.node(id);
        self.is_declared.resize(self.ids.len(), false);
        if std::mem::replace(&mut self.is_declared[node as usize], true) {
            return Err(Fault::new(format!("two nodes have the id {}", quoted(id))));
        }
        Ok(node)
    }

    pub fn has(&self, id: &str) -> bool {
        self.ids.find(id).is_some_and(|node| self.is_declared.get(node as usize) == Some(&true))
    }

    /// Names replace the ids if every node has a different one.
    pub fn name(&mut self, node: u32, name: &str) {
        self.names.node(name);
        self.named.push(node);
    }

    /// Adds an edge, whose ends may be declared later.
    #[inline]
    pub fn edge(&mut self, [source, target]: [Option<&str>; 2], weight: Option<f64>) -> Parsed<()> {
        let source = source.ok_or_else(|| Fault::new("an edge has no source"))?;
        let target = target.ok_or_else(|| Fault::new("an edge has no target"))?;
        self.backlog.add([source, target], weight, &mut self.ids, &mut self.builder);
        Ok(())
    }

    pub fn finish(mut self) -> Parsed<Network> {
        self.backlog.flush(&mut self.ids, &mut self.builder);
        // A file of edges alone declares nothing, and so contradicts nothing.
        if !self.is_declared.is_empty() {
            self.is_declared.resize(self.ids.len(), false);
            if let Some(node) = self.is_declared.iter().position(|&declared| !declared) {
                let id = quoted(self.ids.name(node as u32));
                return Err(Fault::new(format!(
                    "an edge names the node {id}, which is not declared"
                )));
            }
        }
        let mut order: Vec<u32> = (0..self.named.len() as u32).collect();
        order.sort_by_key(|&at| self.named[at as usize]);
        let nodes = order.iter().map(|&at| self.named[at as usize]);
        if self.names.len() == self.ids.len() && nodes.eq(0..self.ids.len() as u32) {
            return self.builder.finish(order.iter().map(|&at| self.names.name(at)).collect());
        }
        self.builder.finish_named(self.ids)
    }
}
