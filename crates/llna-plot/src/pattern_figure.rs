//! The figure of patterns.

use std::cmp::Reverse;

use crate::draw::canvas::{Canvas, Rect};
use crate::draw::colour::MUTED;
use crate::draw::numbers::{Tick, grouped, round_step};
use crate::draw::text::{Anchor, Style};
use crate::error::{PlotError, require_some};
use crate::patterns::{KINDS, MAX_COLUMNS, Patterns};

const LEFT: i32 = 130;
const PANEL_WIDTH: i32 = MAX_COLUMNS as i32;
const GAP: i32 = 56;
/// The room for the colour bars, which head the columns.
const HEADER: i32 = 160;
/// The room above and below a row's panels.
const ABOVE: i32 = 66;
const BELOW: i32 = 82;

/// Draws one titled row a network, with its TEP, D-TEP and SD-TEP side by side. Time runs down.
pub fn patterns_png(networks: &[(impl AsRef<str>, &Patterns)]) -> Result<Vec<u8>, PlotError> {
    Ok(figure(networks)?.to_png())
}

/// The picture of [`patterns_png`] as an SVG file, whose text and axes can be edited.
pub fn patterns_svg(networks: &[(impl AsRef<str>, &Patterns)]) -> Result<String, PlotError> {
    Ok(figure(networks)?.to_svg("Patterns of a network automaton").to_file())
}

fn figure(networks: &[(impl AsRef<str>, &Patterns)]) -> Result<Canvas, PlotError> {
    require_some("patterns", networks.len())?;
    let rows = networks.iter().map(|(_, patterns)| (ABOVE + height(patterns) + BELOW) as usize);
    let width = 3 * (PANEL_WIDTH + GAP);
    let mut canvas = Canvas::new((LEFT + width) as usize, HEADER as usize + rows.sum::<usize>())?;
    let left_of = |column: usize| LEFT + column as i32 * (PANEL_WIDTH + GAP);

    for (column, kind) in KINDS.iter().enumerate() {
        let bar = Rect { x: left_of(column) + 60, y: 66, width: PANEL_WIDTH - 120, height: 18 };
        canvas.text(kind.name, [bar.across(0.5), 38], Anchor::Middle, Style::TITLE);
        canvas.colour_bar(bar, kind.ramp, &kind.ticks(), kind.meaning);
    }
    let mut y = HEADER + ABOVE;
    for (title, patterns) in networks {
        let row = Rect { x: LEFT, y, width: width - GAP, height: height(patterns) };
        heading(&mut canvas, row, title.as_ref(), patterns);
        for column in 0..KINDS.len() {
            let area = Rect { x: left_of(column), width: PANEL_WIDTH, ..row };
            panel(&mut canvas, area, patterns, column);
        }
        canvas.y_axis(row, &step_ticks(patterns), "Step");
        y = row.bottom() + BELOW + ABOVE;
    }
    Ok(canvas)
}

/// A whole number of pixels a step, since anything else would add stripes of its own.
fn height(patterns: &Patterns) -> i32 {
    let rows = patterns.cells.nrows() as i32;
    rows * (400 / rows).max(1)
}

/// The title, and at the far end how much of the run is shown.
fn heading(canvas: &mut Canvas, row: Rect, title: &str, patterns: &Patterns) {
    let mut note = match (patterns.degrees.len(), patterns.nodes) {
        (_, 1) => "1 node".into(),
        (shown, nodes) if shown == nodes => format!("{nodes} nodes"),
        (shown, nodes) => format!("{shown} of {} nodes", grouped(nodes)),
    };
    if patterns.stride > 1 {
        note += &format!(", one step in {}", grouped(patterns.stride));
    }
    canvas.text(&note, [row.right(), row.y - 28], Anchor::End, Style::TICK);
    canvas.title(Rect { width: row.width - Style::TICK.width(&note) - 30, ..row }, title);
}

fn panel(canvas: &mut Canvas, area: Rect, patterns: &Patterns, kind: usize) {
    let (palette, (rows, columns)) = (KINDS[kind].palette(), patterns.cells.dim());
    canvas.paint(area, |x, y| {
        let at = (y * rows / area.height as usize, x * columns / area.width as usize);
        palette[usize::from(patterns.cells[at][kind])]
    });
    canvas.outline(area, 1, MUTED);
    canvas.x_axis(area, &degree_ticks(&patterns.degrees), "Degree of the node");
}

/// A tick in the middle of each degree's columns: the extremes first, then the commonest.
fn degree_ticks(degrees: &[u32]) -> Vec<Tick> {
    let mut start = 0;
    let mut ticks = Vec::new();
    for run in degrees.chunk_by(|a, b| a == b) {
        let position = (start as f64 + run.len() as f64 / 2.0) / degrees.len() as f64;
        let at_an_end = start == 0 || start + run.len() == degrees.len();
        ticks.push((Reverse((at_an_end, run.len())), Tick { position, label: grouped(run[0]) }));
        start += run.len();
    }
    ticks.sort_by_key(|(priority, _)| *priority);
    ticks.into_iter().map(|(_, tick)| tick).collect()
}

/// The first step, then round ones that keep clear of it.
fn step_ticks(patterns: &Patterns) -> Vec<Tick> {
    let (first, rows) = (patterns.first_step, patterns.cells.nrows());
    let last = first + (rows - 1) * patterns.stride;
    let interval = round_step((last - first).max(5) as f64, 5) as usize;
    let round = (first / interval + 1..=last / interval).map(|index| index * interval);
    let tick = |step: usize| {
        let row = (step - first) as f64 / patterns.stride as f64;
        Tick { position: 1.0 - (row + 0.5) / rows as f64, label: step.to_string() }
    };
    let clear = round.filter(|step| step - first > (last - first) / 9);
    [first].into_iter().chain(clear).map(tick).collect()
}
