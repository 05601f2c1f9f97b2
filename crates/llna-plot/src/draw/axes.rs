//! Titles, axes and colour bars around a panel.

use super::canvas::{Canvas, Rect};
use super::colour::{MUTED, Ramp};
use super::numbers::Tick;
use super::text::{Anchor, Style};

const TICK_LENGTH: i32 = 7;

impl Canvas {
    pub(crate) fn title(&mut self, panel: Rect, title: &str) {
        let title = Style::TITLE.fit(title, panel.width);
        self.text(&title, [panel.x, panel.y - 30], Anchor::Start, Style::TITLE);
    }

    /// Ticks and a label below `panel`. A tick that would collide with an earlier one is left out.
    pub(crate) fn x_axis(&mut self, panel: Rect, ticks: &[Tick], label: &str) {
        let mut taken: Vec<(i32, i32)> = Vec::new();
        for tick in ticks {
            let (x, reach) = (panel.across(tick.position), Style::TICK.width(&tick.label) / 2 + 7);
            if taken.iter().all(|(other, its_reach)| (x - other).abs() >= reach + its_reach) {
                taken.push((x, reach));
                self.fill(
                    Rect { x: x - 1, y: panel.bottom(), width: 2, height: TICK_LENGTH },
                    MUTED,
                );
                self.text(&tick.label, [x, panel.bottom() + 22], Anchor::Middle, Style::TICK);
            }
        }
        let label = Style::LABEL.fit(label, panel.width);
        self.text(&label, [panel.across(0.5), panel.bottom() + 54], Anchor::Middle, Style::LABEL);
    }

    /// Ticks and a label to the left of `panel`.
    pub(crate) fn y_axis(&mut self, panel: Rect, ticks: &[Tick], label: &str) {
        for tick in ticks {
            let (x, y) = (panel.x - TICK_LENGTH, panel.up(tick.position));
            self.fill(Rect { x, y: y - 1, width: TICK_LENGTH, height: 2 }, MUTED);
            self.text(&tick.label, [x - 6, y], Anchor::End, Style::TICK);
        }
        let widest = ticks.iter().map(|tick| Style::TICK.width(&tick.label)).fold(36, i32::max);
        self.text(label, [panel.x - widest - 36, panel.up(0.5)], Anchor::Upright, Style::LABEL);
    }

    /// A level bar of `ramp` in `area`, with an axis below it.
    pub(crate) fn colour_bar(&mut self, area: Rect, ramp: Ramp, ticks: &[Tick], label: &str) {
        self.paint(area, |column, _| ramp.at((column as f64 + 0.5) / f64::from(area.width)));
        self.outline(area, 1, MUTED);
        self.x_axis(area, ticks, label);
    }
}
