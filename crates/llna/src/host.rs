//! What long-running work needs from the program that runs it.

use std::ops::ControlFlow;

use crate::Error;

/// Hears of progress, may cancel, and may keep checkpoints. `()` does none of these.
#[allow(unused_variables)]
pub trait Host: Sync {
    /// A stage of `total` units begins, and ends the one before.
    fn begin(&self, stage: &str, total: usize) {}

    /// Some units of the current stage are done. Called from any thread; breaking cancels.
    fn advance(&self, units: usize) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// Something that the user should know, in one sentence.
    fn note(&self, text: &str) {}

    /// A note with typed hints. A front overrides this to word them in its own terms.
    #[cfg(feature = "files")]
    fn advise(&self, message: &netio::Message) {
        self.note(&message.to_string());
    }

    /// What was last saved under `name`, which is a plain file name.
    fn load_checkpoint(&self, name: &str) -> Option<Vec<u8>> {
        None
    }

    /// Keeps `bytes` for a later run, or with `None` forgets them.
    fn save_checkpoint(&self, name: &str, bytes: Option<&[u8]>) {}
}

impl Host for () {}

/// [`Host::advance`], with a break as an error.
pub(crate) fn advance(host: &dyn Host, units: usize) -> Result<(), Error> {
    host.advance(units).continue_value().ok_or(Error::Cancelled)
}

/// A host that can still cancel, but shows nothing.
pub(crate) struct Quiet<'a>(pub &'a dyn Host);

impl Host for Quiet<'_> {
    fn advance(&self, _: usize) -> ControlFlow<()> {
        self.0.advance(0)
    }
}
