//! What is to be predicted, and how much each row counts.

use std::cmp::Reverse;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::EvalError;
use crate::error::expect_count;
use crate::limits::{MAX_CLASSES, MAX_VALUE};

/// Classes are imbalanced if the largest has more than this many times the rows of the smallest.
pub const IMBALANCE: usize = 5;

/// How many bands of a numeric target the folds share out evenly.
const BANDS: usize = 5;

/// One value for each row; `None` where it is not known.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Target {
    /// Class indices, below [`MAX_CLASSES`].
    Classes(Vec<Option<usize>>),
    /// Measurements.
    Numbers(Vec<Option<f64>>),
}

/// How much an error on each class counts.
#[derive(Debug, Clone, Default, PartialEq)]
pub enum ClassWeight {
    /// Every row counts the same.
    #[default]
    None,
    /// `Balanced` if the training rows are imbalanced (see [`IMBALANCE`]), and otherwise `None`.
    Auto,
    /// Every class counts the same, however few its rows.
    Balanced,
    /// A positive weight for each class index.
    Given(Vec<f64>),
}

impl Target {
    /// Classes without gaps.
    pub fn classes(classes: &[usize]) -> Self {
        Self::Classes(classes.iter().copied().map(Some).collect())
    }

    /// Numbers without gaps.
    pub fn numbers(numbers: &[f64]) -> Self {
        Self::Numbers(numbers.iter().copied().map(Some).collect())
    }

    /// The number of rows, known or not.
    pub fn rows(&self) -> usize {
        match self {
            Self::Classes(classes) => classes.len(),
            Self::Numbers(numbers) => numbers.len(),
        }
    }

    /// A row's class, if it has one.
    pub fn class(&self, row: usize) -> Option<usize> {
        if let Self::Classes(classes) = self { *classes.get(row)? } else { None }
    }

    /// A row's number or class index, if it is known.
    pub fn value(&self, row: usize) -> Option<f64> {
        match self {
            Self::Classes(_) => self.class(row).map(|class| class as f64),
            Self::Numbers(numbers) => *numbers.get(row)?,
        }
    }

    /// The rows whose values are known, ascending.
    pub fn known(&self) -> Vec<usize> {
        (0..self.rows()).filter(|&row| self.value(row).is_some()).collect()
    }

    /// One more than the highest class index; `None` for numbers.
    pub fn class_count(&self) -> Option<usize> {
        let Self::Classes(classes) = self else { return None };
        Some(classes.iter().flatten().max().map_or(0, |last| last.saturating_add(1)))
    }

    /// Whether these are classes, of which one is [much](IMBALANCE) rarer than another. A class of
    /// one row does not count, as it cannot be both learnt and tested.
    pub fn is_imbalanced(&self) -> bool {
        let Self::Classes(classes) = self else { return false };
        let mut sizes = class_sizes(classes.iter().flatten().copied()).unwrap_or_default();
        sizes.retain(|&size| size > 1);
        is_imbalanced(&sizes)
    }

    /// The values at `rows`, in that order.
    ///
    /// # Panics
    ///
    /// As indexing does, if it lacks one of the rows.
    pub fn picked(&self, rows: &[usize]) -> Self {
        match self {
            Self::Classes(classes) => Self::Classes(rows.iter().map(|&r| classes[r]).collect()),
            Self::Numbers(numbers) => Self::Numbers(rows.iter().map(|&r| numbers[r]).collect()),
        }
    }

    /// What folds should share out evenly: each row's class, or its band of the numbers. Rows
    /// without a value form a stratum of their own.
    pub fn strata(&self) -> Vec<usize> {
        match self {
            Self::Classes(classes) => {
                let unknown = self.class_count().unwrap_or(0);
                classes.iter().map(|class| class.unwrap_or(unknown)).collect()
            }
            Self::Numbers(numbers) => {
                let mut sorted: Vec<f64> = numbers.iter().flatten().copied().collect();
                sorted.sort_unstable_by(f64::total_cmp);
                let band = |value| sorted.partition_point(|&x| x < value) * BANDS / sorted.len();
                numbers.iter().map(|number| number.map_or(BANDS, band)).collect()
            }
        }
    }

