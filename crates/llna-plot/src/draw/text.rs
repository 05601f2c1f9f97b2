//! Text in the embedded font.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, Glyph, ScaleFont};

use super::canvas::Canvas;
use super::colour::{INK, MUTED, Rgb};

static FONTS: LazyLock<[FontRef<'static>; 2]> = LazyLock::new(|| {
    [dejavu::sans::regular(), dejavu::sans::bold()]
        .map(|file| FontRef::try_from_slice(file).expect("the embedded font is valid"))
});

/// Which point of a text is placed. Vertically it is always the middle of a digit.
#[derive(Clone, Copy)]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
    /// The middle of a text that reads upwards.
    Upright,
}

#[derive(Clone, Copy)]
pub(crate) struct Style {
    /// The line height in pixels.
    pub(crate) size: f32,
    pub(crate) bold: bool,
    pub(crate) colour: Rgb,
}

impl Style {
    pub(crate) const TITLE: Self = Self { size: 29.0, bold: true, colour: INK };
    pub(crate) const LABEL: Self = Self { size: 25.0, bold: false, colour: INK };
    pub(crate) const TICK: Self = Self { size: 22.0, bold: false, colour: MUTED };

    fn font(self) -> &'static FontRef<'static> {
        &FONTS[usize::from(self.bold)]
    }

    /// The glyphs along a baseline from the origin, and their width.
    fn lay_out(self, text: &str) -> (Vec<Glyph>, f32) {
        let font = self.font().as_scaled(self.size);
        let (mut glyphs, mut width) = (Vec::<Glyph>::new(), 0.0);
        for character in text.chars() {
            let id = font.glyph_id(if character.is_control() { ' ' } else { character });
            width += glyphs.last().map_or(0.0, |previous| font.kern(previous.id, id));
            glyphs.push(id.with_scale_and_position(self.size, (width, 0.0)));
            width += font.h_advance(id);
        }
        (glyphs, width)
    }

    pub(crate) fn width(self, text: &str) -> i32 {
        self.lay_out(text).1.ceil() as i32
    }

    /// `text`, without as much of its middle as it takes to fit `width`.
    pub(crate) fn fit(self, text: &str, width: i32) -> String {
        let mut text = abridged(text, 300);
        while self.width(&text) > width && text.chars().count() > 1 {
            text = abridged(&text, text.chars().count() - 1);
        }
        text
    }
}

/// `text` in at most `limit` characters. The middle goes, as names differ most at their ends.
pub(crate) fn abridged(text: &str, limit: usize) -> String {
    let excess = text.chars().count().saturating_sub(limit);
    if excess == 0 {
        return text.into();
    }
    let (head, tail) = (text.chars().take(limit / 2), text.chars().skip(limit / 2 + excess + 1));
    head.chain(['…']).chain(tail).collect()
}

impl Canvas {
    pub(crate) fn text(&mut self, text: &str, [x, y]: [i32; 2], anchor: Anchor, style: Style) {
        let (glyphs, width) = style.lay_out(text);
        let start = match anchor {
            Anchor::Start => 0,
            Anchor::Middle | Anchor::Upright => -(width / 2.0) as i32,
            Anchor::End => -width as i32,
        };
        let baseline = (style.size * 0.31).round() as i32;
        for glyph in glyphs.into_iter().filter_map(|glyph| style.font().outline_glyph(glyph)) {
            let corner = glyph.px_bounds().min;
            glyph.draw(|column, row, coverage| {
                let along = start + corner.x as i32 + column as i32;
                let down = baseline + corner.y as i32 + row as i32;
                let pixel = match anchor {
                    Anchor::Upright => self.pixel(x + down, y - along),
                    _ => self.pixel(x + along, y + down),
                };
                for (channel, ink) in pixel.into_iter().flatten().zip(style.colour) {
                    let change = (f32::from(ink) - f32::from(*channel)) * coverage.min(1.0);
                    *channel = (f32::from(*channel) + change).round() as u8;
                }
            });
        }
    }
}
