//! What the linear and the kernel SVM share: the pairs of classes, the dual problem and its solver.

mod dual;
mod pairs;
mod smo;

pub(crate) use dual::{Dual, TOLERANCE};
pub(crate) use pairs::{Duel, Layout, Pair, Task, vote};
pub(crate) use smo::{Kernel, optimise};
