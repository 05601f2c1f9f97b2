//! Telling users where a result is not the exact one.

use llna_eval::{Approximation, Stop};

use crate::Host;

/// Says where the learner is not the exact one.
pub fn note_inexact(host: &dyn Host, approximation: Option<Approximation>, stop: Stop) {
    if let Some(Approximation { landmarks }) = approximation {
        host.note(&format!(
            "with so many networks the learner is approximated: one on a sample of {landmarks} is \
             blended with one on each network's nearest"
        ));
    }
    if stop == Stop::IterationLimit {
        host.note("the SVM reached its iteration limit, so it may not be quite optimal");
    }
}
