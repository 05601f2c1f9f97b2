//! The linear SVM, solved on small working sets.
//!
//! Few rows lie near the margin. Each round solves every unfinished pair on such rows alone, then
//! checks all the others, with one matrix product a class, and takes in those that object.

use rayon::prelude::*;

use super::contest::{Contest, Scaled, Scratch};
use crate::matrix::Matrix;
use crate::simd::products;
use crate::svm::{Duel, Task};

/// The duels for `values` with their columns scaled by `factors`.
pub(super) fn solve(values: &Matrix<f32>, factors: &[f32], task: &Task) -> Vec<Duel> {
    let pairs = &task.layout.pairs;
    let mut duels: Vec<Option<Duel>> = pairs.iter().map(|pair| task.walkover(pair)).collect();
    let open = (0..pairs.len()).into_par_iter().filter(|&index| duels[index].is_none());
    let start = |scratch: &mut Scratch, index| {
        let mut contest = Contest::new(Scaled { values, factors }, task, index);
        contest.improve(scratch);
        contest
    };
    let mut contests: Vec<Contest> = open.map_init(Scratch::default, start).collect();
    while !contests.is_empty() {
        refresh_gradients(values, task, &mut contests);
        let verdicts = contests.par_iter_mut().map_init(Scratch::default, |scratch, contest| {
            let verdict = contest.judge(task);
            if verdict.is_none() {
                contest.improve(scratch);
            }
            (contest.index, verdict)
        });
        for (index, verdict) in verdicts.collect::<Vec<_>>() {
            duels[index] = verdict;
        }
        contests.retain(|contest| duels[contest.index].is_none());
    }
    duels.into_iter().flatten().collect()
}

/// Computes the gradient of every row from the weights. Each row is read once for all its pairs.
fn refresh_gradients(values: &Matrix<f32>, task: &Task, contests: &mut [Contest]) {
    const BAND: usize = 512;
    let mut teams: Vec<Vec<_>> = task.layout.teams.iter().map(|_| Vec::new()).collect();
    for Contest { pair, dual, weights, .. } in contests {
        let (first, second) = dual.gradient[..pair.len()].split_at_mut(pair.positives());
        teams[pair.teams[0]].push((weights.as_slice(), 1.0, first));
        teams[pair.teams[1]].push((weights.as_slice(), -1.0, second));
    }
    teams.into_par_iter().zip(&task.layout.teams).for_each(|(mut sides, team)| {
        if sides.is_empty() {
            return;
        }
        let mut weights = Matrix::zeros(sides.len(), values.stride());
        for (index, side) in sides.iter().enumerate() {
            weights.row_mut(index).copy_from_slice(side.0);
        }
        let mut outputs = vec![0.0; sides.len() * BAND.min(team.len())];
        for start in (0..team.len()).step_by(BAND) {
            let rows = values.select(team.clone().skip(start).take(BAND));
            products(&weights.rows(), &rows, &mut outputs, rows.len());
            for (side, outputs) in sides.iter_mut().zip(outputs.chunks(rows.len())) {
                let (target, gradient) = (side.1, &mut side.2[start..]);
                gradient.iter_mut().zip(outputs).for_each(|(out, output)| *out = target - output);
            }
        }
    });
}
