//! How measurements are printed and kept.

use std::sync::{Mutex, PoisonError};

use anyhow::Result;

use crate::console::print;
use crate::markdown::table;

static SHOWN: Mutex<Vec<String>> = Mutex::new(Vec::new());

pub fn show(title: &str, header: &[impl AsRef<str>], rows: &[Vec<String>]) -> Result<()> {
    let text = format!("{title}\n\n{}", table(header, rows));
    SHOWN.lock().unwrap_or_else(PoisonError::into_inner).push(text.clone());
    print(text)
}

/// The tables that were shown since the last call.
pub fn take_shown() -> Vec<String> {
    std::mem::take(&mut SHOWN.lock().unwrap_or_else(PoisonError::into_inner))
}

pub fn ratio(slower: f64, faster: f64) -> String {
    format!("{:.1}×", slower / faster)
}

/// Seconds, to about three digits in a fitting unit.
pub fn duration(seconds: f64) -> String {
    match seconds {
        ..1e-3 => format!("{:.0} µs", seconds * 1e6),
        ..0.01 => format!("{:.1} ms", seconds * 1e3),
        ..1.0 => format!("{:.0} ms", seconds * 1e3),
        _ => format!("{seconds:.1} s"),
    }
}
