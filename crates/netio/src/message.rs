//! Errors' and notes' words, with typed hints in place of the names of options.
//!
//! The command calls an option `--format edgelist` and Python calls it `format="edgelist"`. So a
//! [`Message`] holds a [`Hint`] there, and each front passes its own [`Wording`].

use std::fmt;

use crate::format::Format;

/// A setting that a message suggests or blames. It is worded as a noun.
#[derive(Debug, Clone, PartialEq)]
pub enum Hint {
    /// Reading the file as this format.
    Format(Format),
    /// The threshold on weights, perhaps with a value.
    MinWeight(Option<f64>),
    /// Choosing a table's columns; here those to choose, with commas between.
    Columns(String),
    /// Taking edges as directed.
    Directed,
    /// A table of each network's class.
    ClassTable,
    /// Taking each network's class from its name.
    ClassFromName,
    /// The column that names the networks.
    Id,
    /// The columns that hold what is to be predicted.
    Target,
    /// Whether that is classes or numbers.
    Task,
}

/// The neutral wording, for Rust programs.
impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Format(format) => write!(f, "the format {format}"),
            Self::MinWeight(None) => f.write_str("the minimum weight"),
            Self::MinWeight(Some(weight)) => write!(f, "a minimum weight of {weight}"),
            Self::Columns(columns) => write!(f, "the columns {columns}"),
            Self::Directed => f.write_str("the directed reading"),
            Self::ClassTable => f.write_str("a table of classes"),
            Self::ClassFromName => f.write_str("classes from names"),
            Self::Id => f.write_str("the id option"),
            Self::Task => f.write_str("the task"),
            Self::Target => f.write_str("the target option"),
        }
    }
}

/// How a front words hints.
pub type Wording = fn(&Hint) -> String;

/// A sentence that may hold hints. `Display` words them neutrally.
///
/// ```
/// use netio::{Format, Hint, Message};
///
/// let message = Message::from("this is no matrix").hint("; choose ", Hint::Format(Format::Sif));
/// assert_eq!(message.to_string(), "this is no matrix; choose the format sif");
/// assert_eq!(message.worded(|_| "SIF".into()), "this is no matrix; choose SIF");
/// ```
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Message {
    text: String,
    /// Each hint, after its place in the text.
    hints: Vec<(usize, Hint)>,
}

impl Message {
    /// Appends `words`, then `hint`.
    pub fn hint(mut self, words: &str, hint: Hint) -> Self {
        self.text.push_str(words);
        self.hints.push((self.text.len(), hint));
        self
    }

    /// Appends text or another message.
    pub fn then(mut self, more: impl Into<Self>) -> Self {
        let (more, start) = (more.into(), self.text.len());
        self.text.push_str(&more.text);
        self.hints.extend(more.hints.into_iter().map(|(at, hint)| (start + at, hint)));
        self
    }

    /// The hints, in order.
    pub fn hints(&self) -> impl Iterator<Item = &Hint> {
        self.hints.iter().map(|(_, hint)| hint)
    }

    /// The sentence, with each hint in a front's own terms.
    pub fn worded(&self, wording: Wording) -> String {
        let (mut sentence, mut done) = (String::new(), 0);
        for (at, hint) in &self.hints {
            sentence += &self.text[done..*at];
            sentence += &wording(hint);
            done = *at;
        }
        sentence + &self.text[done..]
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self { text, hints: Vec::new() }
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Hint> for Message {
    fn from(hint: Hint) -> Self {
        Self::default().hint("", hint)
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(Hint::to_string))
    }
}

impl std::error::Error for Message {}
