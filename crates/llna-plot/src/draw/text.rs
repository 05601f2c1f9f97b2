//! Text in the embedded font.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, Glyph, ScaleFont};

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

    pub(crate) fn font(self) -> &'static FontRef<'static> {
        &FONTS[usize::from(self.bold)]
    }

    /// The font size as CSS states it.
    pub(crate) fn em(self) -> f32 {
        self.size / 1.164
    }

    /// How far the baseline lies below the middle of a digit.
    pub(crate) fn baseline(self) -> i32 {
        (self.size * 0.31).round() as i32
    }

    /// The glyphs along a baseline from the origin, and their width.
    pub(crate) fn lay_out(self, text: &str) -> (Vec<Glyph>, f32) {
        let font = self.font().as_scaled(self.size);
        let (mut glyphs, mut width) = (Vec::<Glyph>::new(), 0.0);
        for character in text.chars() {
            let id = font.glyph_id(if character.is_control() { ' ' } else { character });
            width += glyphs.last().map_or(0.0, |previous| font.kern(previous.id, id));
            glyphs.push(id.with_scale_and_position(self.size, (width, 0.0)));
            // Most of what the font lacks is East Asian, which a browser sets a whole em wide.
            width += if id.0 == 0 { self.em() } else { font.h_advance(id) };
        }
        (glyphs, width)
    }

    pub(crate) fn width(self, text: &str) -> i32 {
        self.lay_out(text).1.ceil() as i32
    }

    /// `text`, without as much of its middle as it takes to fit `width`.
    pub(crate) fn fit(self, text: &str, width: i32) -> String {
        // No character is narrower than a fifth of the line.
        let mut text = abridged(text, (5.0 * width as f32 / self.size).max(1.0) as usize);
        while self.width(&text) > width && text.chars().count() > 1 {
            text = abridged(&text, text.chars().count() - 1);
        }
        text
    }
}

/// `text` in at most `limit` characters. The middle goes, as names differ most at their ends.
/// Characters that XML forbids become spaces.
pub(crate) fn abridged(text: &str, limit: usize) -> String {
    let forbidden = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    let characters = text.chars().map(|c| if forbidden(c) { ' ' } else { c });
    let excess = text.chars().count().saturating_sub(limit);
    if excess == 0 {
        return characters.collect();
    }
    let tail = characters.clone().skip(limit / 2 + excess + 1);
    characters.take(limit / 2).chain(['…']).chain(tail).collect()
}
