use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};

use llna_eval::{EvalError, Folds, Learner, Solver, Stop, cross_validate};
use ndarray::{Axis, array, concatenate, s};

use crate::data::{Data, agreement, clouds, evaluate, kernel};

/// Overlapping classes whose columns differ in scale and offset, with constant and repeated ones.
fn awkward(sizes: &[usize], width: usize, separation: f64) -> Data {
    let Data { mut rows, classes } = clouds(sizes, width, separation, 1);
    for (index, mut column) in rows.columns_mut().into_iter().enumerate() {
        column.mapv_inplace(|value| (value + 1e4) * 100f64.powi(index as i32 % 7 - 3));
    }
    rows.column_mut(1).fill(3.0);
    Data { rows: concatenate![Axis(1), rows, rows.slice(s![.., ..3])], classes }
}

/// Heavily overlapping classes, and columns that are 0 in all but a few rows, as histograms have.
fn with_rare_columns(size: usize) -> Data {
    let mut data = clouds(&[size; 2], 16, 0.15, 5);
    data.rows.slice_mut(s![.., 4..]).mapv_inplace(|value| (value - 2.8).max(0.0));
    data
}

#[test]
fn two_points_a_side_give_the_widest_margin() {
    let data = Data { rows: array![[0.0], [2.0], [6.0], [8.0]], classes: vec![0, 0, 1, 1] };
    let classifier = data.fit(&Learner::Linear { c: 100.0, solver: Solver::Fast });
    let predictions = classifier.predict(&array![[2.0], [5.0], [10.0]]).unwrap();
    for (prediction, expected) in predictions.iter().zip([-1.0, 0.5, 3.0]) {
        assert!((prediction.scores[1] - expected).abs() < 1e-3);
        assert_eq!(prediction.scores[0], -prediction.scores[1]);
    }
}

#[cfg(feature = "linfa")]
#[test]
fn predictions_agree_with_linfa() {
    let linfa = Learner::Linear { c: 1.0, solver: Solver::Linfa };
    for (data, is_separable) in [
        (clouds(&[100; 4], 40, 1.5, 1), true),
        (clouds(&[90, 150, 60], 12, 0.4, 2), false),
        (clouds(&[40; 5], 150, 0.15, 3), false),
    ] {
        let folds = data.folds(4);
        let ours = data.cross_predictions(&folds, &Learner::linear());
        assert_eq!(agreement(&ours, &data.classes) == 1.0, is_separable);
        assert!(agreement(&ours, &data.cross_predictions(&folds, &linfa)) >= 0.995);
    }
}

/// Shares nothing with the crate's own scaling, merging of columns or solver.
#[cfg(feature = "linfa")]
#[test]
fn decision_values_are_those_of_linfa_on_standardised_columns() {
    use linfa::prelude::*;
    for data in [awkward(&[400, 300], 6, 0.4), awkward(&[60, 60], 80, 0.2), with_rare_columns(300)]
    {
        let spread = data.rows.std_axis(Axis(0), 0.0).mapv(|sd| if sd > 0.0 { sd } else { 1.0 });
        let standard = (&data.rows - &data.rows.mean_axis(Axis(0)).unwrap()) / spread;
        let targets = data.classes.iter().map(|&class| class == 0).collect::<ndarray::Array1<_>>();
        let params = linfa_svm::Svm::<f64, bool>::params().linear_kernel().eps(1e-5);
        let svm = params.pos_neg_weights(1.0, 1.0).fit(&Dataset::new(standard.clone(), targets));
        let svm = svm.unwrap();
        let ours = data.fit(&Learner::linear()).predict(&data.rows).unwrap();
        for (row, prediction) in standard.rows().into_iter().zip(ours) {
            assert!((svm.weighted_sum(&row) - svm.rho - prediction.scores[0]).abs() < 0.01);
        }
    }
}

#[test]
fn cross_validation_equals_training_without_the_test_rows() {
    for data in [
        awkward(&[70, 50, 30, 9], 20, 0.4),
        awkward(&[1500, 1200], 5, 0.4),
        with_rare_columns(5000),
    ] {
        let (folds, learner) = (data.folds(5), Learner::linear());
        let shared = data.cross_predictions(&folds, &learner);
        assert!(agreement(&shared, &data.classes) < 0.9);
        assert!(agreement(&shared, &data.isolated_predictions(&folds, &learner)) >= 0.999);
    }
}

#[test]
fn a_test_row_does_not_shape_its_folds_scaling() {
    // Scaled with the outlier, the only telling column would vanish in every fold.
    let mut data = clouds(&[30, 30], 3, 0.0, 1);
    for (row, &class) in data.classes.iter().enumerate() {
        data.rows[[row, 0]] += 20.0 * class as f64;
    }
    data.rows[[1, 0]] = 1e15;
    let folds = Folds::given(60, (1..4).map(|fold| vec![1, 2 * fold, 2 * fold + 1]).collect());
    for learner in [Learner::linear(), kernel(3)] {
        let result = data.evaluate(folds.as_ref().unwrap(), &learner);
        assert!(result.samples[2..].iter().all(|sample| sample.misses == 0));
    }
}

#[test]
fn random_classes_score_at_chance() {
    let data = clouds(&[100, 100], 300, 0.0, 4);
    for learner in [Learner::linear(), kernel(300)] {
        assert!((data.evaluate(&data.folds(10), &learner).accuracy - 0.5).abs() < 0.11);
    }
}

