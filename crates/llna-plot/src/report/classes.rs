//! The sections about a target that is a class.

use maud::{Markup, html};

use super::confusion;
use super::target::{Answer, Classification};
use crate::charts::curves::{Bin, calibration, roc};
use crate::draw::numbers::{counted, grouped};
use crate::page::frame::Section;
use crate::page::markup::{figure, name, percentage, share};
use crate::page::table::{Cell, Table};

const MAX_CLASSES: usize = 500;
const MAX_MISTAKES: usize = 20;

pub(super) fn sections(classification: &Classification, networks: &[String]) -> Vec<Section> {
    vec![
        ("classes", "Classes", Some(table(classification))),
        ("confusion", "Confusion", Some(confusion::section(classification))),
        ("probabilities", "Probabilities", curves(classification)),
        ("mistakes", "Mistakes", mistakes(classification, networks)),
    ]
}

fn table(classification: &Classification) -> Markup {
    let Classification { classes, confusion, .. } = classification;
    let (members, tested) = (classification.members(), classification.tested());
    let recall = |class: usize| share(confusion[(class, class)], tested[class]);
    let mut shown: Vec<_> = (0..classes.len()).collect();
    shown.sort_by(|&a, &b| recall(a).unwrap_or(1.0).total_cmp(&recall(b).unwrap_or(1.0)));
    shown.truncate(MAX_CLASSES);
    shown.sort_unstable();
    let row = |&class: &usize| {
        let (correct, predicted) = (confusion[(class, class)], confusion.column(class).sum());
        let f1 = share(2.0 * correct, tested[class] + predicted);
        let rates = [recall(class), share(correct, predicted), f1].map(percentage);
        let name = Cell::name(&classes[class]).numbered(class + 1);
        [name, Cell::number(grouped(members[class].len()))]
            .into_iter()
            .chain(rates.map(Cell::number))
    };
    html! {
        p.caption {
            "Recall is the share of a class that was recognised, and precision the share of the "
            "predictions of it that were right. F1 is their harmonic mean."
            @if shown.len() < classes.len() {
                " These are the " (shown.len()) " classes of lowest recall."
            }
        }
        (Table::new(["Class", "Networks", "Recall", "Precision", "F1"], shown.iter().map(row)))
    }
}

fn curves(classification: &Classification) -> Option<Markup> {
    let Classification { classes, roc: curves, calibration: bins, .. } = classification;
    let filled = bins.iter().filter(|bin| bin.count > 0);
    let answers = filled.clone().map(|bin| bin.count as f64).sum();
    let miss = |bin: &Bin| bin.count as f64 * (bin.predicted - bin.observed).abs();
    let error = share(filled.map(miss).sum(), answers);
    let ranking = html! {
        b { "ROC. " }
        "As the bar for naming a class is lowered, more of its members are found (up), "
        "and more of the others are let in (right). The dashed line is guessing. AUC is the area "
        "under a curve."
    };
    let (axes, subject) = match classification.calibrated_class {
        Some(class) => (["Predicted probability", "Share in the class"], name(&classes[class], 40)),
        None => {
            (["Probability of the answer", "Share that was right"], html! { "the class named" })
        }
    };
    let trust = html! {
        b { "Calibration. " } "The probability of " (subject) ", against how often it came true. "
        "Probabilities that can be taken at their word lie on the dashed line, and these miss it "
        "by "
        (format!("{:.1}", 100.0 * error.unwrap_or(0.0))) " points on average. A small mark stands "
        "for few answers, and strays by chance."
    };
    (!curves.is_empty() || error.is_some()).then(|| {
        html! { div.figures {
            @if !curves.is_empty() { (figure(&roc(curves, classes), "roc", ranking)) }
            @if error.is_some() { (figure(&calibration(bins, axes), "calibration", trust)) }
        } }
    })
}

fn mistakes(classification: &Classification, networks: &[String]) -> Option<Markup> {
    let Classification { classes, answers, .. } = classification;
    answers.iter().find(|answer| answer.tests > 0)?;
    let rate = |answer: &Answer| f64::from(answer.errors) / f64::from(answer.tests);
    let mut missed: Vec<_> = answers.iter().filter(|answer| answer.errors > 0).collect();
    if missed.is_empty() {
        return Some(html! { p.caption { "No network was ever misclassified." } });
    }
    missed.sort_by(|a, b| rate(b).total_cmp(&rate(a)));
    let always = missed.partition_point(|answer| answer.errors == answer.tests);
    let rows = missed.iter().take(MAX_MISTAKES).map(|answer| {
        [
            Cell::name(&networks[answer.network]),
            Cell::name(&classes[answer.class]),
            Cell::name(answer.mistaken_for.map_or("–", |class| &classes[class])),
            Cell::number(format!("{} of {}", grouped(answer.errors), grouped(answer.tests))),
        ]
    });
    Some(html! {
        p.caption {
            (counted(missed.len(), "network was", "networks were")) " misclassified at least once, "
            (grouped(always)) " in every test."
            @if missed.len() > MAX_MISTAKES {
                " These are the " (MAX_MISTAKES) " most often wrong."
            }
        }
        (Table::new(["Network", "Class", "Most often taken for", "Tests wrong"], rows))
    })
}
