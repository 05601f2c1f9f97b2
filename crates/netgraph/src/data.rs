//! What a graph holds beyond its topology.

use std::hash::{Hash, Hasher};

use crate::column::{Column, Direction, Label, Naming};

/// The arcs' columns have one value for each entry of the compressed rows.
#[derive(Debug, Clone, Default)]
pub(crate) struct Data {
    pub directions: Option<Vec<Direction>>,
    pub weights: Option<Vec<f32>>,
    pub edge_labels: Vec<Column<Label>>,
    pub edge_numbers: Vec<Column<f32>>,
    pub node_labels: Vec<Column<Label>>,
    pub node_numbers: Vec<Column<f32>>,
    pub naming: Naming,
    /// Without these, a node's key is its index.
    pub keys: Option<Vec<u64>>,
}

impl Data {
    pub const NONE: &Self = &Self {
        directions: None,
        weights: None,
        edge_labels: Vec::new(),
        edge_numbers: Vec::new(),
        node_labels: Vec::new(),
        node_numbers: Vec::new(),
        naming: Naming::Numbers,
        keys: None,
    };

    /// The form in which a graph keeps this: nothing at all if it is empty.
    pub fn boxed(self) -> Option<Box<Self>> {
        (self != *Self::NONE).then(|| Box::new(self))
    }

    pub fn is_on_arcs(&self) -> bool {
        self.directions.is_some()
            || self.weights.is_some()
            || !self.edge_labels.is_empty()
            || !self.edge_numbers.is_empty()
    }

    /// The data of `nodes` and `arcs`, in their order.
    pub fn select(&self, nodes: &[u32], arcs: &[usize]) -> Self {
        let (nodes, arcs) = (nodes.iter().map(|&node| node as usize), arcs.iter().copied());
        let row_numbers = || (self.naming == Naming::Rows).then(|| nodes.clone().map(|v| v as u64));
        Self {
            directions: self.directions.as_deref().map(|all| pick(all, arcs.clone())),
            weights: self.weights.as_deref().map(|all| pick(all, arcs.clone())),
            edge_labels: pick_columns(&self.edge_labels, arcs.clone()),
            edge_numbers: pick_columns(&self.edge_numbers, arcs),
            node_labels: pick_columns(&self.node_labels, nodes.clone()),
            node_numbers: pick_columns(&self.node_numbers, nodes.clone()),
            naming: self.naming,
            keys: match &self.keys {
                Some(keys) => Some(pick(keys, nodes.clone())),
                None => row_numbers().map(Iterator::collect),
            },
        }
    }

    /// Everything, with numbers as bits, so that a missing one equals itself.
    fn identity(&self) -> impl Eq + Hash {
        fn labels(columns: &[Column<Label>]) -> Vec<(&str, &[Label])> {
            columns.iter().map(|column| (&*column.name, &column.values[..])).collect()
        }
        fn numbers(columns: &[Column<f32>]) -> Vec<(&str, &[u32])> {
            columns.iter().map(|column| (&*column.name, bits(&column.values))).collect()
        }
        fn bits(numbers: &[f32]) -> &[u32] {
            bytemuck::cast_slice(numbers)
        }
        (
            (&self.directions, self.weights.as_deref().map(bits), self.naming, &self.keys),
            [labels(&self.edge_labels), labels(&self.node_labels)],
            [numbers(&self.edge_numbers), numbers(&self.node_numbers)],
        )
    }
}

impl PartialEq for Data {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Data {}

impl Hash for Data {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

pub(crate) fn pick<T: Copy>(all: &[T], places: impl Iterator<Item = usize>) -> Vec<T> {
    places.map(|place| all[place]).collect()
}

pub(crate) fn pick_columns<T: Copy>(
    columns: &[Column<T>],
    places: impl Iterator<Item = usize> + Clone,
) -> Vec<Column<T>> {
    columns.iter().map(|column| column.with(pick(&column.values, places.clone()))).collect()
}
