//! The report of an evaluation.

use llna_plot::{
    Answer, Bin, Choice, Classification, Example, Explained, Group, Lead, Map, Measure, Outcome,
    Patterns, PermutationTest, Prediction, Provenance, Regression, Report, Roc, Score,
    ScoredNetwork, Target, TwinHandling, Twins,
};
use ndarray::{Array2, array};

use crate::{saved_figures, verdict};

/// A report with every part, in which `text` names everything.
fn report(classes: usize, networks: usize, text: impl Fn(usize) -> String) -> Report {
    let score = |value| Score { name: text(0), value, ..Score::default() };
    let answer = |network| Answer {
        network,
        class: network % classes,
        tests: 10,
        errors: network as u32 % 11,
        mistaken_for: Some((network + 1) % classes),
    };
    let noise =
        |step: usize, node: usize| [1.0, ((step * 7919 + node).pow(3) % 251) as f64 / 250.0, -0.5];
    let patterns = Patterns::from_fn(20..100, &[3; 200], noise).unwrap();
    let example = |network| Example { network, title: text(network), patterns: patterns.clone() };
    let curve = |class| Roc { class, points: vec![[0.0; 2], [0.2, 0.8], [1.0; 2]] };
    let classification = Classification {
        classes: (0..classes).map(&text).collect(),
        confusion: Array2::from_shape_fn((classes, classes), |(a, b)| ((a + b) % 3) as f64),
        answers: (0..networks).map(answer).collect(),
        roc: (0..classes).map(curve).collect(),
        calibration: vec![
            Bin { predicted: 0.2, observed: 0.1, count: 30 },
            Bin { predicted: 0.8, observed: 0.82, count: 10 },
        ],
        calibrated_class: Some(1),
    };
    let network = ScoredNetwork {
        title: text(0),
        meanings: [text(0), text(1)],
        names: vec![text(0), text(1)],
        kinds: vec![text(0), text(1)],
        scores: vec![1.0, -1.0],
        edges: vec![[0, 1]],
        edge_scores: vec![0.5],
        ..ScoredNetwork::default()
    };
    Report {
        title: text(0),
        protocol: text(0),
        methods: vec![score(0.75)],
        baselines: vec![score(0.5), score(0.8)],
        terms: vec![(text(0), text(1))],
        choices: vec![Choice { name: text(0), folds: 7 }, Choice { name: text(1), folds: 93 }],
        networks: (0..networks).map(&text).collect(),
        targets: vec![Target { name: text(0), outcome: Outcome::Classes(classification) }],
        groups: vec![Group { name: text(0), networks: 2, value: 0.5 }],
        twins: Some(Twins {
            sets: vec![vec![0, 1]],
            handling: TwinHandling::AsGiven { leaked: 1 },
        }),
        map: Some(Map {
            points: (0..networks).map(|index| Some([index as f64, 1.0])).collect(),
            variance: Some([0.5, 0.125]),
            caption: text(0),
        }),
        explained: vec![Explained { network, caption: text(0) }],
        explained_caption: text(0),
        examples: (0..classes).map(example).collect(),
        examples_caption: text(0),
        notes: vec![text(0)],
        provenance: Provenance { command: text(0), settings: vec![(text(0), text(1))] },
        ..Report::default()
    }
}

/// A report of errors of 0, 1, 2 and so on, for each of `targets`.
fn numbers(targets: usize, networks: usize, text: impl Fn(usize) -> String) -> Report {
    let prediction = |network| Prediction { network, actual: 5.0, predicted: 5.0 + network as f64 };
    let outcome =
        Outcome::Numbers(Regression { predictions: (0..networks).map(prediction).collect() });
    let score = |value| Score { name: text(0), value, interval: Some([1.0, 3.0]), others: vec![] };
    Report {
        measure: Measure::Rmse,
        methods: vec![Score { others: vec![(Measure::R2, -0.25)], ..score(2.0) }],
        baselines: vec![score(4.0), score(2.5)],
        targets: (0..targets)
            .map(|at| Target { name: text(at), outcome: outcome.clone() })
            .collect(),
        target_scores: vec![score(2.0); targets],
        ..report(2, networks, &text)
    }
}

