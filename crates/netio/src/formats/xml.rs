//! A stream of XML elements, for the three formats that are XML.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use crate::error::{Fault, Parsed, quoted};
use crate::limits::{self, MAX_DEPTH};

pub(super) struct Element<'a> {
    tag: BytesStart<'a>,
    /// The number of elements around it.
    depth: usize,
}

impl Element<'_> {
    /// The name without its namespace prefix.
    #[inline]
    pub fn name(&self) -> &str {
        // Names are too short for the library's search to pay.
        let name = self.tag.name().into_inner();
        name.bytes().position(|byte| byte == b':').map_or(name, |colon| &name[colon + 1..])
    }

    /// The values of some attributes, found in one pass.
    #[inline]
    pub fn attributes<const N: usize>(
        &self,
        names: [&str; N],
    ) -> Parsed<[Option<Cow<'_, str>>; N]> {
        let mut values = [const { None }; N];
        for attribute in self.tag.attributes().with_checks(false) {
            let attribute = attribute.map_err(malformed)?;
            if let Some(at) = names.iter().position(|&name| name == attribute.key.0) {
                values[at] = Some(match attribute.value.bytes().any(|byte| byte == b'&') {
                    true => unescape(&attribute.value).map_err(malformed)?.into_owned().into(),
                    false => attribute.value,
                });
            }
        }
        Ok(values)
    }
}

fn malformed(error: impl std::fmt::Display) -> Fault {
    Fault::new(format!("the XML is malformed: {error}"))
}

pub(super) struct Xml<'a> {
    text: &'a str,
    reader: Reader<&'a [u8]>,
    /// Where each open element starts.
    open: Vec<usize>,
}

/// The encoding that a file declares, if it is XML; otherwise UTF-8.
pub(crate) fn declared_encoding(bytes: &[u8]) -> Parsed<&'static Encoding> {
    if bytes.starts_with(b"<?xml")
        && let Ok(Event::Decl(declaration)) = Reader::from_reader(bytes).read_event()
        && let Some(Ok(label)) = declaration.encoding()
    {
        // What could be read as ASCII so far is not UTF-16, whatever it says.
        let encoding = Encoding::for_label(label.as_bytes()).map(Encoding::output_encoding);
        return encoding
            .or(bytes.is_ascii().then_some(UTF_8))
            .ok_or_else(|| Fault::at(1, format!("the encoding {} is unknown", quoted(&label))));
    }
    Ok(UTF_8)
}

/// The name of the first element.
pub(super) fn root_name(text: &str) -> Option<String> {
    Some(Xml::new(text).next_below(0).ok()??.name().into())
}

/// Hands the root element, which must be called `root`, to `read`. Adds the line to any fault.
pub(super) fn parse<'a, T>(
    text: &'a str,
    root: &str,
    read: impl FnOnce(&mut Xml<'a>, &Element<'a>) -> Parsed<T>,
) -> Parsed<T> {
    let mut xml = Xml::new(text);
    let whole = || {
        let element = xml.next_below(0)?.filter(|element| element.name() == root);
        let element =
            element.ok_or_else(|| Fault::new(format!("the file does not start with <{root}>")))?;
        let found = read(&mut xml, &element)?;
        xml.skip(&element)?;
        match xml.next_below(0)? {
            None => Ok(found),
            Some(_) => Err(Fault::new(format!("the file goes on after </{root}>"))),
        }
    };
    whole().map_err(|fault| fault.at_offset(text.as_bytes(), xml.position()))
}

impl<'a> Xml<'a> {
    fn new(text: &'a str) -> Self {
        let mut reader = Reader::from_str(text);
        reader.config_mut().trim_text_start = true;
        Self { text, reader, open: Vec::new() }
    }

    fn position(&self) -> usize {
        self.reader.buffer_position() as usize
    }

    /// The next element anywhere inside `parent`; `None` once that has closed.
    #[inline]
    pub fn next_in(&mut self, parent: &Element) -> Parsed<Option<Element<'a>>> {
        self.next_below(parent.depth + 1)
    }

    /// Passes over what is left of `element`.
    #[inline]
    pub fn skip(&mut self, element: &Element) -> Parsed<()> {
        while self.next_in(element)?.is_some() {}
        Ok(())
    }

    /// The text inside an element that has just opened, trimmed.
    pub fn text(&mut self, element: &Element) -> Parsed<Cow<'a, str>> {
        let mut text = Cow::Borrowed("");
        self.reader.config_mut().trim_text_start = false;
        while self.open.len() > element.depth {
            let piece = match self.event()? {
                Event::Text(piece) => piece.into_inner(),
                Event::CData(piece) => piece.into_inner(),
                Event::GeneralRef(name) => {
                    unescape(&format!("&{};", &*name)).map_err(malformed)?.into_owned().into()
                }
                _ => continue,
            };
            text += piece;
        }
        self.reader.config_mut().trim_text_start = true;
        Ok(match text {
            Cow::Borrowed(text) => text.trim().into(),
            Cow::Owned(text) => text.trim().to_owned().into(),
        })
    }

    #[inline]
    fn next_below(&mut self, depth: usize) -> Parsed<Option<Element<'a>>> {
        while self.open.len() >= depth {
            let around = self.open.len();
            match self.event()? {
                Event::Start(tag) | Event::Empty(tag) => {
                    return Ok(Some(Element { tag, depth: around }));
                }
                Event::Eof => break,
                _ => {}
            }
        }
        Ok(None)
    }

    #[inline]
    fn event(&mut self) -> Parsed<Event<'a>> {
        let start = self.position();
        match self.reader.read_event() {
            Ok(Event::Eof) | Err(quick_xml::Error::Syntax(_))
                if !self.open.is_empty() && self.position() >= self.text.len() =>
            {
                Err(self.truncated())
            }
            Err(error) => Err(malformed(error)),
            Ok(event) => {
                if let Event::Start(_) = event {
                    self.open.push(start);
                    limits::check(self.open.len(), MAX_DEPTH, "levels of nesting")?;
                } else if let Event::End(_) = event {
                    self.open.pop();
                }
                Ok(event)
            }
        }
    }

    fn truncated(&self) -> Fault {
        // The element inside the root says most: the graph, or the model.
        let start = self.open.get(1).or(self.open.first()).copied().unwrap_or(0);
        let tag = self.text.get(start..).unwrap_or("").trim_start().trim_start_matches('<');
        let name = tag.split(|c: char| c.is_whitespace() || c == '>').next().unwrap_or("");
        Fault::new(format!("the file is truncated: it ends before </{name}>"))
    }
}
