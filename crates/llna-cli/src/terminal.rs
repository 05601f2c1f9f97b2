//! Progress and notes on stderr, and checkpoints on disk.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, Once};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use llna::Host;

use crate::output::printable;

/// The [`Host`] of a command. Its progress bar shows only where stderr is a terminal.
pub struct Terminal {
    bar: ProgressBar,
    notes: Mutex<Vec<String>>,
    checkpoints: Option<PathBuf>,
    checkpoint_failure: Once,
}

impl Default for Terminal {
    /// A terminal that keeps no checkpoints.
    fn default() -> Self {
        Self::new(None)
    }
}

impl Terminal {
    pub fn new(checkpoints: Option<PathBuf>) -> Self {
        let bar = ProgressBar::with_draw_target(None, ProgressDrawTarget::stderr_with_hz(10));
        let template = "{msg:24} {wide_bar} {percent:>3}%  {eta:>3} left";
        bar.set_style(ProgressStyle::with_template(template).expect("a constant template"));
        Self { bar, notes: Mutex::default(), checkpoints, checkpoint_failure: Once::new() }
    }

    /// Takes the bar off the screen, before results are printed.
    pub fn clear(&self) {
        self.bar.finish_and_clear();
    }

    /// Every note so far.
    pub fn notes(&self) -> Vec<String> {
        self.notes.lock().map_or_else(|_| Vec::new(), |notes| notes.clone())
    }

    pub fn checkpoint_folder(&self) -> Option<&Path> {
        self.checkpoints.as_deref()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.clear();
    }
}

impl Host for Terminal {
    fn begin(&self, stage: &str, total: usize) {
        self.bar.reset();
        self.bar.set_length(total as u64);
        self.bar.set_message(printable(stage));
    }

    fn advance(&self, units: usize) -> ControlFlow<()> {
        self.bar.inc(units as u64);
        ControlFlow::Continue(())
    }

    fn note(&self, text: &str) {
        // A closed stderr is no reason to give up the work.
        let _ = self.bar.suspend(|| writeln!(std::io::stderr(), "note: {}", printable(text)));
        if let Ok(mut notes) = self.notes.lock() {
            notes.push(text.into());
        }
    }

    fn advise(&self, message: &netio::Message) {
        self.note(&message.worded(crate::hints::word));
    }

    fn load_checkpoint(&self, name: &str) -> Option<Vec<u8>> {
        std::fs::read(self.checkpoints.as_ref()?.join(name)).ok()
    }

    fn save_checkpoint(&self, name: &str, bytes: Option<&[u8]>) {
        let Some(folder) = &self.checkpoints else { return };
        let Some(bytes) = bytes else {
            // A short search never saved one.
            let _ = std::fs::remove_file(folder.join(name));
            return;
        };
        if let Err(error) = crate::output::write_in(folder, name, bytes) {
            let text = format!("an interrupted search will not resume: {error:#}");
            self.checkpoint_failure.call_once(|| self.note(&text));
        }
    }
}