#[test]
fn results_do_not_depend_on_the_threads() {
    let data = awkward(&[150, 120, 80], 30, 0.3);
    let folds = Folds::stratified(&data.classes, 5, 2, 0).unwrap();
    for learner in [Learner::linear(), kernel(30)] {
        let [one, five] = [1, 5].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| {
                (data.evaluate(&folds, &learner), data.fit(&learner).predict(&data.rows).unwrap())
            })
        });
        assert_eq!(one, five);
    }
}

#[test]
fn many_rows_inside_the_margin_give_the_same_bits_on_any_threads() {
    let data = with_rare_columns(10_000);
    let [one, five] = [1, 5].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| data.fit(&Learner::linear()))
    });
    assert_eq!(one.stop(), Stop::Converged);
    let some = data.rows.slice(s![..50, ..]);
    assert_eq!(one.predict(&some).unwrap(), five.predict(&some).unwrap());
}

#[test]
fn tiny_absent_and_many_classes_work() {
    let mut sizes = vec![6; 100];
    (sizes[0], sizes[3], sizes[50]) = (1, 0, 400);
    let data = clouds(&sizes, 24, 4.0, 1);
    for learner in [Learner::linear(), kernel(24)] {
        let result = data.evaluate(&data.folds(3), &learner);
        let missed =
            result.samples.iter().zip(&data.classes).filter(|(sample, _)| sample.misses > 0);
        assert_eq!(missed.map(|(_, &class)| class).collect::<Vec<_>>(), [0]);
        assert_eq!((result.classes[3].recall, result.stop), (None, Stop::Converged));
    }
}

#[test]
fn a_fold_that_trains_on_one_class_predicts_it() {
    let data = clouds(&[4, 4, 4], 2, 5.0, 1);
    for kept in 0..3 {
        let test = (0..12).filter(|&row| data.classes[row] != kept).collect();
        for learner in [Learner::linear(), kernel(2)] {
            let result =
                data.evaluate(&Folds::given(12, vec![Vec::clone(&test)]).unwrap(), &learner);
            assert_eq!(result.confusion.iter().map(|row| row[kept]).sum::<usize>(), 8);
        }
    }
}

#[test]
fn identical_rows_get_the_larger_class() {
    let mut data = clouds(&[100, 300], 4, 0.0, 1);
    data.rows.fill(2.5);
    for learner in [Learner::linear(), kernel(4)] {
        let result = data.evaluate(&data.folds(5), &learner);
        assert_eq!((result.accuracy, result.stop), (0.75, Stop::Converged));
        assert_eq!(data.fit(&learner).predict(&data.rows).unwrap()[0].class, 1);
    }
}

#[test]
fn any_float_type_and_memory_order_gives_the_same_result() {
    let data = clouds(&[40, 40], 9, 0.4, 1);
    let (folds, learner) = (data.folds(5), Learner::linear());
    let narrow = data.rows.mapv(|value| value as f32);
    let transposed = narrow.t().as_standard_layout().mapv(f64::from);
    assert_eq!(
        evaluate(&narrow.view(), &data.classes, &folds, &learner),
        evaluate(&transposed.t(), &data.classes, &folds, &learner)
    );
}

#[test]
fn progress_is_reported_once_a_fold_and_can_cancel() {
    let data = clouds(&[20, 20], 3, 1.0, 1);
    let folds = Folds::stratified(&data.classes, 10, 100, 0).unwrap();
    let run = |limit: usize| {
        let calls = AtomicUsize::new(0);
        let result = cross_validate(&data.rows, &data.classes, &folds, &Learner::linear(), &|| {
            let is_over = calls.fetch_add(1, Ordering::Relaxed) >= limit;
            if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        (result, calls.into_inner())
    };
    assert!(matches!(run(usize::MAX), (Ok(_), 1000)));
    assert!(matches!(run(3), (Err(EvalError::Cancelled), ..500)));
}

#[test]
fn without_a_row_on_the_margin_the_bias_is_central() {
    // With so small a C every coefficient is at its bound, and any bias near 0 is optimal.
    for seed in 0..20 {
        let data = clouds(&[30, 30], 3, 0.3, seed);
        let classifier = data.fit(&Learner::Linear { c: 1e-3, solver: Solver::Fast });
        let predictions = classifier.predict(&data.rows).unwrap();
        assert!(predictions.iter().all(|prediction| prediction.score < 0.5));
    }
}

#[test]
fn degenerate_and_ill_conditioned_problems_converge() {
    // Few distinct rows and no signal: the larger class lies on the margin as a whole.
    let mut repeated = clouds(&[20_000, 1500], 2, 0.0, 1);
    repeated.rows.mapv_inplace(f64::round);
    let Data { rows, classes } = clouds(&[250, 250], 8, 0.2, 1);
    let mixed = rows.dot(&clouds(&[8], 200, 0.0, 2).rows);
    let correlated = Data { rows: mixed + clouds(&[500], 200, 0.0, 3).rows * 0.03, classes };
    for data in [repeated, correlated] {
        assert_eq!(data.evaluate(&data.folds(3), &Learner::linear()).stop, Stop::Converged);
    }
}
