//! Axes, and the plot between two of them.

use maud::{Markup, html};

use super::document::{Point, WIDTH, border, dashed, fit, label, line, text, text_width};
use crate::draw::colour::{FAINT, INK, MUTED};
use crate::draw::numbers::{Tick, round_ticks};
use crate::draw::text::Anchor;

/// The room that a horizontal axis takes below its plot.
pub(crate) const AXIS_HEIGHT: f64 = 46.0;

/// A range of values, laid along a stretch of the figure.
#[derive(Clone, Copy)]
pub(crate) struct Scale {
    pub(crate) values: [f64; 2],
    pub(crate) pixels: [f64; 2],
}

impl Scale {
    pub(crate) fn at(&self, value: f64) -> f64 {
        self.along((value - self.values[0]) / (self.values[1] - self.values[0]))
    }

    /// The pixel at `position`, from 0 at the start to 1 at the end.
    pub(crate) fn along(&self, position: f64) -> f64 {
        self.pixels[0] + position * (self.pixels[1] - self.pixels[0])
    }

    fn length(&self) -> f64 {
        (self.pixels[1] - self.pixels[0]).abs()
    }

    /// As many round ticks as fit side by side.
    pub(crate) fn ticks(&self) -> Vec<Tick> {
        let length = self.length();
        let fits = |ticks: &Vec<Tick>| {
            ticks.iter().all(|tick| (text_width(&tick.label) + 8.0) * ticks.len() as f64 <= length)
        };
        let mut options = [7, 5, 3].into_iter().map(|parts| round_ticks(self.values, parts));
        options.find(fits).unwrap_or_else(|| round_ticks(self.values, 2))
    }

    /// The grid from `top` to `bottom`, with the ticks and `name` below it.
    pub(crate) fn horizontal_axis(&self, [top, bottom]: [f64; 2], name: &str) -> Markup {
        html! {
            @for tick in self.ticks() {
                @let x = self.along(tick.position);
                (line([[x, top], [x, bottom]], FAINT, 1.0))
                (text(&tick.label, [x, bottom + 12.0], Anchor::Middle, MUTED))
            }
            (label(name, [self.along(0.5), bottom + 32.0], self.length() + 24.0))
        }
    }
}

/// A plot as wide as its figure.
pub(crate) struct Chart {
    pub(crate) x: Scale,
    pub(crate) y: Scale,
}

impl Chart {
    pub(crate) fn new([across, up]: [[f64; 2]; 2], height: f64) -> Self {
        let y = Scale { values: up, pixels: [10.0 + height, 10.0] };
        let widest = y.ticks().iter().map(|tick| text_width(&tick.label)).fold(0.0, f64::max);
        Self { x: Scale { values: across, pixels: [28.0 + widest, WIDTH - 16.0] }, y }
    }

    pub(crate) fn at(&self, [x, y]: [f64; 2]) -> Point {
        [self.x.at(x), self.y.at(y)]
    }

    /// Where the chart ends, below its axis.
    pub(crate) fn end(&self) -> f64 {
        self.y.pixels[0] + AXIS_HEIGHT
    }

    pub(crate) fn axes(&self, [across, up]: [&str; 2]) -> Markup {
        let ([left, right], [bottom, top]) = (self.x.pixels, self.y.pixels);

        html! {
            (self.x.horizontal_axis([top, bottom], across))
            @for tick in self.y.ticks() {
                @let y = self.y.along(tick.position);
                (line([[left, y], [right, y]], FAINT, 1.0))
                (text(&tick.label, [left - 5.0, y], Anchor::End, MUTED))
            }
            (text(&fit(up, bottom - top + 20.0), [9.0, self.y.along(0.5)], Anchor::Upright, INK))
            (border([left, top], [right, bottom]))
        }
    }

    /// The line from the bottom left corner to the top right one.
    pub(crate) fn diagonal(&self) -> Markup {
        let [from, to] = [0, 1].map(|end| [self.x.pixels[end], self.y.pixels[end]]);
        dashed(from, to, MUTED)
    }
}
