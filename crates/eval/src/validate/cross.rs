//! Plain cross-validation of classes.

use super::evaluation::Evaluation;
use super::out_of_fold::{Detail, Progress, answer_folds};
use crate::{EvalError, Folds, Learner, Prepared, Rows, Target, Training};

/// Trains `learner` on each fold's training rows and scores it on the fold's test rows.
///
/// `classes` gives each row's class, and every row counts the same. For numbers, several targets,
/// weights, groups or probabilities, see [`answer_folds`].
pub fn cross_validate(
    rows: &(impl Rows + ?Sized),
    classes: &[usize],
    folds: &Folds,
    learner: &Learner,
    progress: Progress,
) -> Result<Evaluation, EvalError> {
    let (targets, training) = ([Target::classes(classes)], Training::default());
    let prepared = Prepared::new(rows, learner, &targets[0])?;
    let answers = answer_folds(&prepared, &targets, folds, &training, Detail::Scores, progress)?;
    Evaluation::from_answers(&targets[0], folds, &answers[0])
}
