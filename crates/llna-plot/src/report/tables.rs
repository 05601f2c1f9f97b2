//! The tables of methods, classes and misclassified networks.

use maud::{Markup, html};

use super::markup::{bar, counted, name, percentage, share};
use super::{Network, Report};
use crate::draw::numbers::{grouped, percent};

pub(super) const MAX_CLASSES: usize = 500;
const MAX_MISTAKES: usize = 25;

pub(super) fn scores(report: &Report) -> Markup {
    let methods = report.methods.iter().map(|score| (score, false));
    let scores: Vec<_> =
        methods.chain(report.baselines.iter().map(|score| (score, true))).collect();
    let balanced = scores.iter().any(|(score, _)| score.balanced_accuracy.is_some());
    html! {
        p.caption {
            "The share of tested networks that were given their own class, ± one standard deviation."
            @if balanced { " Balanced accuracy counts every class alike, whatever its size." }
            " The sections below are about " b { (name(&report.methods[0].name, 60)) } "."
        }
        div.scroll { table {
            thead { tr {
                th { "Method" } th.number { "Accuracy" } th {} th.chart {}
                @if balanced { th.number { "Balanced" } }
            } }
            tbody { @for (score, baseline) in scores { tr.baseline[baseline] {
                td { (name(&score.name, 80)) @if baseline { " " span.tag { "baseline" } } }
                td.number { (percentage(Some(score.accuracy), 2)) }
                td.spread { @if let Some(std) = score.std { "± " (percent(std, 2)) } }
                td.chart { (bar(score.accuracy, score.std)) }
                @if balanced { td.number { (percentage(score.balanced_accuracy, 2)) } }
            } } }
        } }
    }
}

pub(super) fn classes(report: &Report) -> Markup {
    let (members, tests) = (report.members(), report.tests_by_class());
    let correct = |class: usize| report.confusion[(class, class)] as f64;
    let recall = |class: usize| share(correct(class), tests[class]);
    let mut shown: Vec<_> = (0..report.classes.len()).collect();
    shown.sort_by(|&a, &b| recall(a).unwrap_or(1.0).total_cmp(&recall(b).unwrap_or(1.0)));
    shown.truncate(MAX_CLASSES);
    shown.sort_unstable();
    let sized = !report.networks.is_empty();
    html! {
        p.caption {
            "Recall is the share of a class that was recognised, and precision the share of the "
            "predictions of it that were right. F1 is their harmonic mean."
            @if shown.len() < report.classes.len() {
                " These are the " (shown.len()) " classes of lowest recall."
            }
        }
        div.scroll { table {
            thead { tr {
                th.index { "#" } th { "Class" }
                @if sized { th.number { "Networks" } }
                th.number { "Recall" }
                th.chart {} th.number { "Precision" } th.number { "F1" }
            } }
            tbody { @for class in shown { tr {
                @let predicted: f64 = report.confusion.column(class).iter().map(|&n| n as f64).sum();
                td.index { (class + 1) }
                td { (name(&report.classes[class], 40)) }
                @if sized { td.number { (grouped(members[class].len())) } }
                td.number { (percentage(recall(class), 1)) }
                td.chart { (bar(recall(class).unwrap_or(0.0), None)) }
                td.number { (percentage(share(correct(class), predicted), 1)) }
                td.number { (percentage(share(2.0 * correct(class), tests[class] + predicted), 1)) }
            } } }
        } }
    }
}

pub(super) fn mistakes(report: &Report) -> Option<Markup> {
    report.networks.iter().find(|network| network.tests > 0)?;
    let rate = |network: &Network| f64::from(network.errors) / f64::from(network.tests);
    let mut missed: Vec<_> = report.networks.iter().filter(|network| network.errors > 0).collect();
    if missed.is_empty() {
        return Some(html! { p.caption { "No network was ever misclassified." } });
    }
    missed.sort_by(|a, b| rate(b).total_cmp(&rate(a)));
    let always = missed.partition_point(|network| network.errors == network.tests);
    Some(html! {
        p.caption {
            (counted(missed.len(), "network was", "networks were")) " misclassified at least once, "
            (grouped(always)) " in every test."
            @if missed.len() > MAX_MISTAKES { " These are the " (MAX_MISTAKES) " most often wrong." }
        }
        div.scroll.whole { table {
            thead { tr {
                th { "Network" } th { "Class" } th { "Most often taken for" }
                th.number { "Tests wrong" }
            } }
            tbody { @for network in missed.iter().take(MAX_MISTAKES) { tr {
                td { (name(&network.name, 60)) }
                td { (name(&report.classes[network.class], 30)) }
                td { (name(network.mistaken_for.map_or("–", |class| &report.classes[class]), 30)) }
                td.number { (grouped(network.errors)) " of " (grouped(network.tests)) }
            } } }
        } }
    })
}
