//! A picture as a list of marks, which can be written as pixels or as SVG.

use super::colour::Rgb;
use super::text::{Anchor, Style};
use crate::error::PlotError;

const MAX_PIXELS: usize = 1 << 27;

/// A rectangle of pixels, from its top left corner.
#[derive(Clone, Copy)]
pub(crate) struct Rect {
    pub(crate) x: i32,
    pub(crate) y: i32,
    pub(crate) width: i32,
    pub(crate) height: i32,
}

impl Rect {
    pub(crate) fn right(self) -> i32 {
        self.x + self.width
    }

    pub(crate) fn bottom(self) -> i32 {
        self.y + self.height
    }

    /// The pixel column at `position`, from 0 on the left to 1 on the right.
    pub(crate) fn across(self, position: f64) -> i32 {
        self.x + (position * f64::from(self.width)).round() as i32
    }

    /// The pixel row at `position`, from 0 at the bottom to 1 at the top.
    pub(crate) fn up(self, position: f64) -> i32 {
        self.bottom() - (position * f64::from(self.height)).round() as i32
    }

    pub(crate) fn grown(self, by: i32) -> Self {
        Self {
            x: self.x - by,
            y: self.y - by,
            width: self.width + 2 * by,
            height: self.height + 2 * by,
        }
    }
}

pub(crate) enum Mark {
    Fill(Rect, Rgb),
    /// A colour for each pixel, row by row.
    Image(Rect, Vec<Rgb>),
    Text(String, [i32; 2], Anchor, Style),
}

/// A white picture that ignores what is drawn outside it.
pub(crate) struct Canvas {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) marks: Vec<Mark>,
}

impl Canvas {
    pub(crate) fn new(width: usize, height: usize) -> Result<Self, PlotError> {
        if width.saturating_mul(height) > MAX_PIXELS {
            return Err(PlotError::TooLarge { width, height });
        }
        Ok(Self { width, height, marks: Vec::new() })
    }

    /// A canvas for `count` panels in rows of `columns`, and the place of each: `panel` is the
    /// first one's, and `margin` the room to its right and below it.
    pub(crate) fn grid(
        count: usize,
        columns: usize,
        panel: Rect,
        margin: [i32; 2],
    ) -> Result<(Self, Vec<Rect>), PlotError> {
        let columns = columns.clamp(1, count.max(1));
        let (width, height) = (panel.right() + margin[0], panel.bottom() + margin[1]);
        let canvas =
            Self::new(width as usize * columns, height as usize * count.div_ceil(columns))?;
        let place = |index| Rect {
            x: panel.x + width * (index % columns) as i32,
            y: panel.y + height * (index / columns) as i32,
            ..panel
        };
        Ok((canvas, (0..count).map(place).collect()))
    }

    /// Colours each pixel of `area` by its column and row in it.
    pub(crate) fn paint(&mut self, area: Rect, colour: impl Fn(usize, usize) -> Rgb) {
        let (width, height) = (area.width as usize, area.height as usize);
        let pixels = (0..width * height).map(|index| colour(index % width, index / width));
        self.marks.push(Mark::Image(area, pixels.collect()));
    }

    pub(crate) fn fill(&mut self, area: Rect, colour: Rgb) {
        self.marks.push(Mark::Fill(area, colour));
    }

    pub(crate) fn text(&mut self, text: &str, at: [i32; 2], anchor: Anchor, style: Style) {
        self.marks.push(Mark::Text(text.into(), at, anchor, style));
    }

    /// Draws a line just outside `area`.
    pub(crate) fn outline(&mut self, area: Rect, thickness: i32, colour: Rgb) {
        let outer = area.grown(thickness);
        for y in [outer.y, area.bottom()] {
            self.fill(Rect { y, height: thickness, ..outer }, colour);
        }
        for x in [outer.x, area.right()] {
            self.fill(Rect { x, width: thickness, ..outer }, colour);
        }
    }
}
