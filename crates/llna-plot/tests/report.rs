//! The HTML report.

use llna_plot::{Example, Map, Network, Patterns, Report, Score};
use ndarray::{Array2, array};

/// A report with every part, in which `text` names everything.
fn report(classes: usize, networks: usize, text: impl Fn(usize) -> String) -> Report {
    let score = |accuracy| Score { name: text(0), accuracy, ..Score::default() };
    let network = |index| Network {
        name: text(index),
        class: index % classes,
        tests: 10,
        errors: index as u32 % 11,
        mistaken_for: Some((index + 1) % classes),
    };
    let noise =
        |step: usize, node: usize| [1.0, ((step * 7919 + node).pow(3) % 251) as f64 / 250.0, -0.5];
    let patterns = Patterns::from_fn(20..100, &[3; 200], noise).unwrap();
    let example = |network| Example { network, patterns: patterns.clone() };
    Report {
        title: text(0),
        protocol: text(0),
        methods: vec![score(0.75)],
        baselines: vec![score(0.5), score(0.8)],
        classes: (0..classes).map(&text).collect(),
        confusion: Array2::from_shape_fn((classes, classes), |(a, b)| ((a + b) % 3) as u64),
        networks: (0..networks).map(network).collect(),
        map: Some(Map {
            points: (0..networks).map(|index| [index as f64, 1.0]).collect(),
            axes: [text(0), text(1)],
            caption: text(0),
        }),
        examples: (0..classes).map(example).collect(),
        examples_caption: text(0),
        notes: vec![text(0)],
        settings: vec![(text(0), text(1))],
        command: text(0),
    }
}

fn plain(index: usize) -> String {
    format!("n{index}")
}

/// The words that a reader sees in one section.
fn section(report: &Report, id: &str) -> String {
    let page = report.to_html().unwrap();
    let (_, rest) = page.split_once(&format!("<section id=\"{id}\"")).unwrap();
    let pieces = rest.split("</section>").next().unwrap().split('<');
    let words = pieces
        .filter_map(|piece| piece.split_once('>'))
        .flat_map(|(_, text)| text.split_whitespace());
    words.collect::<Vec<_>>().join(" ")
}

#[test]
fn figures_follow_from_the_confusion_matrix() {
    let report =
        Report { confusion: array![[8, 2, 0], [4, 6, 0], [0, 0, 0]], ..report(3, 20, plain) };
    let classes = "1 n0 7 80.0% 66.7% 72.7% 2 n1 7 60.0% 75.0% 66.7% 3 n2 6 – – –";
    assert!(section(&report, "classes").ends_with(classes));
    assert!(section(&report, "confusion").contains("n0 80.0 20.0 · n1 40.0 60.0 · n2 · · ·"));
    assert!(report.to_html().unwrap().contains(">−5.0<"), "the lead over the strongest baseline");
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
        let markup = |_| format!("\"><i>&{}</title></style><i>", "真".repeat(classes * 2));
        let page = report(classes, 80, markup).to_html().unwrap();
        assert!(page.contains("&quot;&gt;&lt;i&gt;&amp;真"));
        assert!(!page.contains("<i>"));
    }
}

#[test]
fn the_page_is_bounded_and_loads_nothing() {
    for (classes, networks) in [(2, 200_000), (100, 200_000), (1500, 4000)] {
        let long = |index| format!("{}{index}", "网".repeat(if index < 1500 { 400 } else { 70 }));
        let page = report(classes, networks, long).to_html().unwrap();
        assert!(page.len() < 6_000_000, "{}", page.len());
        assert!(page.contains(" networks, spread over the classes"));
        assert_eq!(page.matches("<figure>").count(), classes.min(Report::MAX_EXAMPLES));
        assert_eq!(page.matches("src=").count(), page.matches("src=\"data:").count());
        assert_eq!(page.matches("href=").count(), page.matches("href=\"#").count());
        assert!(!page.contains("NaN") && !page.contains("<script"));
    }
}

#[test]
fn a_rare_class_keeps_its_place_on_the_map() {
    let mut report = report(2, 50_000, plain);
    for (index, network) in report.networks.iter_mut().enumerate() {
        network.class = usize::from((777..780).contains(&index));
    }
    assert!(
        ["n777 n1", "n778 n1", "n779 n1"].iter().all(|mark| section(&report, "map").contains(mark))
    );
}

#[test]
fn empty_parts_are_left_out() {
    let Report { methods, classes, confusion, .. } = report(2, 2, plain);
    let page = Report { methods, classes, confusion, ..Report::default() }.to_html().unwrap();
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
    assert_eq!(refusal(|r| r.baselines[0].accuracy = 50.0), "score 50 is out of range");
    assert_eq!(refusal(|r| r.networks[0].mistaken_for = Some(2)), "class 2 is out of range");
    assert_eq!(refusal(|r| r.networks[0].errors = 11), "error count 11 is out of range");
    assert_eq!(refusal(|r| r.examples[0].network = 4), "network 4 is out of range");
    assert_eq!(refusal(|r| r.networks.truncate(3)), "points of the map: expected 3, found 4");
    assert_eq!(
        refusal(|r| r.classes.truncate(1)),
        "rows of the confusion matrix: expected 1, found 2"
    );
    let nan = refusal(|r| r.map.as_mut().unwrap().points[1][1] = f64::NAN);
    assert_eq!(nan, "coordinate NaN is out of range");
}
