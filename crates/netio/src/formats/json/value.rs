//! JSON values stay raw text until they are needed, which keeps memory small and long ids exact.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::error::{Fault, Parsed};
use crate::limits::MAX_KEYS;
use crate::text::composed;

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
        parse::<Self>(value.get())?.flatten()
    }

    pub fn flatten(mut self) -> Parsed<Self> {
        let inner = self.get(&["data", "attributes", "metadata"]);
        if let Some(inner) = inner.filter(|inner| inner.get().starts_with('{')) {
            self.0.extend(parse::<Self>(inner.get())?.0);
        }
        Ok(self)
    }

    /// The value of the first of `keys` that has one.
    #[inline]
    pub fn get(&self, keys: &[&str]) -> Option<&'a RawValue> {
        // Most keys differ in their first letter, which spares a call.
        let is =
            |own: &str, key: &str| own.as_bytes().first() == key.as_bytes().first() && own == key;
        let value =
            |key: &&str| self.0.iter().find(|(own, _)| is(&own.0, key)).map(|(_, value)| *value);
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
        json if json.starts_with('"') => {
            parse(json).map_or(json.into(), |Text(text)| composed(text))
        }
        json if json.starts_with('[') => json.split_whitespace().collect::<String>().into(),
        json => json.into(),
    }
}

/// An edge, which is parsed as its list is, to spare a pass.
pub(super) enum Edge<'a> {
    Object(Object<'a>),
    /// The first few items.
    List(Vec<&'a RawValue>),
}

impl<'a> Deserialize<'a> for Edge<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::List(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Edge<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an edge")
    }

    fn visit_map<A: MapAccess<'a>>(self, map: A) -> Result<Self, A::Error> {
        Object::default().visit_map(map).map(Self::Object)
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<Self, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element()? {
            items.extend((items.len() < 5).then_some::<&RawValue>(item));
        }
        Ok(Self::List(items))
    }
}

/// An item of a list, which can say where in the text it is.
pub(super) trait Item<'a>: Deserialize<'a> {
    fn first_value(&self) -> Option<&'a RawValue>;
}

impl<'a> Item<'a> for &'a RawValue {
    fn first_value(&self) -> Option<&'a RawValue> {
        Some(self)
    }
}

impl<'a> Item<'a> for Edge<'a> {
    fn first_value(&self) -> Option<&'a RawValue> {
        match self {
            Self::Object(Object(entries)) => entries.first().map(|entry| entry.1),
            Self::List(items) => items.first().copied(),
        }
    }
}

/// Hands each item of a list, or each key and value of an object, to `take`, and keeps none.
pub(super) fn for_each<'a, T: Deserialize<'a>>(
    json: &'a str,
    mut take: impl FnMut(Option<Cow<'a, str>>, T) -> Parsed<()>,
) -> Parsed<()> {
    let mut items = Items { take: &mut take, fault: None };
    let mut parser = serde_json::Deserializer::from_str(json);
    let outcome = parser.deserialize_any(&mut items).and_then(|()| parser.end());
    outcome.map_err(|error| items.fault.unwrap_or_else(|| malformed(error)))
}

struct Items<'a, 't, T> {
    take: &'t mut dyn FnMut(Option<Cow<'a, str>>, T) -> Parsed<()>,
    /// Why `take` stopped the parser.
    fault: Option<Fault>,
}

impl<'a, T> Items<'a, '_, T> {
    fn hand<E: Error>(&mut self, key: Option<Cow<'a, str>>, item: T) -> Result<(), E> {
        (self.take)(key, item).map_err(|fault| {
            self.fault = Some(fault);
            E::custom("stopped")
        })
    }
}

impl<'a, T: Deserialize<'a>> Visitor<'a> for &mut Items<'a, '_, T> {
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
