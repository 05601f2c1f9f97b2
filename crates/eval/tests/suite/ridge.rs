//! Kernel ridge and weighted SVMs against their definitions.

use llna_eval::metric::View;
use llna_eval::{Candidate, Detail, Fit, Folds, Learner, Menu, Target, Term, Training};
use ndarray::{Array1, Array2, s};

use crate::data::{answer, clouds, kernel};
use crate::mixed::Mixed;

const ROWS: usize = 60;
const LAMBDA: f64 = 0.1;

impl Mixed {
    /// The kernel with its linear terms as true inner products.
    fn kernel(&self, terms: &[Term]) -> Array2<f64> {
        let [mut exponent, mut linear] = [(); 2].map(|()| Array2::<f64>::zeros((ROWS, ROWS)));
        for term in terms {
            let view = self.0.slice(s![.., 4 * term.view..4 * term.view + 4]);
            let squares = Array2::from_shape_fn((ROWS, ROWS), |(a, b)| {
                (&view.row(a) - &view.row(b)).mapv(|gap| gap * gap).sum()
            });
            let variance = squares.sum() / (ROWS * (ROWS - 1)) as f64;
            let shape = |t2: f64| f64::from(term.laplace) * t2.sqrt() + f64::from(term.gauss) * t2;
            exponent += &(squares / variance).mapv(shape);
            linear += &(view.dot(&view.t()) * 2.0 * f64::from(term.linear) / variance);
        }
        exponent.mapv(|exponent| (-exponent).exp()) + linear
    }
}

/// α and then b, from (K + λ/w)·α + b = y and Σ α = 0, by Gauss-Jordan elimination.
fn solve(kernel: &Array2<f64>, train: &[usize], y: &[f64], weights: &[f64]) -> Array1<f64> {
    let n = train.len();
    let mut system = Array2::from_shape_fn((n + 1, n + 2), |(a, b)| match (a < n, b) {
        (true, _) if a == b => kernel[[train[a]; 2]] + LAMBDA / weights[train[a]],
        (true, _) if b < n => kernel[[train[a], train[b]]],
        (true, _) => {
            if b == n {
                1.0
            } else {
                y[train[a]]
            }
        }
        (false, _) => f64::from(b < n),
    });
    for pivot in 0..=n {
        let row = &system.row(pivot) / system[[pivot; 2]];
        for mut other in system.rows_mut() {
            other.scaled_add(-other[pivot], &row);
        }
        system.row_mut(pivot).assign(&row);
    }
    system.column(n + 1).to_owned()
}

#[test]
fn ridge_equals_its_definition_on_both_routes() {
    let mut rows = Mixed(clouds(&[ROWS], 8, 0.0, 3).rows);
    rows.0.slice_mut(s![.., 4..]).mapv_inplace(|value| value.max(0.0));
    // The offset checks that the bias is free, and costs no precision.
    let y: Vec<f64> = rows.0.outer_iter().map(|x| 1e6 + x[0].sin() + x[1] * x[5]).collect();
    let mut numbers: Vec<_> = y.iter().copied().map(Some).collect();
    numbers[7] = None;
    let uneven: Vec<f64> = (0..ROWS).map(|row| [0.0, 0.5, 1.0, 7.0, 2.0][row % 5]).collect();
    let kernels = [
        vec![Term::laplace(0, 1.0)],
        vec![Term::gauss(0, 0.5), Term::laplace(1, 2.0)],
        vec![Term::laplace(0, 1.0), Term::linear(1, 4.0)],
        vec![Term::linear(0, 1.0)],
    ];
    // One split is solved directly, and many folds share an inverse.
    let one = Folds::given(ROWS, vec![(0..12).collect()]).unwrap();
    let many = Folds::draw(&[0; ROWS], None, 10, 2, 0).unwrap();
    for (terms, folds) in kernels.iter().flat_map(|terms| [(terms, &one), (terms, &many)]) {
        let fit = Fit::Ridge { lambda: LAMBDA };
        let learner = Learner::Choice(Menu {
            views: vec![View::Columns(0..4), View::Sparse(0)],
            candidates: vec![Candidate { kernel: terms.clone(), fit, tier: 0 }],
        });
        let (kernel, target) = (rows.kernel(terms), Target::Numbers(numbers.clone()));
        for weights in [&[1.0; ROWS][..], &uneven] {
            let training = Training { sample_weights: Some(weights), ..Training::default() };
            let answers = answer(&rows, &target, folds, &learner, &training, Detail::Scores);
            for ((_, mut train, test), found) in folds.iter().zip(answers) {
                train.retain(|&row| row != 7 && weights[row] > 0.0);
                let solution = solve(&kernel, &train, &y, weights);
                assert_eq!(found.rows.len(), test.iter().filter(|&&row| row != 7).count());
                for (row, _, predicted) in found.pairs(&target) {
                    let terms = train.iter().zip(&solution).map(|(&at, a)| a * kernel[[row, at]]);
                    let expected = solution[train.len()] + terms.sum::<f64>();
                    assert!((predicted - expected).abs() < 5e-3, "{predicted} is not {expected}");
                }
            }
        }
    }
}

/// Scales come from the rows that train, each once, so every row is repeated equally often and the
/// repeats that are to vanish get a tiny weight.
#[test]
fn a_weight_in_an_svm_equals_repeating_the_row() {
    let data = clouds(&[40, 30, 30], 6, 0.5, 5);
    let tripled = data.select(&Vec::from_iter((0..300).map(|at| at % 100)));
    let folds = Folds::given(300, vec![(0..300).filter(|at| at % 100 < 20).collect()]).unwrap();
    let times = |at: usize| 1 + at % 100 % 3;
    let repeated = |at| if at / 100 < times(at) { 1.0 } else { 1e-7 };
    let weighted = |at| if at < 100 { times(at) as f64 } else { 1e-7 };
    for learner in [Learner::linear(), kernel(6)] {
        let learner = match learner {
            Learner::Kernel { blocks, .. } => Learner::Kernel { c: 0.5, blocks },
            linear => linear,
        };
        let scores = |weight: &dyn Fn(usize) -> f64| {
            let weights = Vec::from_iter((0..300).map(weight));
            let training = Training { sample_weights: Some(&weights), ..Training::default() };
            let target = Target::classes(&tripled.classes);
            let mut found =
                answer(&tripled.rows, &target, &folds, &learner, &training, Detail::Scores);
            found.remove(0).answers.scores
        };
        let gap = |a: &[f64], b: &[f64]| {
            a.iter().zip(b).fold(0f64, |most, (a, b)| most.max((a - b).abs()))
        };
        let expected = scores(&repeated);
        assert!(gap(&scores(&weighted), &expected) < 0.01, "{learner:?}");
        assert!(gap(&scores(&|_| 1.0), &expected) > 0.05, "{learner:?}");
    }
}
