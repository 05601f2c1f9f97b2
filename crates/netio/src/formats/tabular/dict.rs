//! The attributes that NetworkX writes after an edge, as a Python dict.

use crate::error::{Fault, Parsed};

/// The value under `key`, if `cell` is a dict that has one.
#[inline]
pub(super) fn dict_value<'a>(cell: &'a str, key: &str) -> Parsed<Option<&'a str>> {
    if cell.starts_with('{') { look_up(cell, key) } else { Ok(None) }
}

fn look_up<'a>(cell: &'a str, key: &str) -> Parsed<Option<&'a str>> {
    if !cell.ends_with('}') {
        return Err(Fault::new("the attributes are cut short: } is missing"));
    }
    const QUOTES: [char; 2] = ['\'', '"'];
    let after_key = cell.match_indices(key).find_map(|(at, _)| {
        let rest = cell[at + key.len()..].strip_prefix(QUOTES)?.strip_prefix(':')?;
        cell[..at].ends_with(QUOTES).then_some(rest.trim_start())
    });
    Ok(after_key.and_then(|rest| {
        // NumPy 2 prints its scalars as np.float64(0.5).
        let rest = rest
            .strip_prefix("np.")
            .and_then(|rest| rest.split_once('('))
            .map_or(rest, |parts| parts.1);
        match rest.chars().next()? {
            quote @ ('\'' | '"') => rest[1..].split(quote).next(),
            '[' | '(' => rest[1..].split([']', ')']).next(),
            _ => rest.split([',', '}', ')']).next().map(str::trim),
        }
    }))
}
