//! The measures of a method's answers, and how each is worded.

use crate::draw::numbers::{percent, significant};
use crate::error::{PlotError, require_drawable, require_shares};

/// What a figure measures.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Measure {
    /// The share of right answers, from 0 to 1.
    #[default]
    Accuracy,
    /// The mean of the classes' recalls, from 0 to 1.
    BalancedAccuracy,
    /// The area under the ROC curve.
    Auc,
    /// The area under the curve of precision and recall.
    AveragePrecision,
    /// The root mean square error.
    Rmse,
    /// The mean absolute error.
    Mae,
    /// The share of the variance that is explained.
    R2,
}

impl Measure {
    /// Its heading, its name inside a sentence, and what it means.
    fn words(self) -> [&'static str; 3] {
        match self {
            Self::Accuracy => {
                ["Accuracy", "accuracy", "the share of networks that were given their own class."]
            }
            Self::BalancedAccuracy => [
                "Balanced accuracy",
                "balanced accuracy",
                "the share of each class that was recognised, averaged so that a rare class counts \
                 as much as a common one.",
            ],
            Self::Auc => [
                "ROC-AUC",
                "ROC-AUC",
                "the chance that a member of a class is ranked above a network outside it. \
                 Guessing gives 0.5.",
            ],
            Self::AveragePrecision => [
                "Average precision",
                "average precision",
                "how pure the top of the ranking for a class is. Guessing gives the class’s share \
                 of the networks.",
            ],
            Self::Rmse => [
                "RMSE",
                "typical error (RMSE)",
                "the root of the mean squared error, in the target’s units. Lower is better.",
            ],
            Self::Mae => [
                "MAE",
                "mean error (MAE)",
                "the mean size of the errors, in the target’s units. Lower is better.",
            ],
            Self::R2 => [
                "R²",
                "R²",
                "the share of the target’s variance that the predictions explain. Always \
                 answering with the mean gives 0.",
            ],
        }
    }

    pub(super) fn heading(self) -> &'static str {
        self.words()[0]
    }

    pub(super) fn noun(self) -> &'static str {
        self.words()[1]
    }

    pub(super) fn meaning(self) -> &'static str {
        self.words()[2]
    }

    pub(super) fn is_percentage(self) -> bool {
        matches!(self, Self::Accuracy | Self::BalancedAccuracy)
    }

    /// 1 if more is better, and −1 if less is.
    pub(super) fn sign(self) -> f64 {
        if matches!(self, Self::Rmse | Self::Mae) { -1.0 } else { 1.0 }
    }

    /// `value` in the units of the page's axes.
    pub(super) fn plotted(self, value: f64) -> f64 {
        if self.is_percentage() { 100.0 * value } else { value }
    }

    pub(super) fn format(self, value: f64) -> String {
        match self {
            Self::Accuracy | Self::BalancedAccuracy => percent(value, 1) + "%",
            Self::Rmse | Self::Mae => significant(value, 3),
            _ => format!("{value:.3}").replace("-0.000", "0.000").replace('-', "−"),
        }
    }

    pub(super) fn format_interval(self, [low, high]: [f64; 2]) -> String {
        format!("{} to {}", self.format(low), self.format(high))
    }

    /// A lead, with its sign; of percentages, in points.
    pub(super) fn format_lead(self, lead: f64) -> String {
        let size = match self.is_percentage() {
            true => format!("{:.1}", 100.0 * lead.abs()),
            false => self.format(lead.abs()),
        };
        format!("{}{size}", if lead < 0.0 { "−" } else { "+" })
    }

    pub(super) fn check(self, value: f64) -> Result<(), PlotError> {
        match self {
            Self::Rmse | Self::Mae | Self::R2 => require_drawable("score", [value]),
            _ => require_shares("score", [value]),
        }
    }
}
