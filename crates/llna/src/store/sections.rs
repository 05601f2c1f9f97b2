//! Content made of named sections: each is the length of its name as 8 bytes, the name, the length
//! of its data as 8 bytes, and the data.
//!
//! A section's layout never changes, but for new optional keys in one of JSON. The format grows by
//! new sections, which a reader must know: it refuses content with one that it did not take.

use std::collections::BTreeMap;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::envelope::{Damage, Newer, decode, encode};

pub(super) struct Writer<'a>(pub &'a mut Vec<u8>);

/// The sections that have not been taken yet.
pub(super) struct Reader<'a>(BTreeMap<&'a str, &'a [u8]>);

impl Writer<'_> {
    pub fn raw(&mut self, name: &str, write: impl FnOnce(&mut Vec<u8>)) {
        self.sized(|bytes| bytes.extend(name.as_bytes()));
        self.sized(write);
    }

    pub fn bincode(&mut self, name: &str, content: &impl Serialize) {
        self.raw(name, |bytes| encode(content, bytes));
    }

    pub fn json(&mut self, name: &str, content: &impl Serialize) {
        self.raw(name, |bytes| serde_json::to_writer(bytes, content).expect("plain data"));
    }

    fn sized(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        self.0.extend([0; 8]);
        let start = self.0.len();
        write(self.0);
        let length = (self.0.len() - start) as u64;
        self.0[start - 8..start].copy_from_slice(&length.to_le_bytes());
    }
}

impl<'a> Reader<'a> {
    pub fn new(mut content: &'a [u8]) -> Result<Self, Damage> {
        let mut sections = BTreeMap::new();
        while !content.is_empty() {
            let mut next = || {
                let (length, rest) = content.split_first_chunk()?;
                let (part, rest) =
                    rest.split_at_checked(u64::from_le_bytes(*length).try_into().ok()?)?;
                content = rest;
                Some(part)
            };
            let (name, data) = next().zip(next()).ok_or("a section is cut short")?;
            sections.insert(std::str::from_utf8(name)?, data);
        }
        Ok(Self(sections))
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub fn raw(&mut self, name: &str) -> Result<&'a [u8], Damage> {
        Ok(self.0.remove(name).ok_or_else(|| format!("it lacks the section {name:?}"))?)
    }

    pub fn bincode<T: DeserializeOwned>(&mut self, name: &str) -> Result<T, Damage> {
        decode(self.raw(name)?)
    }

    /// The checksum has held, so JSON that is not understood comes from a later release.
    pub fn json<T: DeserializeOwned>(&mut self, name: &str) -> Result<T, Damage> {
        Ok(serde_json::from_slice(self.raw(name)?).map_err(|error| Newer(error.to_string()))?)
    }

    pub fn finish(self) -> Result<(), Damage> {
        self.0.into_keys().next().map_or(Ok(()), |name| Err(Newer(format!("{name:?}")).into()))
    }
}
