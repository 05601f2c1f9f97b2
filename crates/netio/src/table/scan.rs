//! Finds the end of a cell eight bytes at a time. Cells are too short for `memchr` to pay.

const ONES: u64 = u64::MAX / 255;
const HIGH_BITS: u64 = ONES << 7;

/// Sets the high bit of the first byte of `word` that is below `bound`, and of none before it.
///
/// Subtracting `bound` from each byte borrows, and so sets the high bit, only in such a byte; those
/// that had the bit already are masked out.
#[inline]
fn below(word: u64, bound: u8) -> u64 {
    word.wrapping_sub(ONES * u64::from(bound)) & !word & HIGH_BITS
}

#[inline]
fn equal(word: u64, byte: u8) -> u64 {
    below(word ^ (ONES * u64::from(byte)), 1)
}

/// The place of the first byte that `marks` marks, or `length` if none before that is.
///
/// `bytes` may run on past `length`, which lets most cells be read as whole words.
#[inline]
fn first(bytes: &[u8], length: usize, marks: impl Fn(u64) -> u64) -> usize {
    let mut at = 0;
    while at < length {
        let word = bytes[at..].first_chunk().copied().unwrap_or_else(|| {
            let mut last = [0; 8];
            last[..bytes.len() - at].copy_from_slice(&bytes[at..]);
            last
        });
        match marks(u64::from_le_bytes(word)) {
            0 => at += 8,
            found => return length.min(at + found.trailing_zeros() as usize / 8),
        }
    }
    length
}

/// The place of the first space or control character among `length` bytes, or else `length`.
#[inline]
pub(super) fn blank(bytes: &[u8], length: usize) -> usize {
    first(bytes, length, |word| below(word, b' ' + 1))
}

/// The place of the first `separator` among `length` bytes, or else `length`.
#[inline]
pub(super) fn separator(bytes: &[u8], length: usize, separator: u8) -> usize {
    first(bytes, length, |word| equal(word, separator))
}

/// The place of the first space, control character or `separator`, or else the length.
#[inline]
pub(super) fn blank_or(bytes: &[u8], separator: u8) -> usize {
    first(bytes, bytes.len(), |word| below(word, b' ' + 1) | equal(word, separator))
}
