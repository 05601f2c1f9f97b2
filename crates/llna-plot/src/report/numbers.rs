//! The sections about a target that is a number.

use maud::{Markup, html};

use super::target::{Prediction, Regression};
use crate::draw::colour::{MUTED, category};
use crate::draw::numbers::{evenly, grouped, padded, significant};
use crate::draw::text::abridged;
use crate::page::frame::Section;
use crate::page::markup::figure;
use crate::page::table::{Cell, Table};
use crate::svg::chart::Chart;
use crate::svg::document::{Svg, dashed};
use crate::svg::legend::{Symbol, scatter};

/// The largest errors, which are listed, and drawn whatever else is left out.
const WORST: usize = 15;

/// The plots show about `room` networks each.
pub(super) fn sections(
    Regression { predictions }: &Regression,
    target: &str,
    networks: &[String],
    room: usize,
) -> Vec<Section> {
    let mut by_error: Vec<_> = predictions.iter().collect();
    by_error.sort_by(|a, b| error(b).abs().total_cmp(&error(a).abs()));
    let (worst, rest) = by_error.split_at(WORST.min(by_error.len()));
    let sample = evenly(rest.len(), room).map(|index| rest[index]);
    let shown: Vec<_> = worst.iter().copied().chain(sample).collect();
    let plots = Plots { shown: &shown, networks, target: &abridged(target, 36) };
    let ninth_decile = error(by_error[(by_error.len() - 1) / 10]).abs();
    let figures = html! {
        p.caption {
            "Nine in ten predictions lie within " (significant(ninth_decile, 3))
            " of the actual value."
            @if shown.len() < predictions.len() {
                " The plots show " (grouped(shown.len())) " of the " (grouped(predictions.len()))
                " networks: the " (WORST) " worst, and an even sample of the others."
            }
            " Point at a mark for its name."
        }
        div.figures { (plots.against_actual()) (plots.errors()) }
    };
    vec![
        ("predictions", "Predictions", Some(figures)),
        ("mistakes", "Largest errors", Some(table(worst, networks))),
    ]
}

fn error(prediction: &Prediction) -> f64 {
    prediction.predicted - prediction.actual
}

fn table(worst: &[&Prediction], networks: &[String]) -> Markup {
    let rows = worst.iter().map(|one| {
        let figures =
            [significant(one.actual, 4), significant(one.predicted, 4), significant(error(one), 3)];
        [Cell::name(&networks[one.network])].into_iter().chain(figures.map(Cell::number))
    });
    html! { (Table::new(["Network", "Actual", "Predicted", "Error"], rows)) }
}

struct Plots<'a> {
    shown: &'a [&'a Prediction],
    networks: &'a [String],
    target: &'a str,
}

impl Plots<'_> {
    fn marks(&self, chart: &Chart, point: impl Fn(&Prediction) -> [f64; 2]) -> Markup {
        let mark = |one: &&Prediction| {
            (
                chart.at(point(one)),
                Symbol::round(category(0)),
                abridged(&self.networks[one.network], 60),
            )
        };
        scatter(self.shown.iter().map(mark).collect())
    }

    fn against_actual(&self) -> Markup {
        let point = |one: &Prediction| [one.actual, one.predicted];
        let chart = Chart::new([padded(self.shown.iter().flat_map(|one| point(one))); 2], 320.0);
        let [across, up] = ["Actual", "Predicted"].map(|side| format!("{side} {}", self.target));
        let body =
            html! { (chart.axes([&across, &up])) (self.marks(&chart, point)) (chart.diagonal()) };
        let caption = html! {
            b { "Predicted against actual. " } "Perfect predictions lie on the dashed line."
        };
        figure(&Svg::new("Predicted against actual", chart.end(), body), "predictions", caption)
    }

    fn errors(&self) -> Markup {
        let across = padded(self.shown.iter().map(|one| one.predicted));
        let up = padded(self.shown.iter().flat_map(|one| [error(one), -error(one)]));
        let chart = Chart::new([across, up], 320.0);
        let [from, to] = across.map(|end| chart.at([end, 0.0]));
        let body = html! {
            (chart.axes([&format!("Predicted {}", self.target), "Error (predicted − actual)"]))
            (self.marks(&chart, |one| [one.predicted, error(one)]))
            (dashed(from, to, MUTED))
        };
        let caption = html! {
            b { "Errors. " }
            "A band that slopes, bends or widens shows where predictions are biased or less sure."
        };
        figure(&Svg::new("Errors against predictions", chart.end(), body), "errors", caption)
    }
}
