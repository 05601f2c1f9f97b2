//! What the linear and the kernel SVM share: the pairs of classes and the dual problem.

mod dual;
mod pairs;

pub(crate) use dual::{Dual, TOLERANCE, Violator};
pub(crate) use pairs::{Duel, Layout, Pair, Task, vote};
