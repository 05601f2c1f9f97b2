//! The sizes that a model was trained on. Some descriptors hardly see size, so the distance between
//! vectors alone would let a network of a wholly other scale pass as familiar.

use serde::{Deserialize, Serialize};

use crate::{Error, Networks};

/// How many times below or above the training range a size is unfamiliar.
const LEEWAY: f64 = 2.0;

/// The number of nodes, and one more than the mean degree.
type Size = [f64; 2];

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct SizeRange {
    least: Size,
    most: Size,
}

impl SizeRange {
    pub fn of(networks: &dyn Networks) -> Result<Self, Error> {
        let sizes = sizes(networks)?;
        let extreme = |pick: fn(f64, f64) -> f64| {
            [0, 1].map(|axis| sizes.iter().map(|size| size[axis]).reduce(pick).unwrap_or(0.0))
        };
        Ok(Self { least: extreme(f64::min), most: extreme(f64::max) })
    }

    /// For each network, whether it is far outside the range.
    pub fn excludes(&self, networks: &dyn Networks) -> Result<Vec<bool>, Error> {
        let familiar = |axis: usize| self.least[axis] / LEEWAY..=self.most[axis] * LEEWAY;
        let is_outside = |size: Size| (0..2).any(|axis| !familiar(axis).contains(&size[axis]));
        Ok(sizes(networks)?.into_iter().map(is_outside).collect())
    }
}

fn sizes(networks: &dyn Networks) -> Result<Vec<Size>, Error> {
    let size = |(nodes, edges): (usize, usize)| {
        [nodes as f64, 1.0 + 2.0 * edges as f64 / nodes.max(1) as f64]
    };
    Ok(crate::networks::sizes(networks)?.into_iter().map(size).collect())
}
