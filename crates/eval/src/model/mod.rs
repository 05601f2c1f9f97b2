//! A trained classifier.

mod fit;
mod predict;
mod references;

pub use predict::{Neighbor, Prediction};
use references::References;
use serde::{Deserialize, Serialize};

use crate::points::Space;
use crate::{Approximation, EvalError, Learner, MAX_CLASSES, Stop};

/// Changes whenever the serialised form of a [`Classifier`] does.
const FORMAT_VERSION: u32 = 1;

/// An SVM trained on all rows, with what it takes to explain its predictions.
///
/// It can be stored with any serde format, bincode included. Decoding checks it, so a damaged
/// one is an error and never a later panic.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(try_from = "Parts")]
pub struct Classifier(Parts);

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Parts {
    version: u32,
    learner: Learner,
    /// The classes that occurred in training, ascending.
    classes: Vec<usize>,
    space: Space,
    references: References,
    /// One for each pair of classes.
    boundaries: Vec<Boundary>,
    stop: Stop,
    approximation: Option<Approximation>,
}

/// A decision function: a weighted sum of a row's standardised columns for the linear SVM, and of
/// its kernel values with the reference rows for the kernel SVM.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Boundary {
    terms: Vec<(u32, f64)>,
    bias: f64,
}

impl TryFrom<Parts> for Classifier {
    type Error = EvalError;

    fn try_from(parts: Parts) -> Result<Self, EvalError> {
        let classifier = Self(parts);
        classifier.validate()?;
        Ok(classifier)
    }
}

impl Classifier {
    /// The settings that it was trained with.
    pub fn learner(&self) -> &Learner {
        &self.0.learner
    }

    /// The number of columns that it takes.
    pub fn width(&self) -> usize {
        self.0.space.origin.len()
    }

    /// One more than the highest class index in training.
    pub fn class_count(&self) -> usize {
        self.0.classes.last().map_or(0, |last| last + 1)
    }

    /// The number of rows that it was trained on. Every [`Neighbor::row`] is below this.
    pub fn training_rows(&self) -> usize {
        self.0.references.training_rows
    }

    /// Why its solver stopped.
    pub fn stop(&self) -> Stop {
        self.0.stop
    }

    /// Set if the kernel was approximated.
    pub fn approximation(&self) -> Option<Approximation> {
        self.0.approximation
    }

    /// Checks that the parts fit together and that every number is in range.
    fn validate(&self) -> Result<(), EvalError> {
        let Parts { version, learner, classes, space, references, boundaries, .. } = &self.0;
        if *version != FORMAT_VERSION {
            return Err(EvalError::Version(*version));
        }
        let require = |holds, cause| if holds { Ok(()) } else { Err(EvalError::Damaged(cause)) };
        let in_range = |value: &f64| value.abs() < 1e100;
        require(
            classes.len() >= 2
                && classes.is_sorted_by(|a, b| a < b)
                && classes.iter().all(|&class| class < MAX_CLASSES),
            "its classes are out of order or range",
        )?;
        require(
            learner.check(self.width()).is_ok()
                || matches!(learner, Learner::Linear { .. }) && self.width() > 0,
            "its settings are out of range",
        )?;
        require(
            space.blocks == learner.blocks(self.width())
                && space.factors.len() == self.width()
                && space.origin.iter().chain(&space.factors).all(|value| value.abs() <= 1e31),
            "its scaling does not fit its columns",
        )?;
        require(references.is_valid(space, classes), "its reference rows do not fit the rest")?;
        let inputs = match learner {
            Learner::Linear { .. } => self.width(),
            Learner::Kernel { .. } => references.len(),
        };
        let is_sound = |term: &(u32, f64)| (term.0 as usize) < inputs && in_range(&term.1);
        require(
            boundaries.len() == classes.len() * (classes.len() - 1) / 2
                && boundaries
                    .iter()
                    .all(|one| in_range(&one.bias) && one.terms.iter().all(is_sound)),
            "its decision functions do not fit the rest",
        )
    }
}
