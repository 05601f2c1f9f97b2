//! The page's frame and summary.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::markup::{counted, name, percentage};
use super::{Report, Score, confusion, examples, map, tables};
use crate::draw::numbers::percent;
use crate::draw::text::abridged;

const MAX_NOTES: usize = 100;

pub(super) fn page(report: &Report) -> Markup {
    let sections = [
        ("accuracy", "Accuracy", Some(tables::scores(report))),
        ("confusion", "Confusion", Some(confusion::section(report))),
        ("classes", "Classes", Some(tables::classes(report))),
        ("map", "Map", map::section(report)),
        ("patterns", "Patterns", examples::section(report)),
        ("mistakes", "Mistakes", tables::mistakes(report)),
        ("reproduce", "Reproduce", reproduction(report)),
    ];
    let sections: Vec<_> =
        sections.into_iter().filter_map(|(id, title, body)| Some((id, title, body?))).collect();
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy"
                    content="default-src 'none'; img-src data:; style-src 'unsafe-inline'";
                title { (abridged(&report.title, 100)) " – classification report" }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                (summary(report))
                nav { @for (id, title, _) in &sections { a href={ "#" (id) } { (title) } } }
                main {
                    (notes(&report.notes))
                    @for (id, title, body) in &sections {
                        section id=(id) { h2 { (title) } (body) }
                    }
                }
            }
        }
    }
}

fn summary(report: &Report) -> Markup {
    let method = &report.methods[0];
    let strongest = report.baselines.iter().max_by(|a, b| a.accuracy.total_cmp(&b.accuracy));
    let card = |role: &str, score: &Score| {
        html! {
            div.card {
                div.label { (role) }
                div.figure {
                    (percentage(Some(score.accuracy), 1))
                    @if let Some(std) = score.std { small { " ± " (percent(std, 1)) } }
                }
                div.label { (name(&score.name, 60)) }
            }
        }
    };
    html! {
        header {
            p.label { "Classification report" }
            h1 { (name(&report.title, 48)) }
            p.caption {
                @if !report.networks.is_empty() {
                    (counted(report.networks.len(), "network", "networks")) " in "
                }
                (counted(report.classes.len(), "class", "classes"))
                @if !report.protocol.is_empty() { " · " (report.protocol) }
            }
            div.cards {
                (card("Accuracy", method))
                @if let Some(baseline) = strongest {
                    (card("Strongest baseline", baseline))
                    @let lead = 100.0 * (method.accuracy - baseline.accuracy);
                    div.card {
                        div.label { "Difference" }
                        div.figure { (format!("{lead:+.1}").replace('-', "−")) }
                        div.label { "percentage points" }
                    }
                }
            }
        }
    }
}

fn notes(notes: &[String]) -> Markup {
    html! {
        @if !notes.is_empty() {
            ul.notes aria-label="Notes" {
                @for note in notes.iter().take(MAX_NOTES) { li { (abridged(note, 2000)) } }
                @if notes.len() > MAX_NOTES {
                    li { "And " (counted(notes.len() - MAX_NOTES, "more note", "more notes")) "." }
                }
            }
        }
    }
}

fn reproduction(report: &Report) -> Option<Markup> {
    (!report.command.is_empty() || !report.settings.is_empty()).then(|| {
        html! {
            @if !report.command.is_empty() { pre { code { (report.command) } } }
            dl {
                @for (setting, value) in &report.settings {
                    dt { (name(setting, 60)) }
                    dd { (name(value, 300)) }
                }
            }
        }
    })
}
