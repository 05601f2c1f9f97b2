//! The linear SVM, solved on small working sets.
//!
//! Few rows lie near the margin. Each round solves every unfinished pair on such rows alone, then
//! checks all the others, with one matrix product a class, and takes in the violators.

use rayon::prelude::*;

use super::pair_solver::{PairSolver, Scaled, Scratch};
use crate::learn::svm::pairs::{PairSolution, Task};
use crate::matrix::Matrix;
use crate::simd::products;

/// The solutions for `values` with their columns scaled by `factors`.
pub(super) fn solve(values: &Matrix<f32>, factors: &[f32], task: &Task) -> Vec<PairSolution> {
    let pairs = &task.order.pairs;
    let mut solutions: Vec<Option<PairSolution>> =
        pairs.iter().map(|pair| task.one_sided(pair)).collect();
    let open = (0..pairs.len()).into_par_iter().filter(|&index| solutions[index].is_none());
    let start = |scratch: &mut Scratch, index| {
        let mut solver = PairSolver::new(Scaled { values, factors }, task, index);
        solver.improve(scratch);
        solver
    };
    let mut solvers: Vec<PairSolver> = open.map_init(Scratch::default, start).collect();
    while !solvers.is_empty() {
        refresh_gradients(values, task, &mut solvers);
        let checked = solvers.par_iter_mut().map_init(Scratch::default, |scratch, solver| {
            let solution = solver.check(task);
            if solution.is_none() {
                solver.improve(scratch);
            }
            (solver.index, solution)
        });
        for (index, solution) in checked.collect::<Vec<_>>() {
            solutions[index] = solution;
        }
        solvers.retain(|solver| solutions[solver.index].is_none());
    }
    solutions.into_iter().flatten().collect()
}

/// Computes the gradient of every row from the weights. Each row is read once for all its pairs.
fn refresh_gradients(values: &Matrix<f32>, task: &Task, solvers: &mut [PairSolver]) {
    const BAND: usize = 512;
    let mut by_class: Vec<Vec<_>> = task.order.spans.iter().map(|_| Vec::new()).collect();
    for PairSolver { pair, dual, weights, .. } in solvers {
        let (first, second) = dual.gradient[..pair.len()].split_at_mut(pair.positives());
        by_class[pair.classes[0]].push((weights.as_slice(), 1.0, first));
        by_class[pair.classes[1]].push((weights.as_slice(), -1.0, second));
    }
    by_class.into_par_iter().zip(&task.order.spans).for_each(|(mut sides, span)| {
        if sides.is_empty() {
            return;
        }
        let mut weights = Matrix::zeros(sides.len(), values.stride());
        for (index, side) in sides.iter().enumerate() {
            weights.row_mut(index).copy_from_slice(side.0);
        }
        let mut outputs = vec![0.0; sides.len() * BAND.min(span.len())];
        for start in (0..span.len()).step_by(BAND) {
            let rows = values.select(span.clone().skip(start).take(BAND));
            products(&weights.rows(), &rows, &mut outputs, rows.len());
            for (side, outputs) in sides.iter_mut().zip(outputs.chunks(rows.len())) {
                let (target, gradient) = (side.1, &mut side.2[start..]);
                gradient.iter_mut().zip(outputs).for_each(|(out, output)| *out = target - output);
            }
        }
    });
}
