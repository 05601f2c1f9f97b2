//! The frame around whatever users store: 8 bytes of magic, the format version as 4 bytes, the
//! content, and an XXH3 of all that as 8 bytes. Numbers are little-endian.

use bincode::config::{Configuration, Limit, LittleEndian, Varint, standard};
use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

use crate::Error;

/// The most that decoding bincode may allocate. No model comes near it.
const MAX_BYTES: usize = u32::MAX as usize;
const ENCODING: Configuration<LittleEndian, Varint, Limit<MAX_BYTES>> = standard().with_limit();

/// Why content could not be decoded.
pub(super) type Damage = Box<dyn std::error::Error>;

/// One kind of stored thing.
pub(super) struct Envelope {
    pub noun: &'static str,
    pub magic: [u8; 8],
    /// The version that is written, and the latest that is read.
    pub version: u32,
}

impl Envelope {
    /// Frames what `write` appends.
    pub fn seal(&self, write: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
        let mut bytes = [&self.magic[..], &self.version.to_le_bytes()].concat();
        write(&mut bytes);
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        bytes
    }

    /// Checks the frame, and gives `read` the version and the content.
    pub fn open<T>(
        &self,
        bytes: &[u8],
        read: impl FnOnce(u32, &[u8]) -> Result<T, Damage>,
    ) -> Result<T, Error> {
        let Self { noun, magic, version } = self;
        if !bytes.starts_with(magic) {
            return Err(Error::Stored(format!("this is not an llna {noun}")));
        }
        let damaged = |cause: &str| Error::Stored(format!("the {noun} is damaged: {cause}"));
        let cut_short = || damaged("it is cut short");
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
            return Err(damaged("its checksum does not match; it may be cut short"));
        }
        read(found, content).map_err(|cause| match cause.downcast::<Newer>() {
            Ok(part) => Error::Stored(format!("the {noun} {part}")),
            Err(cause) => damaged(&cause.to_string()),
        })
    }
}

/// A part that a later release added, and without which the answers might be wrong.
#[derive(Debug, thiserror::Error)]
#[error("has a part that this release does not know ({0}); it takes a newer llna")]
pub(super) struct Newer(pub String);

pub(super) fn encode(content: &impl Serialize, bytes: &mut Vec<u8>) {
    bincode::serde::encode_into_std_write(content, bytes, ENCODING)
        .expect("plain data of known lengths, written to memory");
}

pub(super) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Damage> {
    Ok(bincode::serde::decode_from_slice(bytes, ENCODING)?.0)
}
