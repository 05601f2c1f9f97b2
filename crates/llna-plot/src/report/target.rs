//! One thing that was predicted, and the answers that the method gave.

use ndarray::Array2;

use crate::charts::curves::{Bin, Roc};
use crate::error::{
    PlotError, require_count, require_drawable, require_indices, require_shares, require_some,
    require_within,
};

/// A class or a number that was predicted for the networks.
#[derive(Debug, Clone, PartialEq)]
pub struct Target {
    /// Its name. A report's only target may have none.
    pub name: String,
    /// The method's answers for the networks that have this target.
    pub outcome: Outcome,
}

/// The answers for a target.
#[derive(Debug, Clone, PartialEq)]
pub enum Outcome {
    /// The target is a class.
    Classes(Classification),
    /// The target is a number.
    Numbers(Regression),
}

/// How the classes were told apart.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Classification {
    /// The name of each class.
    pub classes: Vec<String>,
    /// How many networks of a row's class were given a column's class, as a mean over the repeats.
    pub confusion: Array2<f64>,
    /// How each network fared.
    pub answers: Vec<Answer>,
    /// A curve for each class, or for one of two.
    pub roc: Vec<Roc>,
    /// The probabilities against what came true, from the lowest probability up.
    pub calibration: Vec<Bin>,
    /// The class whose probability `calibration` is about; `None` for each answer's own class.
    pub calibrated_class: Option<usize>,
}

/// A network's class, and how often it was missed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Answer {
    /// An index into the report's networks.
    pub network: usize,
    /// Its true class, as an index into [`Classification::classes`].
    pub class: usize,
    /// How often it was tested.
    pub tests: u32,
    /// How often it was misclassified.
    pub errors: u32,
    /// The wrong class that it was given most often.
    pub mistaken_for: Option<usize>,
}

/// How a number was predicted.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Regression {
    /// One for each network that was tested; at least one.
    pub predictions: Vec<Prediction>,
}

/// A network's number, and what a model that had not seen it predicted.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Prediction {
    /// An index into the report's networks.
    pub network: usize,
    /// The true value.
    pub actual: f64,
    /// The prediction.
    pub predicted: f64,
}

impl Target {
    /// How many networks have it.
    pub(super) fn networks(&self) -> usize {
        match &self.outcome {
            Outcome::Classes(classification) => classification.answers.len(),
            Outcome::Numbers(regression) => regression.predictions.len(),
        }
    }

    pub(super) fn check(&self, networks: usize) -> Result<(), PlotError> {
        match &self.outcome {
            Outcome::Classes(classification) => classification.check(networks),
            Outcome::Numbers(Regression { predictions }) => {
                require_some("predictions", predictions.len())?;
                require_indices("network", networks, predictions.iter().map(|one| one.network))?;
                let values = predictions.iter().flat_map(|one| [one.actual, one.predicted]);
                require_drawable("value", values)
            }
        }
    }
}

impl Answer {
    pub(super) fn is_mostly_wrong(&self) -> bool {
        self.errors > self.tests / 2
    }
}

impl Classification {
    fn check(&self, networks: usize) -> Result<(), PlotError> {
        let classes = self.classes.len();
        require_some("classes", classes)?;
        require_count("rows of the confusion matrix", classes, self.confusion.nrows())?;
        require_count("columns of the confusion matrix", classes, self.confusion.ncols())?;
        self.confusion.iter().try_for_each(|&count| require_within("count", 0.0..1e15, count))?;
        for answer in &self.answers {
            require_indices("network", networks, [answer.network])?;
            require_indices("class", classes, [answer.class, answer.mistaken_for.unwrap_or(0)])?;
            require_within("error count", 0.0..=answer.tests.into(), answer.errors.into())?;
        }
        let curves = self.roc.iter().map(|curve| curve.class);
        require_indices("class", classes, curves.chain(self.calibrated_class))?;
        for curve in &self.roc {
            require_shares("rate", curve.points.as_flattened().iter().copied())?;
        }
        let bins = self.calibration.iter().filter(|bin| bin.count > 0);
        require_shares("probability", bins.flat_map(|bin| [bin.predicted, bin.observed]))
    }

    /// The networks of each class, and whether each was mostly misclassified.
    pub(super) fn members(&self) -> Vec<Vec<(usize, bool)>> {
        let mut members = vec![Vec::new(); self.classes.len()];
        for answer in &self.answers {
            members[answer.class].push((answer.network, answer.is_mostly_wrong()));
        }
        members
    }

    /// The number of each class's networks that a repeat tests.
    pub(super) fn tested(&self) -> Vec<f64> {
        self.confusion.rows().into_iter().map(|row| row.sum()).collect()
    }
}
