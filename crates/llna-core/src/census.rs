//! The record that every density histogram is a function of.

use crate::by_degree::DegreeClass;

/// How often each (degree, state, alive neighbours) occurred in the kept rows of a run.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Census {
    pub(crate) classes: Vec<DegreeClass>,
    pub(crate) counts: Vec<u64>,
}

/// The part of a [`Census`] that belongs to the nodes of one degree.
#[derive(Debug, Clone, Copy)]
pub struct DegreeCensus<'a> {
    degree: u32,
    counts: &'a [u64],
}

impl Census {
    /// The number of cells counted: nodes times kept rows.
    pub fn cells(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// Each degree that occurs, ascending.
    pub fn degrees(&self) -> impl Iterator<Item = DegreeCensus<'_>> {
        let part = |class: &DegreeClass| DegreeCensus {
            degree: class.degree,
            counts: &self.counts[class.slots()],
        };
        self.classes.iter().map(part)
    }
}

impl DegreeCensus<'_> {
    /// The degree.
    pub fn degree(&self) -> u32 {
        self.degree
    }

    /// The number of cells of this degree.
    pub fn cells(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// `(state, alive neighbours, count)` for each pair that occurred.
    pub fn entries(&self) -> impl Iterator<Item = (bool, u32, u64)> {
        let slots = (0u32..).zip(self.counts).filter(|(_, count)| **count > 0);
        slots.map(|(slot, &count)| (slot % 2 == 1, slot / 2, count))
    }
}
