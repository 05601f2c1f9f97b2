//! Training on all rows.

use super::Predictor;
use super::parts::Head;
use crate::learn::{Effort, Inputs, Job, Learnt, sample_by_class};
use crate::metric::{Frame, Metric, Points};
use crate::rows::spread;
use crate::{EXACT_KERNEL_ROWS, EvalError, Prepared, Rows, Target, Training};

/// The most rows whose nearest neighbours set the threshold of novelty.
const NOVELTY_ROWS: usize = 1024;

/// The threshold is this multiple of the 99th percentile of those distances.
const HEADROOM: f64 = 1.5;

impl Predictor {
    /// Trains on all `rows`, which `prepared` was made from, towards each of `targets`.
    pub fn fit(
        rows: &(impl Rows + ?Sized),
        prepared: Prepared,
        targets: &[Target],
        training: &Training,
    ) -> Result<Self, EvalError> {
        fit(&rows, prepared, targets, training)
    }
}

fn fit(
    rows: &dyn Rows,
    prepared: Prepared,
    targets: &[Target],
    training: &Training,
) -> Result<Predictor, EvalError> {
    prepared.check(targets, training, rows.len())?;
    let job = |target| Job { target, test: &[], train: None, effort: Effort::Predictor };
    let jobs: Vec<_> = targets.iter().map(job).collect();
    let learnt = prepared.learn(&jobs, training, &|| Ok(()))?;
    let head = |(learnt, target): (Learnt, &Target)| {
        let Learnt { candidate, link, stop, approximation, function, .. } = learnt;
        let (function, inputs) = function.expect("the jobs ask for it");
        Head { inputs, function, link, known: target.clone(), candidate, stop, approximation }
    };
    let mut heads: Vec<Head> = learnt.into_iter().zip(targets).map(head).collect();

    let (metric, references) = match (prepared.into_metric(), &heads[0].inputs) {
        (None, Inputs::Columns(frame)) => column_references(rows, frame, &targets[0])?,
        (metric, _) => kernel_references(metric.expect("a kernel has a metric"), &mut heads),
    };
    heads.iter_mut().for_each(|head| head.known = head.known.picked(&references));
    let novelty_threshold = novelty_threshold(&metric);
    Ok(Predictor { metric, references, training_rows: rows.len(), novelty_threshold, heads })
}

/// A linear function needs no rows. Some are kept to find a new row's nearest ones.
fn column_references(
    rows: &dyn Rows,
    frame: &Frame,
    target: &Target,
) -> Result<(Metric, Vec<usize>), EvalError> {
    let references = sample_by_class(target, (0..rows.len()).collect(), EXACT_KERNEL_ROWS);
    let (shape, frames) = ([rows.width(), rows.sparse_parts()], vec![frame.clone()]);
    let points = Points::read(&frames, rows, &references)?;
    Ok((Metric { shape, frames, points, rates: vec![1.0] }, references))
}

/// Drops the views that no head reads.
fn kernel_references(all: Metric, heads: &mut [Head]) -> (Metric, Vec<usize>) {
    let reads =
        |head: &Head, view| head.inputs.kernel().iter().any(|scaled| scaled.term.view == view);
    let is_read = |view| heads.iter().any(|head| reads(head, view));
    let is_read: Vec<bool> = (0..all.frames.len()).map(is_read).collect();
    for head in heads {
        if let Inputs::Kernel(kernel) = &mut head.inputs {
            for scaled in kernel {
                scaled.term.view = is_read[..scaled.term.view].iter().filter(|&&is| is).count();
            }
        }
    }
    let references = (0..all.len()).collect();
    let mut metric = Metric { shape: all.shape, frames: vec![], points: vec![], rates: vec![] };
    let each = all.frames.into_iter().zip(all.points).zip(all.rates).zip(is_read);
    for (((frame, points), rate), _) in each.filter(|view| view.1) {
        metric.frames.push(frame);
        metric.points.push(points);
        metric.rates.push(rate);
    }
    (metric, references)
}

/// How far a new row of the training kind may lie from its nearest reference.
fn novelty_threshold(metric: &Metric) -> f64 {
    let sample = spread(&Vec::from_iter(0..metric.len()), NOVELTY_ROWS);
    // A row's copies are left out with it: a new row cannot count on having any.
    let gap = |_, distances: &[f32]| {
        distances.iter().copied().filter(|&distance| distance > 0.0).min_by(f32::total_cmp)
    };
    let mut gaps: Vec<f32> = metric.for_rows(&sample, gap).into_iter().flatten().collect();
    gaps.sort_unstable_by(f32::total_cmp);
    gaps.get(gaps.len() * 99 / 100).map_or(0.0, |&gap| HEADROOM * f64::from(gap))
}
