//! The training rows that a classifier keeps, and how far from them a row may be.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::Neighbor;
use crate::matrix::Matrix;
use crate::points::{Metric, Points, Space};
use crate::rows::{BATCH, spread};
use crate::svm::Layout;

/// How many nearest rows a prediction lists.
const NEIGHBORS: usize = 5;

/// The most rows whose nearest neighbours calibrate the threshold.
const CALIBRATION_ROWS: usize = 1024;

/// The threshold is this multiple of the 99th percentile of those distances.
const HEADROOM: f64 = 1.5;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct References {
    pub training_rows: usize,
    /// Each reference's training row and class.
    sources: Vec<(usize, usize)>,
    points: Vec<Points>,
    /// What each block's distance is multiplied by.
    rates: Vec<f32>,
    /// A row farther than this from every reference is novel.
    pub threshold: f64,
}

impl References {
    /// Keeps `points`, which are the rows at `positions`.
    pub fn new(layout: &Layout, positions: &[usize], points: Vec<Points>, rates: Vec<f32>) -> Self {
        let source = |&at: &usize| (layout.order[at], layout.classes[layout.team_at(at)]);
        let sources = positions.iter().map(source).collect();
        let mut references =
            Self { training_rows: layout.len(), sources, points, rates, threshold: 0.0 };
        references.threshold = references.calibrate();
        references
    }

    pub fn len(&self) -> usize {
        self.sources.len()
    }

    /// How far a new row of the training kind may lie from its nearest reference.
    fn calibrate(&self) -> f64 {
        let sample = spread(&(0..self.len()).collect::<Vec<_>>(), CALIBRATION_ROWS);
        let gaps = sample.par_chunks(BATCH).flat_map_iter(|batch| {
            let distances = self.distances(&self.points, batch);
            // A row's copies are left out with it: a new row cannot count on having any.
            (0..batch.len()).filter_map(move |row| {
                let others = distances.row(row).iter().copied().filter(|&distance| distance > 0.0);
                others.min_by(f32::total_cmp)
            })
        });
        let mut gaps: Vec<f32> = gaps.collect();
        gaps.sort_unstable_by(f32::total_cmp);
        gaps.get(gaps.len() * 99 / 100).map_or(0.0, |&gap| HEADROOM * f64::from(gap))
    }

    /// The distance from each of the `points` at `rows` to each reference, over all blocks.
    pub fn distances(&self, points: &[Points], rows: &[usize]) -> Matrix<f32> {
        let mut distances = Matrix::zeros(rows.len(), self.len());
        let metric = Metric { from: points, to: &self.points, rates: &self.rates };
        metric.measure(rows, self.len(), distances.flat_mut());
        distances
    }

    /// The nearest references, given the distances to all; of equally near ones the first rows.
    pub fn nearest(&self, distances: &[f32]) -> Vec<Neighbor> {
        let mut nearest: Vec<Neighbor> = Vec::with_capacity(NEIGHBORS + 1);
        for (sources, distances) in self.sources.chunks(64).zip(distances.chunks(64)) {
            // Most stretches hold nothing near enough, which a vector loop finds out faster.
            let limit = nearest.get(NEIGHBORS - 1).map_or(f32::MAX, |last| last.distance as f32);
            if limit < f32::MAX && distances.iter().fold(true, |all, &far| all & (far > limit)) {
                continue;
            }
            for (&(row, class), &distance) in sources.iter().zip(distances) {
                let distance = f64::from(distance.min(f32::MAX));
                let precedes = |other: &Neighbor| (other.distance, other.row) < (distance, row);
                if !nearest.get(NEIGHBORS - 1).is_some_and(precedes) {
                    let place = nearest.partition_point(precedes);
                    nearest.insert(place, Neighbor { row, class, distance });
                    nearest.truncate(NEIGHBORS);
                }
            }
        }
        nearest
    }

    pub fn is_valid(&self, space: &Space, classes: &[usize]) -> bool {
        let mut blocks = self.points.iter().zip(&space.blocks);
        let is_known = |&(row, class): &(usize, usize)| {
            row < self.training_rows && classes.binary_search(&class).is_ok()
        };
        !self.sources.is_empty()
            && self.sources.iter().all(is_known)
            && [self.points.len(), self.rates.len()] == [space.blocks.len(); 2]
            && blocks.all(|(points, block)| points.is_valid(self.len(), block.len()))
            && self.rates.iter().all(|rate| (0.0..f32::MAX).contains(rate))
            && self.threshold >= 0.0
    }
}
