//! One atom: `C`, `c`, `*` or `[` isotope? symbol chirality? hydrogens? charge? class? `]`.

use super::cursor::Cursor;
use crate::draft::Spelling;
use crate::element::Element;
use crate::error::{Cause, SmilesError};
use crate::parts::Atom;

/// The elements that may be aromatic in brackets. Toolkits add the last two to those of OpenSMILES.
const AROMATIC: [&[u8]; 10] = [b"b", b"c", b"n", b"o", b"p", b"s", b"se", b"as", b"te", b"si"];

/// Each class of chirality, and its highest number.
const CHIRALITY: [(&[u8], u32); 5] = [(b"TH", 2), (b"AL", 2), (b"SP", 3), (b"TB", 20), (b"OH", 30)];

pub(super) fn read_atom(cursor: &mut Cursor) -> Result<(Atom, Spelling), SmilesError> {
    let start = cursor.at;
    let (element, length) = match cursor.rest() {
        [b'C', b'l', ..] => (Element::CL, 2),
        [b'B', b'r', ..] => (Element::BR, 2),
        [b'C' | b'c', ..] => (Element::C, 1),
        [b'N' | b'n', ..] => (Element::N, 1),
        [b'O' | b'o', ..] => (Element::O, 1),
        [b'S' | b's', ..] => (Element::S, 1),
        [b'P' | b'p', ..] => (Element::P, 1),
        [b'B' | b'b', ..] => (Element::B, 1),
        [b'F', ..] => (Element::F, 1),
        [b'I', ..] => (Element::I, 1),
        [b'*', ..] => (Element::WILDCARD, 1),
        [b'[', ..] => return read_bracket_atom(cursor),
        _ => return Err(not_an_atom(cursor)),
    };
    cursor.at += length;
    let lower_case = cursor.char_at(start).is_ascii_lowercase();
    Ok((Atom::new(element), Spelling { lower_case, implies_hydrogens: true }))
}

/// Recognises an element that lacks its brackets. Of `Na`, the `N` has been read already.
fn not_an_atom(cursor: &Cursor) -> SmilesError {
    let element = |start: usize, length: usize| {
        let element = Element::from_bytes(cursor.bytes().get(start..start + length)?)?;
        Some(cursor.error(start, Cause::NeedsBrackets(element.symbol())))
    };
    let begun = cursor.at.checked_sub(1).and_then(|start| element(start, 2));
    let found = begun.or_else(|| element(cursor.at, 2)).or_else(|| element(cursor.at, 1));
    found.unwrap_or_else(|| cursor.unexpected())
}

fn read_bracket_atom(cursor: &mut Cursor) -> Result<(Atom, Spelling), SmilesError> {
    let start = cursor.at;
    if !cursor.rest().contains(&b']') {
        return Err(cursor.error(start, Cause::UnclosedBracket));
    }
    cursor.at += 1;
    let isotope = cursor.number(usize::MAX).map(u16::try_from).transpose();
    let isotope = isotope.map_err(|_| cursor.error(start + 1, Cause::Isotope))?;
    let (element, lower_case) = read_symbol(cursor)?;
    skip_chirality(cursor)?;
    let hydrogens = if cursor.eat(b'H') { cursor.number(1).unwrap_or(1) as u16 } else { 0 };
    let charge = read_charge(cursor);
    if (cursor.eat(b':') && cursor.number(usize::MAX).is_none()) || !cursor.eat(b']') {
        return Err(cursor.unexpected());
    }
    let spelling = Spelling { lower_case, implies_hydrogens: false };
    Ok((Atom { element, hydrogens, charge, isotope }, spelling))
}

fn read_symbol(cursor: &mut Cursor) -> Result<(Element, bool), SmilesError> {
    let written = match cursor.rest() {
        rest @ [b'A'..=b'Z' | b'a'..=b'z', b'a'..=b'z', ..] => &rest[..2],
        rest @ [b'A'..=b'Z' | b'a'..=b'z' | b'*', ..] => &rest[..1],
        _ => return Err(cursor.unexpected()),
    };
    let lower_case = written[0].is_ascii_lowercase();
    let capitalised = [written[0].to_ascii_uppercase(), written[written.len() - 1]];
    match Element::from_bytes(&capitalised[..written.len()]) {
        Some(element) if !lower_case || AROMATIC.contains(&written) => {
            cursor.at += written.len();
            Ok((element, lower_case))
        }
        _ => {
            Err(cursor.error(cursor.at, Cause::UnknownElement(written.escape_ascii().to_string())))
        }
    }
}

fn skip_chirality(cursor: &mut Cursor) -> Result<(), SmilesError> {
    let start = cursor.at;
    if cursor.eat(b'@')
        && !cursor.eat(b'@')
        && let Some((_, most)) = CHIRALITY.iter().find(|(name, _)| cursor.rest().starts_with(name))
    {
        cursor.at += 2;
        // RDKit writes a class without a number where the arrangement is unknown.
        if cursor.number(2).is_some_and(|number| !(1..=*most).contains(&number)) {
            return Err(cursor.error(start, Cause::Chirality));
        }
    }
    Ok(())
}

/// Reads `+`, `+2` or the older `++`.
fn read_charge(cursor: &mut Cursor) -> i8 {
    let Some(sign @ (b'+' | b'-')) = cursor.peek() else { return 0 };
    cursor.at += 1;
    let size = cursor.number(2).map_or_else(
        || 1 + (1..15).take_while(|_| cursor.eat(sign)).count() as i8,
        |size| size as i8,
    );
    if sign == b'+' { size } else { -size }
}
