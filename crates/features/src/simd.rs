//! The instructions that this crate's own vector loops use.

use fearless_simd::Level;
use llna_core::CpuPath;

/// The level that goes with [`CpuPath::best`], so that `LLNA_CPU` holds these loops too.
#[inline]
pub(crate) fn level() -> Level {
    match CpuPath::best().name() {
        "portable" => Level::baseline(),
        #[cfg(target_arch = "x86_64")]
        "avx2" => Level::new().as_avx2().map_or(Level::new(), Level::Avx2),
        _ => Level::new(),
    }
}
