//! From a path to text, and from text to numbers.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use flate2::bufread::MultiGzDecoder;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::error::{Error, Fault, Parsed, Result, quoted};
use crate::limits::{MAX_FILE_BYTES, MAX_SWELLING, MAX_SWOLLEN_BYTES};

const UNPACK: &str = "unpack it";
const SAVE_MATRIX: &str = "save the matrices as CSV or .npy";
const EXPORT: &str = "export GraphML or an edge list";

/// Files that are mistaken for text: where their mark is, the mark, what they are and what to do.
const NOT_TEXT: [(usize, &[u8], &str, &str); 23] = [
    (0, b"PK\x03\x04", "a zip archive or a spreadsheet workbook", "unpack it, or save it as CSV"),
    (0, b"\xd0\xcf\x11\xe0", "an Excel workbook", "save it as CSV"),
    (257, b"ustar", "a tar archive", UNPACK),
    (0, b"\xfd7zXZ", "an xz archive", UNPACK),
    (4, b"1AY&SY", "a bzip2 archive", UNPACK),
    (0, b"7z\xbc\xaf", "a 7z archive", UNPACK),
    (0, b"Rar!\x1a", "a RAR archive", UNPACK),
    (0, b"\x28\xb5\x2f\xfd", "a Zstandard archive", UNPACK),
    (0, b"MATLAB 5.0 MAT", "a MATLAB .mat file", SAVE_MATRIX),
    (0, b"MATLAB 7.3 MAT", "a MATLAB .mat file", SAVE_MATRIX),
    (0, b"\x89HDF", "an HDF5 file", SAVE_MATRIX),
    (0, b"\x93NUMPY", "a NumPy array", "save this table as CSV"),
    (0, b"RDX2\n", "an R workspace", EXPORT),
    (0, b"RDX3\n", "an R workspace", EXPORT),
    (0, b"X\n\0\0\0", "an R object (.rds)", EXPORT),
    (0, b"\x80\x02", "a Python pickle", EXPORT),
    (0, b"\x80\x03", "a Python pickle", EXPORT),
    (0, b"\x80\x04", "a Python pickle", EXPORT),
    (0, b"\x80\x05", "a Python pickle", EXPORT),
    (0, b"\xe2\x9b\xbe gt", "a graph-tool .gt file", EXPORT),
    (0, b"PAR1\x15", "a Parquet table", "save it as CSV"),
    (0, b"SQLite format 3\0", "an SQLite database", EXPORT),
    (0, b"%PDF-", "a PDF document", "save its table as CSV"),
];
const GZIP: &[u8] = b"\x1f\x8b";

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
    if !bytes.starts_with(GZIP) {
        return Ok(bytes);
    }
    inflate(&bytes).map_err(|error| match error.kind() {
        io::ErrorKind::FileTooLarge => Error::invalid(path, error),
        _ => Error::invalid(path, format!("the gzip data is truncated or damaged ({error})")),
    })
}

/// The first bytes of a file's content, up to `most`.
pub(crate) fn read_start(path: &Path, most: usize) -> io::Result<Vec<u8>> {
    let (mut file, mut start) = (BufReader::new(File::open(path)?), Vec::with_capacity(most));
    match file.fill_buf()?.starts_with(GZIP) {
        true => MultiGzDecoder::new(file).take(most as u64).read_to_end(&mut start)?,
        false => file.take(most as u64).read_to_end(&mut start)?,
    };
    Ok(start)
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
    let most = (packed.len() * MAX_SWELLING).clamp(MAX_SWOLLEN_BYTES, MAX_FILE_BYTES) as u64;
    decoder.set_limit(most + 1 - plausible);
    let size = plausible + io::copy(&mut decoder, &mut io::sink())?;
    check_size(size)?;
    if size > most {
        let cause = format!(
            "the content is larger than the limit for gzip data, which is {} MiB or {MAX_SWELLING} \
             times its size; if that is meant, unpack it",
            MAX_SWOLLEN_BYTES >> 20
        );
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
    }
    read_within_limit(MultiGzDecoder::new(packed), size)
}

/// UTF-8, or UTF-16 with a byte order mark.
pub(crate) fn decode(bytes: &[u8]) -> Parsed<Cow<'_, str>> {
    decode_as(bytes, UTF_8)
}

/// Text in `encoding`, unless a byte order mark says otherwise.
pub(crate) fn decode_as<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> Parsed<Cow<'a, str>> {
    let (text, _, malformed) = encoding.decode(bytes);
    let nul = memchr::memchr(0, text.as_bytes());
    let has_mark = |&&(at, mark, ..): &&(usize, &[u8], &str, &str)| {
        // Text may happen to have the letters of a mark that is not at the start.
        bytes.get(at..).is_some_and(|rest| rest.starts_with(mark))
            && (at == 0 || malformed || nul.is_some())
    };
    if let Some((_, _, what, advice)) = NOT_TEXT.iter().find(has_mark) {
        return Err(Fault::new(format!("this is {what}, which is not read here; {advice}")));
    }
    let (offset, cause) = match (nul, malformed.then(|| text.find('\u{fffd}')).flatten()) {
        (Some(at), _) => (
            at,
            "there is a NUL byte, so this is not plain text but a binary file, or UTF-16 without a byte order mark",
        ),
        (_, Some(at)) => (at, "this is not UTF-8 text; save it with the UTF-8 encoding"),
        _ => return Ok(composed(text)),
    };
    Err(Fault::new(cause).at_offset(text.as_bytes(), offset))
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

/// What R, pandas, databases and people write for a value that is not there.
const MISSING: [&str; 16] = [
    "--", "NA", "N/A", "n/a", "<NA>", "NaN", "nan", "NAN", "-nan", "NULL", "null", "None", "\\N",
    "-", "?", ".",
];

pub(crate) const SPREADSHEET_ERRORS: [&str; 7] =
    ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"];

/// Whether a cell is empty, or says that its value is missing.
#[inline]
pub(crate) fn is_missing(cell: &str) -> bool {
    match cell.as_bytes() {
        [] => true,
        [b'#', ..] => SPREADSHEET_ERRORS.contains(&cell),
        [b'0'..=b'9', ..] | [_, _, _, _, _, ..] => false,
        [b'N' | b'n' | b'<' | b'\\' | b'-' | b'?' | b'.', ..] => MISSING.contains(&cell),
        _ => false,
    }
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
    let respelled = || {
        let is_foreign = text.contains(',') || !text.is_ascii();
        is_foreign.then(|| text.replacen(',', ".", 1).replacen('\u{2212}', "-", 1).parse().ok())?
    };
    text.parse().ok().or_else(respelled).filter(|value: &f64| !value.is_nan())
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
