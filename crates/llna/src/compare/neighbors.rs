//! Each network's nearest, and the networks that lie apart from all others.

use ndarray::ArrayView2;
use rayon::prelude::*;

/// How many of its nearest measure a network's remoteness. So a few outliers that resemble each
/// other still count, but a cluster of more does not.
const NEIGHBORS: usize = 5;

/// An outlier has at least this factor.
const OUTLIER_FACTOR: f64 = 2.5;

/// How a network lies among the others.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Standing {
    /// The most similar other network; of equally similar ones the first.
    pub nearest: usize,
    /// The distance to that.
    pub distance: f64,
    /// Its *remoteness*, the mean distance to its five nearest, over the usual remoteness: that of
    /// those five, or the median of all networks if that is more.
    pub outlier_factor: f64,
}

impl Standing {
    /// Whether its factor is at least 2.5.
    pub fn is_outlier(&self) -> bool {
        self.outlier_factor >= OUTLIER_FACTOR
    }
}

/// `distances` is square, with at least two rows.
pub(super) fn standings(distances: ArrayView2<'_, f32>) -> Vec<Standing> {
    let count = distances.nrows();
    let wanted = ((count - 1) / 3).clamp(1, NEIGHBORS);
    let nearest_to = |network: usize| {
        let mut nearest: Vec<(f32, usize)> = Vec::new();
        for (other, &distance) in distances.row(network).iter().enumerate() {
            if other != network && nearest.get(wanted - 1).is_none_or(|last| distance < last.0) {
                nearest
                    .insert(nearest.partition_point(|near| near.0 <= distance), (distance, other));
                nearest.truncate(wanted);
            }
        }
        nearest
    };
    let nearest: Vec<_> = (0..count).into_par_iter().map(nearest_to).collect();
    let mean = |network: usize, value: &dyn Fn(&(f32, usize)) -> f64| {
        nearest[network].iter().map(value).sum::<f64>() / wanted as f64
    };
    let remoteness: Vec<_> =
        (0..count).map(|network| mean(network, &|near| near.0.into())).collect();
    // Copies have a remoteness of 0, which says nothing of how far apart different networks lie.
    let mut sorted: Vec<_> = remoteness.iter().copied().filter(|&value| value > 0.0).collect();
    sorted.sort_by(f64::total_cmp);
    let median = sorted.get(sorted.len().saturating_sub(1) / 2).copied().unwrap_or(1.0);
    let standing = |network: usize| {
        let usual = mean(network, &|near| remoteness[near.1]).max(median);
        let (distance, nearest) = nearest[network][0];
        Standing { nearest, distance: distance.into(), outlier_factor: remoteness[network] / usual }
    };
    (0..count).map(standing).collect()
}
