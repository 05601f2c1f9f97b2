//! The linear SVM, solved on small working sets.
//!
//! Few rows lie near the margin. Each round solves every unfinished pair on such rows alone, then
//! checks all the others, with one matrix product a class, and takes in those that object.

use rayon::prelude::*;

use crate::Stop;
use crate::matrix::Matrix;
use crate::rows::spread;
use crate::simd::{add_scaled, gram, products, vectorized};
use crate::svm::{Dual, Duel, Pair, TOLERANCE, Task, optimise};

/// A cold start takes this many rows of each team.
const FIRST_ROWS: usize = 32;

/// A working set sheds rows at their bounds when it would outgrow this.
const MAX_ROWS: usize = 2048;

const MAX_ROUNDS: usize = 200;

/// The most steps for one pair: libsvm's limit.
const MAX_STEPS: usize = 10_000_000;

/// The rows and the factors that standardise their columns.
#[derive(Clone, Copy)]
pub(super) struct Scaled<'a> {
    pub values: &'a Matrix<f32>,
    pub factors: &'a [f32],
}

/// A pair that is being solved.
struct Contest<'a> {
    data: Scaled<'a>,
    index: usize,
    pair: &'a Pair,
    dual: Dual,
    /// The working set, ascending.
    set: Vec<u32>,
    /// Σ βx over the stored values.
    combination: Vec<f64>,
    weights: Vec<f32>,
    /// How precisely the next round solves the working set.
    tolerance: f32,
    steps: usize,
}

#[derive(Default)]
struct Scratch {
    rows: Matrix<f32>,
    kernel: Matrix<f32>,
}

pub(super) fn solve(values: &Matrix<f32>, factors: &[f32], task: &Task) -> Vec<Duel> {
    let data = Scaled { values, factors };
    let pairs = &task.layout.pairs;
    let mut duels: Vec<Option<Duel>> = pairs.iter().map(|pair| task.walkover(pair)).collect();
    let open = (0..pairs.len()).filter(|&index| duels[index].is_none());
    let mut contests: Vec<Contest> = open.map(|index| Contest::new(data, task, index)).collect();
    for round in 1..=MAX_ROUNDS {
        contests.par_iter_mut().for_each_init(Scratch::default, Contest::improve);
        refresh_gradients(values, task, &mut contests);
        for mut contest in std::mem::take(&mut contests) {
            let (bias, gap) = contest.dual.bias_and_gap();
            let stop = if gap < TOLERANCE {
                Stop::Converged
            } else if contest.steps == 0 || round == MAX_ROUNDS {
                Stop::IterationLimit
            } else {
                contest.enlist(bias);
                contests.push(contest);
                continue;
            };
            let duel = contest.dual.into_duel(task, contest.pair, bias, stop);
            duels[contest.index] = Some(Duel { weights: contest.weights, ..duel });
        }
        if contests.is_empty() {
            break;
        }
    }
    duels.into_iter().flatten().collect()
}

/// Computes the gradient of every row from the weights. Each row is read once for all its pairs.
fn refresh_gradients(values: &Matrix<f32>, task: &Task, contests: &mut [Contest]) {
    const BAND: usize = 1024;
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
        let weights: Vec<&[f32]> = sides.iter().map(|side| side.0).collect();
        let mut outputs = vec![0.0; sides.len() * BAND.min(team.len())];
        for start in (0..team.len()).step_by(BAND) {
            let rows = values.select(team.clone().skip(start).take(BAND));
            products(&weights, &rows, &mut outputs, rows.len());
            for ((_, target, gradient), outputs) in sides.iter_mut().zip(outputs.chunks(rows.len()))
            {
                for (gradient, output) in gradient[start..].iter_mut().zip(outputs) {
                    *gradient = *target - output;
                }
            }
        }
    });
}

impl<'a> Contest<'a> {
    fn new(data: Scaled<'a>, task: &Task<'a>, index: usize) -> Self {
        let pair = &task.layout.pairs[index];
        let mut contest = Self {
            data,
            index,
            pair,
            dual: Dual::new(task, pair),
            set: Vec::new(),
            combination: vec![0.0; data.values.stride()],
            weights: vec![0.0; data.values.stride()],
            tolerance: 0.9 * TOLERANCE,
            steps: MAX_STEPS,
        };
        match task.warm {
            Some(duels) => contest.start_from(&duels[index]),
            None => {
                for team in [0..pair.positives(), pair.positives()..pair.len()] {
                    let rows = team.filter(|&row| contest.dual.trains(row)).map(|row| row as u32);
                    contest.set.extend(spread(&rows.collect::<Vec<_>>(), FIRST_ROWS));
                }
            }
        }
        contest
    }

