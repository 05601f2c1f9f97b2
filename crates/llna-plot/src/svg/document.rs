//! An SVG document, and its text, lines and embedded pixels.

use base64::{Engine, prelude::BASE64_STANDARD};
use maud::{Markup, Render, html};

use crate::draw::colour::{GREY, INK, Rgb, css};
use crate::draw::text::{Anchor, Style, abridged};

/// The usual width of a figure. At this width its text can still be read on a phone.
pub(crate) const WIDTH: f64 = 420.0;

/// Measures the figures' text. DejaVu Sans is wider than the fonts that viewers choose before it.
const TEXT: Style = Style { size: 14.0, ..Style::LABEL };

/// A point of a figure, from its top left corner.
pub(crate) type Point = [f64; 2];

/// A coordinate, written to a tenth of a pixel.
pub(crate) struct Px(pub(crate) f64);

impl Render for Px {
    fn render_to(&self, buffer: &mut String) {
        ((self.0 * 10.0).round() / 10.0).to_string().render_to(buffer);
    }
}

pub(crate) struct Svg {
    /// What it shows, for screen readers.
    pub(crate) title: String,
    pub(crate) size: [f64; 2],
    pub(crate) body: Markup,
}

impl Svg {
    pub(crate) fn new(title: &str, height: f64, body: Markup) -> Self {
        Self { title: abridged(title, 200), size: [WIDTH, height], body }
    }

    pub(crate) fn to_file(&self) -> String {
        format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}\n", self.render().0)
    }
}

impl Render for Svg {
    fn render(&self) -> Markup {
        let [width, height] = self.size.map(Px);
        html! {
            svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"
                width=(width) height=(height) viewBox={ "0 0 " (width) " " (height) }
                role="img" aria-label=(self.title) font-size="12.5"
                font-family="Helvetica, Arial, 'Liberation Sans', sans-serif" {
                rect width="100%" height="100%" fill="#fff" {}
                (self.body)
            }
        }
    }
}

pub(crate) fn text_width(text: &str) -> f64 {
    TEXT.width(text).into()
}

/// `text`, without as much of its middle as it takes to fit `width`.
pub(crate) fn fit(text: &str, width: f64) -> String {
    TEXT.fit(text, width as i32)
}

/// A line of text with the middle of its digits at the height of `y`.
pub(crate) fn text(content: &str, [x, y]: Point, anchor: Anchor, colour: Rgb) -> Markup {
    let side = match anchor {
        Anchor::Start => None,
        Anchor::Middle | Anchor::Upright => Some("middle"),
        Anchor::End => Some("end"),
    };
    let turn = matches!(anchor, Anchor::Upright).then(|| format!("rotate(-90 {x:.1} {y:.1})"));
    html! {
        text x=(Px(x)) y=(Px(y)) dy=".35em" text-anchor=[side] transform=[turn] fill=(css(colour)) {
            (abridged(content, 300))
        }
    }
}

/// Centred text, cut to `width`.
pub(crate) fn label(content: &str, at: Point, width: f64) -> Markup {
    text(&fit(content, width), at, Anchor::Middle, INK)
}

/// The path data of straight lines through `points`.
pub(crate) fn through(points: impl IntoIterator<Item = Point>) -> String {
    let points: Vec<_> = points.into_iter().map(|[x, y]| format!("{x:.1} {y:.1}")).collect();
    format!("M{}", points.join(" "))
}

pub(crate) fn line(points: impl IntoIterator<Item = Point>, colour: Rgb, width: f64) -> Markup {
    html! { path d=(through(points)) fill="none" stroke=(css(colour)) stroke-width=(Px(width)) {} }
}

/// The frame of a plot, between two of its corners.
pub(crate) fn border([left, top]: Point, [right, bottom]: Point) -> Markup {
    line([[left, top], [right, top], [right, bottom], [left, bottom], [left, top]], GREY, 0.8)
}

/// A line to compare with, such as that of chance.
pub(crate) fn dashed(from: Point, to: Point, colour: Rgb) -> Markup {
    html! { g stroke-dasharray="4 4" { (line([from, to], colour, 1.0)) } }
}

pub(crate) fn rect([x, y]: Point, [width, height]: [f64; 2], colour: Rgb) -> Markup {
    html! { rect x=(Px(x)) y=(Px(y)) width=(Px(width)) height=(Px(height)) fill=(css(colour)) {} }
}

/// A PNG file, stretched without smoothing.
pub(crate) fn image([x, y]: Point, [width, height]: [f64; 2], png: &[u8]) -> Markup {
    html! {
        image x=(Px(x)) y=(Px(y)) width=(Px(width)) height=(Px(height)) preserveAspectRatio="none"
            style="image-rendering:optimizeSpeed;image-rendering:pixelated"
            xlink:href=(data_url("image/png", png)) {}
    }
}

pub(crate) fn data_url(media_type: &str, file: &[u8]) -> String {
    format!("data:{media_type};base64,{}", BASE64_STANDARD.encode(file))
}
