//! The frame around whatever users store: 8 bytes of magic, the format version as 4 bytes, the
//! content in bincode, and an XXH3 of all that as 8 bytes. Numbers are little-endian.

use bincode::config::{Configuration, Limit, LittleEndian, Varint, standard};
use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

use crate::Error;

/// The most that decoding may allocate. No model comes near it.
const MAX_BYTES: usize = u32::MAX as usize;
const ENCODING: Configuration<LittleEndian, Varint, Limit<MAX_BYTES>> = standard().with_limit();

/// One kind of stored thing.
pub(crate) struct Envelope {
    pub noun: &'static str,
    pub magic: [u8; 8],
    pub version: u32,
}

impl Envelope {
    pub fn seal(&self, content: &impl Serialize) -> Vec<u8> {
        let mut bytes = [&self.magic[..], &self.version.to_le_bytes()].concat();
        bincode::serde::encode_into_std_write(content, &mut bytes, ENCODING)
            .expect("plain data of known lengths, written to memory");
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        bytes
    }

    pub fn open<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T, Error> {
        let Self { noun, magic, version } = self;
        if !bytes.starts_with(magic) {
            return Err(Error::Stored(format!("this is not an llna {noun}")));
        }
        let cut_short = || self.damaged("it is cut short");
        let (sealed, checksum) = bytes.split_last_chunk().ok_or_else(cut_short)?;
        let (found, content) =
            sealed.get(magic.len()..).and_then(<[u8]>::split_first_chunk).ok_or_else(cut_short)?;
        let found = u32::from_le_bytes(*found);
        if found > *version {
            return Err(Error::Stored(format!(
                "the {noun} has format version {found}, and this release reads up to {version}; \
                 it takes a newer llna"
            )));
        }
        if xxh3_64(sealed) != u64::from_le_bytes(*checksum) {
            return Err(self.damaged("its checksum does not match; it may be cut short"));
        }
        let decoded = bincode::serde::decode_from_slice(content, ENCODING);
        Ok(decoded.map_err(|error| self.damaged(error))?.0)
    }

    pub fn damaged(&self, cause: impl std::fmt::Display) -> Error {
        Error::Stored(format!("the {} is damaged: {cause}", self.noun))
    }
}
