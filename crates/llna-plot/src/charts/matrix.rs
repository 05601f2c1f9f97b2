//! A square matrix as a heat map.

use maud::{Markup, html};

use crate::draw::colour::{INK, MUTED, Ramp, legible_on};
use crate::draw::numbers::{Tick, round_step};
use crate::draw::raster::encode_png;
use crate::draw::text::Anchor;
use crate::svg::document::{Px, Svg, WIDTH, border, fit, image, label, rect, text, text_width};
use crate::svg::legend::{BAR_HEIGHT, colour_bar};

/// With more rows than this there is no room for names or figures, only for pixels.
const MAX_NAMED: usize = 32;
const MAX_PIXELS: usize = 600;
const MAX_CELL: f64 = 84.0;

/// What is written in a cell.
pub(crate) struct Writing {
    /// Its figure, with the given number of decimals.
    pub(crate) figure: String,
    /// A second line, for large cells.
    pub(crate) detail: String,
    pub(crate) tooltip: String,
}

pub(crate) struct HeatMap<'a> {
    /// Of the rows, and so of the columns.
    pub(crate) names: &'a [String],
    /// What the rows and the columns stand for.
    pub(crate) axes: [&'a str; 2],
    /// A cell's place on the colour ramp, from 0 to 1.
    pub(crate) shade: &'a dyn Fn((usize, usize)) -> f64,
    /// What a cell says, given how many decimals it has room for.
    pub(crate) writing: &'a dyn Fn((usize, usize), usize) -> Writing,
    /// The ticks and the name of the colour bar.
    pub(crate) scale: (&'a [Tick], &'a str),
}

/// Where the cells lie.
struct Grid {
    left: f64,
    top: f64,
    cell: f64,
}

impl Grid {
    fn centre(&self, (row, column): (usize, usize)) -> [f64; 2] {
        [self.left + (column as f64 + 0.5) * self.cell, self.top + (row as f64 + 0.5) * self.cell]
    }
}

impl HeatMap<'_> {
    pub(crate) fn to_svg(&self, title: &str) -> Svg {
        let count = self.names.len();
        // Text shrinks with the cells, down to about two thirds.
        let zoom = (20.0 / count as f64).clamp(0.62, 1.0);
        let named = count <= MAX_NAMED;
        let shown = if named { self.names } else { &[] };
        let shown: Vec<_> = shown.iter().map(|name| fit(name, 116.0 / zoom.sqrt())).collect();
        let widest = zoom * shown.iter().map(|name| text_width(name)).fold(0.0, f64::max);
        let margin = 28.0 + if named { widest } else { 30.0 };
        let cell = ((WIDTH - margin - 6.0) / count as f64).min(MAX_CELL);
        let side = cell * count as f64;
        let upright = named && widest > cell - 2.0;
        let top = 28.0 + if upright { widest } else { 12.0 };
        let grid = Grid { left: margin + (WIDTH - margin - side - 6.0) / 2.0, top, cell };
        let (middle, bar) = (grid.left + side / 2.0, top + side + 14.0);
        let body = html! {
            (label(self.axes[1], [middle, 10.0], WIDTH - margin))
            (text(self.axes[0], [grid.left - margin + 9.0, top + side / 2.0], Anchor::Upright, INK))
            @if named {
                g font-size={ (Px(100.0 * zoom)) "%" } { (self.cells(&grid, &shown, upright)) }
            } @else {
                (self.pixels(&grid))
            }
            (colour_bar(Ramp::Blues, [WIDTH / 2.0, bar], 220.0, self.scale.0, self.scale.1))
        };
        Svg::new(title, bar + BAR_HEIGHT, body)
    }

    fn cells(&self, grid: &Grid, names: &[String], upright: bool) -> Markup {
        let count = names.len();
        let (roomy, decimals) = (grid.cell >= 48.0, usize::from(grid.cell >= 36.0));
        let places = (0..count * count).map(|index| (index / count, index % count));
        let cells: Vec<_> = places
            .map(|at| (at, Ramp::Blues.at((self.shade)(at)), (self.writing)(at, decimals)))
            .collect();
        let figure_size = (0.52 * grid.cell).min(if roomy { 15.0 } else { 12.5 });
        let side = grid.cell * if roomy { 0.98 } else { 0.94 };
        html! {
            @for (at, colour, writing) in &cells { g {
                title { (writing.tooltip) }
                (rect(grid.centre(*at).map(|middle| middle - side / 2.0), [side; 2], *colour))
            } }
            @for (column, name) in names.iter().enumerate() {
                @let at = [grid.centre((0, column))[0], grid.top - if upright { 4.0 } else { 9.0 }];
                @if upright {
                    g transform={ "rotate(-90 " (Px(at[0])) " " (Px(at[1])) ")" } {
                        (text(name, at, Anchor::Start, MUTED))
                    }
                } @else {
                    (text(name, at, Anchor::Middle, MUTED))
                }
            }
            @for (row, (name, cells)) in names.iter().zip(cells.chunks(count)).enumerate() {
                (text(name, [grid.left - 4.0, grid.centre((row, 0))[1]], Anchor::End, MUTED))
                g font-size=(Px(figure_size)) pointer-events="none" {
                    @for (at, colour, writing) in cells {
                        @let [x, y] = grid.centre(*at);
                        @let y = if roomy && !writing.detail.is_empty() { y - 7.0 } else { y };
                        (text(&writing.figure, [x, y], Anchor::Middle, legible_on(*colour)))
                    }
                }
            }
            @if roomy { g font-size="11" pointer-events="none" {
                @for (at, colour, writing) in &cells {
                    @let [x, y] = grid.centre(*at);
                    (text(&writing.detail, [x, y + 10.0], Anchor::Middle, legible_on(*colour)))
                }
            } }
        }
    }

    /// The cells as one picture, with rows and columns by number.
    fn pixels(&self, grid: &Grid) -> Markup {
        let count = self.names.len();
        let side = count.min(MAX_PIXELS);
        // Where cells share a pixel, it shows the darkest.
        let mut levels = vec![0u8; side * side];
        for (row, column) in (0..count * count).map(|index| (index / count, index % count)) {
            let level = &mut levels[row * side / count * side + column * side / count];
            *level = (*level).max((255.0 * (self.shade)((row, column))).ceil() as u8);
        }
        let palette: Vec<_> =
            (0..=255).map(|level| Ramp::Blues.at(f64::from(level) / 255.0)).collect();
        let interval = round_step(count as f64, 8) as usize;
        let (length, left, top) = (grid.cell * count as f64, grid.left, grid.top);
        let round = (interval..count - interval / 3).step_by(interval);
        html! {
            (image([left, top], [length; 2], &encode_png([side; 2], Some(&palette), &levels)))
            (border([left, top], [left + length, top + length]))
            @for number in [1].into_iter().chain(round) {
                @let [x, y] = grid.centre((number - 1, number - 1));
                (text(&number.to_string(), [x, top - 9.0], Anchor::Middle, MUTED))
                (text(&number.to_string(), [left - 4.0, y], Anchor::End, MUTED))
            }
        }
    }
}
