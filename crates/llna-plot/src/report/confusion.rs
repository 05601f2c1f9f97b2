//! The confusion matrix: a table for a few classes, a picture for many.

use maud::{Markup, html};

use super::Report;
use super::markup::{colour_bar, name, percentage, picture, share};
use crate::draw::colour::{Ramp, WHITE, css, legible_on};
use crate::draw::numbers::{Tick, grouped, percent, round_step};

const MAX_TABLE_SIDE: usize = 30;
const MAX_PICTURE_SIDE: usize = 600;
const MAX_PAIRS: usize = 10;

pub(super) fn section(report: &Report) -> Markup {
    let matrix = Matrix { report, tests: report.tests_by_class() };
    let ticks = [0.0, 0.05, 0.25, 0.5, 1.0]
        .map(|share| Tick { position: shade(share), label: percent(share, 0) });
    let classes = report.classes.len();
    html! {
        p.caption {
            "A row shows what the networks of one class were taken for, in percent of its tests. "
            "The diagonal holds the right answers."
        }
        @if classes <= MAX_TABLE_SIDE { (matrix.table()) } @else { (matrix.picture()) }
        (colour_bar(Ramp::Blues, &ticks, "Percent of the true class"))
        @if classes > 8 { (matrix.worst_pairs()) }
    }
}

/// Where `share` lies on the colour ramp. The root keeps rare mistakes visible.
fn shade(share: f64) -> f64 {
    share.sqrt()
}

struct Matrix<'a> {
    report: &'a Report,
    tests: Vec<f64>,
}

impl Matrix<'_> {
    fn share(&self, (truth, given): (usize, usize)) -> f64 {
        share(self.report.confusion[(truth, given)] as f64, self.tests[truth]).unwrap_or(0.0)
    }

    fn count(&self, (truth, given): (usize, usize)) -> String {
        let count = self.report.confusion[(truth, given)];
        format!("{} of {}", grouped(count), grouped(self.tests[truth]))
    }

    fn table(&self) -> Markup {
        let classes = &self.report.classes;
        let compact = classes.len() > 10;
        let numbered = compact || classes.iter().any(|class| class.chars().count() > 14);
        html! {
            div.scroll.whole { table.matrix.compact[compact] {
                thead {
                    tr { td {} th.axis colspan=(classes.len()) { "Predicted class" } }
                    tr {
                        th.axis.side { "True class" }
                        @for (number, class) in (1..).zip(classes) {
                            th scope="col" { @if numbered { (number) } @else { (name(class, 14)) } }
                        }
                    }
                }
                tbody { @for (truth, class) in classes.iter().enumerate() { tr {
                    th.side scope="row" {
                        (name(class, if compact { 20 } else { 36 }))
                        @if numbered { span.index { (truth + 1) } }
                    }
                    @for given in 0..classes.len() {
                        (self.cell((truth, given), usize::from(!compact)))
                    }
                } } }
            } }
        }
    }

    fn cell(&self, at: (usize, usize), decimals: usize) -> Markup {
        let share = self.share(at);
        if share == 0.0 {
            return html! { td.none { "·" } };
        }
        let colour = Ramp::Blues.at(shade(share));
        let style = format!("background:{};color:{}", css(colour), css(legible_on(colour)));
        html! {
            td style=(style) title={ (self.count(at)) " tests" } { (percent(share, decimals)) }
        }
    }

    fn picture(&self) -> Markup {
        let classes = self.tests.len();
        let side = classes.min(MAX_PICTURE_SIDE);
        // Where classes share a pixel, it shows the greatest of their cells.
        let mut levels = vec![0u8; side * side];
        for (at, _) in self.report.confusion.indexed_iter().filter(|&(_, &count)| count > 0) {
            let level = &mut levels[at.0 * side / classes * side + at.1 * side / classes];
            *level = (*level).max((255.0 * shade(self.share(at))).ceil() as u8);
        }
        let shades = (1..=255).map(|level| Ramp::Blues.at(f64::from(level) / 255.0));
        let palette: Vec<_> = [WHITE].into_iter().chain(shades).collect();
        let interval = round_step(classes as f64, 10) as usize;
        let ticks = |edge: &str| {
            html! {
                @for number in [1].into_iter().chain((interval..=classes).step_by(interval)) {
                    @let position = 100.0 * (number as f64 - 0.5) / classes as f64;
                    span.(edge) style=(format!("{edge}:{position:.2}%")) { (number) }
                }
            }
        };
        html! {
            div.plate {
                (picture([side; 2], &palette, &levels, "The confusion matrix"))
                (ticks("left")) (ticks("top"))
                span.across { "Predicted class, by its number under Classes" }
                span.down { "True class" }
            }
        }
    }

    fn worst_pairs(&self) -> Markup {
        let cells = self.report.confusion.indexed_iter();
        let mut pairs: Vec<_> =
            cells.filter(|&(at, &count)| at.0 != at.1 && count > 0).map(|(at, _)| at).collect();
        pairs.sort_by(|&a, &b| self.share(b).total_cmp(&self.share(a)));
        html! {
            @if !pairs.is_empty() {
                h3 { "The commonest confusions" }
                div.scroll.whole { table {
                    thead { tr {
                        th { "True class" } th { "Taken for" }
                        th.number { "Share" } th.number { "Tests" }
                    } }
                    tbody { @for &at in pairs.iter().take(MAX_PAIRS) { tr {
                        td { (name(&self.report.classes[at.0], 50)) }
                        td { (name(&self.report.classes[at.1], 50)) }
                        td.number { (percentage(Some(self.share(at)), 1)) }
                        td.number { (self.count(at)) }
                    } } }
                } }
            }
        }
    }
}
