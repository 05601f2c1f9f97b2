//! Thumbnails of the classes' patterns.

use maud::{Markup, html};

use super::data::{Example, Report};
use crate::draw::colour::{GREY, INK};
use crate::draw::numbers::{counted, evenly, grouped};
use crate::draw::raster::encode_png;
use crate::draw::text::Anchor;
use crate::page::markup::{figure, name};
use crate::patterns::KINDS;
use crate::svg::document::{Svg, WIDTH, fit, image, rect, text};
use crate::svg::legend::{BAR_HEIGHT, colour_bar};

/// With more examples than this they have fewer cells, to keep the page small.
const MAX_DETAILED: usize = 12;

const PANEL: [f64; 2] = [132.0, 96.0];
const TOP: f64 = 22.0;

pub(super) fn section(report: &Report) -> Option<Markup> {
    report.examples.first()?;
    let shown = &report.examples[..report.examples.len().min(Report::MAX_EXAMPLES)];
    let cells = if shown.len() > MAX_DETAILED { [66, 48] } else { [132, 96] };
    Some(html! {
        p.caption {
            (report.examples_caption)
            " In a run, every node is alive or dead, and changes by the share of its neighbours "
            "that are alive. Time runs down, and the nodes run across in order of degree."
            @if shown.len() < report.examples.len() {
                " These are " (shown.len()) " of " (grouped(report.examples.len())) " examples."
            }
        }
        div.terms {
            p {
                b { "TEP" } ": the time-evolution pattern, which is each node’s state at each step."
            }
            p {
                b { "D-TEP" }
                ": the density pattern, which is the share of each node’s neighbours that are "
                "alive."
            }
            p { b { "SD-TEP" } ": the same share, made negative where the node itself is dead." }
        }
        div.figures { @for example in shown { (thumbnails(report, example, cells)) } }
    })
}

/// The first rows of an example's patterns, in at most `width` × `height` cells.
fn thumbnails(report: &Report, example: &Example, [width, height]: [usize; 2]) -> Markup {
    let patterns = &example.patterns;
    let columns: Vec<_> = evenly(patterns.cells.ncols(), width).collect();
    let rows = patterns.cells.nrows().min(height);
    let png = |kind: usize| {
        let row = |row| columns.iter().map(move |&column| patterns.cells[(row, column)][kind]);
        let levels: Vec<_> = (0..rows).flat_map(row).collect();
        encode_png([columns.len(), rows], Some(&KINDS[kind].palette()), &levels)
    };
    let bars = TOP + PANEL[1] + 7.0;
    let body = html! {
        g font-weight="bold" {
            (text(&fit(&example.title, 0.9 * WIDTH), [1.0, 10.0], Anchor::Start, INK))
        }
        @for (index, kind) in KINDS.iter().enumerate() {
            @let left = 1.0 + index as f64 * (WIDTH - 2.0 - PANEL[0]) / 2.0;
            (rect([left - 0.7, TOP - 0.7], PANEL.map(|side| side + 1.4), GREY))
            (image([left, TOP], PANEL, &png(index)))
            (colour_bar(kind.ramp, [left + PANEL[0] / 2.0, bars], 90.0, &kind.ticks(), kind.name))
        }
    };
    let caption = html! {
        (name(&report.networks[example.network], 60)) " · "
        @if columns.len() < patterns.nodes { (columns.len()) " of " }
        (counted(patterns.nodes, "node", "nodes"))
        " · degrees " (grouped(patterns.degrees[0]))
        " to " (grouped(patterns.degrees[patterns.degrees.len() - 1]))
        " · steps " (patterns.first_step) " to "
        (patterns.first_step + (rows - 1) * patterns.stride)
        @if patterns.stride > 1 { ", one in " (patterns.stride) }
        "."
    };
    figure(&Svg::new(&example.title, bars + BAR_HEIGHT - 3.0, body), "patterns", caption)
}
