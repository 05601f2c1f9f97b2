//! GML: nested lists of keys and values.

use std::borrow::Cow;

use quick_xml::escape::unescape;

use super::declared::Declared;
use crate::builder::weight;
use crate::error::{Fault, Parsed, quoted};
use crate::limits::{self, MAX_DEPTH};
use crate::options::Choices;
use crate::raw::{Listing, RawNetwork};
use crate::text::number_or_truth;

struct Parser<'a> {
    text: &'a str,
    at: usize,
    depth: usize,
    /// The wanted attributes of the node or edge that is being read.
    chosen: Vec<(&'a str, Cow<'a, str>)>,
}

/// A key, with its value or `None` for a list that has just opened.
type Pair<'a> = (&'a str, Option<&'a str>);

pub(super) fn read(text: &str, choices: Choices) -> Parsed<Vec<RawNetwork>> {
    let mut parser = Parser { text, at: 0, depth: 0, chosen: Vec::new() };
    let graphs = parser.graphs(choices);
    graphs.map_err(|fault| fault.at_offset(text.as_bytes(), parser.at))?.into_iter().collect()
}

/// Writers spell other letters than ASCII as entities, but some leave a bare `&`.
fn decoded(value: &str) -> Cow<'_, str> {
    unescape(value).unwrap_or(value.into())
}

impl<'a> Parser<'a> {
    /// A fault of a whole graph has no line, so it stays in the list.
    fn graphs(&mut self, choices: Choices) -> Parsed<Vec<Parsed<RawNetwork>>> {
        let mut graphs = Vec::new();
        while let Some(pair) = self.pair()? {
            match pair {
                ("graph", None) => {
                    let mut found = Declared::new(self.text, graphs.len(), choices)?;
                    self.graph(&mut found)?;
                    graphs.push(found.finish());
                }
                (_, None) => self.skip_list()?,
                _ => {}
            }
        }
        Ok(graphs)
    }

    fn graph(&mut self, found: &mut Declared) -> Parsed<()> {
        found.builder.listing = Listing::Undirected;
        while let Some(pair) = self.pair()? {
            match pair {
                ("node", None) => self.node(found)?,
                ("edge", None) => self.edge(found)?,
                ("directed", Some("0")) => {}
                ("directed", Some(_)) => found.builder.listing = Listing::Directed,
                (_, None) => self.skip_list()?,
                _ => {}
            }
        }
        Ok(())
    }

    fn node(&mut self, found: &mut Declared) -> Parsed<()> {
        let (mut id, mut name, mut is_group) = (None, None, false);
        while let Some((key, value)) = self.scalar()? {
            match key {
                "id" => id = Some(value),
                "label" => name = Some(value),
                "name" => name = name.or(Some(value)),
                "isGroup" => is_group = value == "1",
                _ => {}
            }
            if found.builder.node_attributes.wants(key) {
                self.choose(key, value);
            }
        }
        let node = found.declare(id)?;
        name.into_iter().for_each(|name| found.names.give(node, &decoded(name)));
        found.groups.extend(is_group.then_some(node));
        let mut chosen = self.chosen.drain(..);
        chosen.try_for_each(|(key, value)| found.builder.describe_node(node, key, &value))
    }

    fn edge(&mut self, found: &mut Declared) -> Parsed<()> {
        let (mut source, mut target, mut strength) = (None, None, None);
        while let Some((key, value)) = self.scalar()? {
            match key {
                "source" => source = Some(value),
                "target" => target = Some(value),
                "weight" | "Weight" => strength = Some(weight(value)?),
                // Newman's files and Gephi call the weight so.
                "value" => strength = strength.or(number_or_truth(value)),
                _ => {}
            }
            if found.builder.edge_attributes.wants(key) {
                self.choose(key, value);
            }
        }
        self.chosen
            .drain(..)
            .try_for_each(|(key, value)| found.builder.describe_edge(key, &value))?;
        found.edge([source, target], strength)
    }

    /// Keeps an attribute. NetworkX writes a list as its key again for each item.
    fn choose(&mut self, key: &'a str, value: &'a str) {
        match self.chosen.last_mut() {
            _ if value == "_networkx_list_start" => {}
            Some((last, values)) if *last == key => values.to_mut().extend([" ", value]),
            _ => self.chosen.push((key, decoded(value))),
        }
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