fn plain(index: usize) -> String {
    format!("n{index}")
}

fn classification(report: &mut Report) -> &mut Classification {
    let Outcome::Classes(classification) = &mut report.targets[0].outcome else { unreachable!() };
    classification
}

fn section(report: &Report, id: &str) -> String {
    crate::section(&report.to_html().unwrap(), id)
}

#[test]
fn only_an_interval_above_zero_is_a_lead() {
    let opening = |interval| {
        let mut report = report(2, 4, plain);
        report.methods[0].interval = Some([0.6, 0.85]);
        report.lead = Some(Lead { baseline: 0, interval });
        verdict(&report.to_html().unwrap())
    };
    assert_eq!(
        opening([0.01, 0.4]),
        "On networks that it had not seen, the method named the right class 75.0% of the time \
         (95% interval 60.0% to 85.0%), which beats the strongest baseline’s 50.0%."
    );
    assert!(opening([0.0, 0.4]).contains("there is no evidence of a lead over the strongest"));
    assert!(opening([-0.3, -0.1]).contains("is worse than the strongest"));
}

#[test]
fn a_lower_error_is_the_stronger_baseline() {
    let report = numbers(1, 101, plain);
    let page = report.to_html().unwrap();
    let ending =
        "for n0 was 2.00 (95% interval 1.00 to 3.00), against the strongest baseline’s 2.50.";
    assert!(verdict(&page).ends_with(ending), "{}", verdict(&page));
    assert!(page.contains(">+0.500<"));
    assert!(section(&report, "result").contains("R² n0 2.00 1.00 to 3.00 −0.250 n0 baseline 4.00"));
    assert!(section(&report, "predictions").contains("Nine in ten predictions lie within 90.0 "));
    assert!(section(&report, "mistakes").contains("Error n100 5.000 105.0 100 n99"));
}

#[test]
fn each_of_several_targets_has_its_row_and_its_plots() {
    let page = numbers(3, 20, plain).to_html().unwrap();
    assert!(verdict(&page).contains("averaged 2.00 over 3 targets"));
    assert!(crate::section(&page, "targets").contains("n1 20 2.00 1.00 to 3.00 n2 20"));
    assert_eq!(saved_figures(&page).iter().filter(|&&file| file == "predictions").count(), 3);
}

#[test]
fn figures_follow_from_the_confusion_matrix() {
    let mut report = report(3, 20, plain);
    classification(&mut report).confusion =
        array![[8.0, 2.0, 0.0], [4.0, 6.0, 0.0], [0.0, 0.0, 0.0]];
    let classes = "1 n0 7 80.0% 66.7% 72.7% 2 n1 7 60.0% 75.0% 66.7% 3 n2 6 – – –";
    assert!(section(&report, "classes").ends_with(classes));
    assert!(section(&report, "confusion").contains("n0 80.0 20.0 · n1 40.0 60.0 · n2 · · ·"));
    assert!(report.to_html().unwrap().contains(">−5.0<"), "the lead over the strongest baseline");
}

#[test]
fn the_checks_of_a_study_are_stated() {
    let mut report = report(2, 20, plain);
    report.permutations = Some(PermutationTest { permutations: 999, p_value: 0.001 });
    assert!(section(&report, "result").contains("It is 0.0010, from evaluating again with 999"));
    assert!(section(&report, "probabilities").contains("miss it by 8.0 points"));
    assert!(section(&report, "probabilities").contains("n1: AUC 0.800"));
    assert!(section(&report, "map").contains("explain 62.5% of the variance"));
    assert!(section(&report, "choices").ends_with("n1 93 of 100 n0 7 of 100"));
    assert!(section(&report, "groups").ends_with("Accuracy n0 2 50.0%"));
    assert!(section(&report, "twins").contains("1 tested network had a twin in training"));
    let handling = TwinHandling::KeptTogether { ungrouped: Some(0.99) };
    report.twins = Some(Twins { sets: vec![vec![3, 5]], handling });
    assert!(section(&report, "twins").ends_with("would read 99.0% . The sets n3 , n5"));
}

