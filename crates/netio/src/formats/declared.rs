//! Networks whose files declare each node under an id, and whose edges refer to those ids.

use crate::backlog::Backlog;
use crate::builder::Builder;
use crate::error::{Fault, Parsed, quoted};
use crate::limits;
use crate::names::{Aliases, Interner, NodeNames};
use crate::notes::Note;
use crate::options::Choices;
use crate::raw::{Listing, RawNetwork};

pub(super) struct Declared<'a> {
    pub builder: Builder<'a>,
    /// These replace the ids if every node has a different one.
    pub names: Aliases,
    /// These tell nodes apart across networks; see [`RawNetwork::captions`].
    pub captions: Aliases,
    /// Nodes that hold others. Unless an edge ends at one, it is only a frame in a drawing.
    pub groups: Vec<u32>,
    ids: Interner,
    backlog: Backlog,
    is_declared: Vec<bool>,
}

impl<'a> Declared<'a> {
    /// Starts a graph of `text` that has `earlier` graphs before it.
    pub fn new(text: &str, earlier: usize, choices: Choices<'a>) -> Parsed<Self> {
        limits::check_networks(earlier + 1)?;
        // A table the size of the file for each of many graphs would take quadratic memory.
        let text = if earlier == 0 { text } else { "" };
        Ok(Self {
            builder: Builder::with_attributes(Listing::Unstated, choices),
            names: Aliases::default(),
            captions: Aliases::default(),
            groups: Vec::new(),
            ids: Interner::for_text(text),
            backlog: Backlog::default(),
            is_declared: Vec::new(),
        })
    }

    pub fn declare(&mut self, id: Option<&str>) -> Parsed<u32> {
        let id = id.ok_or_else(|| Fault::new("a node has no id"))?;
        let node = self.mention(id);
        // In JSON, three bytes make a node. This is what it takes to read as many again.
        if node.is_power_of_two() {
            limits::check_memory(node as usize, 256, "nodes")?;
        }
        self.is_declared.resize(self.ids.len(), false);
        if std::mem::replace(&mut self.is_declared[node as usize], true) {
            return Err(Fault::new(format!("two nodes have the id {}", quoted(id))));
        }
        Ok(node)
    }

    /// The node with this id, which is added if it is new.
    pub fn mention(&mut self, id: &str) -> u32 {
        self.backlog.flush(&mut self.ids, &mut self.builder);
        self.ids.node(id)
    }

    /// The declared node with this id.
    pub fn find(&self, id: &str) -> Option<u32> {
        self.ids.find(id).filter(|&node| self.is_declared.get(node as usize) == Some(&true))
    }

    /// Adds an edge, whose ends may be declared later.
    #[inline]
    pub fn edge(&mut self, [source, target]: [Option<&str>; 2], weight: Option<f64>) -> Parsed<()> {
        let source = source.ok_or_else(|| Fault::new("an edge has no source"))?;
        let target = target.ok_or_else(|| Fault::new("an edge has no target"))?;
        self.backlog.add([source, target], weight, &mut self.ids, &mut self.builder);
        Ok(())
    }

    pub fn finish(mut self) -> Parsed<RawNetwork> {
        self.backlog.flush(&mut self.ids, &mut self.builder);
        // A file of edges alone declares nothing, and so contradicts nothing.
        if self.is_declared.is_empty() {
            return self.builder.finish_named(self.ids);
        }
        self.is_declared.resize(self.ids.len(), false);
        if let Some(node) = self.is_declared.iter().position(|&declared| !declared) {
            let id = quoted(self.ids.name(node as u32));
            return Err(Fault::new(format!("an edge names the node {id}, which is not declared")));
        }
        let kept = self.kept_nodes();
        self.builder.notes.add(Note::Groups, self.ids.len() - kept.len());
        let (names, order): (NodeNames, Vec<u32>) = match self.names.of(&kept) {
            Some(names) => (names, kept),
            None if kept.len() == self.ids.len() => self.ids.in_order(),
            None => (kept.iter().map(|&node| self.ids.name(node)).collect(), kept),
        };
        let mut new = vec![u32::MAX; self.is_declared.len()];
        (0..).zip(&order).for_each(|(place, &node)| new[node as usize] = place);
        let is_unchanged = order.len() == new.len() && order.is_sorted();
        let raw = self.builder.finish_renumbered(names, (!is_unchanged).then_some(&new))?;
        Ok(RawNetwork { captions: self.captions.of(&order), ..raw })
    }

    fn kept_nodes(&self) -> Vec<u32> {
        let mut is_kept = vec![true; self.ids.len()];
        if !self.groups.is_empty() {
            self.groups.iter().for_each(|&group| is_kept[group as usize] = false);
            for &(u, v) in &self.builder.arcs {
                (is_kept[u as usize], is_kept[v as usize]) = (true, true);
            }
        }
        (0..).zip(is_kept).filter_map(|(node, is_kept)| is_kept.then_some(node)).collect()
    }
}
