use llna_eval::{Evaluation, Folds, SampleOutcome, Spread};

fn assert_near(actual: f64, expected: f64) {
    assert!((actual - expected).abs() < 1e-12, "{actual} is not {expected}");
}

#[test]
fn one_repeat_gives_the_figures_worked_on_paper() {
    let classes = [0, 0, 0, 0, 1, 2];
    let folds = Folds::given(6, vec![vec![0, 1, 4, 5], vec![2, 3]]).unwrap();
    let result =
        Evaluation::from_predictions(&classes, &folds, &[vec![0, 1, 1, 0], vec![0, 0]]).unwrap();
    assert_eq!(result.confusion, [[3, 1, 0], [0, 1, 0], [1, 0, 0]]);
    assert_eq!(result.fold_accuracies, [0.5, 1.0]);
    assert_eq!((result.std, result.std_over), (0.25, Spread::Folds));
    assert_near(result.accuracy, 4.0 / 6.0);
    assert_near(result.balanced_accuracy, 1.75 / 3.0);
    let scores: Vec<_> = result.classes.iter().map(|c| (c.size, c.recall, c.precision)).collect();
    assert_eq!(
        scores,
        [(4, Some(0.75), Some(0.75)), (1, Some(1.0), Some(0.5)), (1, Some(0.0), None)]
    );
    assert_eq!(result.samples[1], SampleOutcome { tests: 1, misses: 1, mistaken_for: Some(1) });
    assert_eq!(result.samples[2], SampleOutcome { tests: 1, misses: 0, mistaken_for: None });
}

#[test]
fn several_repeats_give_the_spread_of_whole_repeats() {
    let classes = [0, 0, 1, 1, 2, 2];
    let folds = Folds::stratified(&classes, 2, 4, 0).unwrap();
    // Only sample 0 is ever missed: once as class 1, twice as class 2.
    let answer =
        |repeat: usize, sample| if sample == 0 { [0, 1, 2, 2][repeat] } else { sample / 2 };
    let predictions: Vec<Vec<usize>> = folds
        .iter()
        .map(|(repeat, _, test)| test.iter().map(|&sample| answer(repeat, sample)).collect())
        .collect();
    let result = Evaluation::from_predictions(&classes, &folds, &predictions).unwrap();
    assert_near(result.accuracy, 21.0 / 24.0);
    assert_near(result.std, 3f64.sqrt() / 24.0);
    assert_eq!(result.std_over, Spread::Repeats);
    assert_eq!(result.samples[0], SampleOutcome { tests: 4, misses: 3, mistaken_for: Some(2) });
}

#[test]
fn the_majority_baseline_is_the_largest_share_even_in_tiny_classes() {
    let classes = [0, 1, 2].repeat(6);
    let folds = Folds::stratified(&classes, 10, 2, 0).unwrap();
    assert_eq!(Evaluation::majority_baseline(&classes, &folds).unwrap().accuracy, 1.0 / 3.0);
    let folds = Folds::given(5, vec![vec![0, 1], vec![2]]).unwrap();
    let baseline = Evaluation::majority_baseline(&[0, 1, 1, 1, 1], &folds).unwrap();
    assert_eq!(baseline.confusion, [[0, 1], [0, 2]]);
}
