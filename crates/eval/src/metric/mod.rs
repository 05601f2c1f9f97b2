//! Distances, nearest neighbours and maps of rows. Nothing here knows a class or a target.
//!
//! Each [`View`] of the rows has its Euclidean distance d, and its spread σ: the root mean square
//! of d between two different rows. The distance of two rows is Σ d/σ over the views.
//!
//! ```
//! use llna_eval::metric::{Metric, View};
//!
//! let rows = ndarray::array![[0.0, 0.0], [3.0, 4.0], [30.0, 40.0]];
//! let metric = Metric::new(&rows, &[View::Columns(0..2)])?;
//! assert_eq!(metric.nearest(1)[2][0].row, 1);
//! let distance = f64::from(metric.distances()[[0, 1]]) * metric.spreads()[0];
//! assert!((distance - 5.0).abs() < 1e-3);
//! # Ok::<(), llna_eval::EvalError>(())
//! ```

mod blend;
mod map;
mod neighbors;
mod points;
mod space;
mod table;

pub(crate) use blend::Blender;
pub use map::Map;
use ndarray::Array2;
pub use neighbors::Near;
pub(crate) use neighbors::nearest;
pub use points::PointList;
pub(crate) use points::{Destinations, Points, Sums};
use rayon::prelude::*;
pub use space::{Frame, View};
pub(crate) use table::DistanceTable;

use crate::error::expect_count;
use crate::matrix::Matrix;
use crate::rows::{BATCH, Batch, batch_against, try_each};
use crate::simd::vectorized;
use crate::{EvalError, Rows};

/// Some rows, kept at 2 bytes a value, and the distance between them.
#[derive(Debug, Clone)]
pub struct Metric {
    /// The columns and the sparse vectors of a row.
    pub(crate) shape: [usize; 2],
    pub(crate) frames: Vec<Frame>,
    pub(crate) points: Vec<Points>,
    /// What each view's distance is multiplied by: 1/σ, or 0 if it has no spread.
    pub(crate) rates: Vec<f32>,
}

impl Metric {
    /// Reads `rows`, of which there must be at least one, in at least one view.
    pub fn new(rows: &(impl Rows + ?Sized), views: &[View]) -> Result<Self, EvalError> {
        Ok(Self::with_sums(&rows, views, &Vec::from_iter(0..rows.len()), usize::MAX)?.0)
    }

    /// Also gives each view's sums. Origins come from evenly spaced ones of the rows in `order`.
    /// A view of columns is folded into `most_dimensions`, if it has more.
    pub(crate) fn with_sums(
        rows: &dyn Rows,
        views: &[View],
        order: &[usize],
        most_dimensions: usize,
    ) -> Result<(Self, Vec<Sums>), EvalError> {
        if views.is_empty() {
            return Err(EvalError::parameter("the number of views", "at least 1", 0));
        }
        let mut frames = Frame::of_each(rows, views, order)?;
        frames.iter_mut().for_each(|frame| frame.fold_into(most_dimensions));
        let points = Points::read(&frames, rows, &Vec::from_iter(0..rows.len()))?;
        let sums: Vec<_> = points.par_iter().map(|view| view.sums(0..view.len())).collect();
        let rates = sums.iter().map(Sums::inverse_spread).collect();
        Ok((Self { shape: [rows.width(), rows.sparse_parts()], frames, points, rates }, sums))
    }

    /// The same without dividing by σ, so that the distance of two rows depends on no other row.
    pub fn unscaled(self) -> Self {
        Self { rates: vec![1.0; self.rates.len()], ..self }
    }

    /// The number of rows. It is never 0.
    #[expect(clippy::len_without_is_empty)]
    pub fn len(&self) -> usize {
        self.points[0].len()
    }

    /// Each view's σ; 0 if its rows all coincide.
    pub fn spreads(&self) -> Vec<f64> {
        let spread = |&rate: &f32| if rate > 0.0 { f64::from(rate).recip() } else { 0.0 };
        self.rates.iter().map(spread).collect()
    }

    /// The distance between every two rows.
    pub fn distances(&self) -> Array2<f32> {
        let (count, all) = (self.len(), Vec::from_iter(0..self.len()));
        let (to, mut flat) = (self.destinations(&all), vec![0.0; count * count]);
        flat.par_chunks_mut(BATCH * count).zip(all.par_chunks(BATCH)).for_each(|(out, rows)| {
            copy_rows(&self.combined(&by_view(&self.points, rows, &to)), out);
        });
        Array2::from_shape_vec((count, count), flat).expect("a value for each pair")
    }

