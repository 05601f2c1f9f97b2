//! Lists of classes or names that NumPy saved.

use crate::error::{Fault, Parsed, quoted};
use crate::formats::numpy::{Array, unzip};
use crate::npy::MAGIC;

/// The values of an array of text or numbers, as a table's cells would spell them.
pub(crate) fn texts_of(array: &Array) -> Parsed<Vec<String>> {
    let header = &array.header;
    let items = || array.data().chunks_exact(header.item_bytes.max(1));
    let letter = |bytes: &[u8; 4]| match header.big_endian {
        true => char::from_u32(u32::from_be_bytes(*bytes)),
        false => char::from_u32(u32::from_le_bytes(*bytes)),
    };
    let texts: Option<Vec<String>> = match header.kind {
        b'U' => items().map(|item| item.as_chunks().0.iter().map(letter).collect()).collect(),
        b'S' => items().map(|item| String::from_utf8(item.into()).ok()).collect(),
        _ => {
            let mut numbers = Vec::new();
            header.read_numbers(array.data(), [0, 1, header.count()], &mut numbers)?;
            let is_single = header.kind == b'f' && header.item_bytes < 8;
            let spell = |n: f64| if is_single { (n as f32).to_string() } else { n.to_string() };
            Some(numbers.into_iter().map(spell).collect())
        }
    };
    let damaged =
        || Fault::new(format!("the text in the array {} is damaged", quoted(&array.name)));
    let texts = texts.filter(|texts| texts.len() == header.count()).ok_or_else(damaged)?;
    Ok(texts.iter().map(|text| text.trim_end_matches('\0').into()).collect())
}

/// The lists in a `.npy` or `.npz` as a table with a column each, under their arrays' names.
pub(super) fn as_table(bytes: Vec<u8>) -> Parsed<String> {
    let arrays = match bytes.starts_with(MAGIC) {
        true => vec![Array::new("class".into(), bytes)?],
        false => unzip(&bytes)?,
    };
    let is_list = |array: &&Array| matches!(array.header.shape[..], [_] | [_, 1]);
    let lists: Vec<_> = arrays.iter().filter(is_list).collect();
    let columns = lists.iter().map(|list| texts_of(list)).collect::<Parsed<Vec<_>>>()?;
    let Some(rows) = columns.first().map(Vec::len) else {
        return Err(Fault::new("there is no array with one value for each network"));
    };
    if columns.iter().any(|column| column.len() != rows) {
        return Err(Fault::new("its lists are not equally long"));
    }
    let line = |cells: &mut dyn Iterator<Item = &String>| {
        // An empty row would be skipped, and shift the others.
        let quote = |cell: &String| match cell.is_empty() {
            true => "NA".into(),
            false => format!("\"{}\"", cell.replace('"', "\"\"")),
        };
        cells.map(quote).collect::<Vec<_>>().join(",") + "\n"
    };
    let header = line(&mut lists.iter().map(|list| &list.name));
    let body = (0..rows).map(|row| line(&mut columns.iter().map(|column| &column[row])));
    Ok(format!("sep=,\n{header}{}", body.collect::<String>()))
}
