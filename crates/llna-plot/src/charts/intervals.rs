//! Estimates with their intervals, one below the other.

use maud::html;

use crate::draw::colour::{INK, MUTED, Rgb};
use crate::draw::numbers::padded;
use crate::draw::text::Anchor;
use crate::svg::chart::{AXIS_HEIGHT, Scale};
use crate::svg::document::{Svg, WIDTH, dashed, fit, line, text, text_width};
use crate::svg::legend::Symbol;

const ROW_HEIGHT: f64 = 36.0;

pub(crate) struct Estimate<'a> {
    pub(crate) name: &'a str,
    pub(crate) value: f64,
    pub(crate) interval: Option<[f64; 2]>,
    pub(crate) colour: Rgb,
}

/// Draws at least one estimate on the axis `name`, with a dashed line at `reference`.
pub(crate) fn intervals(estimates: &[Estimate], reference: Option<f64>, name: &str) -> Svg {
    let ends = |row: &Estimate| row.interval.into_iter().flatten().chain([row.value]);
    let values = padded(estimates.iter().flat_map(ends).chain(reference));
    let scale = Scale { values, pixels: [16.0, WIDTH - 16.0] };
    let bottom = 6.0 + estimates.len() as f64 * ROW_HEIGHT;
    let body = html! {
        (scale.horizontal_axis([0.0, bottom], name))
        @if let Some(x) = reference.map(|value| scale.at(value)) {
            (dashed([x, 0.0], [x, bottom], MUTED))
        }
        @for (index, row) in estimates.iter().enumerate() {
            @let y = 28.0 + index as f64 * ROW_HEIGHT;
            @let name = fit(row.name, WIDTH - 32.0);
            @let reach = 4.0 + text_width(&name) / 2.0;
            @let x = scale.at(row.value).clamp(reach, WIDTH - reach);
            (text(&name, [x, y - 14.0], Anchor::Middle, INK))
            @if let Some([low, high]) = row.interval.map(|ends| ends.map(|end| scale.at(end))) {
                (line([[low, y], [high, y]], row.colour, 2.0))
                @for x in [low, high] { (line([[x, y - 4.0], [x, y + 4.0]], row.colour, 1.5)) }
            }
            (Symbol::round(row.colour).draw([scale.at(row.value), y], 4.5, None))
        }
    };
    Svg::new(name, bottom + AXIS_HEIGHT, body)
}
