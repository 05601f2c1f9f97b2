//! A text file as blocks of whole lines, for files that need not fit in memory.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;

use crate::error::{Error, Fault, Parsed, Result};
use crate::limits::{MAX_LINE_BYTES, most_unpacked};
use crate::text::decode;

/// Small enough to stay in the cache between reading and parsing.
const BLOCK_BYTES: usize = 256 << 10;

/// A plain or gzipped file that is being read.
pub(crate) struct Blocks {
    path: PathBuf,
    reader: io::Take<Box<dyn Read + Send>>,
    /// The last block, then the start of the next.
    buffer: Vec<u8>,
    handed_out: usize,
    lines_before: usize,
    /// A line end between quotes does not end a block.
    has_quotes: bool,
}

/// Whole lines of a file.
pub(crate) struct Block<'a> {
    pub text: Cow<'a, str>,
    pub lines_before: usize,
    path: &'a Path,
}

impl Block<'_> {
    /// Runs `parse`, which counts lines from the block's start, and places its fault in the file.
    pub fn parse<T>(&self, parse: impl FnOnce(&str) -> Parsed<T>) -> Result<T> {
        parse(&self.text).map_err(|fault| fault.below(self.lines_before).in_file(self.path))
    }
}

impl Blocks {
    pub fn open(path: &Path, has_quotes: bool) -> Result<Self> {
        let mut file = BufReader::new(File::open(path).map_err(Error::io(path))?);
        let metadata = file.get_ref().metadata().map_err(Error::io(path))?;
        let is_gzip = file.fill_buf().map_err(Error::io(path))?.starts_with(b"\x1f\x8b");
        let limit =
            if is_gzip && metadata.is_file() { most_unpacked(metadata.len()) } else { u64::MAX };
        let bytes: Box<dyn Read + Send> =
            if is_gzip { Box::new(MultiGzDecoder::new(file)) } else { Box::new(file) };
        let utf8 = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        let reader = (Box::new(utf8) as Box<dyn Read + Send>).take(limit);
        let (path, buffer) = (path.into(), Vec::new());
        Ok(Self { path, reader, buffer, handed_out: 0, lines_before: 0, has_quotes })
    }

    /// Runs `parse` on each block of the file at `path`.
    pub fn for_each(path: &Path, mut parse: impl FnMut(&str) -> Parsed<()>) -> Result<()> {
        let mut blocks = Self::open(path, false)?;
        while let Some(block) = blocks.next()? {
            block.parse(&mut parse)?;
        }
        Ok(())
    }

    pub fn next(&mut self) -> Result<Option<Block<'_>>> {
        let count = |byte| memchr::memchr_iter(byte, &self.buffer[..self.handed_out]).count();
        self.lines_before += Some(count(b'\n')).filter(|&n| n > 0).unwrap_or_else(|| count(b'\r'));
        self.buffer.drain(..self.handed_out);
        self.handed_out = self.fill()?;
        let in_file = |fault: Fault| fault.below(self.lines_before).in_file(&self.path);
        let text = decode(&self.buffer[..self.handed_out]).map_err(in_file)?;
        let block = Block { text, lines_before: self.lines_before, path: &self.path };
        Ok(Some(block).filter(|_| self.handed_out > 0))
    }

    /// Reads on until the buffer starts with a block, and gives that block's length.
    fn fill(&mut self) -> Result<usize> {
        loop {
            let wanted = BLOCK_BYTES.max(self.buffer.len());
            self.buffer.reserve(wanted);
            let read = (&mut self.reader).take(wanted as u64).read_to_end(&mut self.buffer);
            let read = read.map_err(|error| match error.raw_os_error() {
                Some(_) => Error::io(&self.path)(error),
                None => Error::invalid(
                    &self.path,
                    format!("the gzip data is truncated or damaged ({error})"),
                ),
            })?;
            if self.reader.limit() == 0 {
                let cause = "the gzip data swells far more than real data does; unpack it first";
                return Err(Error::invalid(&self.path, cause));
            }
            if read < wanted {
                return Ok(self.buffer.len());
            }
            let is_long = self.buffer.len() > MAX_LINE_BYTES;
            // So long a cell is rather a stray quote, as in the name 5"-deoxy.
            match last_line_end(&self.buffer, self.has_quotes && !is_long) {
                Some(end) => return Ok(end),
                None if is_long => {
                    let cause = format!("the line is longer than {} MiB", MAX_LINE_BYTES >> 20);
                    return Err(Fault::at(self.lines_before + 1, cause).in_file(&self.path));
                }
                None => {}
            }
        }
    }
}

/// The length of the whole lines that `bytes` starts with.
fn last_line_end(bytes: &[u8], has_quotes: bool) -> Option<usize> {
    let count_quotes = |part| if has_quotes { memchr::memchr_iter(b'"', part).count() } else { 0 };
    let (mut quotes, mut counted) = (count_quotes(bytes), bytes.len());
    let ends_line = |&at: &usize| {
        quotes -= count_quotes(&bytes[at..counted]);
        counted = at;
        quotes % 2 == 0 && (bytes[at] == b'\n' || bytes.get(at + 1).is_some_and(|&b| b != b'\n'))
    };
    memchr::memrchr2_iter(b'\n', b'\r', bytes).find(ends_line).map(|at| at + 1)
}
