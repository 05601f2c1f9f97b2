//! Labels that came as one-hot rows, and when they can be taken for labels from elsewhere.
//!
//! A one-hot row stands for the number of its column. PyTorch Geometric makes such rows from a TU
//! dataset after shifting its labels to start at 0, so that ENZYMES' 1, 2, 3 become 0, 1, 2. Most of
//! those still occur in the files, so no count of unknown labels shows the shift. The two forms agree
//! only if the labels that are not one-hot count from 0 too.

use std::sync::LazyLock;

use netgraph::{Graph, Label};
use serde::{Deserialize, Serialize};

use crate::Error;

/// How the name of a column of labels ends if each is the number of a one-hot column.
pub const ONE_HOT: &str = " (one-hot)";

static ZERO_AND_BELOW: LazyLock<[Label; 2]> = LazyLock::new(|| ["0", "-1"].map(Label::of));

/// How some networks' labels are coded: those of the nodes, then those of the edges. Models store it.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Coding([LabelFlags; 2]);

/// A bit for each of the first 64 columns.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
struct LabelFlags {
    one_hot: u64,
    /// The others are about the networks in which the column is not one-hot.
    plain: u64,
    has_zero: u64,
    has_negative: u64,
}

impl Coding {
    /// That of `graph`, as far as the nodes' and the edges' labels are `read`.
    pub fn of(graph: &Graph, read: [bool; 2]) -> Self {
        let (mut coding, [zero, below]) = (Self::default(), &*ZERO_AND_BELOW);
        for (kind, columns) in [graph.node_labels(), graph.edge_labels()].into_iter().enumerate() {
            let found = &mut coding.0[kind];
            for (bit, column) in (0..64).zip(columns).filter(|_| read[kind]) {
                if column.name.ends_with(ONE_HOT) {
                    found.one_hot |= 1 << bit;
                } else if !column.values.is_empty() {
                    found.plain |= 1 << bit;
                    found.has_zero |= u64::from(column.values.contains(zero)) << bit;
                    found.has_negative |= u64::from(column.values.contains(below)) << bit;
                }
            }
        }
        coding
    }

    /// Adds the networks of `other`.
    pub fn add(&mut self, other: Self) {
        for (ours, theirs) in self.0.iter_mut().zip(other.0) {
            ours.one_hot |= theirs.one_hot;
            ours.plain |= theirs.plain;
            ours.has_zero |= theirs.has_zero;
            ours.has_negative |= theirs.has_negative;
        }
    }

    /// Refuses networks among which the same number may stand for different labels.
    pub fn check(&self) -> Result<(), Error> {
        let is_shifted = |c: &LabelFlags| c.one_hot & c.plain & (!c.has_zero | c.has_negative) != 0;
        match self.0.iter().zip(["node", "edge"]).find(|(columns, _)| is_shifted(columns)) {
            None => Ok(()),
            Some((_, kind)) => Err(Error::Data(format!(
                "some of the networks, training ones included, have one-hot {kind} labels, which \
                 count from 0, but the others' labels do not, so they seem to be labelled in \
                 another way; give them all in one form"
            ))),
        }
    }
}
