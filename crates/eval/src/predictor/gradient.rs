//! How an answer depends on each value of its row.
//!
//! The decision value is f(z) = Σ aᵢ·K(z, xᵢ) + b, over the reference rows xᵢ. Far from the
//! boundary f is nearly flat, so its gradient at a row x says little of what put x there. We take
//! the gradient's mean along the line z = μ + t·(x − μ) from the references' mean μ to x: the
//! *integrated gradient* of Sundararajan, Taly and Yan (2017). Its product with x − μ is
//! f(x) − f(μ).
//!
//! K depends only on each view's squared distance sᵢ = |z − xᵢ|². So in each view
//!
//! ```text
//! ∇f(z) = Σ wᵢ·(xᵢ − z),   wᵢ = −2·aᵢ·∂K/∂sᵢ
//! sᵢ    = (1 − t)·|μ − xᵢ|² + t·|x − xᵢ|² − t·(1 − t)·|x − μ|²
//! ```
//!
//! and the whole line costs one set of distances and one weighted sum of the xᵢ. Local experts,
//! which have no one function, are left out.

use rayon::prelude::*;

use super::parts::Head;
use super::{Answer, Predictor};
use crate::learn::{Function, Outputs, ScaledTerm, kernel_values, pairings};
use crate::matrix::Matrix;
use crate::metric::{Blender, Destinations, Frame, View};
use crate::rows::{Batch, try_each};
use crate::simd::{add_scaled, dot, vectorized};
use crate::{EvalError, Rows};

/// The places t and weights of three-point Gauss–Legendre quadrature over [0, 1].
const QUADRATURE: [(f32, f64); 3] =
    [(0.112_701_7, 5.0 / 18.0), (0.5, 8.0 / 18.0), (0.887_298_3, 5.0 / 18.0)];

/// ∂K/∂s is the difference of K between s·(1 ± this), which serves every kernel alike.
const STEP: f32 = 0.02;

/// Within a thousandth of σ of a reference, that difference is rounding.
const LEAST_SQUARE: f32 = 1e-6;

/// An answer, and how it depends on its row.
#[derive(Debug, Clone, PartialEq)]
pub struct Gradient {
    /// The answer.
    pub answer: Answer,
    /// The class whose decision value is meant: the mean of its margins against each other class.
    /// For a number it is `None`, and the number itself is meant.
    pub class: Option<usize>,
    /// For each of [`Predictor::views`], an entry for each of its columns, or for each key that
    /// the row has.
    pub views: Vec<Vec<Slope>>,
}

/// How a decision value depends on one value of a row.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Slope {
    /// Its key in a sparse view, or its column's place in any other.
    pub key: u64,
    /// The row's value.
    pub value: f64,
    /// The derivative, averaged over the way from the training rows' mean to this row.
    pub slope: f64,
    /// How far the row's value lies above that mean.
    pub excess: f64,
}

/// What the gradients of one target share. Making it costs about as much as a hundred of them.
pub struct Gradients<'a> {
    predictor: &'a Predictor,
    head: &'a Head,
    destinations: Vec<Destinations<'a>>,
    blenders: Vec<Blender>,
}

/// The means along the line of each wᵢ, and of t·Σ wᵢ.
struct Pulls {
    each: Vec<f64>,
    along: f64,
}

impl Predictor {
    /// Gets ready to take gradients for the target with this index, if it was learnt with a kernel.
    pub fn gradients(&self, target: usize) -> Option<Gradients<'_>> {
        let head = self.heads.get(target).filter(|head| !head.inputs.kernel().is_empty())?;
        let views = self.metric.points.iter().zip(&self.metric.frames);
        Some(Gradients {
            predictor: self,
            head,
            destinations: self.metric.destinations(&Vec::from_iter(0..self.references.len())),
            blenders: views
                .map(|(points, frame)| Blender::new(points, frame.dimensions()))
                .collect(),
        })
    }
}

