//! A page's head, its list of sections, its notes and its last section.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::markup::name;
use crate::draw::numbers::counted;
use crate::draw::text::abridged;
use crate::svg::legend::DISTINCT_SYMBOLS;

const MAX_NOTES: usize = 100;

/// What a reader needs to make a page again.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Provenance {
    /// The command line.
    pub command: String,
    /// Pairs of a name and a value, such as the seed and the program's version.
    pub settings: Vec<(String, String)>,
}

/// A section's id, its heading, and its content if it has any.
pub(crate) type Section = (&'static str, &'static str, Option<Markup>);

pub(crate) struct Page<'a> {
    /// Such as "Evaluation".
    pub(crate) kind: &'a str,
    pub(crate) title: &'a str,
    /// What stands below the title.
    pub(crate) opening: Markup,
    pub(crate) sections: Vec<Section>,
    pub(crate) provenance: &'a Provenance,
}

impl Page<'_> {
    pub(crate) fn into_html(mut self) -> String {
        self.sections.push(("reproduce", "Reproduce", self.provenance.section()));
        let filled = |(id, heading, body): Section| Some((id, heading, body?));
        let sections: Vec<_> = self.sections.into_iter().filter_map(filled).collect();
        // With this, pointing at a class in a legend needs no script.
        let highlight = |class| format!("svg:has(.k{class}:hover) .marks .c{class}{{opacity:1}}");
        let highlights: String = (0..DISTINCT_SYMBOLS).map(highlight).collect();
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy"
                        content="default-src 'none'; img-src data:; style-src 'unsafe-inline'";
                    title { (abridged(self.title, 100)) " – " (self.kind) }
                    style { (PreEscaped(include_str!("style.css"))) (PreEscaped(highlights)) }
                }
                body {
                    header { p.label { (self.kind) } h1 { (name(self.title, 48)) } (self.opening) }
                    nav { @for (id, heading, _) in &sections { a href={ "#" (id) } { (heading) } } }
                    main { @for (id, heading, body) in &sections {
                        section id=(id) { h2 { (heading) } (body) }
                    } }
                }
            }
        };
        page.into_string()
    }
}

pub(crate) fn notes(notes: &[String]) -> Section {
    let list = html! {
        ul.notes {
            @for note in notes.iter().take(MAX_NOTES) { li { (abridged(note, 2000)) } }
            @if notes.len() > MAX_NOTES {
                li { "And " (counted(notes.len() - MAX_NOTES, "more note", "more notes")) "." }
            }
        }
    };
    ("notes", "Notes", (!notes.is_empty()).then_some(list))
}

impl Provenance {
    fn section(&self) -> Option<Markup> {
        (*self != Self::default()).then(|| {
            html! {
                @if !self.command.is_empty() { pre { code { (self.command) } } }
                dl.settings { @for (setting, value) in &self.settings {
                    dt { (name(setting, 60)) }
                    dd { (name(value, 300)) }
                } }
            }
        })
    }
}
