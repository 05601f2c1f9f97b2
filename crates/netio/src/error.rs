//! Errors, and the pieces that their messages share.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use crate::message::{Hint, Message};

/// The result of reading or writing a file.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a file could not be read or written. `Display` gives the whole story on one line.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The operating system refused.
    #[error("{}: {error}", path.display())]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// What the operating system said.
        error: io::Error,
    },
    /// The content is malformed, ambiguous or past a limit.
    #[error("{}", self.message())]
    Invalid {
        /// The file or folder.
        path: PathBuf,
        /// The line, from 1, if one is to blame.
        line: Option<usize>,
        /// What is wrong.
        cause: Message,
    },
}

impl Error {
    /// What `Display` says, with its typed hints.
    pub fn message(&self) -> Message {
        match self {
            Self::Io { .. } => self.to_string().into(),
            Self::Invalid { path, line, cause } => {
                let line = line.map_or(String::new(), |line| format!(", line {line}"));
                Message::from(format!("{}{line}: ", path.display())).then(cause.clone())
            }
        }
    }

    /// An adapter for `map_err` that adds the path.
    pub(crate) fn io(path: &Path) -> impl FnOnce(io::Error) -> Self + '_ {
        move |error| Self::Io { path: path.into(), error }
    }

    pub(crate) fn invalid(path: &Path, cause: impl Display) -> Self {
        Fault::new(cause).in_file(path)
    }
}

/// A flaw in some text. Parsers know no paths, so their callers turn it into an [`Error`].
#[derive(Debug, Clone)]
pub(crate) struct Fault {
    line: Option<usize>,
    pub cause: Message,
}

pub(crate) type Parsed<T> = Result<T, Fault>;

impl Fault {
    #[cold]
    pub fn new(cause: impl Display) -> Self {
        Self { line: None, cause: cause.to_string().replace(char::is_control, " ").into() }
    }

    /// Appends `words`, then `hint`.
    #[cold]
    pub fn hint(self, words: &str, hint: Hint) -> Self {
        Self { cause: self.cause.hint(words, hint), ..self }
    }

    /// Appends text or a message.
    #[cold]
    pub fn then(self, more: impl Into<Message>) -> Self {
        Self { cause: self.cause.then(more), ..self }
    }

    #[cold]
    pub fn at(line: usize, cause: impl Display) -> Self {
        Self::new(cause).on_line(line)
    }

    /// Blames `line`, unless a line is known already.
    pub fn on_line(self, line: usize) -> Self {
        Self { line: self.line.or(Some(line)), ..self }
    }

    /// For a fault in a part of a file, which has `lines` more above it.
    pub fn below(self, lines: usize) -> Self {
        Self { line: self.line.map(|line| line + lines), ..self }
    }

    /// Blames the line that holds the byte at `offset`.
    pub fn at_offset(self, text: &[u8], offset: usize) -> Self {
        self.on_line(1 + memchr::memchr_iter(b'\n', &text[..offset.min(text.len())]).count())
    }

    pub fn in_file(self, path: &Path) -> Error {
        Error::Invalid { path: path.into(), line: self.line, cause: self.cause }
    }
}

/// A user's text for a message: in quotes, and cut if long.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((cut, _)) => format!("{:?}...", &text[..cut]),
        None => format!("{text:?}"),
    }
}

/// The first few items, and how many more there are.
pub(crate) fn some_of<T: AsRef<str>>(items: &[T]) -> String {
    const SHOWN: usize = 10;
    let shown: Vec<&str> = items.iter().take(SHOWN).map(T::as_ref).collect();
    match items.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// "1 edge" or "2 edges".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
