//! Small pieces that several sections use.

use maud::{Markup, html};

use crate::draw::numbers::percent;
use crate::draw::text::abridged;
use crate::svg::document::{Svg, data_url};

/// A user's name for something, in at most `limit` characters and with more in a tooltip. Its
/// writing direction does not leak into the text around it, and it breaks between its parts.
pub(crate) fn name(text: &str, limit: usize) -> Markup {
    let shown = abridged(text, limit);
    let parts: Vec<_> = shown.split_inclusive(['_', '/', '\\']).collect();
    html! {
        bdi title=[(shown != text).then(|| abridged(text, 300))] {
            @for (index, part) in parts.iter().enumerate() { @if index > 0 { wbr; } (part) }
        }
    }
}

/// A percentage with its sign, or a dash.
pub(crate) fn percentage(fraction: Option<f64>) -> String {
    fraction.map_or("–".into(), |fraction| percent(fraction, 1) + "%")
}

/// `part` of `whole`, unless there is no whole.
pub(crate) fn share(part: f64, whole: f64) -> Option<f64> {
    (whole > 0.0).then(|| part / whole)
}

/// A figure with its caption, and a link that saves it under the name `file`.
pub(crate) fn figure(svg: &Svg, file: &str, caption: Markup) -> Markup {
    html! { figure { (contents(svg, file, caption)) } }
}

/// A [`figure`] that has a row to itself, with its caption beside it where there is room.
pub(crate) fn wide_figure(svg: &Svg, file: &str, caption: Markup) -> Markup {
    html! { figure.wide { (contents(svg, file, caption)) } }
}

fn contents(svg: &Svg, file: &str, caption: Markup) -> Markup {
    let link = data_url("image/svg+xml", svg.to_file().as_bytes());
    html! {
        (svg)
        figcaption { (caption) " " a.save download={ (file) ".svg" } href=(link) { "Save as SVG" } }
    }
}

/// One of the large figures at the top of a page.
pub(crate) fn card(role: &str, value: &str, detail: Markup) -> Markup {
    html! { div.card { div.label { (role) } div.figure { (value) } div.label { (detail) } } }
}
