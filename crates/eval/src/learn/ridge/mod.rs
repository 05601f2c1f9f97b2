//! Kernel ridge regression with an unpenalised bias.
//!
//! It minimises Σ wᵢ·(yᵢ − f(xᵢ))² + λ·‖f‖² for f(x) = Σ αⱼ·K(x, xⱼ) + b. With A = K + λ/w on the
//! diagonal, that is the system A·α + b = y, Σ α = 0. Classes are fitted one against the rest, with
//! y = ±1.

mod factor;
mod inverse;

use faer::Mat;
use rayon::prelude::*;

use super::function::{Boundary, Decisions, Function, Outputs};
use super::geometry::Geometry;
use super::job::weighted;
use super::kernel::{ScaledTerm, Term, kernel_rows, kernel_values};
use super::learner::Stop;
use super::trainer::{Inputs, Part, Trainer};
use crate::metric::DistanceTable;
use crate::simd::LANES;
use crate::{EvalError, Target};
use factor::{Factor, panels};
pub(super) use inverse::Inverse;
use inverse::Reduced;

pub(super) struct Ridge<'a> {
    geometry: &'a Geometry,
    /// The distances within the pool, if the geometry keeps none.
    own_table: Option<DistanceTable>,
    kernel: Vec<ScaledTerm>,
    lambda: f64,
    sample_weights: Option<&'a [f64]>,
    /// The rows that may train, ascending.
    pool: Vec<usize>,
    /// For the whole pool, where that is cheaper than solving each part afresh.
    inverse: Option<Inverse>,
}

impl<'a> Ridge<'a> {
    /// Prepares for so many `parts`, of about `part_rows` of the `pool`.
    pub fn new(
        geometry: &'a Geometry,
        kernel: &[Term],
        lambda: f64,
        pool: Vec<usize>,
        sample_weights: Option<&'a [f64]>,
        (parts, part_rows): (usize, usize),
    ) -> Result<Self, EvalError> {
        let is_used = |view| kernel.iter().any(|term| term.view == view);
        let own_table = geometry.table.is_none().then(|| geometry.table_of(pool.clone(), is_used));
        // An inverse costs three factorisations, and then each part one of the rows left out.
        let cube = |rows: usize| (rows as f64).powi(3);
        let saving = parts as f64 * (cube(part_rows) - cube(pool.len() - part_rows));
        let (is_shared, kernel) = (saving > 3.0 * cube(pool.len()), geometry.scaled(kernel));
        let mut ridge =
            Self { geometry, own_table, kernel, lambda, sample_weights, pool, inverse: None };
        if is_shared {
            ridge.inverse = Some(Inverse::of(ridge.system(&ridge.pool))?);
        }
        Ok(ridge)
    }

    fn table(&self) -> &DistanceTable {
        self.own_table.as_ref().or(self.geometry.table.as_ref()).expect("one of the two")
    }

    fn penalty(&self, row: usize) -> f64 {
        self.lambda / self.sample_weights.map_or(1.0, |weights| weights[row])
    }

    fn system(&self, rows: &[usize]) -> Mat<f64> {
        system(self.table(), &self.kernel, rows, |row| self.penalty(row))
    }
}

/// A part's system, ready to answer.
pub(super) struct Solution {
    outputs: Outputs,
    /// The rows of the system, ascending, and their responses. Those held out have none.
    rows: Vec<usize>,
    responses: Mat<f64>,
    /// The places in `rows` of those that train.
    kept: Vec<usize>,
    /// For each output, whether any row of its class trains.
    has_trained: Vec<bool>,
    solved: Solved,
}

enum Solved {
    /// The coefficients.
    Directly(Mat<f64>),
    /// The pool's inverse without the other rows. Predicting those needs no coefficients.
    InPool(Reduced),
}

impl Ridge<'_> {
    /// The function of the kernel values by place in the table.
    fn function(&self, solution: &Solution) -> Function {
        let Solution { outputs, rows, responses, kept, has_trained, solved } = solution;
        let alphas = match solved {
            Solved::Directly(alphas) => alphas,
            Solved::InPool(reduced) => &reduced.coefficients(responses),
        };
        let table = self.table();
        let place = |at: usize| table.place(rows[at]).expect("the table has the pool");
        let anchors = kept.iter().take(1).map(|&at| place(at));
        let values = kernel_rows(&self.kernel, &table.views, anchors, table.len());
        let boundary = |output: usize| {
            let terms: Vec<_> =
                kept.iter().map(|&at| (place(at) as u32, alphas[(at, output)])).collect();
            // Any training row's equation gives the bias.
            let bias = kept.first().map_or(0.0, |&anchor| {
                let sum: f64 =
                    terms.iter().map(|&(to, a)| a * f64::from(values.row(0)[to as usize])).sum();
                responses[(anchor, output)]
                    - self.penalty(rows[anchor]) * alphas[(anchor, output)]
                    - sum
            });
            Boundary { terms, bias: if has_trained[output] { bias } else { f64::NEG_INFINITY } }
        };
        Function {
            outputs: outputs.clone(),
            boundaries: (0..outputs.count()).map(boundary).collect(),
        }
    }

    /// The decisions on `rows`, if all are in the pool and held out.
    fn decide_in_pool(solution: &Solution, rows: &[usize]) -> Option<Decisions> {
        let Solution { outputs, responses, has_trained, solved: Solved::InPool(reduced), .. } =
            solution
        else {
            return None;
        };
        let place = |row| reduced.held.binary_search(&solution.rows.binary_search(row).ok()?).ok();
        let places: Vec<usize> = rows.iter().map(place).collect::<Option<_>>()?;
        let (predictions, mut decisions) =
            (reduced.predictions(responses), Decisions::new(outputs));
        for at in places {
            let value =
                |k: usize| if has_trained[k] { predictions[(at, k)] } else { f64::NEG_INFINITY };
            decisions.push(outputs, (0..outputs.count()).map(value));
        }
        Some(decisions)
    }
}