    /// Checks that there is something to learn from `rows` rows.
    pub(crate) fn check(&self, rows: usize) -> Result<(), EvalError> {
        match self {
            Self::Classes(classes) => {
                expect_count("class entries", rows, classes.len())?;
                class_sizes(classes.iter().flatten().copied()).map(drop)
            }
            Self::Numbers(numbers) => {
                expect_count("target entries", rows, numbers.len())?;
                let known = || numbers.iter().flatten();
                if let Some(bad) = known().find(|number| !(0.0..=MAX_VALUE).contains(&number.abs()))
                {
                    return Err(EvalError::parameter(
                        "a target",
                        format!("within ±{MAX_VALUE:e}"),
                        bad,
                    ));
                }
                match known().count() {
                    few @ ..2 => {
                        Err(EvalError::parameter("the number of targets", "at least 2", few))
                    }
                    _ => Ok(()),
                }
            }
        }
    }
}

impl FromStr for ClassWeight {
    type Err = EvalError;

    fn from_str(name: &str) -> Result<Self, EvalError> {
        match name {
            "none" => Ok(Self::None),
            "auto" => Ok(Self::Auto),
            "balanced" => Ok(Self::Balanced),
            _ => Err(EvalError::parameter("the class weight", "auto, none or balanced", name)),
        }
    }
}

impl ClassWeight {
    /// Each class's weight, given the total weight of its training rows; `None` if all are equal.
    pub fn of_classes(&self, totals: &[f64]) -> Option<Vec<f64>> {
        let sizes: Vec<usize> =
            totals.iter().map(|total| (total * 1024.0).round() as usize).collect();
        let present = totals.iter().filter(|&&total| total > 0.0).count() as f64;
        let each = totals.iter().sum::<f64>() / present;
        let balanced = || totals.iter().map(|&t| if t > 0.0 { each / t } else { 1.0 }).collect();
        match self {
            Self::None => None,
            Self::Auto => is_imbalanced(&sizes).then(balanced),
            Self::Balanced => Some(balanced()),
            Self::Given(weights) => Some(weights.clone()),
        }
    }

    pub(crate) fn check(&self, target: &Target) -> Result<(), EvalError> {
        let (Self::Given(weights), Some(classes)) = (self, target.class_count()) else {
            return Ok(());
        };
        expect_count("class weights", classes, weights.len())?;
        match weights.iter().find(|weight| !(1e-9..=1e9).contains(*weight)) {
            Some(bad) => Err(EvalError::parameter("a class weight", "from 1e-9 to 1e9", bad)),
            None => Ok(()),
        }
    }
}

fn is_imbalanced(sizes: &[usize]) -> bool {
    let present = || sizes.iter().filter(|&&size| size > 0);
    present()
        .max()
        .zip(present().min())
        .is_some_and(|(&most, &least)| most > least.saturating_mul(IMBALANCE))
}

/// The number of samples of each class index, once there are enough classes and not too many.
pub(crate) fn class_sizes(
    classes: impl IntoIterator<Item = usize, IntoIter: Clone>,
) -> Result<Vec<usize>, EvalError> {
    let classes = classes.into_iter();
    let count = classes.clone().max().map_or(0, |last| last.saturating_add(1));
    if count > MAX_CLASSES {
        return Err(EvalError::TooManyClasses(count));
    }
    let mut sizes = vec![0; count];
    classes.for_each(|class| sizes[class] += 1);
    match sizes.iter().filter(|&&size| size > 0).count() {
        present @ ..2 => Err(EvalError::TooFewClasses(present)),
        _ => Ok(sizes),
    }
}

/// The index of the largest count, the lowest of equals.
pub(crate) fn first_largest(counts: &[usize]) -> usize {
    (0..counts.len()).min_by_key(|&index| Reverse(counts[index])).unwrap_or(0)
}
