//! A list that moves to a nameless temporary file when it grows large.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use bytemuck::Pod;

/// What a spool keeps in memory. The usual benchmark sets fit.
const MEMORY_BYTES: usize = if cfg!(test) { 16 } else { 16 << 20 };

#[derive(Debug)]
pub(super) struct Spool<T> {
    /// The first `spilt` items, and the position there. Graphs are mostly asked for in order.
    file: Option<Mutex<(BufReader<File>, u64)>>,
    spilt: usize,
    /// The rest. Push here, and call [`spill`](Self::spill) now and then.
    pub tail: Vec<T>,
}

impl<T: Pod> Spool<T> {
    pub fn new() -> Self {
        Self { file: None, spilt: 0, tail: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.spilt + self.tail.len()
    }

    pub fn spill(&mut self) -> io::Result<()> {
        if self.file.is_none() && size_of_val(&self.tail[..]) > MEMORY_BYTES {
            self.file =
                Some(Mutex::new((BufReader::with_capacity(16 << 10, tempfile::tempfile()?), 0)));
        }
        if let Some(file) = &mut self.file {
            let (file, position) = file.get_mut().unwrap_or_else(PoisonError::into_inner);
            *position = file.seek(SeekFrom::End(0))? + size_of_val(&self.tail[..]) as u64;
            file.get_mut().write_all(bytemuck::cast_slice(&self.tail))?;
            self.spilt += self.tail.len();
            self.tail.clear();
            self.tail.shrink_to(MEMORY_BYTES / 16 / size_of::<T>());
        }
        Ok(())
    }

    /// The items in `ranges`, one range after the other.
    pub fn gather(&self, ranges: impl Iterator<Item = Range<usize>>) -> io::Result<Vec<T>> {
        let mut items = Vec::new();
        for Range { start, end } in ranges {
            if let Some(file) = self.file.as_ref().filter(|_| start < self.spilt) {
                let done = items.len();
                items.resize(done + end.min(self.spilt) - start, T::zeroed());
                let (file, position) = &mut *file.lock().unwrap_or_else(PoisonError::into_inner);
                let (offset, bytes) =
                    ((start * size_of::<T>()) as u64, bytemuck::cast_slice_mut(&mut items[done..]));
                // After a failure the position is unknown.
                match std::mem::replace(position, u64::MAX) {
                    u64::MAX => file.seek(SeekFrom::Start(offset)).map(drop)?,
                    known => file.seek_relative(offset as i64 - known as i64)?,
                }
                file.read_exact(bytes)?;
                *position = offset + bytes.len() as u64;
            }
            let [start, end] = [start, end].map(|at| at.saturating_sub(self.spilt));
            items.extend_from_slice(&self.tail[start..end]);
        }
        Ok(items)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn items_come_back_from_the_file_and_from_memory() {
        let mut spool = Spool::new();
        for tens in [0, 10, 20] {
            spool.spill().unwrap();
            spool.tail.extend(tens..tens + 10u32);
        }
        assert_eq!((spool.spilt, spool.len()), (20, 30));
        let items = spool.gather([28..30, 9..11, 19..21, 5..5].into_iter()).unwrap();
        assert_eq!(items, [28, 29, 9, 10, 19, 20]);
    }
}
