//! The sizes past which data is refused, or is learnt from otherwise.

/// The largest magnitude that a value or a numeric target may have.
pub const MAX_VALUE: f64 = 1e30;

/// Class indices must be below this.
pub const MAX_CLASSES: usize = 1000;

/// The most rows whose distances are all kept, and so for which a kernel SVM is exact.
pub const EXACT_KERNEL_ROWS: usize = 20_000;

/// The most training rows for which kernel ridge is exact, and the size of the sample that a
/// kernel learner takes where it cannot be exact.
pub const SAMPLED_ROWS: usize = 10_000;
