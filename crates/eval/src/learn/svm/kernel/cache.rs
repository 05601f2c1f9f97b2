//! Kernel values on demand.

use crate::learn::kernel::{ScaledTerm, kernel_values};
use crate::learn::svm::pairs::Pair;
use crate::matrix::Matrix;
use crate::simd::LANES;

/// The most kernel values that one thread keeps: 64 MB, the whole kernel of 4,096 rows. Unit tests
/// keep few, to evict.
const CACHED_VALUES: usize = if cfg!(test) { 1000 } else { 1 << 24 };

/// The kernel matrix of one pair, with rows computed when they are first needed.
pub(super) struct Cache<'a> {
    /// Each view's distances, by position.
    distances: &'a [Matrix<f32>],
    pair: &'a Pair,
    kernel: &'a [ScaledTerm],
    pub values: Matrix<f32>,
    /// Where each row of the pair is kept, if it is.
    slots: Vec<Option<u32>>,
    /// The row in each slot that is in use.
    owners: Vec<usize>,
    latest: usize,
}

impl<'a> Cache<'a> {
    pub fn new(
        distances: &'a [Matrix<f32>],
        pair: &'a Pair,
        kernel: &'a [ScaledTerm],
        mut values: Matrix<f32>,
    ) -> Self {
        values.reshape((CACHED_VALUES / pair.len()).clamp(2, pair.len()), pair.len() + LANES);
        let slots = vec![None; pair.len()];
        Self { distances, pair, kernel, values, slots, owners: Vec::new(), latest: 0 }
    }

    fn compute(&mut self, row: usize) {
        let mut slot = self.owners.len();
        if slot < self.values.len() {
            self.owners.push(row);
        } else {
            // The solver sweeps through its rows, so evicting by turns would miss every time.
            // Two slots take all the overflow instead, and the rest keep what they have.
            slot -= if self.owners[slot - 1] == self.latest { 2 } else { 1 };
            self.slots[std::mem::replace(&mut self.owners[slot], row)] = None;
        }
        self.slots[row] = Some(slot as u32);
        let (out, position) = (self.values.row_mut(slot), self.pair.position(row));
        for (span, start) in self.pair.positions.iter().zip([0, self.pair.positives()]) {
            let distances = |view: usize| &self.distances[view].row(position)[span.start..];
            kernel_values(self.kernel, &distances, span.len(), &mut out[start..]);
        }
        out[self.pair.len()..].fill(0.0);
    }

    /// Makes `row` available, and keeps the row that was prepared before it.
    #[inline(always)]
    pub fn prepare(&mut self, row: usize) {
        if self.slots[row].is_none() {
            self.compute(row);
        }
        self.latest = row;
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[f32] {
        self.values.row(self.slots[row].expect("a row is prepared before it is used") as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Target;
    use crate::learn::kernel::Term;
    use crate::learn::svm::ClassOrder;

    #[test]
    fn the_last_two_rows_survive_eviction() {
        let target = Target::Classes((0..100).map(|row| Some(row / 37 % 2)).collect());
        let order = ClassOrder::new(&target, target.known()).unwrap();
        let mut matrix = Matrix::zeros(100, 100 + LANES);
        (0..100).for_each(|row| matrix.row_mut(row).fill(row as f32 / 50.0));
        let (distances, kernel) =
            ([matrix], [ScaledTerm { term: Term::laplace(0, 1.0), rate: 1.0 }]);
        let mut cache = Cache::new(&distances, &order.pairs[0], &kernel, Matrix::default());
        assert!(cache.values.len() < 20);
        for turn in 0..300 {
            let rows = [turn * 7 % 100, turn * turn % 100];
            rows.into_iter().for_each(|row| cache.prepare(row));
            for row in rows {
                let expected = (-(row as f32) / 50.0).exp();
                assert!(cache.row(row)[..100].iter().all(|value| (value - expected).abs() < 1e-6));
            }
        }
    }
}