    /// The distance from each of `rows`, which are of the same kind, to each row here.
    pub fn distances_from(&self, rows: &(impl Rows + ?Sized)) -> Result<Array2<f32>, EvalError> {
        self.check_shape(&rows)?;
        let (count, size) = (self.len(), Batch::size_for(&rows));
        let to = self.destinations(&Vec::from_iter(0..count));
        let (all, mut flat) = (Vec::from_iter(0..rows.len()), vec![0.0; rows.len() * count]);
        let batches = flat.par_chunks_mut(size * count).zip(all.par_chunks(size));
        try_each(batches, |batch, (out, indices)| {
            copy_rows(&self.combined(&self.measure(batch.read(&rows, indices)?, &to)), out);
            Ok(())
        })?;
        Ok(Array2::from_shape_vec((rows.len(), count), flat).expect("a value for each pair"))
    }

    /// For each row, the `count` nearest others, nearest first; of equally near ones the first.
    pub fn nearest(&self, count: usize) -> Vec<Vec<Near>> {
        self.for_rows(&Vec::from_iter(0..self.len()), |row, distances| {
            let mut found = nearest(distances, count.saturating_add(1), |distance| distance);
            found.retain(|near| near.row != row);
            found.truncate(count);
            found
        })
    }

    /// Runs `work` on each of `rows` and its distances to all rows, never holding many at once.
    pub(crate) fn for_rows<T: Send>(
        &self,
        rows: &[usize],
        work: impl Fn(usize, &[f32]) -> T + Sync,
    ) -> Vec<T> {
        let (to, work) = (self.destinations(&Vec::from_iter(0..self.len())), &work);
        let results = rows.par_chunks(batch_against(self.len())).flat_map_iter(|rows| {
            let distances = self.combined(&by_view(&self.points, rows, &to));
            (0..rows.len()).map(move |at| work(rows[at], &distances.row(at)[..self.len()]))
        });
        results.collect()
    }

    pub(crate) fn check_shape(&self, rows: &dyn Rows) -> Result<(), EvalError> {
        expect_count("columns", self.shape[0], rows.width())?;
        expect_count("sparse vectors a row", self.shape[1], rows.sparse_parts())
    }

    /// Each view of the rows at `rows`, to measure distances to.
    pub(crate) fn destinations(&self, rows: &[usize]) -> Vec<Destinations<'_>> {
        self.points.iter().map(|points| points.destinations(rows)).collect()
    }

    /// As [`Metric::destinations`], with none in the views that are not `wanted`.
    pub(crate) fn destinations_in(
        &self,
        rows: &[usize],
        wanted: impl Fn(usize) -> bool,
    ) -> Vec<Destinations<'_>> {
        let each = self.points.iter().enumerate();
        each.map(|(view, points)| points.destinations(if wanted(view) { rows } else { &[] }))
            .collect()
    }

    /// Each view's distances from its own `rows`.
    pub(crate) fn distances_of(&self, rows: &[usize], to: &[Destinations]) -> Vec<Matrix<f32>> {
        by_view(&self.points, rows, to)
    }

    /// Each view's distances from new rows.
    pub(crate) fn measure(&self, batch: &Batch, to: &[Destinations]) -> Vec<Matrix<f32>> {
        let points: Vec<_> = self.frames.iter().map(|frame| Points::of(frame, batch)).collect();
        by_view(&points, &Vec::from_iter(0..batch.len()), to)
    }

    /// Σ d/σ, from each view's distances.
    pub(crate) fn combined(&self, distances: &[Matrix<f32>]) -> Matrix<f32> {
        let mut sums = Matrix::zeros(distances[0].len(), distances[0].stride());
        for (distances, rate) in distances.iter().zip(&self.rates) {
            vectorized!(_ => for (sum, distance) in sums.flat_mut().iter_mut().zip(distances.flat()) {
                *sum += distance * rate;
            });
        }
        sums
    }
}

/// Each view's distances from its `points` at `rows`.
fn by_view(points: &[Points], rows: &[usize], to: &[Destinations]) -> Vec<Matrix<f32>> {
    points.iter().zip(to).map(|(points, to)| points.distances_to(rows, to)).collect()
}

/// Copies the rows without their padding.
fn copy_rows(from: &Matrix<f32>, out: &mut [f32]) {
    let width = out.len() / from.len();
    out.chunks_mut(width)
        .zip(from.rows())
        .for_each(|(out, row)| out.copy_from_slice(&row[..width]));
}
