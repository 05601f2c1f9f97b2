//! Adjacency matrices in NumPy's `.npy` and `.npz`: single ones, stacks, and SciPy's sparse ones.

mod sparse;
mod stack;

use std::io::{Cursor, Read, Seek};

use zip::ZipArchive;

pub(crate) use self::stack::Stack;
use crate::error::{Fault, Parsed, quoted};
use crate::format::Format;
use crate::limits::{self, MAX_FILE_BYTES, MAX_KEYS};
use crate::notes::Note;
use crate::npy::{Header, MAGIC};
use crate::options::Choices;
use crate::raw::RawNetwork;

/// No header of a plain array is longer.
pub(crate) const HEADER_BYTES: usize = 4096;

/// One array of a file.
#[derive(Debug)]
pub(crate) struct Array {
    pub name: String,
    pub header: Header,
    /// With the header.
    bytes: Vec<u8>,
}

impl Array {
    pub fn new(name: String, bytes: Vec<u8>) -> Parsed<Self> {
        let header = Header::parse(&bytes)?;
        header.check_size(bytes.len())?;
        Ok(Self { name, header, bytes })
    }

    pub fn data(&self) -> &[u8] {
        &self.bytes[self.header.offset..]
    }
}

/// The matrices of a file, which become networks one at a time.
#[derive(Debug)]
pub(crate) struct Matrices {
    arrays: Vec<Array>,
    /// Each array of matrices: its place, how it is stacked, and the matrices before it. Empty if
    /// the arrays are the parts of one sparse matrix.
    stacks: Vec<(usize, Stack, usize)>,
}

/// Whether a file's bytes are NumPy's. Other zip archives are told apart by their first name.
pub(crate) fn fits(bytes: &[u8]) -> bool {
    let first_name = bytes.get(26..28).and_then(|length| {
        bytes.get(30..30 + usize::from(u16::from_le_bytes([length[0], length[1]])))
    });
    bytes.starts_with(MAGIC)
        || bytes.starts_with(b"PK\x03\x04")
            && first_name.is_some_and(|name| name.ends_with(b".npy"))
}

/// Whether a `.npz` holds anything but one matrix, as far as its headers tell.
pub(crate) fn may_hold_several(file: impl Read + Seek, choices: Choices) -> Option<bool> {
    let mut archive = ZipArchive::new(file).ok()?;
    if archive.len() > 1 {
        return Some(archive.index_for_name("format.npy").is_none());
    }
    let mut start = Vec::new();
    archive.by_index(0).ok()?.take(HEADER_BYTES as u64).read_to_end(&mut start).ok()?;
    Some(Stack::of(&Header::parse(&start).ok()?, choices).ok()?.count > 1)
}

pub(crate) fn unzip(bytes: &[u8]) -> Parsed<Vec<Array>> {
    let damaged = |error: &dyn std::fmt::Display| {
        Fault::new(format!("the .npz is truncated or damaged ({error})"))
    };
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(&error))?;
    let (mut arrays, mut total) = (Vec::new(), 0);
    for index in 0..archive.len() {
        let member = archive.by_index(index).map_err(|error| damaged(&error))?;
        let name =
            member.name().map_err(|error| damaged(&error))?.trim_end_matches(".npy").to_owned();
        let size = member.size();
        total = size.saturating_add(total);
        limits::check(total as usize, MAX_FILE_BYTES, "bytes of arrays")?;
        let mut bytes = Vec::with_capacity(size as usize + 1);
        member.take(size + 1).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
        let about = |fault: Fault| {
            Fault::new(format!("in the array {}: ", quoted(&name))).then(fault.cause)
        };
        arrays.push(Array::new(name.clone(), bytes).map_err(about)?);
    }
    Ok(arrays)
}

impl Matrices {
    /// Takes the content of a file that [`fits`].
    pub fn new(bytes: Vec<u8>, choices: Choices) -> Parsed<Self> {
        let arrays = match bytes.starts_with(MAGIC) {
            true => vec![Array::new(String::new(), bytes)?],
            false => unzip(&bytes)?,
        };
        let has = |name| arrays.iter().take(MAX_KEYS).any(|array| array.name == name);
        if has("features") && has("graph") && has("columns") {
            return Err(Fault::new("this is a table of features, not of networks"));
        }
        if has("format") && has("shape") && has("data") {
            return Ok(Self { arrays, stacks: Vec::new() });
        }
        let (mut stacks, mut count) = (Vec::new(), 0);
        // Lists of classes or names may come along, but whatever has rows must be a matrix.
        let has_rows = |array: &&Array| array.header.shape.len() > 1 || arrays.len() == 1;
        for (at, array) in arrays.iter().enumerate().filter(|(_, array)| has_rows(array)) {
            let about = |fault: Fault| match &*array.name {
                "" => fault,
                name => Fault::new(format!("in the array {}: ", quoted(name))).then(fault.cause),
            };
            let stack = Stack::of(&array.header, choices)
                .and_then(|stack| stack.oriented(&array.header, array.data()));
            let stack = stack.map_err(about)?;
            stacks.push((at, stack, count));
            count += stack.count;
            limits::check_networks(count)?;
        }
        if count == 0 {
            return Err(Fault::new("the file holds no matrix"));
        }
        Ok(Self { arrays, stacks })
    }

    pub fn len(&self) -> usize {
        self.stacks.last().map_or(1, |(_, stack, before)| before + stack.count)
    }

    /// The array that holds a matrix, how it is stacked, and the matrix's place in it.
    fn find(&self, index: usize) -> Option<(&Array, Stack, usize)> {
        let after = self.stacks.partition_point(|&(.., before)| before <= index);
        let &(at, stack, before) = self.stacks[..after].last()?;
        Some((&self.arrays[at], stack, index - before))
    }

    /// A matrix's own name, if the file has several arrays and their names say something.
    pub fn name(&self, index: usize) -> String {
        match self.find(index) {
            Some((array, stack, place))
                if self.stacks.len() > 1 && !array.name.starts_with("arr_") =>
            {
                if stack.count == 1 {
                    array.name.clone()
                } else {
                    format!("{}_{}", array.name, place + 1)
                }
            }
            _ => String::new(),
        }
    }

    pub fn network(&self, index: usize, choices: Choices) -> Parsed<RawNetwork> {
        let Some((array, stack, place)) = self.find(index) else {
            return sparse::read(&self.arrays, choices.format() == Some(Format::TwoMode));
        };
        let mut raw = stack.network(&array.header, array.data(), place)?;
        raw.notes.add(
            Note::OtherArrays,
            if index == 0 { self.arrays.len() - self.stacks.len() } else { 0 },
        );
        Ok(raw)
    }
}
