//! Training on all rows.

use super::{Boundary, Classifier, FORMAT_VERSION, Parts, References};
use crate::error::expect_count;
use crate::kernel::{Cloud, Landmarks};
use crate::linear::{Columns, Linear};
use crate::points::Space;
use crate::svm::{Duel, Layout, Task};
use crate::{EXACT_KERNEL_ROWS, EvalError, Learner, Rows, Solver};

/// The most training rows that a linear classifier keeps, to find a new row's nearest ones.
const LINEAR_REFERENCES: usize = 20_000;

/// What differs between the learners. The support of each duel holds the terms of its boundary.
struct Fitted {
    space: Space,
    references: References,
    duels: Vec<Duel>,
}

impl Classifier {
    /// Trains `learner` on `rows`, whose classes are `classes`.
    pub fn fit(
        rows: &(impl Rows + ?Sized),
        classes: &[usize],
        learner: &Learner,
    ) -> Result<Self, EvalError> {
        fit(&rows, classes, learner).map(Self)
    }
}

fn fit(rows: &dyn Rows, classes: &[usize], learner: &Learner) -> Result<Parts, EvalError> {
    expect_count("class entries", rows.len(), classes.len())?;
    learner.check(rows.width())?;
    let layout = Layout::new(classes)?;
    let (Learner::Linear { c, .. } | Learner::Kernel { c, .. }) = *learner;
    let task = Task { layout: &layout, held_out: &vec![false; rows.len()], c, warm: None };
    let blocks = learner.blocks(rows.width());
    let mut approximation = None;
    let Fitted { space, references, duels } = match *learner {
        Learner::Linear { solver, .. } => fit_linear(rows, &task, solver)?,
        Learner::Kernel { .. } if rows.len() <= EXACT_KERNEL_ROWS => {
            fit_exact(Cloud::read(rows, &layout.order, blocks)?, &task)
        }
        Learner::Kernel { .. } => {
            let landmarks = Landmarks::draw(rows, &layout, blocks)?;
            approximation = Some(landmarks.approximation());
            let (rates, duels) = landmarks.fit(rows, &task)?;
            let Landmarks { space, positions, points, .. } = landmarks;
            Fitted { space, references: References::new(&layout, &positions, points, rates), duels }
        }
    };
    let stop = Duel::worst_stop(&duels);
    let boundaries =
        duels.into_iter().map(|duel| Boundary { terms: duel.support, bias: duel.bias });
    Ok(Parts {
        version: FORMAT_VERSION,
        learner: learner.clone(),
        classes: layout.classes,
        space,
        references,
        boundaries: boundaries.collect(),
        stop,
        approximation,
    })
}

fn fit_linear(rows: &dyn Rows, task: &Task, solver: Solver) -> Result<Fitted, EvalError> {
    let linear = Linear { columns: Columns::read(rows, &task.layout.order)?, solver };
    let factors = linear.columns.factors(task.held_out);
    let mut duels = linear.solve(task, &factors)?;
    let space = linear.columns.space(&factors);
    for duel in &mut duels {
        // Equal columns share their weight evenly, as they would have without being merged.
        let columns = linear.columns.sources.iter().zip(&duel.weights);
        let terms = columns.filter(|(_, weight)| **weight != 0.0).flat_map(|(sources, &weight)| {
            let weight = f64::from(weight) / sources.len() as f64 / space.factors[sources[0]];
            sources.iter().map(move |&column| (column as u32, weight))
        });
        duel.support = terms.collect();
    }
    let positions = task.layout.sample(LINEAR_REFERENCES);
    let points = space.read(rows, &task.layout.rows_at(&positions))?;
    let references = References::new(task.layout, &positions, points, vec![1.0]);
    Ok(Fitted { space, references, duels })
}

fn fit_exact(cloud: Cloud, task: &Task) -> Fitted {
    let (rates, mut duels) = cloud.fit(task);
    for (duel, pair) in duels.iter_mut().zip(&task.layout.pairs) {
        duel.support.iter_mut().for_each(|term| term.0 = pair.position(term.0 as usize) as u32);
    }
    let Cloud { space, points, .. } = cloud;
    let positions: Vec<usize> = (0..task.layout.len()).collect();
    Fitted { space, references: References::new(task.layout, &positions, points, rates), duels }
}
