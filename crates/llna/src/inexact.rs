//! Telling users where a result is not the exact one.

use llna_eval::{Approximation, EXACT_KERNEL_ROWS, Stop};

use crate::Host;

/// Says where the SVM is not the exact one.
pub fn note_inexact(host: &dyn Host, approximation: Option<Approximation>, stop: Stop) {
    if let Some(Approximation { landmarks }) = approximation {
        host.note(&format!(
            "with more than {EXACT_KERNEL_ROWS} networks the kernel is approximated \
             (Nyström, {landmarks} landmarks)"
        ));
    }
    if stop == Stop::IterationLimit {
        host.note("the SVM reached its iteration limit, so it may not be quite optimal");
    }
}
