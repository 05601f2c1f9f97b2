//! The marks of scatter plots, and the legends that explain marks and colours.

use maud::{Markup, html};

use super::document::{Point, Px, WIDTH, fit, label, rect, text, text_width};
use crate::draw::colour::{INK, MUTED, Ramp, Rgb, category, css};
use crate::draw::numbers::Tick;
use crate::draw::text::Anchor;

/// Outlines of about equal area around the origin. Their number is coprime to the colours'.
const SHAPES: [&str; 6] = [
    "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0",
    "M-.9-.9h1.8v1.8h-1.8z",
    "M0-1.3l1.2 2.1h-2.4z",
    "M0-1.25l1.25 1.25l-1.25 1.25l-1.25-1.25z",
    "M0 1.3l1.2-2.1h-2.4z",
    "M-.4-1.2h.8v.8h.8v.8h-.8v.8h-.8v-.8h-.8v-.8h.8z",
];

/// How many classes get a colour and shape of their own.
pub(crate) const DISTINCT_SYMBOLS: usize = 42;

/// The room that [`colour_bar`] takes.
pub(crate) const BAR_HEIGHT: f64 = 48.0;

const ROW_HEIGHT: f64 = 18.0;

#[derive(Clone, Copy)]
pub(crate) struct Symbol {
    pub(crate) colour: Rgb,
    /// The class that it stands for, which decides its shape.
    pub(crate) class: Option<usize>,
    pub(crate) outlined: bool,
}

impl Symbol {
    pub(crate) fn round(colour: Rgb) -> Self {
        Self { colour, class: None, outlined: false }
    }

    pub(crate) fn of_class(class: usize) -> Self {
        Self { colour: category(class), class: Some(class), outlined: false }
    }

    pub(crate) fn draw(self, [x, y]: Point, radius: f64, tooltip: Option<String>) -> Markup {
        html! {
            path class=[self.class.map(|class| format!("c{class}"))]
                d=(SHAPES[self.class.unwrap_or(0) % SHAPES.len()]) fill=(css(self.colour))
                transform={ "translate(" (Px(x)) " " (Px(y)) ")scale(" (Px(radius)) ")" }
                stroke=[self.outlined.then_some("#000")]
                stroke-width=[self.outlined.then_some(".3")] {
                @if let Some(tooltip) = tooltip { title { (tooltip) } }
            }
        }
    }
}

/// A scatter plot's marks, each with its tooltip. The more there are, the smaller.
pub(crate) fn scatter(marks: Vec<(Point, Symbol, String)>) -> Markup {
    let radius = (12.0 / (marks.len() as f64).powf(0.22)).clamp(2.0, 5.0);
    html! {
        g.marks fill-opacity=".8" stroke="#fff" stroke-width=".12" {
            @for (at, symbol, tooltip) in marks { (symbol.draw(at, radius, Some(tooltip))) }
        }
    }
}

/// The entries in as many columns as fit, from `top` down, and where they end.
pub(crate) fn legend(entries: &[(Symbol, String)], top: f64) -> (Markup, f64) {
    let names: Vec<_> = entries.iter().map(|(_, name)| fit(name, WIDTH - 50.0)).collect();
    let widest = names.iter().map(|name| text_width(name)).fold(0.0, f64::max);
    // A long legend in one column would dwarf its plot, so its names give way.
    let most = if entries.len() > 8 { WIDTH / 2.0 - 10.0 } else { WIDTH - 20.0 };
    let width = (widest + 30.0).min(most);
    let columns = (((WIDTH - 20.0) / width) as usize).clamp(1, entries.len().max(1));
    let left = (WIDTH - columns as f64 * width) / 2.0 + 10.0;
    let markup = html! {
        @for (index, ((symbol, _), name)) in entries.iter().zip(&names).enumerate() {
            @let x = left + (index % columns) as f64 * width;
            @let y = top + ((index / columns) as f64 + 0.5) * ROW_HEIGHT;
            g class=[symbol.class.map(|class| format!("key k{class}"))] {
                (symbol.draw([x, y], 4.5, None))
                (text(&fit(name, width - 20.0), [x + 10.0, y], Anchor::Start, INK))
            }
        }
    };
    (markup, top + entries.len().div_ceil(columns) as f64 * ROW_HEIGHT + 4.0)
}

/// A level bar of `ramp` that hangs from `top`, with its ticks and `name` below.
pub(crate) fn colour_bar(
    ramp: Ramp,
    [centre, top]: Point,
    width: f64,
    ticks: &[Tick],
    name: &str,
) -> Markup {
    const STEPS: u32 = 32;
    let (left, step) = (centre - width / 2.0, width / f64::from(STEPS));
    html! {
        (rect([left - 0.5, top - 0.5], [width + 1.0, 9.0], MUTED))
        // Each step reaches to the end, so that no seam shows between two of them.
        @for index in (0..STEPS).map(f64::from) {
            @let colour = ramp.at((index + 0.5) / f64::from(STEPS));
            (rect([left + index * step, top], [width - index * step, 8.0], colour))
        }
        @for tick in ticks {
            (text(&tick.label, [left + tick.position * width, top + 19.0], Anchor::Middle, MUTED))
        }
        (label(name, [centre, top + 36.0], 2.0 * centre.min(WIDTH / 2.0) - 8.0))
    }
}
