//! The libraries' hints, as the command's options.

use netio::Hint;

pub fn word(hint: &Hint) -> String {
    match hint {
        Hint::Format(format) => format!("--format {format}"),
        Hint::MinWeight(None) => "--min-weight".into(),
        Hint::MinWeight(Some(weight)) => format!("--min-weight {weight}"),
        Hint::Columns(columns) => format!("--columns {}", shell_word(columns)),
        Hint::Directed => "--directed".into(),
        Hint::ClassTable => "--labels FILE".into(),
        Hint::ClassFromName => "--class-from-name".into(),
        Hint::Id => "--id COLUMN".into(),
        Hint::Task => "--task classify or --task regress".into(),
        Hint::Target => "--target COLUMN".into(),
    }
}

/// A file's own text as one word that is safe to paste into a shell.
fn shell_word(text: &str) -> String {
    match text.chars().all(|c| c.is_alphanumeric() || ",._-".contains(c)) {
        true => text.into(),
        false => format!("'{}'", text.replace('\'', r"'\''")),
    }
}

/// An error with its causes.
pub fn describe(error: &anyhow::Error) -> String {
    llna::message_of(error.as_ref()).worded(word)
}
