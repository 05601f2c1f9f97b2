//! Small pieces that several sections use.

use base64::{Engine, prelude::BASE64_STANDARD};
use maud::{Markup, html};

use crate::draw::canvas::encode_png;
use crate::draw::colour::{Ramp, Rgb, css};
use crate::draw::numbers::{Tick, grouped, percent};
use crate::draw::text::abridged;

/// A user's name for something, in at most `limit` characters and with more in a tooltip. Its
/// writing direction does not leak into the text around it.
pub(super) fn name(text: &str, limit: usize) -> Markup {
    let shown = abridged(text, limit);
    html! { bdi title=[(shown != text).then(|| abridged(text, 300))] { (shown) } }
}

/// A count with its noun, as in "1 class" and "1,200 classes".
pub(super) fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{} {}", grouped(count), if count == 1 { one } else { many })
}

/// A percentage with its sign, or a dash.
pub(super) fn percentage(fraction: Option<f64>, decimals: usize) -> String {
    fraction.map_or("–".into(), |fraction| percent(fraction, decimals) + "%")
}

/// `part` of `whole`, unless there is no whole.
pub(super) fn share(part: f64, whole: f64) -> Option<f64> {
    (whole > 0.0).then(|| part / whole)
}

/// A bar on a track from 0 to 1, with a whisker of `spread` either side.
pub(super) fn bar(value: f64, spread: Option<f64>) -> Markup {
    let span = |from: f64, to: f64| {
        let (from, to) = (100.0 * from.max(0.0), 100.0 * to.min(1.0));
        format!("left:{from:.1}%;width:{:.1}%", to - from)
    };
    html! {
        div.bar aria-hidden="true" {
            span.fill style=(span(0.0, value)) {}
            @if let Some(spread) = spread.filter(|&spread| spread > 0.0) {
                span.whisker style=(span(value - spread, value + spread)) {}
            }
        }
    }
}

pub(super) fn colour_bar(ramp: Ramp, ticks: &[Tick], label: &str) -> Markup {
    let stops: Vec<_> = (0..64).map(|stop| css(ramp.at(f64::from(stop) / 63.0))).collect();
    html! {
        div.scale {
            div.ramp style={ "background:linear-gradient(90deg," (stops.join(",")) ")" } {
                @for tick in ticks {
                    span style=(format!("left:{:.0}%", 100.0 * tick.position)) { (tick.label) }
                }
            }
            (label)
        }
    }
}

/// An embedded picture of `levels`, row by row, in the colours of `palette`.
pub(super) fn picture(size: [usize; 2], palette: &[Rgb], levels: &[u8], alt: &str) -> Markup {
    let file = BASE64_STANDARD.encode(encode_png(size, Some(palette), levels));
    html! { img alt=(alt) src={ "data:image/png;base64," (file) }; }
}
