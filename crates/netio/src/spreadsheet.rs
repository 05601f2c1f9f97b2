//! Text that stays text in a spreadsheet.

use std::borrow::Cow;

use crate::text::number;

/// Whether a spreadsheet would run `text` as a formula, now or once its apostrophes are gone.
fn needs_guard(text: &str) -> bool {
    let bare = text.trim_start_matches('\'');
    let is_plain_number = bare.ends_with(|c: char| c.is_ascii_digit()) && number(bare).is_some();
    bare.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r']) && !is_plain_number
}

/// `text` for a CSV cell: behind an apostrophe if a spreadsheet would run it as a formula.
pub fn spreadsheet_text(text: &str) -> Cow<'_, str> {
    if needs_guard(text) { format!("'{text}").into() } else { text.into() }
}

/// Undoes [`spreadsheet_text`].
pub(crate) fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| needs_guard(text)).unwrap_or(cell)
}
