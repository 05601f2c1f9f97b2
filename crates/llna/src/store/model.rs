//! Model files, and the descriptors that programs keep apart from a model.

use super::envelope::{Damage, Envelope};
use super::{model_1, model_2};
use crate::{Descriptor, Error, Model};

const ENVELOPE: Envelope = Envelope { noun: "model", magic: *b"LLNAMODL", version: 2 };

impl Model {
    /// The content of a model file.
    pub fn to_bytes(&self) -> Vec<u8> {
        ENVELOPE.seal(|bytes| model_2::write(self, bytes))
    }

    /// Opens the content of a model file from this release or an earlier one.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        ENVELOPE.open(bytes, |version, content| {
            let model = if version < 2 { model_1::read(content)? } else { model_2::read(content)? };
            if model.is_whole() { Ok(model) } else { Err("its parts do not fit together".into()) }
        })
    }
}

impl Descriptor {
    /// Reads a descriptor as model format 1 has it, and gives the bytes after it.
    pub fn from_format_1(bytes: &[u8]) -> Result<(Self, &[u8]), Error> {
        model_1::read_descriptor(bytes).map_err(unreadable)
    }
}

fn unreadable(cause: Damage) -> Error {
    Error::Stored(format!("the method's settings are damaged, or take a newer llna: {cause}"))
}