impl Gradients<'_> {
    /// Runs `work` on each row's index and gradient, in parallel and never holding many. The
    /// gradient is towards `class`, or else towards the row's own answer.
    pub fn map<T: Send>(
        &self,
        rows: &dyn Rows,
        class: Option<usize>,
        work: impl Fn(usize, Gradient) -> T + Sync,
    ) -> Result<Vec<T>, EvalError> {
        self.predictor.metric.check_shape(rows)?;
        let classes = self.head.function.outputs.classes();
        if let Some(class) = class.filter(|class| !classes.contains(class)) {
            return Err(EvalError::parameter("the class", "one that was learnt", class));
        }
        let (all, size) = (Vec::from_iter(0..rows.len()), Batch::size_for(rows));
        let mut results: Vec<Vec<T>> = all.chunks(size).map(|_| Vec::new()).collect();
        try_each(results.par_iter_mut().zip(all.par_chunks(size)), |batch, (out, indices)| {
            *out = self.of(batch.read(rows, indices)?, class, |row, one| work(indices[row], one));
            Ok(())
        })?;
        Ok(results.into_iter().flatten().collect())
    }

    fn of<T: Send>(
        &self,
        batch: &Batch,
        class: Option<usize>,
        work: impl Fn(usize, Gradient) -> T + Sync,
    ) -> Vec<T> {
        let (metric, function) = (&self.predictor.metric, &self.head.function);
        let distances = metric.measure(batch, &self.destinations);
        let answers = self.head.answers(batch, &distances, metric);
        let class_of = |answer: &Answer| match *answer {
            Answer::Class { class: own, .. } => class.or(Some(own)),
            Answer::Number { .. } => None,
        };
        let pulls = |(row, answer): (usize, &Answer)| {
            self.pulls(&coefficients(function, class_of(answer), metric.len()), &distances, row)
        };
        let pulls: Vec<_> = answers.iter().enumerate().map(pulls).collect();
        let blend = |(view, blender): (usize, &Blender)| {
            blender.blend(&Vec::from_iter(pulls.iter().map(|pulls| &pulls[view].each[..])))
        };
        let sums: Vec<_> = self.blenders.iter().enumerate().map(blend).collect();
        // Each row's slopes are used and dropped at once, so that their memory is reused.
        let finish = |(row, answer): (usize, Answer)| {
            let of_view = |(view, (frame, blender)): (usize, (&Frame, &Blender))| {
                slopes(frame, blender, (batch, row), &pulls[row][view], &sums[view][row])
            };
            let views = metric.frames.iter().zip(&self.blenders).enumerate().map(of_view).collect();
            work(row, Gradient { class: class_of(&answer), answer, views })
        };
        answers.into_par_iter().enumerate().map(finish).collect()
    }

    /// Each view's pulls on one `row` of the `distances`, given the aᵢ.
    fn pulls(&self, coefficients: &[f64], distances: &[Matrix<f32>], row: usize) -> Vec<Pulls> {
        let (kernel, count) = (self.head.inputs.kernel(), coefficients.len());
        let mut pulls: Vec<_> =
            distances.iter().map(|_| Pulls { each: vec![0.0; count], along: 0.0 }).collect();
        let (mut on_line, mut scratch) =
            (Matrix::zeros(distances.len(), count), Matrix::zeros(3, count));
        let mean = |values: &mut dyn Iterator<Item = f32>| {
            values.map(f64::from).sum::<f64>() / count as f64
        };
        // |x − μ|² is the mean of |x − xᵢ|² − |μ − xᵢ|².
        let own_square = |(distances, blender): (&Matrix<f32>, &Blender)| {
            mean(&mut distances.row(row).iter().zip(&blender.squares).map(|(d, s)| d * d - s))
                .max(0.0) as f32
        };
        let own_squares: Vec<_> = distances.iter().zip(&self.blenders).map(own_square).collect();
        for (t, share) in QUADRATURE {
            for (view, blender) in self.blenders.iter().enumerate() {
                let ends = distances[view].row(row).iter().zip(&blender.squares);
                let bend = t * (1.0 - t) * own_squares[view];
                vectorized!(_ => for (out, (end, start)) in on_line.row_mut(view).iter_mut().zip(ends) {
                    *out = ((1.0 - t) * start + t * end * end - bend).max(0.0).sqrt();
                });
            }
            for (view, pulls) in pulls.iter_mut().enumerate() {
                let falls = falls(kernel, &on_line, view, count, &mut scratch);
                add_scaled(&mut pulls.each, share, falls);
                pulls.along += f64::from(t) * share * dot(coefficients, falls);
            }
        }
        for pulls in &mut pulls {
            pulls.each.iter_mut().zip(coefficients).for_each(|(pull, weight)| *pull *= weight);
        }
        pulls
    }
}

