//! The order of a report's sections.

use maud::{Markup, html};

use super::data::{Explained, Report};
use super::target::{Outcome, Target};
use super::{classes, folds, numbers, opening, patterns, scores};
use crate::draw::numbers::grouped;
use crate::draw::text::abridged;
use crate::error::PlotError;
use crate::page::frame::{Page, Section, notes};
use crate::page::markup::{figure, name};

/// Of more targets than this, the rest have only their rows in the table.
const MAX_DETAILED_TARGETS: usize = 30;

/// Explained examples after so many are folded away.
const OPEN_EXAMPLES: usize = 6;

/// How many predictions the plots of all targets show between them, and at least for each.
const PREDICTIONS: usize = 2000;
const PREDICTIONS_A_TARGET: usize = 150;

impl Report {
    /// The report as one HTML page, which loads nothing and runs no script. Each figure has a link
    /// that saves it as SVG.
    ///
    /// The page stays within a few megabytes, and says so wherever it shows only a part: the map
    /// has about 3,000 networks drawn from all classes, the mistakes the worst 20, the table of
    /// classes the worst 500, and the notes the first 100. Long names lose their middle.
    pub fn to_html(&self) -> Result<String, PlotError> {
        self.check()?;
        let mut sections =
            vec![("result", "Result", Some(scores::section(self))), notes(&self.notes)];
        match &self.targets[..] {
            [target] => sections.extend(self.sections_of(target)),
            _ => sections.push(("targets", "Targets", Some(self.several_targets()))),
        }
        sections.extend([
            ("why", "Why", self.explained()),
            ("patterns", "Patterns", patterns::section(self)),
            ("map", "Map", self.map()),
            ("choices", "Choices", folds::choices(self)),
            ("groups", "Groups", folds::groups(self)),
            ("twins", "Twins", folds::twins(self)),
        ]);
        let (title, provenance) = (&self.title, &self.provenance);
        let opening = opening::opening(self);
        Ok(Page { kind: "Evaluation", title, opening, sections, provenance }.into_html())
    }

    fn sections_of(&self, target: &Target) -> Vec<Section> {
        match &target.outcome {
            Outcome::Classes(classification) => classes::sections(classification, &self.networks),
            Outcome::Numbers(regression) => {
                let room = (PREDICTIONS / self.targets.len()).max(PREDICTIONS_A_TARGET);
                numbers::sections(regression, &target.name, &self.networks, room)
            }
        }
    }

    fn several_targets(&self) -> Markup {
        html! {
            (scores::of_targets(self))
            h3 {
                @if self.targets.len() > MAX_DETAILED_TARGETS {
                    "The first " (MAX_DETAILED_TARGETS) " targets in detail"
                } @else {
                    "Each target in detail"
                }
            }
            @for target in self.targets.iter().take(MAX_DETAILED_TARGETS) { details {
                summary { (name(&target.name, 60)) }
                @for (_, heading, body) in self.sections_of(target) {
                    @if let Some(body) = body { h3 { (heading) } (body) }
                }
            } }
        }
    }

    fn explained(&self) -> Option<Markup> {
        self.explained.first()?;
        let shown = &self.explained[..self.explained.len().min(Self::MAX_EXAMPLES)];
        let (first, others) = shown.split_at(shown.len().min(OPEN_EXAMPLES));
        let figures = |examples: &[Explained]| {
            html! { div.figures { @for Explained { network, caption } in examples {
                (figure(&network.figure(), "network", html! { (abridged(caption, 400)) }))
            } } }
        };
        Some(html! {
            p.caption {
                (self.explained_caption)
                " Red nodes speak for the class, or for a higher number, and blue ones against. "
                "The scores say what the model relies on, which need not be a cause. "
                "Point at a node for its name and score."
                @if self.explained.len() > Self::MAX_EXAMPLES {
                    " These are " (Self::MAX_EXAMPLES) " of " (grouped(self.explained.len()))
                    " examples."
                }
            }
            (figures(first))
            @if !others.is_empty() {
                details { summary { (others.len()) " more" } (figures(others)) }
            }
        })
    }

    fn map(&self) -> Option<Markup> {
        let target = &self.targets[0];
        let map = self.map.as_ref().filter(|_| target.networks() > 0)?;
        let figure = match &target.outcome {
            Outcome::Classes(classification) => {
                let (classes, members) = (&classification.classes, classification.members());
                map.by_class(&self.networks, classes, &members, "mostly misclassified")
            }
            Outcome::Numbers(regression) => {
                let values = regression.predictions.iter().map(|one| (one.network, one.actual));
                map.by_number(&self.networks, &target.name, &values.collect::<Vec<_>>())
            }
        };
        Some(html! {
            @if self.targets.len() > 1 {
                p.caption { "The colours are those of " (name(&target.name, 60)) "." }
            }
            (figure)
        })
    }
}
