//! GML: nested lists of keys and values.

use std::borrow::Cow;

use quick_xml::escape::unescape;

use super::declared::Declared;
use crate::builder::weight;
use crate::error::{Fault, Parsed, quoted};
use crate::limits::{self, MAX_DEPTH};
use crate::network::Network;
use crate::options::ReadOptions;

struct Parser<'a> {
    text: &'a str,
    at: usize,
    depth: usize,
}

/// A key, with its value or `None` for a list that has just opened.
type Pair<'a> = (&'a str, Option<&'a str>);

pub(super) fn read(text: &str, options: &ReadOptions) -> Parsed<Vec<Network>> {
    let mut parser = Parser { text, at: 0, depth: 0 };
    let graphs =
        parser.graphs(options).map_err(|fault| fault.at_offset(text.as_bytes(), parser.at))?;
    graphs.into_iter().map(Declared::finish).collect()
}

/// Writers spell other letters than ASCII as entities, but some leave a bare `&`.
fn decoded(value: &str) -> Cow<'_, str> {
    unescape(value).unwrap_or(value.into())
}

impl<'a> Parser<'a> {
    fn graphs<'o>(&mut self, options: &'o ReadOptions) -> Parsed<Vec<Declared<'o>>> {
        let mut graphs = Vec::new();
        while let Some(pair) = self.pair()? {
            match pair {
                ("graph", None) => {
                    graphs.push(self.graph(Declared::new(self.text, graphs.len(), options))?)
                }
                (_, None) => self.skip_list()?,
                _ => {}
            }
        }
        Ok(graphs)
    }

    fn graph<'o>(&mut self, mut found: Declared<'o>) -> Parsed<Declared<'o>> {
        while let Some(pair) = self.pair()? {
            match pair {
                ("node", None) => self.node(&mut found)?,
                ("edge", None) => self.edge(&mut found)?,
                ("directed", Some(value)) => found.builder.directed = value != "0",
                (_, None) => self.skip_list()?,
                _ => {}
            }
        }
        Ok(found)
    }

    fn node(&mut self, found: &mut Declared) -> Parsed<()> {
        let (mut id, mut name, mut label) = (None, None, None);
        while let Some((key, value)) = self.scalar()? {
            match key {
                "id" => id = Some(value),
                "label" => name = Some(value),
                "name" => name = name.or(Some(value)),
                _ => {}
            }
            if found.builder.labels_by(key) {
                label = Some(value);
            }
        }
        let node = found.declare(id)?;
        name.into_iter().for_each(|name| found.name(node, &decoded(name)));
        label.into_iter().for_each(|label| found.builder.label(node, &decoded(label)));
        Ok(())
    }

    fn edge(&mut self, found: &mut Declared) -> Parsed<()> {
        let (mut source, mut target, mut strength) = (None, None, None);
        while let Some((key, value)) = self.scalar()? {
            match key {
                "source" => source = Some(value),
                "target" => target = Some(value),
                "weight" | "Weight" => strength = Some(weight(value)?),
                // Newman's files and Gephi call the weight so.
                "value" => strength = strength.or(weight(value).ok()),
                _ => {}
            }
        }
        found.edge([source, target], strength)
    }

    /// The next pair of this list whose value is no list.
    #[inline]
    fn scalar(&mut self) -> Parsed<Option<(&'a str, &'a str)>> {
        loop {
            match self.pair()? {
                Some((_, None)) => self.skip_list()?,
                Some((key, Some(value))) => return Ok(Some((key, value))),
                None => return Ok(None),
            }
        }
    }

    fn skip_list(&mut self) -> Parsed<()> {
        let depth = self.depth;
        while self.depth >= depth {
            self.pair()?;
        }
        Ok(())
    }

    /// The next pair; `None` where the list closes or the file ends.
    #[inline]
    fn pair(&mut self) -> Parsed<Option<Pair<'a>>> {
        let truncated = || Fault::new("the file is truncated: it ends before the closing ]");
        let key = match self.token()? {
            "" if self.depth == 0 => return Ok(None),
            "" => return Err(truncated()),
            "]" if self.depth > 0 => {
                self.depth -= 1;
                return Ok(None);
            }
            key if key.starts_with(|c: char| c.is_alphabetic() || c == '_') => key,
            other => {
                return Err(Fault::new(format!("expected a GML key, found {}", quoted(other))));
            }
        };
        match self.token()? {
            "" => Err(truncated()),
            "]" => Err(Fault::new(format!("the key {} has no value", quoted(key)))),
            "[" => {
                self.depth += 1;
                limits::check(self.depth, MAX_DEPTH, "levels of nesting")?;
                Ok(Some((key, None)))
            }
            value => {
                Ok(Some((key, Some(value.strip_prefix('"').map_or(value, |v| &v[..v.len() - 1])))))
            }
        }
    }

    /// A bracket, a string with its quotes or a word; empty at the end.
    #[inline]
    fn token(&mut self) -> Parsed<&'a str> {
        loop {
            let rest = self.text[self.at..].trim_ascii_start();
            self.at = self.text.len() - rest.len();
            let bytes = rest.as_bytes();
            let length = match bytes.first() {
                None => 0,
                Some(b'#') => {
                    self.at += memchr::memchr2(b'\n', b'\r', bytes).unwrap_or(bytes.len());
                    continue;
                }
                Some(b'[' | b']') => 1,
                Some(b'"') => {
                    let end = memchr::memchr(b'"', &bytes[1..]);
                    2 + end.ok_or_else(|| Fault::new("a quote opens here and is never closed"))?
                }
                Some(_) => {
                    let ends =
                        |byte: &u8| byte.is_ascii_whitespace() || matches!(byte, b'[' | b']');
                    bytes.iter().position(ends).unwrap_or(bytes.len())
                }
            };
            self.at += length;
            return Ok(&rest[..length]);
        }
    }
}
