//! What every learner offers.

use serde::{Deserialize, Serialize};

use super::function::{Decisions, Function};
use super::kernel::ScaledTerm;
use super::learner::Stop;
use crate::metric::Frame;
use crate::{EvalError, Target};

/// Some training rows.
#[derive(Clone, Copy)]
pub(crate) struct Part<'a> {
    pub target: &'a Target,
    /// How much each row counts. A row of weight 0 does not train, and its target is not read.
    pub weights: &'a [f32],
    /// Whether other parts will start from its solution.
    pub is_start: bool,
    /// Whether its decision values only calibrate others, and so need less precision.
    pub is_rough: bool,
}

/// What a function's inputs are.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Inputs {
    /// A row's coordinates in this frame.
    Columns(Frame),
    /// A row's kernel values with each of the rows.
    Kernel(Vec<ScaledTerm>),
}

impl Inputs {
    /// The kernel's terms; none for columns.
    pub fn kernel(&self) -> &[ScaledTerm] {
        if let Self::Kernel(kernel) = self { kernel } else { &[] }
    }
}

/// A learner, on rows that have been prepared for training on any part of them.
pub(crate) trait Trainer: Sync {
    type Solution: Sync;

    /// Whether a similar part's solution shortens the way to the optimum.
    fn starts_warm(&self) -> bool;

    fn train(
        &self,
        part: Part,
        warm: Option<&Self::Solution>,
    ) -> Result<(Self::Solution, Stop), EvalError>;

    /// The decision values of `rows`. It has no way to know their targets.
    fn decide(&self, solution: &Self::Solution, rows: &[usize]) -> Decisions;

    /// The solution as plain data.
    fn export(&self, solution: Self::Solution) -> (Function, Inputs);
}
