//! A column's numbers, with the decimal and thousands marks of any locale.
//!
//! One cell may not tell which mark is which: `1,200` is 1.2 or 1200. A column mostly does, since
//! `3,5` has a decimal comma, and `3.5` or `1,200,000` rules one out.

use crate::error::quoted;

/// `text` as `f64` parses it, if it is a finite number with this `decimal` mark.
fn respelt(text: &str, decimal: char) -> Option<String> {
    if !text.ends_with(|c: char| c.is_ascii_digit() || c == decimal) {
        return None;
    }
    let text = text.replace('\u{2212}', "-");
    let (whole, fraction) = text.split_at(text.find(decimal).unwrap_or(text.len()));
    let is_mark = |c| c != decimal && matches!(c, '.' | ',' | ' ' | '\'' | '\u{2019}');
    let mut groups = whole.trim_start_matches(['-', '+']).split(is_mark);
    let first = groups.next()?;
    let may_lead = (1..=3).contains(&first.len()) && !first.starts_with('0');
    if !groups.all(|group| may_lead && group.len() == 3) {
        return None;
    }
    let plain = whole.replace(is_mark, "") + &fraction.replacen(decimal, ".", 1);
    plain.parse::<f64>().is_ok_and(f64::is_finite).then_some(plain)
}

/// Whether `text` is a number in some locale.
pub(super) fn is_number(text: &str) -> bool {
    respelt(text, '.').or_else(|| respelt(text, ',')).is_some()
}

/// Whether `text` is a number only if its comma is a decimal mark.
pub(crate) fn has_decimal_comma(text: &str) -> bool {
    text.contains(',') && respelt(text, ',').is_some() && respelt(text, '.').is_none()
}

/// Respells `numbers`, or gives the place of one that is in doubt, and why. `commas_nearby` says
/// that their table has decimal commas elsewhere.
pub(super) fn respell(
    numbers: &[&str],
    commas_nearby: bool,
) -> Result<Vec<String>, (usize, String)> {
    let read = |decimal| -> Result<Vec<_>, usize> {
        (0..numbers.len()).map(|at| respelt(numbers[at], decimal).ok_or(at)).collect()
    };
    match (read('.'), read(',')) {
        // A point is a decimal point, and a comma is in doubt, unless the table shows the reverse.
        (Ok(points), Ok(commas)) => {
            let doubtful = if commas_nearby { '.' } else { ',' };
            let Some(at) = numbers.iter().position(|number| number.contains(doubtful)) else {
                return Ok(if commas_nearby { commas } else { points });
            };
            let (cell, point, comma) = (quoted(numbers[at]), &points[at], &commas[at]);
            Err((
                at,
                format!(
                    "{cell} could be {comma} or {point}; save it without thousands marks, or with a fourth decimal"
                ),
            ))
        }
        (Ok(plain), Err(_)) | (Err(_), Ok(plain)) => Ok(plain),
        (Err(comma), Err(point)) => {
            let [with_comma, with_point] = [comma, point].map(|at| quoted(numbers[at]));
            Err((comma, format!("{with_comma} has a decimal comma, but {with_point} has a point")))
        }
    }
}

/// What two spellings of a number share. Ids too long for an `f64` are no numbers.
pub(super) fn identity(text: &str) -> Option<u64> {
    let is_id = text.len() > 15 && text.bytes().all(|byte| byte.is_ascii_digit());
    let value = text.parse::<f64>().ok().filter(|value| value.is_finite() && !is_id)?;
    Some((value + 0.0).to_bits())
}
