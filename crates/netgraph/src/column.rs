//! The values that nodes and edges carry.

use std::sync::Arc;

/// A category, such as an atom or bond type. Equal texts give equal labels in every dataset and
/// release, so no table of the labels seen so far is needed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Label(pub u64);

impl Label {
    /// The label of what has none, which is that of the empty text.
    pub const MISSING: Self = Self(0x2d06_8005_38d3_94c2);

    /// The label that `text` stands for.
    pub fn of(text: &str) -> Self {
        Self(xxhash_rust::xxh3::xxh3_64(text.as_bytes()))
    }
}

/// One label or number for each node, or for each edge. A missing number is NaN.
#[derive(Debug, Clone, PartialEq)]
pub struct Column<T> {
    /// The name in the source, or the empty text. Many graphs can share it.
    pub name: Arc<str>,
    /// The values.
    pub values: Vec<T>,
}

impl<T> Column<T> {
    /// A column called `name`, which is empty if the source gives none.
    pub fn new(name: impl Into<Arc<str>>, values: Vec<T>) -> Self {
        Self { name: name.into(), values }
    }

    /// A column of the same name with other values.
    pub(crate) fn with<U>(&self, values: Vec<U>) -> Column<U> {
        Column { name: self.name.clone(), values }
    }
}

/// Where the column `wanted[index]` is among the columns `held`.
///
/// Columns are found by name. Where either side has no names, and both have equally many columns,
/// they are found by position.
pub fn find_column<T>(wanted: &[String], index: usize, held: &[Column<T>]) -> Option<usize> {
    let name = wanted.get(index)?.as_str();
    let same_place = held.get(index).filter(|_| held.len() == wanted.len());
    if same_place.is_some_and(|held| *held.name == *name || name.is_empty() || held.name.is_empty())
    {
        return Some(index);
    }
    held.iter().position(|column| !name.is_empty() && *column.name == *name)
}

/// Which way the edge between a node and its neighbour points, as the node sees it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
pub enum Direction {
    /// From the node to the neighbour only.
    Out,
    /// From the neighbour to the node only.
    In,
    /// Both ways.
    Both,
}

/// What a graph's nodes are known by, from the least telling to the most.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Naming {
    /// A mere numbering, which may well be an accident.
    #[default]
    Numbers,
    /// The rows of a matrix, which often mean the same in every network.
    Rows,
    /// Names in text.
    Text,
}

/// `number` in the one form that graphs hold: no infinity, one zero and one NaN.
pub(crate) fn canonical(number: f32) -> f32 {
    if number.is_nan() { f32::NAN } else { number.clamp(f32::MIN, f32::MAX) + 0.0 }
}
