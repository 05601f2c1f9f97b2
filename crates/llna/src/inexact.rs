//! Telling users where a result is not the exact one.

use llna_eval::{Approximation, Stop};

use crate::Host;

/// Says where the learner is not the exact one.
pub fn note_inexact(host: &dyn Host, approximation: Option<Approximation>, stop: Stop) {
    if let Some(Approximation { landmarks }) = approximation {
        host.note(&format!(
            "with so many networks the kernel is approximated, from a sample of {landmarks}"
        ));
    }
    if stop == Stop::IterationLimit {
        host.note("the SVM reached its iteration limit, so it may not be quite optimal");
    }
}
