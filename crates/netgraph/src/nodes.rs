//! The nodes' labels, numbers and names.

use crate::column::{Column, Label, Naming, canonical};
use crate::error::{GraphError, check_count};
use crate::graph::Graph;

impl Graph {
    /// The same graph with one label a node, as its only label column.
    pub fn with_labels(self, labels: Vec<Label>) -> Result<Self, GraphError> {
        self.with_node_labels(vec![Column::new("", labels)])
    }

    /// The same graph with these columns of node labels, in place of any that it had.
    pub fn with_node_labels(self, columns: Vec<Column<Label>>) -> Result<Self, GraphError> {
        let nodes = self.node_count();
        match columns.iter().find(|column| column.values.len() != nodes) {
            Some(column) => Err(GraphError::LabelCount { labels: column.values.len(), nodes }),
            None => Ok(self.changed(|data| data.node_labels = columns)),
        }
    }

    /// The same graph with these columns of node numbers, in place of any that it had. NaN is a
    /// missing number, and an infinite one becomes the largest finite one of its sign.
    pub fn with_node_numbers(self, mut columns: Vec<Column<f32>>) -> Result<Self, GraphError> {
        for column in &mut columns {
            check_count("node numbers", column.values.len(), self.node_count())?;
            column.values.iter_mut().for_each(|number| *number = canonical(*number));
        }
        Ok(self.changed(|data| data.node_numbers = columns))
    }

    /// The same graph with a key for each node, by which it is recognised in other graphs: the
    /// [`Label::of`] its name, or its number in the source. Without keys, the index is the key.
    pub fn with_names(self, naming: Naming, keys: Option<Vec<u64>>) -> Result<Self, GraphError> {
        check_count("names", keys.as_ref().map_or(self.node_count(), Vec::len), self.node_count())?;
        let keys = keys.filter(|keys| !keys.iter().copied().eq(0..keys.len() as u64));
        Ok(self.changed(|data| (data.naming, data.keys) = (naming, keys)))
    }

    /// The label of each node in the first label column, if the graph has one.
    pub fn labels(&self) -> Option<&[Label]> {
        self.node_labels().first().map(|column| &column.values[..])
    }

    /// The columns of node labels.
    pub fn node_labels(&self) -> &[Column<Label>] {
        &self.data().node_labels
    }

    /// The columns of node numbers, each finite or NaN.
    pub fn node_numbers(&self) -> &[Column<f32>] {
        &self.data().node_numbers
    }

    /// What the nodes' keys stand for.
    pub fn naming(&self) -> Naming {
        self.data().naming
    }

    /// Each node's key, unless those are the indices.
    pub fn node_keys(&self) -> Option<&[u64]> {
        self.data().keys.as_deref()
    }

    /// The key by which `node` is recognised in other graphs.
    #[inline]
    pub fn node_key(&self, node: u32) -> u64 {
        self.node_keys().map_or(node.into(), |keys| keys[node as usize])
    }
}
