//! The confusion matrix, and the pairs of classes that are most often confused.

use maud::{Markup, html};

use super::target::Classification;
use crate::charts::matrix::{HeatMap, Writing};
use crate::draw::numbers::{Tick, grouped, percent};
use crate::draw::text::abridged;
use crate::page::markup::{figure, percentage, share, wide_figure};
use crate::page::table::{Cell, Table};

/// With more classes than this, the matrix is drawn large and its worst cells are listed.
const FEW_CLASSES: usize = 8;
const MAX_PAIRS: usize = 10;

pub(super) fn section(classification: &Classification) -> Markup {
    let matrix = Matrix { classification, tested: classification.tested() };
    let ticks = [0.0, 0.05, 0.25, 0.5, 1.0]
        .map(|share| Tick { position: shade(share), label: percent(share, 0) });
    let svg = HeatMap {
        names: &classification.classes,
        axes: ["True class", "Predicted class"],
        shade: &|at| shade(matrix.share(at)),
        writing: &|at, decimals| matrix.writing(at, decimals),
        scale: (&ticks, "Percent of the true class"),
    }
    .to_svg("The confusion matrix");
    let caption = html! {
        "A row shows what the networks of one class were taken for, in percent. The diagonal holds "
        "the right answers. Counts of networks are means over the repeats."
    };
    html! {
        @if classification.classes.len() <= FEW_CLASSES {
            (figure(&svg, "confusion", caption))
        } @else {
            (wide_figure(&svg, "confusion", caption)) (matrix.worst_pairs())
        }
    }
}

/// Where `share` lies on the colour ramp. The root keeps rare mistakes visible.
fn shade(share: f64) -> f64 {
    share.sqrt()
}

/// A mean count, with a decimal if it needs one.
fn count(count: f64) -> String {
    let whole = (count - count.round()).abs() < 1e-6 || count >= 1000.0;
    if whole { grouped(count.round()) } else { format!("{count:.1}") }
}

struct Matrix<'a> {
    classification: &'a Classification,
    tested: Vec<f64>,
}

impl Matrix<'_> {
    fn share(&self, at: (usize, usize)) -> f64 {
        share(self.classification.confusion[at], self.tested[at.0]).unwrap_or(0.0)
    }

    fn networks(&self, at: (usize, usize)) -> String {
        format!("{} of {}", count(self.classification.confusion[at]), count(self.tested[at.0]))
    }

    fn writing(&self, at: (usize, usize), decimals: usize) -> Writing {
        if self.share(at) == 0.0 {
            return Writing { figure: "·".into(), detail: String::new(), tooltip: String::new() };
        }
        let [truth, given] =
            [at.0, at.1].map(|class| abridged(&self.classification.classes[class], 30));
        Writing {
            figure: percent(self.share(at), decimals),
            detail: format!("({})", count(self.classification.confusion[at])),
            tooltip: format!("{truth} taken for {given}\n{}", self.networks(at)),
        }
    }

    fn worst_pairs(&self) -> Markup {
        let Classification { classes, confusion, .. } = self.classification;
        let mistakes = confusion.indexed_iter().filter(|&(at, &count)| at.0 != at.1 && count > 0.0);
        let mut pairs: Vec<_> = mistakes.map(|(at, _)| at).collect();
        pairs.sort_by(|&a, &b| self.share(b).total_cmp(&self.share(a)));
        let rows = pairs.iter().take(MAX_PAIRS).map(|&at| {
            let figures = [percentage(Some(self.share(at))), self.networks(at)].map(Cell::number);
            [at.0, at.1].map(|class| Cell::name(&classes[class])).into_iter().chain(figures)
        });
        html! {
            @if !pairs.is_empty() {
                h3 { "The commonest confusions" }
                (Table::new(["True class", "Taken for", "Share", "Networks"], rows))
            }
        }
    }
}
