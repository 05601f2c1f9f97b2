//! A canvas as pixels, and PNG files.

use ab_glyph::Font;

use super::canvas::{Canvas, Mark, Rect};
use super::colour::{Rgb, WHITE};
use super::text::{Anchor, Style};

impl Canvas {
    pub(crate) fn to_png(&self) -> Vec<u8> {
        let (width, height) = (self.width, self.height);
        let mut raster = Raster { width, height, pixels: vec![WHITE; width * height] };
        for mark in &self.marks {
            match mark {
                Mark::Fill(area, colour) => raster.paint(*area, std::iter::repeat(colour)),
                Mark::Image(area, colours) => raster.paint(*area, colours.iter()),
                Mark::Text(text, at, anchor, style) => raster.text(text, *at, *anchor, *style),
            }
        }
        encode_png([width, height], None, raster.pixels.as_flattened())
    }
}

struct Raster {
    width: usize,
    height: usize,
    pixels: Vec<Rgb>,
}

impl Raster {
    fn pixel(&mut self, x: i32, y: i32) -> Option<&mut Rgb> {
        let (x, y) = (usize::try_from(x).ok()?, usize::try_from(y).ok()?);
        (x < self.width && y < self.height).then(|| &mut self.pixels[y * self.width + x])
    }

    fn paint<'a>(&mut self, area: Rect, colours: impl Iterator<Item = &'a Rgb>) {
        let row = |y| (area.x..area.right()).map(move |x| (x, y));
        for ((x, y), colour) in (area.y..area.bottom()).flat_map(row).zip(colours) {
            if let Some(pixel) = self.pixel(x, y) {
                *pixel = *colour;
            }
        }
    }

    fn text(&mut self, text: &str, [x, y]: [i32; 2], anchor: Anchor, style: Style) {
        let (glyphs, width) = style.lay_out(text);
        let start = match anchor {
            Anchor::Start => 0,
            Anchor::Middle | Anchor::Upright => -(width / 2.0) as i32,
            Anchor::End => -width as i32,
        };
        let baseline = style.baseline();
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
