//! Global histograms of many automata, as tables that a kernel can follow without knowing of bins.
//!
//! A *cut* gives each degree a threshold, and a kernel counts, for each cut and state, the cells
//! with at least that many alive neighbours. Each bin is a sum and difference of such counts.

use std::collections::{BTreeMap, BTreeSet};

use super::{Ensemble, LaneCounts, fewest_alive};
use crate::{Bins, Error, LANES, Pattern, Schedule};

/// A network and the two global histograms to tally on it, ready for any rules and starts.
#[derive(Debug, Clone)]
pub struct HistogramPlan {
    ensemble: Ensemble,
    schedule: Schedule,
    cuts: usize,
    /// For each degree, the threshold of each cut.
    thresholds: Vec<u32>,
    bins: Vec<Vec<BinTerm>>,
}

/// What a kernel needs to know of the nodes of one degree.
#[derive(Debug, Clone)]
pub struct DegreeTable<'a> {
    /// The degree.
    pub degree: u32,
    /// Where these nodes stand in a state.
    pub positions: std::ops::Range<usize>,
    /// The positions of their neighbours, `degree` for each.
    pub neighbors: &'a [u32],
    /// The fewest alive neighbours at which entries 1 to 8 of the rules' `next_states` apply.
    pub rule_thresholds: &'a [u32; 8],
    /// The fewest alive neighbours that each cut counts.
    pub cut_thresholds: &'a [u32],
}

/// A cut, and the state of the cells that are counted if they reach it.
pub type Counter = (usize, bool);

/// One count that a bin adds or subtracts.
#[derive(Debug, Clone, Copy)]
struct BinTerm {
    counter: Counter,
    subtract: bool,
}

impl HistogramPlan {
    /// Plans the D-TEP and SD-TEP histograms, with `bins` in that order.
    pub fn new(ensemble: Ensemble, bins: [Bins; 2], schedule: Schedule) -> Result<Self, Error> {
        Error::check_cells(schedule.rows(), ensemble.nodes().len(), u32::MAX.into())?;
        let degrees: Vec<u32> = ensemble.by_degree.classes.iter().map(|c| c.degree).collect();
        // Cuts that agree on every degree of this network are counted once.
        let mut cuts = BTreeMap::<Vec<u32>, usize>::new();
        let mut terms = Vec::new();
        for (pattern, bins) in Pattern::BOTH.into_iter().zip(bins) {
            for bin in 0..bins.count() {
                let mut bin_terms = Vec::new();
                for state in [false, true] {
                    let falls = pattern.value(1, state, 1) < 0.0;
                    let edges = if falls { [bin + 1, bin] } else { [bin, bin + 1] };
                    let [enters, leaves] = edges.map(|edge| {
                        let crossed =
                            |k, alive| (pattern.bin(bins, k, state, alive) >= edge) != falls;
                        let threshold = |&k: &u32| fewest_alive(k, |alive| crossed(k, alive));
                        degrees.iter().map(threshold).collect::<Vec<_>>()
                    });
                    if enters == leaves {
                        continue;
                    }
                    for (thresholds, subtract) in [(enters, false), (leaves, true)] {
                        if thresholds.iter().zip(&degrees).any(|(fewest, degree)| fewest <= degree)
                        {
                            let unused = cuts.len();
                            let cut = *cuts.entry(thresholds).or_insert(unused);
                            bin_terms.push(BinTerm { counter: (cut, state), subtract });
                        }
                    }
                }
                terms.push(bin_terms);
            }
        }
        let mut thresholds = vec![0; degrees.len() * cuts.len()];
        for (by_class, &cut) in &cuts {
            for (class, &threshold) in by_class.iter().enumerate() {
                thresholds[class * cuts.len() + cut] = threshold;
            }
        }
        Ok(Self { ensemble, schedule, cuts: cuts.len(), thresholds, bins: terms })
    }

    /// The counters that a kernel must fill, ascending.
    pub fn counters(&self) -> BTreeSet<Counter> {
        self.bins.iter().flatten().map(|term| term.counter).collect()
    }

    /// What [`HistogramPlan::run`] returns, from the counts that another kernel made.
    pub fn bins_from<'a>(&self, counts: impl Fn(Counter) -> &'a LaneCounts) -> Vec<LaneCounts> {
        let bin = |terms: &Vec<BinTerm>| {
            let mut cells = [0u32; LANES];
            for term in terms {
                // Sums on the way may wrap; the last one fits.
                let signed = |count: u32| if term.subtract { count.wrapping_neg() } else { count };
                for (cells, &count) in cells.iter_mut().zip(counts(term.counter)) {
                    *cells = cells.wrapping_add(signed(count));
                }
            }
            cells
        };
        self.bins.iter().map(bin).collect()
    }

    /// The network.
    pub fn ensemble(&self) -> &Ensemble {
        &self.ensemble
    }

    /// The rows that are run and counted.
    pub fn schedule(&self) -> Schedule {
        self.schedule
    }

    /// The number of cuts.
    pub fn cuts(&self) -> usize {
        self.cuts
    }

    /// The tables of each degree that occurs, ascending.
    pub fn degrees(&self) -> impl ExactSizeIterator<Item = DegreeTable<'_>> {
        let ensemble = &self.ensemble;
        ensemble.by_degree.classes.iter().enumerate().map(|(index, class)| DegreeTable {
            degree: class.degree,
            positions: class.positions.clone(),
            neighbors: &ensemble.neighbors[class.neighbors(&class.positions)],
            rule_thresholds: &ensemble.ninth_starts[index],
            cut_thresholds: self.cut_thresholds(index),
        })
    }

    /// The number of bins of both histograms together.
    pub fn bin_count(&self) -> usize {
        self.bins.len()
    }

    #[inline]
    pub(super) fn cut_thresholds(&self, class: usize) -> &[u32] {
        &self.thresholds[class * self.cuts..][..self.cuts]
    }
}
