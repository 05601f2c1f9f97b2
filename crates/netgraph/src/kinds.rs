//! The kinds of data that a graph may hold beyond its topology.

use std::fmt;
use std::str::FromStr;

use crate::column::Naming;
use crate::graph::Graph;

/// A kind of data beyond the topology.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    /// The edges' weights.
    Weights,
    /// The edges' direction.
    Direction,
    /// The nodes' labels.
    NodeLabels,
    /// The edges' labels.
    EdgeLabels,
    /// The numbers on nodes, and those on edges other than weights.
    Attributes,
    /// What the nodes are called.
    Names,
}

impl Kind {
    /// Every kind.
    pub const ALL: [Self; 6] = [
        Self::Weights,
        Self::Direction,
        Self::NodeLabels,
        Self::EdgeLabels,
        Self::Attributes,
        Self::Names,
    ];

    /// The name that is shown and parsed, such as `node-labels`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Weights => "weights",
            Self::Direction => "direction",
            Self::NodeLabels => "node-labels",
            Self::EdgeLabels => "edge-labels",
            Self::Attributes => "attributes",
            Self::Names => "names",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// A text that is no [`Kind`]'s name.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is no kind of data; the kinds are {all}", all = Kinds::ALL)]
pub struct UnknownKind(pub String);

impl FromStr for Kind {
    type Err = UnknownKind;

    /// Takes either case, and `_` for `-`.
    fn from_str(text: &str) -> Result<Self, UnknownKind> {
        let name = text.trim().to_ascii_lowercase().replace('_', "-");
        let found = Self::ALL.into_iter().find(|kind| kind.name() == name);
        found.ok_or_else(|| UnknownKind(text.into()))
    }
}

/// A set of [`Kind`]s. As text, their names with commas between them.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Kinds(u8);

impl Kinds {
    /// No kind.
    pub const NONE: Self = Self(0);
    /// Every kind.
    pub const ALL: Self = Self((1 << Kind::ALL.len()) - 1);

    /// Whether `kind` is among these.
    pub const fn contains(self, kind: Kind) -> bool {
        self.0 >> kind as u8 & 1 == 1
    }

    /// Whether there are none.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// These and `kind`.
    pub const fn with(self, kind: Kind) -> Self {
        Self(self.0 | 1 << kind as u8)
    }

    /// These but for `others`.
    pub const fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    /// Each of these, in the order of [`Kind::ALL`].
    pub fn iter(self) -> impl Iterator<Item = Kind> {
        Kind::ALL.into_iter().filter(move |&kind| self.contains(kind))
    }
}

impl From<Kind> for Kinds {
    fn from(kind: Kind) -> Self {
        Self::NONE.with(kind)
    }
}

impl FromIterator<Kind> for Kinds {
    fn from_iter<I: IntoIterator<Item = Kind>>(kinds: I) -> Self {
        kinds.into_iter().fold(Self::NONE, Self::with)
    }
}

impl FromStr for Kinds {
    type Err = UnknownKind;

    fn from_str(text: &str) -> Result<Self, UnknownKind> {
        text.split(',').filter(|name| !name.trim().is_empty()).map(Kind::from_str).collect()
    }
}

impl fmt::Display for Kinds {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.iter().map(Kind::name).collect::<Vec<_>>().join(", "))
    }
}

impl fmt::Debug for Kinds {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_set().entries(self.iter()).finish()
    }
}

impl Graph {
    /// The same graph without the data of these kinds.
    pub fn without(self, kinds: Kinds) -> Self {
        let graph = self.changed(|data| {
            for kind in kinds.iter() {
                match kind {
                    Kind::Weights => data.weights = None,
                    Kind::Direction => {}
                    Kind::NodeLabels => data.node_labels = Vec::new(),
                    Kind::EdgeLabels => data.edge_labels = Vec::new(),
                    Kind::Attributes => (data.node_numbers, data.edge_numbers) = Default::default(),
                    Kind::Names => (data.naming, data.keys) = (Naming::Numbers, None),
                }
            }
        });
        if kinds.contains(Kind::Direction) { graph.undirected() } else { graph }
    }
}
