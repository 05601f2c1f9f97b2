//! Gradients against differences of the predictor's own answers.

use llna_eval::metric::View;
use llna_eval::{
    Answer, Candidate, Fit, Gradient, Learner, Menu, Predictor, Prepared, Target, Term, Training,
};
use ndarray::{Array1, Array2, Axis};

use crate::data::clouds;
use crate::mixed::{DENSE, Mixed};

fn predictor(rows: &Mixed, target: Target, fit: Fit) -> Predictor {
    let kernel =
        vec![Term::laplace(0, 1.0), Term { gauss: 0.5, linear: 0.2, ..Term::laplace(1, 0.0) }];
    let views = vec![View::Standardized(0..DENSE), View::Sparse(0)];
    let learner =
        Learner::Choice(Menu { views, candidates: vec![Candidate { kernel, fit, tier: 0 }] });
    let prepared = Prepared::new(rows, &learner, &target).unwrap();
    Predictor::fit(rows, prepared, &[target], &Training::default()).unwrap()
}

/// The number, or the decision value of the class 1 of two.
fn values(predictor: &Predictor, rows: Array2<f64>) -> Array1<f64> {
    let value = |answer: &Answer| match answer {
        Answer::Class { scores, .. } => scores[1],
        Answer::Number { value, .. } => *value,
    };
    predictor.infer(&Mixed(rows), false).unwrap().iter().map(|one| value(&one.answers[0])).collect()
}

fn gradient(predictor: &Predictor, row: &Array1<f64>, class: Option<usize>) -> Gradient {
    let rows = Mixed(row.clone().insert_axis(Axis(0)));
    predictor.gradients(0).unwrap().map(&rows, class, |_, gradient| gradient).unwrap().remove(0)
}

#[test]
fn slopes_are_mean_derivatives_on_the_way_from_the_mean() {
    let mut data = clouds(&[50, 50], 8, 0.7, 1);
    // The last key is rare, so it gets no coordinate.
    data.rows.column_mut(7).iter_mut().skip(2).for_each(|value| *value = 0.0);
    let numbers = data.rows.rows().into_iter().map(|row| Some(10.0 * (row[0] * row[5] + row[7])));
    let (ridge, rows) = (Fit::Ridge { lambda: 0.1 }, Mixed(data.rows.clone()));
    let mean = data.rows.mean_axis(Axis(0)).unwrap();
    let row = clouds(&[1, 1], 8, 0.7, 2).rows.row(1).to_owned();
    for (target, fit, class) in [
        (Target::classes(&data.classes), Fit::Svm { c: 4.0 }, Some(1)),
        (Target::classes(&data.classes), ridge, Some(1)),
        (Target::Numbers(numbers.collect()), ridge, None),
    ] {
        let predictor = predictor(&rows, target, fit);
        let slopes = gradient(&predictor, &row, class).views.concat();
        let largest = slopes.iter().map(|one| one.slope.abs()).fold(0.0, f64::max);
        assert_eq!(slopes.len(), 8);
        for (column, found) in slopes.iter().enumerate() {
            let moved = |by: f64| {
                let place = |(step, at)| {
                    let t = (step as f64 + 0.5) / 40.0;
                    mean[at] + t * (row[at] - mean[at]) + if at == column { by } else { 0.0 }
                };
                values(&predictor, Array2::from_shape_fn((40, 8), place)).mean().unwrap()
            };
            let expected = (moved(0.02) - moved(-0.02)) / 0.04;
            assert!(
                (found.slope - expected).abs() < 0.03 * largest,
                "{column}: {found:?}, {expected}"
            );
            assert!((found.excess - (row[column] - mean[column])).abs() < 1e-3);
        }
    }
}

#[test]
fn the_slopes_towards_all_classes_cancel() {
    let data = clouds(&[20, 20, 20], 8, 1.0, 3);
    let (rows, row) = (Mixed(data.rows.clone()), data.rows.row(2).to_owned());
    for fit in [Fit::Svm { c: 4.0 }, Fit::Ridge { lambda: 0.1 }] {
        let predictor = predictor(&rows, Target::classes(&data.classes), fit);
        let rise = |class| {
            let slopes = gradient(&predictor, &row, Some(class)).views.concat();
            slopes.iter().map(|one| one.slope * one.excess).sum::<f64>()
        };
        assert_eq!(gradient(&predictor, &row, None).class, Some(2));
        assert!(rise(2) > 0.1 && (rise(0) + rise(1) + rise(2)).abs() < 1e-2 * rise(2));
        assert!(predictor.gradients(0).unwrap().map(&rows, Some(3), |_, _| ()).is_err());
    }
}
