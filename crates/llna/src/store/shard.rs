//! Search shards, format 1: bincode.

use serde::{Deserialize, Serialize};

use super::envelope::{Envelope, decode, encode};
use crate::Error;
use crate::search::{Part, Shard};

const ENVELOPE: Envelope = Envelope { noun: "search shard", magic: *b"LLNASHRD", version: 1 };

#[derive(Serialize, Deserialize)]
struct Shard1 {
    fingerprint: u64,
    parts: usize,
    number: usize,
    scores: Vec<f32>,
}

impl Shard {
    /// The content of a shard file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Self { fingerprint, part: Part { count: parts, number }, scores } = self.clone();
        ENVELOPE.seal(|bytes| encode(&Shard1 { fingerprint, parts, number, scores }, bytes))
    }

    /// Opens the content of a shard file from this release or an earlier one.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        ENVELOPE.open(bytes, |_, content| {
            let Shard1 { fingerprint, parts, number, scores } = decode(content)?;
            Ok(Self { fingerprint, part: Part::new(number, parts)?, scores })
        })
    }
}
