//! Scores worked on paper, and small simulations. `cargo xtask reproduce statistics` has large ones.

use std::convert::Infallible;
use std::sync::Mutex;

use llna_eval::metric::View;
use llna_eval::{
    Answer, ClassWeight, Detail, Errors, Estimate, FoldAnswers, Folds, Forecast, Learner,
    Predictor, Prepared, Score, Target, Training, permutation_p_value,
};

use crate::data::{Data, answer, clouds};

const SVM: Learner = Learner::Kernel { c: 4.0, blocks: Vec::new() };

fn assert_near(actual: f64, expected: f64) {
    assert!((actual - expected).abs() < 1e-9, "{actual} is not {expected}");
}

fn accuracy(data: &Data, target: &Target, repeats: usize) -> Estimate {
    let folds = Folds::draw(&target.strata(), None, 10, repeats, 0).unwrap();
    let answers = answer(&data.rows, target, &folds, &SVM, &Training::default(), Detail::Scores);
    Estimate::of(Score::Accuracy, target, &folds, &answers)
}

fn infer(data: &Data, target: Target, learner: &Learner, new: &Data) -> Vec<Answer> {
    let prepared = Prepared::new(&data.rows, learner, &target).unwrap();
    let training = Training { class_weight: ClassWeight::Auto, ..Training::default() };
    let predictor = Predictor::fit(&data.rows, prepared, &[target], &training).unwrap();
    predictor.infer(&new.rows, false).unwrap().into_iter().flat_map(|one| one.answers).collect()
}

/// A model's classes for `new` rows, and its probabilities.
fn forecast(data: &Data, learner: &Learner, new: &Data) -> (Vec<usize>, Forecast) {
    let (mut classes, mut all) = (Vec::new(), Vec::new());
    for answer in infer(data, Target::classes(&data.classes), learner, new) {
        let Answer::Class { class, probabilities, .. } = answer else { unreachable!() };
        classes.push(class);
        all.extend(probabilities);
    }
    (classes, Forecast::new(new.classes.clone(), all).unwrap())
}

#[test]
fn ranking_scores_count_ties_as_worked_on_paper() {
    let probabilities = [0.9, 0.6, 0.6, 0.3, 0.1].into_iter().flat_map(|p| [1.0 - p, p]);
    let forecast = Forecast::new(vec![1, 0, 1, 0, 0], probabilities.collect()).unwrap();
    assert_near(forecast.auc(), 5.5 / 6.0);
    assert_near(forecast.average_precision(), 0.5 + 0.5 * 2.0 / 3.0);
    assert_near(forecast.calibration_error(), (0.1 + 2.0 * 0.1 + 0.3 + 0.1) / 5.0);
}

#[test]
fn errors_are_as_worked_on_paper() {
    let target = Target::Numbers(vec![Some(1.0), Some(2.0), None, Some(6.0)]);
    let answers = FoldAnswers::of_baseline(&target, &[0, 1, 2, 3], |row| [2.0, 2.0, 9.0, 4.0][row]);
    let Errors { rmse, mae, r2, .. } = Errors::of(&target, &[answers]);
    assert_near(rmse * rmse, 5.0 / 3.0);
    assert_near(mae, 1.0);
    assert_near(r2, 1.0 - 5.0 / 14.0);
}

#[test]
fn one_split_has_about_wilsons_interval_and_groups_widen_it() {
    let target = Target::classes(&[0, 1].repeat(501));
    let folds = Folds::given(1002, vec![(0..1000).collect()]).unwrap();
    let answers = FoldAnswers::of_baseline(&target, &folds.tests()[0], |row| {
        ((row + usize::from(row < 200)) % 2) as f64
    });
    let estimate = Estimate::of(Score::Accuracy, &target, &folds, &[answers]);
    let [low, high] = estimate.interval(None);
    assert!((low - 0.7741).abs() < 1e-3 && (high - 0.8236).abs() < 1e-3, "{low} to {high}");
    // All errors are in one of five groups.
    let [low, high] = estimate.interval(Some(&Vec::from_iter((0..1002).map(|row| row / 200))));
    assert!(low < 0.4 && high > 0.95, "{low} to {high}");
}

