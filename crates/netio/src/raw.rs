//! A network as its source states it, before any option is applied.

use netgraph::{Column, Label};

use crate::message::Message;
use crate::names::NodeNames;
use crate::notes::Notes;

/// What the arcs of a [`RawNetwork`] stand for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Listing {
    /// Edges that the source declares undirected.
    Undirected,
    /// Edges that the source declares directed.
    Directed,
    /// An edge list, where the order of the ends may be an accident.
    Unstated,
    /// Likewise, but an edge may be listed from both ends, as in an adjacency list.
    Mirrored,
    /// The cells of an adjacency matrix: directed, unless it is symmetric or triangular.
    Matrix,
    /// One triangle of a matrix that the source declares symmetric.
    Symmetric,
}

/// The ends of some arcs, from 0.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Arcs {
    /// Each arc's source and target.
    Pairs(Vec<(u32, u32)>),
    /// A matrix in compressed rows, which is far quicker if they ascend and mirror each other.
    Rows {
        /// Where each node's targets begin, and where the last node's end.
        offsets: Vec<usize>,
        /// Each arc's target.
        targets: Vec<u32>,
    },
}

impl Arcs {
    /// The number of arcs.
    pub fn count(&self) -> usize {
        match self {
            Self::Pairs(pairs) => pairs.len(),
            Self::Rows { targets, .. } => targets.len(),
        }
    }

    /// Each arc's source and target.
    pub fn into_pairs(mut self) -> Result<Vec<(u32, u32)>, InvalidNetwork> {
        if let Self::Pairs(pairs) = self {
            return Ok(pairs);
        }
        let mut pairs = Vec::with_capacity(self.count());
        self.retain(|u, v| {
            pairs.push((u, v));
            false
        })?;
        Ok(pairs)
    }

    /// Goes through the arcs in order, and keeps those that `keep` wants.
    #[inline]
    pub(crate) fn retain(
        &mut self,
        mut keep: impl FnMut(u32, u32) -> bool,
    ) -> Result<(), InvalidNetwork> {
        match self {
            Self::Pairs(pairs) => pairs.retain(|&(u, v)| keep(u, v)),
            Self::Rows { offsets, targets } => {
                let spans = offsets.first() == Some(&0) && offsets.last() == Some(&targets.len());
                if !spans || !offsets.is_sorted() {
                    return Err(InvalidNetwork("the matrix's row offsets are damaged".into()));
                }
                let (mut start, mut kept) = (0, 0);
                for (source, end) in (0..).zip(&mut offsets[1..]) {
                    for arc in start..*end {
                        let target = targets[arc];
                        targets[kept] = target;
                        kept += usize::from(keep(source, target));
                    }
                    (start, *end) = (*end, kept);
                }
                targets.truncate(kept);
            }
        }
        Ok(())
    }
}

/// The chosen attributes of the nodes or of the arcs. A short column lacks the last values.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Attributes {
    /// Categories, each a [`node_label`](crate::node_label) or [`Label::MISSING`].
    pub labels: Vec<Column<Label>>,
    /// Numbers. NaN is a missing one.
    pub numbers: Vec<Column<f32>>,
}

impl Attributes {
    /// Whether there are no columns.
    pub fn is_empty(&self) -> bool {
        self.labels.is_empty() && self.numbers.is_empty()
    }

    /// Gives every column the values at `items`, in that order.
    pub(crate) fn pick(&mut self, items: impl Iterator<Item = usize> + Clone) {
        fn pick<T: Copy>(column: &mut Column<T>, items: impl Iterator<Item = usize>, missing: T) {
            let value = |item: usize| column.values.get(item).copied().unwrap_or(missing);
            column.values = items.map(value).collect();
        }
        self.labels.iter_mut().for_each(|column| pick(column, items.clone(), Label::MISSING));
        self.numbers.iter_mut().for_each(|column| pick(column, items.clone(), f32::NAN));
    }
}

/// A network that may still have self-loops, repeats and weights that are no edges.
/// [`simplify`](Self::simplify) makes a graph of it, by the same rules for every source.
///
/// ```
/// use netio::{Arcs, Listing, NodeNames, RawNetwork, ReadOptions};
///
/// let arcs = Arcs::Pairs(vec![(0, 1), (1, 1), (1, 2)]);
/// let plain = RawNetwork::new(NodeNames::numbered(0, 3), arcs, Listing::Directed);
/// let raw = RawNetwork { weights: Some(vec![2.5, 1.0, 0.0]), ..plain };
/// let graph = raw.simplify(&ReadOptions::default())?.graph;
/// assert_eq!((graph.edge_count(), graph.weights()), (1, Some(&[2.5, 2.5][..])));
/// # Ok::<(), netio::InvalidNetwork>(())
/// ```
#[derive(Debug, Clone)]
pub struct RawNetwork {
    /// What its source calls it among several, or the empty text.
    pub name: String,
    /// Each node's name in the source.
    pub nodes: NodeNames,
    /// Other names for the nodes, by which they are recognised if `nodes` merely numbers them.
    pub captions: Option<NodeNames>,
    /// The arcs.
    pub arcs: Arcs,
    /// What the arcs stand for.
    pub listing: Listing,
    /// The weights of the first arcs, if the source has any. The others weigh 1. NaN is unknown.
    pub weights: Option<Vec<f64>>,
    /// Whether a weight of zero is a value like any other, as in ratings, rather than no edge.
    pub zero_is_edge: bool,
    /// The nodes' attributes.
    pub node_attributes: Attributes,
    /// The arcs' attributes.
    pub edge_attributes: Attributes,
    /// What the parser has to say.
    pub notes: Notes,
}

impl RawNetwork {
    /// A network with nothing but nodes and arcs.
    pub fn new(nodes: NodeNames, arcs: Arcs, listing: Listing) -> Self {
        Self {
            name: String::new(),
            nodes,
            captions: None,
            arcs,
            listing,
            weights: None,
            zero_is_edge: false,
            node_attributes: Attributes::default(),
            edge_attributes: Attributes::default(),
            notes: Notes::of_one_network(),
        }
    }
}

/// Why a [`RawNetwork`] is no network.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct InvalidNetwork(pub Message);
