//! Thumbnails of the classes' patterns.

use maud::{Markup, html};

use super::markup::{colour_bar, counted, name, picture};
use super::{Example, Report};
use crate::draw::numbers::{evenly, grouped};
use crate::patterns::KINDS;

/// With more examples than this they are drawn smaller, two abreast.
const MAX_LARGE: usize = 12;

pub(super) fn section(report: &Report) -> Option<Markup> {
    report.examples.first()?;
    let shown = choose(report);
    let small = shown.len() > MAX_LARGE;
    let size = if small { [70, 45] } else { [150, 75] };
    Some(html! {
        p.caption {
            (report.examples_caption)
            " Time runs down, and the nodes run across in order of degree."
            @if shown.len() < report.examples.len() {
                " These are " (shown.len()) " of " (grouped(report.examples.len())) " examples."
            }
        }
        div.triple.scales { @for kind in &KINDS {
            div { b { (kind.name) } (colour_bar(kind.ramp, &kind.ticks(), kind.meaning)) }
        } }
        div.examples.small[small] { @for example in shown { (figure(report, example, size)) } }
    })
}

/// The examples that fit, by class.
fn choose(report: &Report) -> Vec<&Example> {
    let mut seen = vec![0usize; report.classes.len()];
    let mut ranked = Vec::new();
    for example in &report.examples {
        let class = report.networks[example.network].class;
        ranked.push((seen[class], class, example));
        seen[class] += 1;
    }
    ranked.sort_by_key(|&(rank, ..)| rank);
    ranked.truncate(Report::MAX_EXAMPLES);
    ranked.sort_by_key(|&(_, class, _)| class);
    ranked.into_iter().map(|(.., example)| example).collect()
}

/// The first rows of an example's patterns, in at most `width` × `height` cells.
fn figure(report: &Report, example: &Example, [width, height]: [usize; 2]) -> Markup {
    let (network, patterns) = (&report.networks[example.network], &example.patterns);
    let columns: Vec<_> = evenly(patterns.cells.ncols(), width).collect();
    let rows = patterns.cells.nrows().min(height);
    let levels = |kind: usize| -> Vec<u8> {
        let row = |row| columns.iter().map(move |&column| patterns.cells[(row, column)][kind]);
        (0..rows).flat_map(row).collect()
    };
    html! {
        figure {
            figcaption {
                b { (name(&report.classes[network.class], 36)) } " " (name(&network.name, 60))
            }
            div.triple { @for (index, kind) in KINDS.iter().enumerate() {
                (picture([columns.len(), rows], &kind.palette(), &levels(index), kind.name))
            } }
            div.label {
                @if columns.len() < patterns.nodes { (columns.len()) " of " }
                (counted(patterns.nodes, "node", "nodes"))
                " · degrees " (grouped(patterns.degrees[0]))
                " to " (grouped(patterns.degrees[patterns.degrees.len() - 1]))
                " · steps " (patterns.first_step)
                " to " (patterns.first_step + (rows - 1) * patterns.stride)
                @if patterns.stride > 1 { ", one in " (patterns.stride) }
            }
        }
    }
}
