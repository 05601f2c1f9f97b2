//! Tells an edge list's isolated nodes from its damaged edges.

use super::Table;
use super::draft::Draft;
use crate::error::{Fault, Parsed, quoted};
use crate::table::Lines;

impl Table<'_> {
    /// A name alone on its line is an isolated node, unless it is the remains of an edge.
    pub(super) fn check_lone_nodes(&self, draft: &Draft) -> Parsed<()> {
        let Draft { lone_nodes: lone, names, builder: found, .. } = draft;
        let Some(&(last_line, last_node)) = lone.last() else { return Ok(()) };
        let mut linked = vec![false; names.len()];
        for &(u, v) in &found.arcs {
            (linked[u as usize], linked[v as usize]) = (true, true);
        }
        let is_linked = |name| names.find(name).is_some_and(|node| linked[node as usize]);
        // Some writers list every node first.
        let listed_first = if lone.len() == names.len() { lone.len() } else { 0 };
        for &(line, node) in &lone[listed_first..] {
            let name = names.name(node);
            let (first, others) = name.split_once([' ', '\t', ',', ';']).unwrap_or((name, ""));
            if linked[node as usize] || is_linked(first) && is_linked(others.trim()) {
                let cause = format!("{} has no target, or another separator", quoted(name));
                return Err(Fault::at(line as usize, cause));
            }
        }
        let ends_abruptly = !self.text.ends_with(['\n', '\r'])
            && Lines::new(self.text).count() == last_line as usize
            && found
                .arcs
                .last()
                .is_some_and(|&(source, _)| names.name(source).starts_with(names.name(last_node)));
        if ends_abruptly {
            return Err(Fault::at(last_line as usize, "the file ends in the middle of an edge"));
        }
        Ok(())
    }
}
