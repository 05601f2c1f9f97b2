//! How much of the distance is size, and vectors without it.
//!
//! Size is z, the logarithm of the number of nodes less its mean. Fitting a line in z to every
//! column of the vectors splits their scatter, which is Σ d² / n over all pairs of the n networks,
//! into the part that follows size and the rest.

use ndarray::{Array1, Array2, ArrayView2};
use rayon::prelude::*;

/// With fewer networks, a line through them says more about chance than about size.
const FEWEST_FOR_A_SHARE: usize = 5;
const FEWEST_FOR_A_TREND: usize = 10;

/// What a comparison does about the networks' sizes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Size {
    /// Size is one of the ways in which networks differ.
    #[default]
    Kept,
    /// Counts of nodes become shares of them, so two copies of a network side by side equal one.
    PerNode,
    /// As `PerNode`, less whatever still rises or falls with size among these networks. Where they
    /// are fewer than ten, that is nothing.
    Removed,
}

/// z for each network, and the mean that was taken off; `None` if all are of one size.
fn centred_logs(nodes: &[usize]) -> Option<(Vec<f64>, f64)> {
    let logs = nodes.iter().map(|&count| (count as f64).ln());
    let mean = logs.clone().sum::<f64>() / nodes.len() as f64;
    nodes
        .iter()
        .any(|&count| count != nodes[0])
        .then(|| (logs.map(|log| log - mean).collect(), mean))
}

/// The share `explained` of a scatter, less the 1 / (n − 1) that any line explains by chance.
fn beyond_chance(explained: f64, count: usize) -> f64 {
    let share = 1.0 - (1.0 - explained) * (count - 1) as f64 / (count - 2) as f64;
    // Vectors without scatter give NaN.
    if share > 0.0 { share.min(1.0) } else { 0.0 }
}

/// The share of the squared distances that follows size: −½ zᵀD²z / zᵀz of the scatter.
pub(super) fn share_of_size(distances: ArrayView2<'_, f32>, nodes: &[usize]) -> Option<f64> {
    let Some((z, _)) = centred_logs(nodes) else { return Some(0.0) };
    if nodes.len() < FEWEST_FOR_A_SHARE {
        return None;
    }
    let of_row = |row: usize| {
        let squares = distances.row(row).into_iter().map(|&distance| f64::from(distance).powi(2));
        squares.zip(&z).fold([0.0; 2], |[along, all], (square, other)| {
            [along + square * other * z[row], all + square]
        })
    };
    let rows: Vec<_> = (0..z.len()).into_par_iter().map(of_row).collect();
    let [along, all] = [0, 1].map(|part| rows.iter().map(|row| row[part]).sum::<f64>());
    let length: f64 = z.iter().map(|z| z * z).sum();
    Some(beyond_chance(-along / length / (all / z.len() as f64), z.len()))
}

/// How each column changes with size.
pub(super) struct Trend {
    mean_log: f64,
    slopes: Array1<f64>,
    /// The share of the scatter that it explains.
    pub share: f64,
}

impl Trend {
    /// The least-squares slopes, shrunk by the part of their scatter that chance accounts for. So
    /// where shape has nothing to do with size, next to nothing is taken from it.
    pub fn fit(vectors: &Array2<f32>, nodes: &[usize]) -> Option<Self> {
        let (z, mean_log) = centred_logs(nodes).filter(|_| nodes.len() >= FEWEST_FOR_A_TREND)?;
        let (count, length) = (z.len() as f64, z.iter().map(|z| z * z).sum::<f64>());
        let [mut slopes, mut sums] = [(); 2].map(|()| Array1::zeros(vectors.ncols()));
        let (origin, mut squares) = (vectors.row(0).mapv(f64::from), 0.0);
        for (row, z) in vectors.rows().into_iter().zip(&z) {
            let row = row.mapv(f64::from) - &origin;
            slopes.scaled_add(z / length, &row);
            sums += &row;
            squares += row.dot(&row);
        }
        let explained = length * slopes.dot(&slopes) / (squares - sums.dot(&sums) / count);
        let share = beyond_chance(explained, z.len());
        (share > 0.0).then(|| Self { mean_log, slopes: slopes * (share / explained), share })
    }

    /// Makes each vector what it would be at the mean size.
    pub fn remove(&self, vectors: &mut Array2<f32>, nodes: &[usize]) {
        for (mut row, &count) in vectors.rows_mut().into_iter().zip(nodes) {
            let z = (count as f64).ln() - self.mean_log;
            row.zip_mut_with(&self.slopes, |value, slope| *value -= (slope * z) as f32);
        }
    }
}
