//! Results on stdout; progress and notes on stderr.

use std::fmt::Display;
use std::io::Write;
use std::ops::ControlFlow;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use llna::Host;

pub fn print(text: impl Display) -> Result<()> {
    Ok(writeln!(std::io::stdout(), "{text}")?)
}

/// The [`Host`] of a task.
pub struct Terminal(ProgressBar);

impl Default for Terminal {
    fn default() -> Self {
        let style = ProgressStyle::with_template("{msg:24} {wide_bar} {pos}/{len}");
        let bar = ProgressBar::no_length().with_style(style.expect("a constant template"));
        Self(bar.with_finish(ProgressFinish::AndClear))
    }
}

impl Terminal {
    /// Takes the bar off the screen, before results are printed.
    pub fn clear(&self) {
        self.0.finish_and_clear();
    }
}

impl Host for Terminal {
    fn begin(&self, stage: &str, total: usize) {
        self.0.reset();
        self.0.clone().with_message(stage.to_owned()).set_length(total as u64);
    }

    fn advance(&self, units: usize) -> ControlFlow<()> {
        self.0.inc(units as u64);
        ControlFlow::Continue(())
    }

    fn note(&self, text: &str) {
        let text = text.replace(char::is_control, " ");
        let _ = self.0.suspend(|| writeln!(std::io::stderr(), "note: {text}"));
    }
}