    fn start_from(&mut self, start: &Duel) {
        self.dual.start_from(start);
        let mut free = 0;
        for &(row, coefficient) in &start.support {
            free += usize::from(coefficient.abs() < self.dual.c);
            self.shift(row, self.dual.coefficients[row as usize]);
        }
        self.update_weights();
        // Each missing row that was at its bound pushes the margin, so a wider band may change sides.
        let bounded = start.support.len() - free;
        let size = 2 * free + 12 + (bounded * 2).min((40 * bounded * free).isqrt());
        let near = start.near.iter().filter(|&&row| self.dual.trains(row as usize));
        self.set = near.take(size.min(MAX_ROWS.max(free))).copied().collect();
        self.set.sort_unstable();
    }

    fn row(&self, row: u32) -> &'a [f32] {
        self.data.values.row(self.pair.position(row as usize))
    }

    fn shift(&mut self, row: u32, change: f64) {
        if change != 0.0 {
            let values = self.row(row);
            add_scaled(&mut self.combination, change, values);
        }
    }

    fn update_weights(&mut self) {
        let columns = self.weights.iter_mut().zip(self.combination.iter().zip(self.data.factors));
        vectorized!(_ => for (weight, (sum, &factor)) in columns {
            *weight = (sum * f64::from(factor) * f64::from(factor)) as f32;
        });
    }

    /// Solves the problem on the working set.
    fn improve(scratch: &mut Scratch, contest: &mut Self) {
        let rows: Vec<&[f32]> = contest.set.iter().map(|&row| contest.row(row)).collect();
        let mut part = contest.dual.restricted(&contest.set);
        products(&[&contest.weights], &rows, &mut part.gradient, 0);
        for (gradient, &row) in part.gradient.iter_mut().zip(&contest.set) {
            *gradient = contest.pair.target(row as usize) - *gradient;
        }

        // Measuring from one of the rows keeps the products small, and so their rounding errors.
        scratch.rows.reshape(rows.len(), contest.weights.len());
        for (index, row) in rows.iter().enumerate() {
            let columns = row.iter().zip(rows[rows.len() / 2]).zip(contest.data.factors);
            let out = scratch.rows.row_mut(index);
            vectorized!(_ => for (out, ((value, centre), factor)) in out.iter_mut().zip(columns) {
                *out = (value - centre) * factor;
            });
        }
        gram(&scratch.rows.rows(), &mut scratch.kernel);
        optimise(&mut part, &mut scratch.kernel, contest.tolerance, &mut contest.steps);

        for (index, &coefficient) in part.coefficients.iter().enumerate() {
            let row = contest.set[index];
            contest.shift(row, coefficient - contest.dual.coefficients[row as usize]);
            contest.dual.set(row as usize, coefficient);
        }
        contest.update_weights();
    }

    /// Adds the rows that violate the optimality conditions most, and some that nearly do.
    fn enlist(&mut self, bias: f32) {
        let mut members = self.set.iter().peekable();
        let mut outsiders: Vec<(f32, u32)> = (0..self.dual.len() as u32)
            .filter(|row| members.next_if_eq(&row).is_none())
            .map(|row| (self.dual.violation(row as usize, bias), row))
            .filter(|&(violation, _)| violation > -0.1)
            .collect();
        let violators = outsiders.iter().filter(|outsider| outsider.0 > 0.0).count();
        let count = (2 * violators + 4).min(self.set.len().clamp(2 * FIRST_ROWS, MAX_ROWS / 2));
        // While violators must wait, the working set's solution is a passing one.
        self.tolerance = if violators > count { 0.1 } else { 0.9 * TOLERANCE };
        let worst_first = |a: &(f32, u32), b: &(f32, u32)| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1));
        if outsiders.len() > count {
            outsiders.select_nth_unstable_by(count, worst_first);
            outsiders.truncate(count);
        }
        if self.set.len() + outsiders.len() > MAX_ROWS {
            let rank = |&row: &u32| (self.dual.violation(row as usize, bias), row);
            self.set.sort_by(|a, b| worst_first(&rank(a), &rank(b)));
            let mut room = MAX_ROWS - outsiders.len();
            self.set.retain(|&row| {
                room = room.saturating_sub(1);
                room > 0 || self.dual.is_free(row as usize)
            });
        }
        self.set.extend(outsiders.iter().map(|outsider| outsider.1));
        self.set.sort_unstable();
    }
}
