//! What to train, and what training reports about itself.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::kernel::Term;
use crate::EvalError;
use crate::metric::View;

/// The penalties that kernel ridge chooses from, the smoothest fit first.
const LAMBDAS: [f64; 5] = [10.0, 1.0, 0.1, 0.01, 0.001];

/// A kind of learner and its settings. In an SVM, classes meet one against one and vote.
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
    /// Kernel learners, of which each set of training rows chooses one.
    Choice(Menu),
}

/// Views of the rows, and the learners on them that compete.
///
/// They are compared by the leave-one-out error of kernel ridge on a sample of the training rows.
/// The winner is the best of the lowest tier that is within one standard error of the best of all.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Menu {
    /// The views that the candidates' terms index.
    pub views: Vec<View>,
    /// At least one.
    pub candidates: Vec<Candidate>,
}

/// A kernel, and what is fitted with it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    /// The kernel's terms; at least one.
    pub kernel: Vec<Term>,
    /// What is fitted.
    pub fit: Fit,
    /// A candidate of a higher tier must be clearly better to be chosen.
    pub tier: u8,
}

/// A way to fit a kernel to the targets.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fit {
    /// A support vector machine, for classes only.
    Svm {
        /// The cost of a margin violation.
        c: f64,
    },
    /// Kernel ridge regression; classes are fitted one against the rest, as ±1.
    Ridge {
        /// What is added to the kernel's diagonal.
        lambda: f64,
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

/// How a kernel learner was approximated, since there were too many rows to be exact.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Approximation {
    /// The size of the sample that the exact learner took. Local experts made up for the rest.
    pub landmarks: usize,
}

impl Learner {
    /// The linear SVM with C = 1 and the fast solver.
    pub fn linear() -> Self {
        Self::Linear { c: 1.0, solver: Solver::Fast }
    }

    /// Kernel ridge with exp(−Σ d/σ) over `views`, and λ chosen by leave-one-out error.
    pub fn ridge(views: Vec<View>) -> Self {
        let candidates = Candidate::ridges(&laplace_over(views.len()), 0);
        Self::Choice(Menu { views, candidates })
    }

    /// The views in which it sees rows of `width` columns.
    pub fn views(&self, width: usize) -> Vec<View> {
        match self {
            Self::Linear { .. } => vec![View::Standardized(0..width)],
            Self::Kernel { blocks, .. } if blocks.is_empty() => vec![View::Columns(0..width)],
            Self::Kernel { blocks, .. } => blocks.iter().cloned().map(View::Columns).collect(),
            Self::Choice(menu) => menu.views.clone(),
        }
    }

    /// Its candidates, for rows of `width` columns. The linear SVM has none.
    pub(crate) fn candidates(&self, width: usize) -> Vec<Candidate> {
        match *self {
            Self::Linear { .. } => Vec::new(),
            Self::Kernel { c, .. } => {
                let kernel = laplace_over(self.views(width).len());
                vec![Candidate { kernel, fit: Fit::Svm { c }, tier: 0 }]
            }
            Self::Choice(ref menu) => menu.candidates.clone(),
        }
    }

    /// Checks the settings against rows of `width` columns and `sparse_parts` sparse vectors.
    pub(crate) fn check(&self, width: usize, sparse_parts: usize) -> Result<(), EvalError> {
        let (views, candidates) = (self.views(width), self.candidates(width));
        if let Self::Linear { c, .. } = *self {
            Fit::Svm { c }.check()?;
        } else if candidates.is_empty() {
            return Err(EvalError::parameter("the number of candidates", "at least 1", 0));
        }
        for Candidate { kernel, fit, .. } in &candidates {
            fit.check()?;
            if kernel.is_empty() || !kernel.iter().all(|term| term.is_sound(views.len())) {
                let requirement = "terms on the menu's views, with weights from 0 to 1e6";
                return Err(EvalError::parameter("a kernel", requirement, format!("{kernel:?}")));
            }
        }
        views.iter().try_for_each(|view| view.check(width, sparse_parts))
    }
}

fn laplace_over(views: usize) -> Vec<Term> {
    (0..views).map(|view| Term::laplace(view, 1.0)).collect()
}

impl Candidate {
    /// Kernel ridge with `kernel` and each λ from 10 down to 0.001.
    pub fn ridges(kernel: &[Term], tier: u8) -> Vec<Self> {
        LAMBDAS
            .map(|lambda| Self { kernel: kernel.into(), fit: Fit::Ridge { lambda }, tier })
            .into()
    }

    /// Whether its kernel reads `view`.
    pub fn uses(&self, view: usize) -> bool {
        self.kernel.iter().any(|term| term.view == view)
    }
}

impl Fit {
    fn check(self) -> Result<(), EvalError> {
        match self {
            Self::Svm { c } if !(1e-9..=1e9).contains(&c) => {
                Err(EvalError::parameter("C", "from 1e-9 to 1e9", c))
            }
            Self::Ridge { lambda } if !(1e-4..=1e9).contains(&lambda) => {
                Err(EvalError::parameter("λ", "from 1e-4 to 1e9", lambda))
            }
            _ => Ok(()),
        }
    }
}
