//! Lines of whole numbers, which are nearly all of a TU dataset.

use crate::error::{Fault, Parsed, quoted};
use crate::table::Lines;
use crate::text::whole_number;

/// Calls `visit` with the `N` numbers of every line that is not blank. `expected` describes them.
#[inline]
pub(super) fn for_each_line<const N: usize>(
    text: &str,
    expected: &str,
    mut visit: impl FnMut([usize; N]) -> Parsed<()>,
) -> Parsed<()> {
    let bytes = text.as_bytes();
    let mut start = 0;
    for number in 1.. {
        if start >= bytes.len() {
            break;
        }
        let values = if let Some((values, length)) = plain_line(&bytes[start..]) {
            start += length;
            Some(values)
        } else {
            let (_, line) = Lines::new(&text[start..]).next().unwrap_or_default();
            start += line.len() + 1 + usize::from(bytes[start + line.len()..].starts_with(b"\r\n"));
            any_line(line, expected).map_err(|fault| fault.on_line(number))?
        };
        values.map_or(Ok(()), &mut visit).map_err(|fault| fault.on_line(number))?;
    }
    Ok(())
}

/// The usual line, `12, 345`, read eight bytes at a time; and its length.
#[inline(always)]
fn plain_line<const N: usize>(bytes: &[u8]) -> Option<([usize; N], usize)> {
    let window: &[u8; 32] = bytes.first_chunk()?;
    let (mut values, mut at) = ([0; N], 0);
    for (column, value) in values.iter_mut().enumerate() {
        let word = u64::from_le_bytes(*window[at..].first_chunk()?) ^ 0x3030_3030_3030_3030;
        let non_digits = (word | word.wrapping_add(0x0606_0606_0606_0606)) & 0xf0f0_f0f0_f0f0_f0f0;
        let length = non_digits.trailing_zeros() as usize / 8;
        let digits = word.checked_shl(64 - 8 * length as u32)?;
        let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
        let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
        *value = (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as usize;
        at += length;
        at += match (column + 1 == N, window[at], window[at + 1]) {
            (false, b',', b' ') | (true, b'\r', b'\n') => 2,
            (false, b',', _) | (true, b'\n', _) => 1,
            _ => return None,
        };
    }
    Some((values, at))
}

fn any_line<const N: usize>(line: &str, expected: &str) -> Parsed<Option<[usize; N]>> {
    let words = line.split([',', ';', ' ', '\t']).filter(|word| !word.is_empty());
    match words.map(whole_number).collect::<Option<Vec<_>>>().map(<[usize; N]>::try_from) {
        Some(Ok(values)) => Ok(Some(values)),
        Some(Err(none)) if none.is_empty() => Ok(None),
        _ => Err(Fault::new(format!("expected {expected}, found {}", quoted(line)))),
    }
}
