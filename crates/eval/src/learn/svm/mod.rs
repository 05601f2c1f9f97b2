//! Support vector machines: one for each pair of classes, linear or with a kernel.

mod dual;
mod kernel;
mod linear;
mod pairs;

pub(super) use kernel::KernelSvm;
pub(super) use linear::{DistinctColumns, LinearSvm};
pub(super) use pairs::ClassOrder;
