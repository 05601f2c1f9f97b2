//! The figure of accuracies by pair of bin counts.

use ndarray::Array2;

use crate::draw::canvas::{Canvas, Rect};
use crate::draw::colour::{FAINT, Ramp, legible_on};
use crate::draw::numbers::{Tick, percent, round_ticks};
use crate::draw::text::{Anchor, Style};
use crate::error::{PlotError, require_count, require_some, require_within};

const CELL_WIDTH: i32 = 80;
const CELL_HEIGHT: i32 = 46;

/// One panel of [`accuracy_maps_png`].
#[derive(Debug, Clone, PartialEq)]
pub struct AccuracyMap {
    /// The panel's title.
    pub title: String,
    /// The bin count of each row, from the top, and of each column.
    pub bins: Vec<usize>,
    /// The accuracy from 0 to 1 with a row's and a column's bin count; `None` leaves a blank.
    pub accuracy: Array2<Option<f64>>,
}

/// Draws the maps in rows of `columns`, with each accuracy in percent and the best in bold.
///
/// Each map has its own colour scale, which spans at least one percentage point so that trifling
/// differences look trifling.
pub fn accuracy_maps_png(maps: &[AccuracyMap], columns: usize) -> Result<Vec<u8>, PlotError> {
    require_some("accuracy maps", maps.len())?;
    require_some("columns", columns)?;
    maps.iter().try_for_each(AccuracyMap::check)?;
    let side = maps.iter().map(|map| map.bins.len()).fold(6, usize::max) as i32;
    let first = Rect { x: 112, y: 72, width: side * CELL_WIDTH, height: side * CELL_HEIGHT };
    let (mut canvas, panels) = Canvas::grid(maps.len(), columns, first, [40, 190])?;
    for (map, panel) in maps.iter().zip(panels) {
        map.draw(&mut canvas, panel);
    }
    Ok(canvas.to_png())
}

impl AccuracyMap {
    fn values(&self) -> impl Iterator<Item = f64> {
        self.accuracy.iter().flatten().copied()
    }

    fn check(&self) -> Result<(), PlotError> {
        require_count("rows of accuracies", self.bins.len(), self.accuracy.nrows())?;
        require_count("columns of accuracies", self.bins.len(), self.accuracy.ncols())?;
        require_some("accuracies", self.values().count())?;
        self.values().try_for_each(|value| require_within("accuracy", 0.0..=1.0, value))
    }

    fn draw(&self, canvas: &mut Canvas, panel: Rect) {
        let best = self.values().fold(0.0, f64::max);
        let high = best.max(0.01);
        let low = self.values().fold(high - 0.01, f64::min);
        let share = |index: f64| index / self.bins.len() as f64;
        for ((row, column), value) in self.accuracy.indexed_iter() {
            let [x, right] = [column, column + 1].map(|edge| panel.across(share(edge as f64)));
            let [y, bottom] = [row, row + 1].map(|edge| panel.up(1.0 - share(edge as f64)));
            let cell = Rect { x, y, width: right - x, height: bottom - y }.grown(-1);
            let Some(value) = *value else {
                canvas.fill(cell, FAINT);
                continue;
            };
            let colour = Ramp::Viridis.at((value - low) / (high - low));
            canvas.fill(cell, colour);
            let style = Style { size: 21.0, bold: value == best, colour: legible_on(colour) };
            let label = if value == 1.0 { "100".into() } else { percent(value, 2) };
            canvas.text(&label, [cell.across(0.5), cell.up(0.5)], Anchor::Middle, style);
        }
        let ticks = |place: fn(f64) -> f64| -> Vec<_> {
            let tick = |(index, bins): (usize, &usize)| Tick {
                position: place(share(index as f64 + 0.5)),
                label: bins.to_string(),
            };
            self.bins.iter().enumerate().map(tick).collect()
        };
        canvas.title(panel, &self.title);
        canvas.x_axis(panel, &ticks(|position| position), "Second bin count");
        canvas.y_axis(panel, &ticks(|position| 1.0 - position), "First bin count");
        let bar = Rect {
            x: panel.across(0.15),
            y: panel.bottom() + 88,
            width: panel.width * 7 / 10,
            height: 16,
        };
        let scale = round_ticks([100.0 * low, 100.0 * high], 6);
        canvas.colour_bar(bar, Ramp::Viridis, &scale, "Accuracy (%)");
    }
}
