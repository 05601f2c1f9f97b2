//! JSON values stay raw text until they are needed, which keeps memory small and long ids exact.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::error::{Fault, Parsed};
use crate::limits::MAX_KEYS;

#[derive(Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

#[derive(Default)]
pub(super) struct Object<'a>(Vec<(Text<'a>, &'a RawValue)>);

impl<'a> Deserialize<'a> for Object<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'a> Visitor<'a> for Object<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            if self.0.len() == MAX_KEYS {
                return Err(A::Error::custom(format!("an object has more than {MAX_KEYS} keys")));
            }
            self.0.push(entry);
        }
        Ok(self)
    }
}

impl<'a> Object<'a> {
    /// A node or edge, with any attributes that it keeps one level down.
    pub fn flattened(value: &'a RawValue) -> Parsed<Self> {
        let mut object: Self = parse(value.get())?;
        let inner = object.get(&["data", "attributes", "metadata"]);
        if let Some(inner) = inner.filter(|inner| inner.get().starts_with('{')) {
            object.0.extend(parse::<Self>(inner.get())?.0);
        }
        Ok(object)
    }

    /// The value of the first of `keys` that has one.
    #[inline]
    pub fn get(&self, keys: &[&str]) -> Option<&'a RawValue> {
        let value =
            |key: &&str| self.0.iter().find(|(own, _)| own.0 == *key).map(|(_, value)| *value);
        keys.iter().filter_map(value).find(|value| value.get() != "null")
    }

    #[inline]
    pub fn text(&self, keys: &[&str]) -> Option<Cow<'a, str>> {
        self.get(keys).map(text_of)
    }
}

pub(super) fn parse<'a, T: Deserialize<'a>>(json: &'a str) -> Parsed<T> {
    serde_json::from_str(json).map_err(malformed)
}

fn malformed(error: serde_json::Error) -> Fault {
    match error.is_eof() {
        true => Fault::at(error.line(), "the file is truncated: the JSON is not closed"),
        false => Fault::new(format!("this is not node-link JSON: {error}")),
    }
}

/// A string's content, or any other value as it is written, less the spaces in a list.
pub(super) fn text_of(value: &RawValue) -> Cow<'_, str> {
    match value.get() {
        json if json.starts_with('"') => parse(json).map_or(json.into(), |Text(text)| text),
        json if json.starts_with('[') => json.split_whitespace().collect::<String>().into(),
        json => json.into(),
    }
}

/// Hands each item of a list, or each key and value of an object, to `take`, and keeps none.
pub(super) fn for_each<'a>(
    json: &'a str,
    take: impl FnMut(Option<Cow<'a, str>>, &'a RawValue) -> Parsed<()>,
) -> Parsed<()> {
    let mut items = Items { take, fault: None };
    let mut parser = serde_json::Deserializer::from_str(json);
    let outcome = parser.deserialize_any(&mut items).and_then(|()| parser.end());
    outcome.map_err(|error| items.fault.unwrap_or_else(|| malformed(error)))
}

struct Items<F> {
    take: F,
    /// Why `take` stopped the parser.
    fault: Option<Fault>,
}

impl<'a, F: FnMut(Option<Cow<'a, str>>, &'a RawValue) -> Parsed<()>> Items<F> {
    fn hand<E: Error>(&mut self, key: Option<Cow<'a, str>>, item: &'a RawValue) -> Result<(), E> {
        (self.take)(key, item).map_err(|fault| {
            self.fault = Some(fault);
            E::custom("stopped")
        })
    }
}

impl<'a, F: FnMut(Option<Cow<'a, str>>, &'a RawValue) -> Parsed<()>> Visitor<'a> for &mut Items<F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<(), A::Error> {
        while let Some(item) = list.next_element()? {
            self.hand(None, item)?;
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some((Text(key), item)) = map.next_entry()? {
            self.hand(Some(key), item)?;
        }
        Ok(())
    }
}
