//! How measurements are printed.

use anyhow::Result;

use crate::console::print;
use crate::markdown::table;

pub fn show(title: &str, header: &[impl AsRef<str>], rows: &[Vec<String>]) -> Result<()> {
    print(format_args!("{title}\n\n{}", table(header, rows)))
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
