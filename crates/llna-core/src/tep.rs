//! The time-evolution pattern, packed a bit a cell.

use ndarray::{Array2, ShapeBuilder};
use netgraph::Graph;

use crate::bits::{transpose, unpack};
use crate::{Error, Pattern};

/// The states of every node in the kept rows of a run.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tep {
    rows: usize,
    /// One column after another, each in whole words.
    bits: Vec<u64>,
}

impl Tep {
    /// The most cells that a packed pattern may have: 8 GiB of them.
    pub const MAX_CELLS: u64 = 1 << 36;

    pub(crate) fn dead(rows: usize, nodes: usize) -> Result<Self, Error> {
        Error::check_cells(rows, nodes, Self::MAX_CELLS)?;
        Ok(Self { rows, bits: vec![0; nodes * rows.div_ceil(64)] })
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of nodes.
    pub fn nodes(&self) -> usize {
        self.bits.len() / self.rows.div_ceil(64)
    }

    /// The states of `node` over time: row `t` is bit `t % 64` of word `t / 64`, and the bits past
    /// the last row are 0.
    #[inline]
    pub fn column(&self, node: u32) -> &[u64] {
        let words = self.rows.div_ceil(64);
        &self.bits[node as usize * words..][..words]
    }

    #[inline]
    pub(crate) fn word_mut(&mut self, row: usize, node: u32) -> &mut u64 {
        &mut self.bits[node as usize * self.rows.div_ceil(64) + row / 64]
    }

    /// Whether `node` is alive in `row`.
    #[inline]
    pub fn state(&self, row: usize, node: u32) -> bool {
        self.column(node)[row / 64] >> (row % 64) & 1 == 1
    }

    /// The TEP as a matrix of 0 and 1, rows by nodes, in column-major order.
    pub fn states(&self) -> Result<Array2<u8>, Error> {
        self.matrix(|node, cells| {
            let bytes = self.column(node).iter().flat_map(|word| word.to_le_bytes());
            for (cells, bits) in cells.chunks_mut(8).zip(bytes) {
                match cells.first_chunk_mut() {
                    Some(eight) => *eight = unpack(bits),
                    None => cells.copy_from_slice(&unpack(bits)[..cells.len()]),
                }
            }
        })
    }

    /// The cell of the D-TEP or SD-TEP at `row` and `node`, for the graph that was run.
    pub fn value(&self, graph: &Graph, pattern: Pattern, row: usize, node: u32) -> f64 {
        let alive = graph.neighbors(node).iter().filter(|&&other| self.state(row, other)).count();
        pattern.value(graph.degree(node), self.state(row, node), alive as u32)
    }

    /// The D-TEP or SD-TEP as a matrix, rows by nodes, in column-major order, for the graph that
    /// was run.
    pub fn pattern(&self, graph: &Graph, pattern: Pattern) -> Result<Array2<f64>, Error> {
        Error::check_states(self.nodes(), graph.node_count())?;
        self.check_size::<f64>()?;
        let states = self.states()?.into_raw_vec_and_offset().0;
        let column = |node: u32| &states[node as usize * self.rows..][..self.rows];
        let mut alive = vec![0; self.rows];
        self.matrix(|node, cells| {
            alive.fill(0);
            for &neighbor in graph.neighbors(node) {
                alive.iter_mut().zip(column(neighbor)).for_each(|(sum, &s)| *sum += u32::from(s));
            }
            let degree = graph.degree(node);
            for (cell, (&alive, &state)) in cells.iter_mut().zip(alive.iter().zip(column(node))) {
                *cell = pattern.value(degree, state == 1, alive);
            }
        })
    }

    fn check_size<T>(&self) -> Result<(), Error> {
        Error::check_cells(self.rows, self.nodes(), Self::MAX_CELLS / (8 * size_of::<T>() as u64))
    }

    /// Has `fill` write each node's column.
    fn matrix<T: Clone + Default>(
        &self,
        mut fill: impl FnMut(u32, &mut [T]),
    ) -> Result<Array2<T>, Error> {
        self.check_size::<T>()?;
        let mut cells = vec![T::default(); self.rows * self.nodes()];
        (0..).zip(cells.chunks_exact_mut(self.rows)).for_each(|(node, column)| fill(node, column));
        Ok(Array2::from_shape_vec((self.rows, self.nodes()).f(), cells).expect("made to this size"))
    }
}

/// Turns the rows that a kernel produces, in its own node order, into the columns of a [`Tep`].
pub(crate) struct TepRecorder<'a> {
    tep: Tep,
    nodes: &'a [u32],
    /// Up to 64 rows, in squares of 64 nodes.
    squares: Vec<[u64; 64]>,
    row: usize,
}

impl<'a> TepRecorder<'a> {
    pub fn new(rows: usize, nodes: &'a [u32]) -> Result<Self, Error> {
        let squares = vec![[0; 64]; nodes.len().div_ceil(64)];
        Ok(Self { tep: Tep::dead(rows, nodes.len())?, nodes, squares, row: 0 })
    }

    /// Adds a row of one bit a position.
    pub fn push(&mut self, words: impl Iterator<Item = u64>) {
        for (square, word) in self.squares.iter_mut().zip(words) {
            square[self.row % 64] = word;
        }
        if self.row % 64 == 63 || self.row + 1 == self.tep.rows {
            for (square, nodes) in self.squares.iter_mut().zip(self.nodes.chunks(64)) {
                transpose(square);
                for (&word, &node) in square.iter().zip(nodes) {
                    *self.tep.word_mut(self.row, node) = word;
                }
                square.fill(0);
            }
        }
        self.row += 1;
    }

    pub fn finish(self) -> Tep {
        self.tep
    }
}