#[test]
fn the_worst_mistakes_come_first() {
    let mistakes = section(&report(3, 20, plain), "mistakes");
    assert!(mistakes.contains("18 networks were misclassified at least once, 1 in every test."));
    assert!(mistakes.contains("Tests wrong n10 n1 n2 10 of 10 n9 n0 n1 9 of 10"), "{mistakes}");
}

#[test]
fn names_stay_text() {
    for classes in [2, 12, 40] {
        let markup = |_| format!("\"><i>&{}\u{1}</title></style><i>", "真".repeat(classes * 2));
        for report in [report(classes, 80, markup), numbers(2, 80, markup)] {
            let page = report.to_html().unwrap();
            assert!(page.contains("&quot;&gt;&lt;i&gt;&amp;真"));
            assert!(!page.contains("<i>"));
            assert!(!saved_figures(&page).is_empty());
        }
    }
}

#[test]
fn every_figure_can_be_saved() {
    let lead = Some(Lead { baseline: 1, interval: [-0.1, 0.1] });
    let page = Report { lead, ..report(2, 9, plain) }.to_html().unwrap();
    let files = "scores lead confusion roc calibration network patterns patterns map";
    assert_eq!(saved_figures(&page).join(" "), files);
    assert_eq!(page.matches("<svg").count(), 9);
}

#[test]
fn the_page_is_bounded_and_loads_nothing() {
    for (classes, networks) in [(2, 200_000), (100, 200_000), (1500, 4000)] {
        let long = |index| format!("{}{index}", "网".repeat(if index < 1500 { 400 } else { 70 }));
        let page = report(classes, networks, long).to_html().unwrap();
        assert!(page.len() < 6_000_000, "{}", page.len());
        assert!(page.contains(" networks, spread over the classes"));
        assert_eq!(page.matches("\"patterns.svg\"").count(), classes.min(Report::MAX_EXAMPLES));
        let local = page.matches("href=\"#").count() + page.matches("href=\"data:").count();
        assert_eq!(page.matches("href=\"").count(), local);
        assert!(!crate::words(&page).contains("NaN") && !page.contains("\"NaN"));
        assert!(!page.contains("<script") && !page.contains(" src="));
    }
}

#[test]
fn a_rare_class_keeps_its_place_on_the_map() {
    let mut report = report(2, 50_000, plain);
    for answer in &mut classification(&mut report).answers {
        answer.class = usize::from((777..780).contains(&answer.network));
    }
    let map = section(&report, "map");
    assert!(["n777 n1", "n778 n1", "n779 n1"].iter().all(|mark| map.contains(mark)));
}

#[test]
fn empty_parts_are_left_out() {
    let mut full = report(2, 2, plain);
    let Classification { classes, confusion, .. } = classification(&mut full).clone();
    let outcome = Outcome::Classes(Classification { classes, confusion, ..Default::default() });
    let targets = vec![Target { name: String::new(), outcome }];
    let page = Report { methods: full.methods, targets, ..Report::default() }.to_html().unwrap();
    assert_eq!(page.matches("<section").count(), 3);
}

#[test]
fn inconsistent_reports_are_refused() {
    let refusal = |damage: fn(&mut Report)| {
        let mut report = report(2, 4, plain);
        damage(&mut report);
        report.to_html().unwrap_err().to_string()
    };
    assert_eq!(refusal(|r| r.methods.clear()), "there are no methods to draw");
    assert_eq!(refusal(|r| r.baselines[0].value = 50.0), "score 50 is out of range");
    assert_eq!(
        refusal(|r| classification(r).answers[0].mistaken_for = Some(2)),
        "class 2 is out of range"
    );
    assert_eq!(
        refusal(|r| classification(r).answers[0].errors = 11),
        "error count 11 is out of range"
    );
    assert_eq!(refusal(|r| r.examples[0].network = 4), "network 4 is out of range");
    assert_eq!(refusal(|r| r.networks.push(plain(4))), "points of the map: expected 5, found 4");
    assert_eq!(
        refusal(|r| classification(r).classes.truncate(1)),
        "rows of the confusion matrix: expected 1, found 2"
    );
    let nan = refusal(|r| r.map.as_mut().unwrap().points[1] = Some([0.0, f64::NAN]));
    assert_eq!(nan, "coordinate NaN is out of range");
}