impl Trainer for Ridge<'_> {
    type Solution = Solution;

    fn starts_warm(&self) -> bool {
        false
    }

    fn train(&self, part: Part, _: Option<&Solution>) -> Result<(Solution, Stop), EvalError> {
        let training = weighted(part.weights);
        let inverse = self.inverse.as_ref().filter(|_| !training.is_empty());
        let rows = if inverse.is_some() { self.pool.clone() } else { training };
        let (outputs, responses) = responses(part.target, &rows, part.weights);
        let (kept, held): (Vec<usize>, Vec<usize>) =
            (0..rows.len()).partition(|&at| part.weights[rows[at]] > 0.0);
        let solved = match inverse {
            Some(inverse) => Solved::InPool(inverse.without(&held)?),
            None if rows.is_empty() => Solved::Directly(responses.clone()),
            None => Solved::Directly(Factor::of(self.system(&rows))?.solve_with_bias(&responses)),
        };
        let mut has_trained = vec![outputs == Outputs::Number; outputs.count()];
        kept.iter()
            .filter_map(|&at| part.target.class(rows[at]))
            .for_each(|k| has_trained[k] = true);
        Ok((Solution { outputs, rows, responses, kept, has_trained, solved }, Stop::Converged))
    }

    fn decide(&self, solution: &Solution, rows: &[usize]) -> Decisions {
        Self::decide_in_pool(solution, rows).unwrap_or_else(|| {
            self.geometry.decide(self.table(), &self.kernel, &self.function(solution), rows)
        })
    }

    fn export(&self, solution: Solution) -> (Function, Inputs) {
        let mut function = self.function(&solution);
        function.reindex(|place| self.table().rows[place]);
        (function, Inputs::Kernel(self.kernel.clone()))
    }
}

/// The y of each of `rows`, a column for each output. A row without weight gets 0.
pub(super) fn responses(target: &Target, rows: &[usize], weights: &[f32]) -> (Outputs, Mat<f64>) {
    let classes = target.class_count();
    let outputs = classes.map_or(Outputs::Number, |count| Outputs::Classes((0..count).collect()));
    let response = |at: usize, output: usize| match classes {
        _ if weights[rows[at]] == 0.0 => 0.0,
        Some(_) if target.class(rows[at]) == Some(output) => 1.0,
        Some(_) => -1.0,
        None => target.value(rows[at]).unwrap_or(0.0),
    };
    let responses = Mat::from_fn(rows.len(), outputs.count(), response);
    (outputs, responses)
}

/// The lower triangle of A for `rows`, which `table` has.
///
/// Kernel values are taken relative to the first row: Kᵢⱼ − Kᵢ₀ − K₀ⱼ + 1. Since Σ α = 0 that
/// leaves α alone, and it makes the matrix positive definite with linear terms too.
pub(super) fn system(
    table: &DistanceTable,
    kernel: &[ScaledTerm],
    rows: &[usize],
    penalty: impl Fn(usize) -> f64 + Sync,
) -> Mat<f64> {
    let places: Vec<usize> = rows.iter().filter_map(|&row| table.place(row)).collect();
    let fill = |place: usize, out: &mut Vec<f32>| {
        out.resize(table.len() + LANES, 0.0);
        kernel_values(kernel, &|view| table.views[view].row(place), table.len(), out);
    };
    let (mut matrix, mut first) = (Mat::zeros(rows.len(), rows.len()), Vec::new());
    fill(places[0], &mut first);
    let first: Vec<f64> = places.iter().map(|&place| f64::from(first[place])).collect();
    panels(matrix.as_mut()).into_par_iter().for_each(|(start, panel)| {
        let mut values = Vec::new();
        for (at, column) in (start..).zip(panel.col_iter_mut()) {
            fill(places[at], &mut values);
            let column = column.try_as_col_major_mut().expect("as allocated").as_slice_mut();
            for ((out, &place), other) in
                column[at..].iter_mut().zip(&places[at..]).zip(&first[at..])
            {
                *out = f64::from(values[place]) - other - first[at] + 1.0;
            }
            column[at] += penalty(rows[at]);
        }
    });
    matrix
}
