//! A canvas as SVG.

use maud::{Markup, html};

use super::document::{Px, Svg, image, rect, text};
use crate::draw::canvas::{Canvas, Mark, Rect};
use crate::draw::raster::encode_png;

impl Canvas {
    pub(crate) fn to_svg(&self, title: &str) -> Svg {
        let body = html! {
            g font-family="'DejaVu Sans', Verdana, sans-serif" {
                @for mark in &self.marks { (element(mark)) }
            }
        };
        Svg { title: title.into(), size: [self.width as f64, self.height as f64], body }
    }
}

fn element(mark: &Mark) -> Markup {
    let corner = |area: &Rect| [area.x, area.y].map(f64::from);
    let size = |area: &Rect| [area.width, area.height].map(f64::from);
    match mark {
        Mark::Fill(area, colour) => rect(corner(area), size(area), *colour),
        Mark::Image(area, pixels) => {
            let png = encode_png(size(area).map(|side| side as usize), None, pixels.as_flattened());
            image(corner(area), size(area), &png)
        }
        Mark::Text(content, at, anchor, style) => html! {
            g font-size=(Px(style.em().into())) font-weight=[style.bold.then_some("bold")] {
                (text(content, at.map(f64::from), *anchor, style.colour))
            }
        },
    }
}
