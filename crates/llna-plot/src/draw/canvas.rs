//! Pixels, rectangles and PNG files.

use super::colour::{Rgb, WHITE};
use crate::PlotError;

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

/// A white picture that ignores what is drawn outside it.
pub(crate) struct Canvas {
    width: usize,
    height: usize,
    pixels: Vec<Rgb>,
}

impl Canvas {
    pub(crate) fn new(width: usize, height: usize) -> Result<Self, PlotError> {
        if width.saturating_mul(height) > MAX_PIXELS {
            return Err(PlotError::TooLarge { width, height });
        }
        Ok(Self { width, height, pixels: vec![WHITE; width * height] })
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

    pub(crate) fn pixel(&mut self, x: i32, y: i32) -> Option<&mut Rgb> {
        let (x, y) = (usize::try_from(x).ok()?, usize::try_from(y).ok()?);
        (x < self.width && y < self.height).then(|| &mut self.pixels[y * self.width + x])
    }

    /// Colours each pixel of `area` by its column and row in it.
    pub(crate) fn paint(&mut self, area: Rect, colour: impl Fn(usize, usize) -> Rgb) {
        for row in 0..area.height {
            for column in 0..area.width {
                if let Some(pixel) = self.pixel(area.x + column, area.y + row) {
                    *pixel = colour(column as usize, row as usize);
                }
            }
        }
    }

    pub(crate) fn fill(&mut self, area: Rect, colour: Rgb) {
        self.paint(area, |_, _| colour);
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

    pub(crate) fn to_png(&self) -> Vec<u8> {
        encode_png([self.width, self.height], None, self.pixels.as_flattened())
    }
}

/// A PNG of at least one pixel, from RGB bytes or from indices into `palette`.
pub(crate) fn encode_png(size: [usize; 2], palette: Option<&[Rgb]>, data: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, size[0] as u32, size[1] as u32);
    encoder.set_color(palette.map_or(png::ColorType::Rgb, |_| png::ColorType::Indexed));
    if let Some(palette) = palette {
        encoder.set_palette(palette.as_flattened());
    }
    // Patterns repeat a few colours, which differences between neighbours would only multiply.
    encoder.set_filter(png::Filter::NoFilter);
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(data));
    written.expect("the data has the stated size, and a vector takes any write");
    file
}
