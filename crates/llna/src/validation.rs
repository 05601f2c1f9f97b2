//! The paper's plain protocol: every network counts the same, and folds are taken as they come.

use std::sync::Once;

use llna_eval::{Evaluation, Folds, Learner, Rows};

use crate::{Error, Host};

/// [`llna_eval::cross_validate`], with its progress told to a `host`.
pub fn cross_validate(
    rows: &dyn Rows,
    classes: &[usize],
    folds: &Folds,
    learner: &Learner,
    host: &dyn Host,
) -> Result<Evaluation, Error> {
    // Until the first fold is done, the stage is still that of describing the rows.
    let begun = Once::new();
    let fold_done = || {
        begun.call_once(|| host.begin("Cross-validating", folds.len()));
        host.advance(1)
    };
    Ok(llna_eval::cross_validate(rows, classes, folds, learner, &fold_done)?)
}
