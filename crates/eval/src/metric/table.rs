//! The distances among some rows, computed once for all the folds that use them.

use rayon::prelude::*;

use super::points::Points;
use crate::matrix::Matrix;
use crate::rows::BATCH;
use crate::simd::LANES;

const ABSENT: u32 = u32::MAX;

/// A square matrix of distances for each view, with a vector of padding after each row.
pub(crate) struct DistanceTable {
    /// The row at each place.
    pub rows: Vec<usize>,
    places: Vec<u32>,
    /// Empty for a view that was not asked for.
    pub views: Vec<Matrix<f32>>,
}

impl DistanceTable {
    /// The distances among `rows`, in the views that are `wanted`.
    pub fn new(points: &[Points], rows: Vec<usize>, wanted: impl Fn(usize) -> bool) -> Self {
        let measure = |view: usize, distances: &mut Matrix<f32>| {
            let to = points[view].destinations(&rows);
            let bands = distances.bands_mut(BATCH).zip(rows.par_chunks(BATCH)).enumerate();
            bands.with_max_len(1).for_each(|(band, (out, from))| {
                points[view].distances(from, &to, band * BATCH + from.len(), out);
            });
            distances.mirror();
        };
        let views = squares(points.len(), rows.len(), wanted, measure);
        Self::of(points[0].len(), rows, views)
    }

    /// A copy for `rows`, all of which it has, in their order.
    pub fn rearranged(&self, rows: Vec<usize>, wanted: impl Fn(usize) -> bool) -> Self {
        let places: Vec<usize> = rows.iter().map(|&row| self.places[row] as usize).collect();
        let gather = |view: usize, distances: &mut Matrix<f32>| {
            distances.bands_mut(1).zip(&places).with_min_len(64).for_each(|(out, &from)| {
                let from = self.views[view].row(from);
                out.iter_mut().zip(&places).for_each(|(out, &to)| *out = from[to]);
            });
        };
        Self::of(self.places.len(), rows, squares(self.views.len(), places.len(), wanted, gather))
    }

    fn of(all_rows: usize, rows: Vec<usize>, views: Vec<Matrix<f32>>) -> Self {
        let mut places = vec![ABSENT; all_rows];
        (0..).zip(&rows).for_each(|(place, &row)| places[row] = place);
        Self { rows, places, views }
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Where `row` is, if it is here.
    pub fn place(&self, row: usize) -> Option<usize> {
        Some(self.places[row]).filter(|&place| place != ABSENT).map(|place| place as usize)
    }
}

fn squares(
    views: usize,
    size: usize,
    wanted: impl Fn(usize) -> bool,
    fill: impl Fn(usize, &mut Matrix<f32>),
) -> Vec<Matrix<f32>> {
    let square = |view| {
        if !wanted(view) {
            return Matrix::default();
        }
        let mut distances = Matrix::zeros(size, size + LANES);
        fill(view, &mut distances);
        distances
    };
    (0..views).map(square).collect()
}
