//! A row-major matrix laid out for vector loops.

use bytemuck::Pod;
use memmap2::MmapMut;
use rayon::prelude::*;

const CACHE_LINE: usize = 64;

/// Matrices of this many bytes get pages of their own.
const LARGE: usize = 4 << 20;

/// A matrix whose rows start on cache lines and are padded with zeros to whole lines.
#[derive(Debug, Default)]
pub(crate) struct Matrix<T> {
    memory: Memory<T>,
    /// Where in the memory the first cache line starts.
    start: usize,
    rows: usize,
    stride: usize,
}

#[derive(Debug)]
enum Memory<T> {
    Heap(Vec<T>),
    Pages(MmapMut),
}

impl<T> Default for Memory<T> {
    fn default() -> Self {
        Self::Heap(Vec::new())
    }
}

impl<T: Pod> Memory<T> {
    fn zeros(length: usize) -> Self {
        let bytes = length * size_of::<T>();
        match (bytes >= LARGE).then(|| MmapMut::map_anon(bytes.next_multiple_of(LARGE))) {
            Some(Ok(pages)) => {
                // Faults on small pages cost as much as the solver does. It is only a wish.
                #[cfg(target_os = "linux")]
                let _ = pages.advise(memmap2::Advice::HugePage);
                Self::Pages(pages)
            }
            _ => Self::Heap(bytemuck::zeroed_vec(length)),
        }
    }

    #[inline(always)]
    fn values(&self) -> &[T] {
        match self {
            Self::Heap(values) => values,
            Self::Pages(pages) => bytemuck::cast_slice(pages),
        }
    }

    #[inline(always)]
    fn values_mut(&mut self) -> &mut [T] {
        match self {
            Self::Heap(values) => values,
            Self::Pages(pages) => bytemuck::cast_slice_mut(pages),
        }
    }
}

impl<T: Pod + Send + Sync> Matrix<T> {
    const PER_LINE: usize = CACHE_LINE / size_of::<T>();

    /// A matrix of zeros. The system provides a large one's memory only as it is written.
    pub fn zeros(rows: usize, width: usize) -> Self {
        let stride = Self::stride_for(width);
        let memory = Memory::<T>::zeros(rows * stride + Self::PER_LINE);
        let start = memory.values().as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<T>();
        Self { memory, start, rows, stride }
    }

    /// The length of a padded row of `width` values.
    pub fn stride_for(width: usize) -> usize {
        width.max(1).next_multiple_of(Self::PER_LINE)
    }

    /// Changes the shape and keeps the memory if it suffices. The values are then arbitrary.
    pub fn reshape(&mut self, rows: usize, width: usize) {
        let stride = Self::stride_for(width);
        if self.start + rows * stride > self.memory.values().len() {
            *self = Self::zeros(rows, width);
        }
        (self.rows, self.stride) = (rows, stride);
    }

    pub fn len(&self) -> usize {
        self.rows
    }

    /// The length of a row, with its padding.
    pub fn stride(&self) -> usize {
        self.stride
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[T] {
        &self.memory.values()[self.start + row * self.stride..][..self.stride]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, row: usize) -> &mut [T] {
        &mut self.memory.values_mut()[self.start + row * self.stride..][..self.stride]
    }

    /// The rows at `indices`.
    pub fn select(&self, indices: impl IntoIterator<Item = usize>) -> Vec<&[T]> {
        indices.into_iter().map(|row| self.row(row)).collect()
    }

    /// A copy of the rows at `indices`.
    pub fn picked(&self, indices: &[usize]) -> Self {
        let mut copy = Self::zeros(indices.len(), self.stride);
        for (index, &row) in indices.iter().enumerate() {
            copy.row_mut(index).copy_from_slice(self.row(row));
        }
        copy
    }

    /// Every row.
    pub fn rows(&self) -> Vec<&[T]> {
        self.select(0..self.rows)
    }

    /// Every value, padding included.
    pub fn flat(&self) -> &[T] {
        &self.memory.values()[self.start..][..self.rows * self.stride]
    }

    pub fn flat_mut(&mut self) -> &mut [T] {
        &mut self.memory.values_mut()[self.start..][..self.rows * self.stride]
    }

    /// The values of `rows` rows at a time, for parallel writing.
    pub fn bands_mut(&mut self, rows: usize) -> impl IndexedParallelIterator<Item = &mut [T]> {
        let size = rows * self.stride;
        self.flat_mut().par_chunks_mut(size)
    }

    /// Drops all but `columns`, which must be ascending, in place.
    pub fn keep_columns(&mut self, columns: &[usize]) {
        let mut kept = vec![T::zeroed(); Self::stride_for(columns.len())];
        for row in 0..self.rows {
            let values = self.row(row);
            kept.iter_mut().zip(columns).for_each(|(kept, &column)| *kept = values[column]);
            self.memory.values_mut()[self.start + row * kept.len()..][..kept.len()]
                .copy_from_slice(&kept);
        }
        self.stride = kept.len();
    }

    /// Copies the lower triangle of a square matrix onto the upper one.
    pub fn mirror(&mut self) {
        const TILE: usize = 16;
        let (size, stride) = (self.rows, self.stride);
        let values = self.flat_mut();
        // Two levels of tiles keep both the cache lines and the pages in use few.
        for band in (0..size).step_by(8 * TILE) {
            for left in (0..size.min(band + 8 * TILE)).step_by(TILE) {
                for top in (band.max(left)..size.min(band + 8 * TILE)).step_by(TILE) {
                    let mut tile = [[T::zeroed(); TILE]; TILE];
                    for (row, line) in (top..size).zip(&mut tile) {
                        line.copy_from_slice(&values[row * stride + left..][..TILE]);
                    }
                    for column in 0..TILE.min(size - left) {
                        let line: [T; TILE] = std::array::from_fn(|row| tile[row][column]);
                        let skip = if top == left { column } else { 0 };
                        values[(left + column) * stride + top..][skip..TILE]
                            .copy_from_slice(&line[skip..]);
                    }
                }
            }
        }
    }
}

impl<T: Pod + Send + Sync> Clone for Matrix<T> {
    fn clone(&self) -> Self {
        let mut copy = Self::zeros(self.rows, self.stride);
        copy.flat_mut().copy_from_slice(self.flat());
        copy
    }
}