#[test]
fn intervals_cover_chance_without_being_wide() {
    let (mut covered, mut width) = (0, 0.0);
    for seed in 0..200 {
        let data = clouds(&[20, 20], 16, 0.0, seed);
        let [low, high] = accuracy(&data, &Target::classes(&data.classes), 3).interval(None);
        covered += usize::from((low..=high).contains(&0.5));
        width += (high - low) / 200.0;
    }
    assert!(covered >= 180, "{covered}");
    assert!(width <= 1.6 * 2.0 * 1.96 * (0.25f64 / 40.0).sqrt(), "{width}");
}

#[test]
fn p_values_are_even_without_signal_and_least_with_it() {
    let p_value = |separation, seed| {
        let data = clouds(&[15, 15], 4, separation, seed);
        let merit = |all: &[Target]| Ok::<_, Infallible>(accuracy(&data, &all[0], 1).value);
        permutation_p_value(&[Target::classes(&data.classes)], None, 9, seed, merit).unwrap()
    };
    assert_eq!(p_value(5.0, 0), 0.1);
    let values: Vec<f64> = (0..150).map(|seed| p_value(0.0, seed)).collect();
    for level in [0.1, 0.5, 0.8] {
        let share = values.iter().filter(|&&p| p <= level).count() as f64 / 150.0;
        assert!((share - level).abs() < 3.5 * (level * (1.0 - level) / 150.0).sqrt(), "{share}");
    }
}

#[test]
fn shuffles_keep_groups_whole_and_gaps_in_place() {
    // Three subjects of one class each, a site with both classes, and a gap.
    let groups = [0, 0, 1, 1, 1, 2, 2, 3, 3, 3, 4];
    let classes = [0, 0, 1, 1, 1, 0, 0, 0, 1, 1].map(Some).into_iter().chain([None]);
    let seen = Mutex::new(std::collections::HashSet::new());
    let merit = |all: &[Target]| {
        let Target::Classes(c) = &all[0] else { unreachable!() };
        assert!(c[0] == c[1] && c[2] == c[3] && c[3] == c[4] && c[5] == c[6] && c[10].is_none());
        assert_eq!(c[7..10].iter().flatten().sum::<usize>(), 2);
        seen.lock().unwrap().insert(c.clone());
        Ok::<_, Infallible>(0.0)
    };
    let p = permutation_p_value(&[Target::Classes(classes.collect())], Some(&groups), 99, 0, merit);
    assert_eq!((p, seen.into_inner().unwrap().len()), (Ok(1.0), 9));
}

#[test]
fn probabilities_come_true_on_new_rows() {
    for (sizes, learner) in [(&[500, 500][..], SVM), (&[500, 300, 200], Learner::linear())] {
        let new = clouds(&Vec::from_iter(sizes.iter().map(|size| 4 * size)), 8, 0.4, 1);
        let forecast = forecast(&clouds(sizes, 8, 0.4, 0), &learner, &new).1;
        assert!(forecast.calibration_error() < 0.03, "{}", forecast.calibration_error());
        assert!((0.7..0.95).contains(&forecast.auc()), "{}", forecast.auc());
    }
}

#[test]
fn a_rare_class_gets_nearly_the_best_threshold() {
    let (data, new) = (clouds(&[1900, 60], 8, 0.5, 0), clouds(&[2000, 2000], 8, 0.5, 1));
    for learner in [SVM, Learner::linear()] {
        let (classes, forecast) = forecast(&data, &learner, &new);
        let cuts = forecast.roc(1).into_iter().map(|[wrong, right]| (1.0 - wrong + right) / 2.0);
        let (own, best) =
            (crate::data::agreement(&classes, &new.classes), cuts.fold(0.0, f64::max));
        assert!(own > best - 0.03 && best > 0.65, "{own} against {best}");
    }
}

#[test]
fn prediction_intervals_cover_nine_in_ten() {
    // The last column is noise that the learner does not see.
    let numbers = |data: &Data| Vec::from_iter(data.rows.outer_iter().map(|x| x[0] + x[8]));
    let (learner, mut covered) = (Learner::ridge(vec![View::Columns(0..8)]), 0);
    for seed in 0..20 {
        let [data, new] = [seed, 100 + seed].map(|seed| clouds(&[200], 9, 0.0, seed));
        let answers = infer(&data, Target::numbers(&numbers(&data)), &learner, &new);
        for (answer, truth) in answers.into_iter().zip(numbers(&new)) {
            let Answer::Number { interval: Some([low, high]), .. } = answer else { unreachable!() };
            covered += usize::from((low..=high).contains(&truth));
        }
    }
    assert!((0.87..=0.93).contains(&(covered as f64 / 4000.0)), "{covered}");
}
