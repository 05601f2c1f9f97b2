//! The figure of histograms.

use crate::draw::canvas::{Canvas, Rect};
use crate::draw::colour::{FAINT, MUTED, Rgb, category};
use crate::draw::numbers::{round_step, round_ticks};
use crate::error::{DRAWABLE, PlotError, require_shares, require_some, require_within};

/// One panel of [`histograms_png`].
#[derive(Debug, Clone, PartialEq)]
pub struct Histogram {
    /// The panel's title.
    pub title: String,
    /// What the horizontal axis measures.
    pub x_label: String,
    /// The left edge of the first bin and the right edge of the last.
    pub range: [f64; 2],
    /// The share of each equal bin, from 0 to 1.
    pub frequencies: Vec<f64>,
}

/// Draws the histograms in rows of `columns`. A row has one colour, and a column one vertical
/// scale, so put what is to be compared one above the other.
pub fn histograms_png(histograms: &[Histogram], columns: usize) -> Result<Vec<u8>, PlotError> {
    require_some("histograms", histograms.len())?;
    require_some("columns", columns)?;
    histograms.iter().try_for_each(Histogram::check)?;
    let first = Rect { x: 124, y: 72, width: 480, height: 300 };
    let (mut canvas, panels) = Canvas::grid(histograms.len(), columns, first, [36, 88])?;
    for (index, (histogram, panel)) in histograms.iter().zip(panels).enumerate() {
        let column = histograms.iter().skip(index % columns).step_by(columns);
        let tallest = column.flat_map(|other| &other.frequencies).copied().fold(1e-3, f64::max);
        let colour = category(index / columns);
        histogram.draw(&mut canvas, panel, tallest, colour);
    }
    Ok(canvas.to_png())
}

impl Histogram {
    fn check(&self) -> Result<(), PlotError> {
        let [low, high] = self.range;
        require_some("bins", self.frequencies.len())?;
        require_within("the start of a histogram", DRAWABLE, low)?;
        require_within("the width of a histogram", 1e-100..1e100, high - low)?;
        require_shares("frequency", self.frequencies.iter().copied())
    }

    fn draw(&self, canvas: &mut Canvas, panel: Rect, tallest: f64, colour: Rgb) {
        let step = round_step(tallest, 5);
        let top = (tallest / step - 1e-6).ceil() * step;
        let y_ticks = round_ticks([0.0, top], (top / step).round() as u32);
        for tick in &y_ticks {
            canvas.fill(Rect { y: panel.up(tick.position) - 1, height: 2, ..panel }, FAINT);
        }
        let bins = self.frequencies.len();
        let gap = (panel.width as usize / bins / 5).min(2) as i32;
        for (bin, &share) in self.frequencies.iter().enumerate() {
            let [left, right] = [bin, bin + 1].map(|edge| panel.across(edge as f64 / bins as f64));
            // A bin that is not empty never looks it.
            let height = (panel.bottom() - panel.up(share / top)).max(i32::from(share > 0.0));
            let width = (right - left - gap).max(1);
            canvas.fill(
                Rect { x: left + gap / 2, y: panel.bottom() - height, width, height },
                colour,
            );
        }
        canvas.fill(Rect { y: panel.bottom(), height: 2, ..panel }, MUTED);
        canvas.title(panel, &self.title);
        canvas.x_axis(panel, &round_ticks(self.range, 5), &self.x_label);
        canvas.y_axis(panel, &y_ticks, "Relative frequency");
    }
}
