//! The short way to a predictor of one target of classes.

use serde::{Deserialize, Serialize};

use super::parts::Parts;
use super::{Prediction, Predictor};
use crate::{Approximation, EvalError, Learner, Prepared, Rows, Stop, Target, Training};

/// Changes whenever the serialised form of a [`Classifier`] does.
const FORMAT_VERSION: u32 = 2;

/// A learner trained on the classes of all rows, each counting the same.
///
/// It can be stored with any serde format, bincode included. Decoding checks it, so a damaged
/// one is an error and never a later panic.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct Classifier {
    learner: Learner,
    predictor: Predictor,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    learner: Learner,
    parts: Parts,
}

/// Refuses another version before its content can be taken for damage.
fn known_version<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    match u32::deserialize(deserializer)? {
        FORMAT_VERSION => Ok(FORMAT_VERSION),
        other => Err(serde::de::Error::custom(EvalError::Version(other))),
    }
}

impl From<Classifier> for Stored {
    fn from(Classifier { learner, predictor }: Classifier) -> Self {
        Self { version: FORMAT_VERSION, learner, parts: predictor.to_parts() }
    }
}

impl TryFrom<Stored> for Classifier {
    type Error = EvalError;

    fn try_from(Stored { learner, parts, .. }: Stored) -> Result<Self, EvalError> {
        Ok(Self { learner, predictor: Predictor::from_parts(parts)? })
    }
}

impl Classifier {
    /// Trains `learner` on `rows`, whose classes are `classes`.
    pub fn fit(
        rows: &(impl Rows + ?Sized),
        classes: &[usize],
        learner: &Learner,
    ) -> Result<Self, EvalError> {
        let target = Target::classes(classes);
        let prepared = Prepared::new(rows, learner, &target)?;
        let predictor = Predictor::fit(rows, prepared, &[target], &Training::default())?;
        Ok(Self { learner: learner.clone(), predictor })
    }

    /// Classifies each row, with scores, probabilities and its nearest training rows.
    pub fn predict(&self, rows: &(impl Rows + ?Sized)) -> Result<Vec<Prediction>, EvalError> {
        self.predictions(&rows, true)
    }

    /// As [`Self::predict`], but without neighbours and novelty, which for the linear SVM are most
    /// of the work.
    pub fn decide(&self, rows: &(impl Rows + ?Sized)) -> Result<Vec<Prediction>, EvalError> {
        self.predictions(&rows, false)
    }

    /// Each row's class alone.
    pub fn classify(&self, rows: &(impl Rows + ?Sized)) -> Result<Vec<usize>, EvalError> {
        Ok(self.decide(rows)?.into_iter().map(|prediction| prediction.class).collect())
    }

    fn predictions(&self, rows: &dyn Rows, neighbors: bool) -> Result<Vec<Prediction>, EvalError> {
        let inferences = self.predictor.infer(rows, neighbors)?.into_iter();
        inferences.map(|inference| self.predictor.prediction(inference)).collect()
    }

    /// The settings that it was trained with.
    pub fn learner(&self) -> &Learner {
        &self.learner
    }

    /// The number of columns that it takes.
    pub fn width(&self) -> usize {
        self.predictor.width()
    }

    /// One more than the highest class index in training.
    pub fn class_count(&self) -> usize {
        self.predictor.heads()[0].class_count().unwrap_or(0)
    }

    /// The number of rows that it was trained on.
    pub fn training_rows(&self) -> usize {
        self.predictor.training_rows()
    }

    /// Why its solver stopped.
    pub fn stop(&self) -> Stop {
        self.predictor.heads()[0].stop
    }

    /// Set if the kernel was approximated.
    pub fn approximation(&self) -> Option<Approximation> {
        self.predictor.heads()[0].approximation
    }
}
