//! From a path to text, and from text to numbers.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use flate2::bufread::MultiGzDecoder;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::error::{Error, Fault, Parsed, Result, quoted};
use crate::limits::MAX_FILE_BYTES;

/// Files that are mistaken for text, by their first bytes.
const NOT_TEXT: [(&[u8], &str); 6] = [
    (b"PK\x03\x04", "a zip archive or a spreadsheet workbook; unpack it, or save it as CSV"),
    (b"\xd0\xcf\x11\xe0", "an Excel workbook; save it as CSV"),
    (b"\xfd7zXZ", "an xz archive; unpack it"),
    (b"BZh91AY", "a bzip2 archive; unpack it"),
    (b"\x93NUMPY", "a NumPy array; save it with numpy.savetxt"),
    (b"%PDF-", "a PDF document"),
];

/// Runs `parse` on the text of a plain or gzipped file, and adds the path to its fault.
pub(crate) fn parse_file<T>(path: &Path, parse: impl FnOnce(&str) -> Parsed<T>) -> Result<T> {
    let bytes = read_bytes(path)?;
    decode(&bytes).and_then(|text| parse(&text)).map_err(|fault| fault.in_file(path))
}

/// The content of a file, inflated if it is gzipped.
pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let file = File::open(path).map_err(Error::io(path))?;
    let size = file.metadata().map_err(Error::io(path))?.len();
    let bytes = read_within_limit(file, size).map_err(Error::io(path))?;
    if !bytes.starts_with(b"\x1f\x8b") {
        return Ok(bytes);
    }
    inflate(&bytes).map_err(|error| match error.kind() {
        io::ErrorKind::FileTooLarge => Error::invalid(path, error),
        _ => Error::invalid(path, format!("the gzip data is truncated or damaged ({error})")),
    })
}

/// Reads all of `reader`, which is expected to hold `size` bytes.
pub(crate) fn read_within_limit(reader: impl Read, size: u64) -> io::Result<Vec<u8>> {
    check_size(size)?;
    let mut bytes = Vec::with_capacity(size as usize + 1);
    reader.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64)?;
    Ok(bytes)
}

fn check_size(size: u64) -> io::Result<()> {
    if size > MAX_FILE_BYTES as u64 {
        let cause = format!("the content is larger than the limit of {} GiB", MAX_FILE_BYTES >> 30);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
    }
    Ok(())
}

fn inflate(packed: &[u8]) -> io::Result<Vec<u8>> {
    // Data that swells far more than real files do is measured before memory is spent on it.
    let plausible = (packed.len() as u64 * 20).clamp(32 << 20, MAX_FILE_BYTES as u64);
    let mut decoder = MultiGzDecoder::new(packed).take(plausible);
    let mut bytes = Vec::new();
    if (decoder.read_to_end(&mut bytes)? as u64) < plausible {
        return Ok(bytes);
    }
    decoder.set_limit(MAX_FILE_BYTES as u64 + 1 - plausible);
    let size = plausible + io::copy(&mut decoder, &mut io::sink())?;
    read_within_limit(MultiGzDecoder::new(packed), size)
}

/// UTF-8, or UTF-16 with a byte order mark.
pub(crate) fn decode(bytes: &[u8]) -> Parsed<Cow<'_, str>> {
    if let Some((_, what)) = NOT_TEXT.iter().find(|(magic, _)| bytes.starts_with(magic)) {
        return Err(Fault::new(format!("this is {what}")));
    }
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    let (flaw, cause) = match malformed {
        true => (text.find('\u{fffd}'), "this is not UTF-8 text"),
        false => {
            (memchr::memchr(0, text.as_bytes()), "there is a NUL byte, so this is not plain text")
        }
    };
    let Some(offset) = flaw else { return Ok(composed(text)) };
    Err(Fault::new(format!("{cause}; save it with the UTF-8 encoding"))
        .at_offset(text.as_bytes(), offset))
}

