//! What to train, and what training reports about itself.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::EvalError;

/// Class indices must be below this. Every pair of classes gets an SVM of its own.
pub const MAX_CLASSES: usize = 1000;

/// The most rows for which [`Learner::Kernel`] is exact. More get an [`Approximation`].
pub const EXACT_KERNEL_ROWS: usize = 20_000;

/// A kind of SVM and its settings. Classes meet one against one and vote, as in libsvm.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Learner {
    /// A linear SVM on columns standardised by the training rows. Constant columns become 0.
    Linear {
        /// The cost of a margin violation.
        c: f64,
        /// What solves the optimisation problem.
        solver: Solver,
    },
    /// An SVM with the kernel exp(−Σ dᵦ/σᵦ), where dᵦ is the Euclidean distance over block b's
    /// columns and σᵦ the root mean square of that distance among the training rows.
    Kernel {
        /// The cost of a margin violation.
        c: f64,
        /// Each block's columns. An empty list means one block of all columns.
        blocks: Vec<Range<usize>>,
    },
}

/// What solves a linear SVM. Both seek the same optimum.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Solver {
    /// This crate's solver.
    #[default]
    Fast,
    /// linfa-svm, as a second opinion: far slower, with memory quadratic in the rows. It needs the
    /// feature `linfa`.
    Linfa,
}

/// Why a solver stopped. Several solutions report the worst of theirs.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stop {
    /// The optimality conditions hold within the tolerance.
    #[default]
    Converged,
    /// The solver used up its steps first. The solution is usable but not optimal.
    IterationLimit,
}

/// How the kernel was approximated: by the Nyström method, with a linear SVM on its features.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Approximation {
    /// How many rows were drawn as landmarks. A fold uses those among its training rows.
    pub landmarks: usize,
}

impl Learner {
    /// The linear SVM with C = 1 and the fast solver.
    pub fn linear() -> Self {
        Self::Linear { c: 1.0, solver: Solver::Fast }
    }

    /// Checks the settings against rows of `width` columns.
    pub(crate) fn check(&self, width: usize) -> Result<(), EvalError> {
        let (Self::Linear { c, .. } | Self::Kernel { c, .. }) = self;
        if !(1e-9..=1e9).contains(c) {
            return Err(EvalError::parameter("C", "from 1e-9 to 1e9", c));
        }
        if width == 0 {
            return Err(EvalError::parameter("the number of columns", "at least 1", 0));
        }
        if matches!(self, Self::Linear { solver: Solver::Linfa, .. }) && !cfg!(feature = "linfa") {
            return Err(EvalError::Linfa("this build lacks the feature `linfa`".into()));
        }
        match self.blocks(width).iter().find(|block| block.is_empty() || block.end > width) {
            Some(block) => Err(EvalError::parameter(
                "a block",
                format!("a non-empty part of the columns 0..{width}"),
                format!("{block:?}"),
            )),
            None => Ok(()),
        }
    }

    /// The blocks of columns over which distances are taken.
    pub(crate) fn blocks(&self, width: usize) -> Vec<Range<usize>> {
        match self {
            Self::Kernel { blocks, .. } if !blocks.is_empty() => blocks.clone(),
            _ => std::iter::once(0..width).collect(),
        }
    }
}

/// The number of samples of each class index, once there are enough classes and not too many.
pub(crate) fn class_sizes(classes: &[usize]) -> Result<Vec<usize>, EvalError> {
    let count = classes.iter().max().map_or(0, |last| last.saturating_add(1));
    if count > MAX_CLASSES {
        return Err(EvalError::TooManyClasses(count));
    }
    let mut sizes = vec![0; count];
    for &class in classes {
        sizes[class] += 1;
    }
    match sizes.iter().filter(|&&size| size > 0).count() {
        present @ ..2 => Err(EvalError::TooFewClasses(present)),
        _ => Ok(sizes),
    }
}
