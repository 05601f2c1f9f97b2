//! Picking the nearest rows.

use serde::{Deserialize, Serialize};

/// A row near another.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Near {
    /// Its index.
    pub row: usize,
    /// Its distance.
    pub distance: f64,
}

/// The places of the `count` `values` at the least `distance`, least first; of equal ones the first.
pub(crate) fn nearest(values: &[f32], count: usize, distance: impl Fn(f32) -> f32) -> Vec<Near> {
    const STRETCH: usize = 64;
    let mut nearest: Vec<Near> = Vec::new();
    let Some(last) = count.checked_sub(1) else { return nearest };
    for (first, values) in (0..).step_by(STRETCH).zip(values.chunks(STRETCH)) {
        // Most stretches hold nothing near enough, which a vector loop finds out faster.
        let limit = nearest.get(last).map(|farthest| farthest.distance as f32);
        if limit
            .is_some_and(|limit| values.iter().fold(true, |all, &v| all & (distance(v) >= limit)))
        {
            continue;
        }
        for (row, &value) in (first..).zip(values) {
            let distance = f64::from(distance(value).min(f32::MAX));
            if nearest.get(last).is_none_or(|farthest| distance < farthest.distance) {
                let place = nearest.partition_point(|other| other.distance <= distance);
                nearest.insert(place, Near { row, distance });
                nearest.truncate(count);
            }
        }
    }
    nearest
}