/// One spelling for each accented letter: macOS names files with the other one.
pub(crate) fn composed(text: Cow<'_, str>) -> Cow<'_, str> {
    if text.is_ascii() || is_nfc(&text) { text } else { text.nfc().collect::<String>().into() }
}

/// A name without what a slip of the hand changes: letter case and a closing period.
pub(crate) fn loosely(name: &str) -> String {
    let name = name.trim_end_matches('.');
    if name.is_ascii() {
        name.to_ascii_lowercase()
    } else {
        name.nfkc().flat_map(char::to_lowercase).collect()
    }
}

/// The value of a run of digits that fits.
#[inline]
pub(crate) fn whole_number(text: &str) -> Option<usize> {
    if text.is_empty() || text.len() > 18 {
        return None;
    }
    text.bytes().try_fold(0, |value: usize, byte| {
        byte.is_ascii_digit().then(|| value * 10 + usize::from(byte - b'0'))
    })
}

/// Whether `text` is a whole number as programs print floats: `2.0`, `1e+05` or `2.000e+00`.
/// The exponent needs its sign, since genes have names such as `2310009E13`.
pub(crate) fn is_whole_spelling(text: &str) -> bool {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let fraction = match text.as_bytes()[digits..] {
        _ if digits == 0 || digits > 1 && text.starts_with('0') => return false,
        [] | [b',', b'0'] | [b',', b'0', b'0'] => return true,
        [b'.', ..] => &text[digits + 1..],
        _ => &text[digits..],
    };
    if fraction.bytes().all(|byte| byte == b'0') {
        return !fraction.is_empty();
    }
    let exponent = fraction.trim_start_matches(|c: char| c.is_ascii_digit());
    (exponent.starts_with("e+") || exponent.starts_with("E+"))
        && number(text).is_some_and(|value| value.fract() == 0.0)
}

/// The whole number in any of its spellings, unless the spelling has lost digits.
pub(crate) fn spelled_whole(text: &str) -> Option<usize> {
    if !is_whole_spelling(text) {
        return None;
    }
    if !text.contains('+') {
        return whole_number(text.split(['.', ',']).next()?);
    }
    // A spreadsheet shows six digits of a number from 1e11 on, and a float holds fifteen.
    let exact_below = if text.contains('E') && text.len() < 16 { 1e11 } else { 9e15 };
    number(text).filter(|&value| value < exact_below).map(|value| value as usize)
}

/// What R, pandas, spreadsheets and databases write for a value that is not there.
pub(crate) const MISSING: [&str; 16] = [
    "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NAN", "-nan", "NULL", "null", "None", "\\N",
    "-", "?", ".",
];

/// Whether a cell is empty, or says that its value is missing.
#[inline]
pub(crate) fn is_missing(cell: &str) -> bool {
    cell.is_empty() || cell.len() <= 4 && (MISSING.contains(&cell) || cell == "--")
}

/// A float as C's `%a` prints it, and so graph-tool: `0x1.8p+1` is 3.
pub(crate) fn hexadecimal(text: &str) -> Option<f64> {
    let (sign, text) = text.strip_prefix('-').map_or((1.0, text), |rest| (-1.0, rest));
    let (digits, exponent) = text.strip_prefix("0x")?.split_once('p')?;
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let mantissa = u128::from_str_radix(&[whole, fraction].concat(), 16).ok()? as f64;
    Some(sign * mantissa / 16f64.powi(fraction.len() as i32) * 2f64.powi(exponent.parse().ok()?))
}

/// The node that a file calls by a number from 1.
#[inline]
pub(crate) fn node_number(text: &str, nodes: usize) -> Parsed<u32> {
    match whole_number(text) {
        Some(number) if (1..=nodes).contains(&number) => Ok(number as u32 - 1),
        _ => Err(Fault::new(format!("expected a node from 1 to {nodes}, found {}", quoted(text)))),
    }
}

/// A number with a decimal point or comma. NaN is none.
#[inline]
pub(crate) fn number(text: &str) -> Option<f64> {
    if let Some(whole) = whole_number(text) {
        return Some(whole as f64);
    }
    let respelled = || text.replacen(',', ".", 1).replacen('\u{2212}', "-", 1).parse();
    text.parse().or_else(|_| respelled()).ok().filter(|value: &f64| !value.is_nan())
}

/// A number, or a truth value as R, pandas and spreadsheets write it.
#[inline]
pub(crate) fn number_or_truth(text: &str) -> Option<f64> {
    number(text).or_else(|| {
        ["false", "true"].iter().position(|word| text.eq_ignore_ascii_case(word)).map(|n| n as f64)
    })
}

/// Whether `text` is one of the lower-case `words`, whatever its case and punctuation.
pub(crate) fn is_one_of(text: &str, words: &[&str]) -> bool {
    text.len() < 64 && words.contains(&simplified(text).as_str())
}

/// The letters and digits of a column name, in lower case.
pub(crate) fn simplified(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
