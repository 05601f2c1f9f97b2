//! How a node sees its neighbours: as they are, or inverted in some lanes.

use std::ops::Range;

use bytemuck::cast_slice;

use super::lanes::LaneBits;
use crate::Error;
use crate::simd::Bits;

/// The lanes in which each arc shows the neighbour's state inverted. Degrees stay as they are, so
/// this costs an update one XOR an arc.
#[derive(Debug, Clone, Copy)]
pub struct Inversions<'a> {
    pub(super) types: &'a [u32],
    rows: &'a [LaneBits],
}

impl<'a> Inversions<'a> {
    /// `types` has an index into `rows` for each arc: node by node in the order of
    /// [`Ensemble::nodes`](super::Ensemble::nodes), each with its arcs in the graph's order.
    pub fn new(types: &'a [u32], rows: &'a [LaneBits]) -> Result<Self, Error> {
        match types.iter().copied().max() {
            Some(highest) if highest as usize >= rows.len() => {
                Err(Error::UnknownType { highest, rows: rows.len() })
            }
            _ => Ok(Self { types, rows }),
        }
    }
}

/// What some consecutive arcs do to the states that are seen along them.
pub(super) trait Sight: Copy {
    /// The same for a part of these arcs.
    fn part(self, arcs: Range<usize>) -> Self;

    /// `state`, as it is seen along one of these arcs.
    fn see<V: Bits>(self, arc: usize, state: V) -> V;
}

/// Every neighbour is seen as it is.
#[derive(Clone, Copy)]
pub(super) struct Plain;

impl Sight for Plain {
    #[inline(always)]
    fn part(self, _: Range<usize>) -> Self {
        self
    }

    #[inline(always)]
    fn see<V: Bits>(self, _: usize, state: V) -> V {
        state
    }
}

/// Only for vectors that hold all lanes.
impl Sight for Inversions<'_> {
    #[inline(always)]
    fn part(self, arcs: Range<usize>) -> Self {
        Self { types: &self.types[arcs], ..self }
    }

    #[inline(always)]
    fn see<V: Bits>(self, arc: usize, state: V) -> V {
        state.xor(cast_slice(self.rows)[self.types[arc] as usize])
    }
}
