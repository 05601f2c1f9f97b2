//! The libraries' hints, as the command's options.

use netio::Hint;

pub fn word(hint: &Hint) -> String {
    match hint {
        Hint::Format(format) => format!("--format {format}"),
        Hint::MinWeight(None) => "--min-weight".into(),
        Hint::MinWeight(Some(weight)) => format!("--min-weight {weight}"),
        Hint::ClassTable => "--labels FILE".into(),
    }
}

/// An error with its causes.
pub fn describe(error: &anyhow::Error) -> String {
    llna::message_of(error.as_ref()).worded(word)
}
