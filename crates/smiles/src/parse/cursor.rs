//! A place in the text.

use crate::error::{Cause, SmilesError};

pub(super) struct Cursor<'a> {
    text: &'a str,
    /// A byte offset. It moves only over ASCII, so it stays on a character's boundary.
    pub at: usize,
}

impl<'a> Cursor<'a> {
    /// Starts after any leading space.
    pub fn new(text: &'a str) -> Self {
        let text = text.trim_end();
        Self { text, at: text.len() - text.trim_start().len() }
    }

    pub fn bytes(&self) -> &'a [u8] {
        self.text.as_bytes()
    }

    pub fn rest(&self) -> &'a [u8] {
        &self.bytes()[self.at..]
    }

    pub fn peek(&self) -> Option<u8> {
        self.bytes().get(self.at).copied()
    }

    /// Steps over `expected` if it comes next.
    pub fn eat(&mut self, expected: u8) -> bool {
        let found = self.peek() == Some(expected);
        self.at += usize::from(found);
        found
    }

    /// Reads a number of at most `most_digits` digits, if one comes next. It saturates.
    pub fn number(&mut self, most_digits: usize) -> Option<u32> {
        let digits = self.rest().iter().take(most_digits).take_while(|byte| byte.is_ascii_digit());
        let values = digits.inspect(|_| self.at += 1).map(|digit| u32::from(digit - b'0'));
        values.reduce(|tens, units| tens.saturating_mul(10).saturating_add(units))
    }

    pub fn char_at(&self, at: usize) -> char {
        self.text[at..].chars().next().unwrap_or(' ')
    }

    pub fn error(&self, at: usize, cause: Cause) -> SmilesError {
        SmilesError { column: self.text[..at].chars().count() + 1, cause }
    }

    /// The error for a next character that the grammar does not allow.
    pub fn unexpected(&self) -> SmilesError {
        let cause = match self.char_at(self.at) {
            '>' => Cause::Reaction,
            found if found.is_whitespace() => Cause::Space,
            found => Cause::Unexpected(found),
        };
        self.error(self.at, cause)
    }
}
