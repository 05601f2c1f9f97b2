//! placeholder until experiments
use llna_core::{Bins, LANES, LaneCounts};
pub(super) const REVISION: u64 = 1;
pub(super) const BINS: [Bins; 2] = [Bins::of::<10>(), Bins::of::<20>()];
pub(super) fn scores(h: &[Vec<LaneCounts>], _c: &[usize]) -> [f32; LANES] {
    h[0][0].map(|c| c as f32)
}