/// −2·∂K/∂sᵢ in one `view`, at these `distances`. `scratch` has three rows of `count`.
fn falls<'a>(
    kernel: &[ScaledTerm],
    distances: &Matrix<f32>,
    view: usize,
    count: usize,
    scratch: &'a mut Matrix<f32>,
) -> &'a [f32] {
    let stride = scratch.stride();
    let (moved, values) = scratch.flat_mut().split_at_mut(stride);
    let (nearer, farther) = values.split_at_mut(stride);
    for (out, factor) in [(&mut *nearer, 1.0 - STEP), (&mut *farther, 1.0 + STEP)] {
        let factor = factor.sqrt();
        moved.iter_mut().zip(distances.row(view)).for_each(|(moved, d)| *moved = d * factor);
        kernel_values(
            kernel,
            &|other| if other == view { &*moved } else { distances.row(other) },
            count,
            out,
        );
    }
    let rate =
        kernel.iter().find(|scaled| scaled.term.view == view).map_or(0.0, |scaled| scaled.rate);
    vectorized!(_ => for ((out, farther), d) in nearer.iter_mut().zip(&*farther).zip(distances.row(view)) {
        *out = if (d * rate).powi(2) > LEAST_SQUARE { (*out - farther) / (STEP * d * d) } else { 0.0 };
    });
    &nearer[..count]
}

/// The aᵢ of `class` against the mean of the others, or of a number, for `count` references.
fn coefficients(function: &Function, class: Option<usize>, count: usize) -> Vec<f64> {
    let classes = function.outputs.classes();
    let (is_meant, others) =
        (|place: usize| Some(classes[place]) == class, classes.len() as f64 - 1.0);
    let shares: Vec<f64> = match function.outputs {
        Outputs::Number => vec![1.0],
        Outputs::Pairs(_) => {
            let side =
                |pair: [usize; 2]| f64::from(is_meant(pair[0])) - f64::from(is_meant(pair[1]));
            pairings(classes.len()).map(|pair| side(pair) / others).collect()
        }
        // A margin is half the difference of two classes' values.
        Outputs::Classes(_) => (0..classes.len())
            .map(|place| if is_meant(place) { 0.5 } else { -0.5 / others })
            .collect(),
    };
    let mut coefficients = vec![0.0; count];
    for (boundary, share) in
        function.boundaries.iter().zip(shares).filter(|(_, share)| *share != 0.0)
    {
        boundary
            .terms
            .iter()
            .for_each(|&(row, weight)| coefficients[row as usize] += share * weight);
    }
    coefficients
}

/// One view's slopes for a row, where `sums` is Σ wᵢ·xᵢ in each coordinate.
fn slopes(
    frame: &Frame,
    blender: &Blender,
    (batch, row): (&Batch, usize),
    pulls: &Pulls,
    sums: &[f64],
) -> Vec<Slope> {
    let total: f64 = pulls.each.iter().sum();
    let slope = |sum: f64, mean: f64, excess: f64| sum - total * mean - pulls.along * excess;
    let mut placed = Vec::new();
    frame.place(batch, row, &mut placed);
    let at_coordinate = |at: usize, key: u64, value: f64| {
        let dimension = frame.folded.map_or(at, |dimensions| at % dimensions);
        let factor = frame.factors[at];
        let mean = blender.mean[dimension];
        // Folding mixes the coordinates' means, and leaves the origin as the best guess at each.
        let above_origin =
            if frame.folded.is_some() || factor == 0.0 { 0.0 } else { mean / factor };
        let slope = factor * slope(sums[dimension], mean, placed[dimension] - mean);
        Slope { key, value, slope, excess: value - frame.origin[at] - above_origin }
    };
    let part = match &frame.view {
        View::Sparse(part) => *part,
        View::Columns(block) | View::Standardized(block) => {
            let values = batch.row(row)[block.clone()].iter().enumerate();
            return values.map(|(at, &value)| at_coordinate(at, at as u64, value)).collect();
        }
    };
    let mut next = 0;
    let entry = |&(key, value): &(u64, f32)| {
        let value = f64::from(value);
        next += frame.keys[next..].iter().take_while(|&&common| common < key).count();
        if frame.keys.get(next) == Some(&key) {
            return at_coordinate(next, key, value);
        }
        let (sum, mean) =
            (blender.blend_rare(key, |point| pulls.each[point]), blender.rare_mean(key));
        Slope { key, value, slope: slope(sum, mean, value - mean), excess: value - mean }
    };
    batch.sparse(row, part).iter().map(entry).collect()
}
