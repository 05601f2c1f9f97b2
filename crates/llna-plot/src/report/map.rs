//! The scatter plot of the networks.

use maud::{Markup, PreEscaped, html};

use super::markup::name;
use super::tables::MAX_CLASSES;
use super::{Map, Network, Report};
use crate::draw::colour::{CATEGORIES, css};
use crate::draw::numbers::{evenly, grouped, round_ticks};
use crate::draw::text::abridged;

const MAX_POINTS: usize = 3000;

/// The plot's edges in the drawing: left and right, then bottom and top.
const FRAME: [[f64; 2]; 2] = [[68.0, 690.0], [470.0, 10.0]];

/// Outlines of about equal area around the origin. Their number is coprime to the colours', which
/// makes 42 distinct marks.
const SHAPES: [&str; 6] = [
    "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0",
    "M-.9-.9h1.8v1.8h-1.8z",
    "M0-1.3l1.2 2.1h-2.4z",
    "M0-1.25l1.25 1.25l-1.25 1.25l-1.25-1.25z",
    "M0 1.3l1.2-2.1h-2.4z",
    "M-.4-1.2h.8v.8h.8v.8h-.8v.8h-.8v-.8h-.8v-.8h.8z",
];

pub(super) fn section(report: &Report) -> Option<Markup> {
    let map = report.map.as_ref().filter(|map| !map.points.is_empty())?;
    let members = report.members();
    let shown = sample(&members);
    let listed = report.classes.len().min(MAX_CLASSES);
    // With this, pointing at a class in the legend needs no script.
    let highlight =
        |class| format!("#map:has(#key{class}:is(:hover,:focus)) .c{class}{{opacity:1}}");
    Some(html! {
        style { (PreEscaped((0..listed).map(highlight).collect::<String>())) }
        p.caption {
            (map.caption)
            @if shown.len() < map.points.len() {
                " It shows " (grouped(shown.len())) " of the " (grouped(map.points.len()))
                " networks, spread over the classes."
            }
            " Point at a mark for its name, or at a class to pick it out."
        }
        div.map {
            (plot(report, map, &shown))
            ul.legend {
                @if shown.iter().any(|&index| mostly_wrong(&report.networks[index])) {
                    li.aside {
                        svg viewBox="-2 -2 4 4" { use.wrong href="#shape0" fill="#fff" {} }
                        "Outlined: mostly wrong"
                    }
                }
                @for (class, title) in report.classes.iter().enumerate().take(listed) {
                    li.key id={ "key" (class) } tabindex="0" {
                        svg viewBox="-2 -2 4 4" { use href=(shape(class)) fill=(colour(class)) {} }
                        (name(title, 40))
                    }
                }
                @if listed < report.classes.len() {
                    li.aside { "And " (grouped(report.classes.len() - listed)) " more" }
                }
            }
        }
    })
}

fn shape(class: usize) -> String {
    format!("#shape{}", class % SHAPES.len())
}

fn colour(class: usize) -> String {
    css(CATEGORIES[class % CATEGORIES.len()])
}

fn mostly_wrong(network: &Network) -> bool {
    network.errors > network.tests / 2
}

/// The networks to draw: small classes whole, and an equal number from each of the others. The
/// classes take turns, so that none hides beneath another.
fn sample(members: &[Vec<usize>]) -> Vec<usize> {
    let total = |cap: usize| members.iter().map(|class| class.len().min(cap)).sum::<usize>();
    let cap = (1..=MAX_POINTS).take_while(|&cap| total(cap) <= MAX_POINTS).last().unwrap_or(1);
    let mut turns = Vec::new();
    for class in members {
        let drawn = class.len().min(cap) as f64;
        let picks = (1..).zip(evenly(class.len(), cap));
        turns.extend(picks.map(|(turn, index)| (f64::from(turn) / drawn, class[index])));
    }
    turns.sort_by(|a, b| a.0.total_cmp(&b.0));
    evenly(turns.len(), MAX_POINTS).map(|turn| turns[turn].1).collect()
}

/// The range of `values` with some room at both ends, even if they are all equal.
fn padded(values: impl Iterator<Item = f64> + Clone) -> [f64; 2] {
    let (low, high) = (values.clone().fold(f64::MAX, f64::min), values.fold(f64::MIN, f64::max));
    let least = 1e-9 * low.abs().max(1e-3);
    let room = if high - low > least { 0.04 * (high - low) } else { low.abs().max(1.0) };
    [low - room, high + room]
}

fn plot(report: &Report, map: &Map, shown: &[usize]) -> Markup {
    let ranges = [0, 1].map(|axis| padded(shown.iter().map(|&index| map.points[index][axis])));
    let place = |axis: usize, position: f64| {
        let [start, end] = FRAME[axis];
        format!("{:.1}", start + position * (end - start))
    };
    let locate = |index: usize, axis: usize| {
        let [low, high] = ranges[axis];
        place(axis, (map.points[index][axis] - low) / (high - low))
    };
    let radius = (18.0 / (shown.len() as f64).powf(0.22)).clamp(3.0, 6.5);
    let [[left, right], [bottom, top]] = FRAME;
    html! {
        svg.plot viewBox="0 0 700 524" role="img" aria-label="A map of the networks" {
            defs { @for (index, outline) in SHAPES.iter().enumerate() {
                path id={ "shape" (index) } d=(outline) {}
            } }
            @for tick in round_ticks(ranges[0], 8) {
                @let x = place(0, tick.position);
                line x1=(x) x2=(x) y1=(top) y2=(bottom) {}
                text x=(x) y=(bottom + 18.0) { (tick.label) }
            }
            @for tick in round_ticks(ranges[1], 7) {
                @let y = place(1, tick.position);
                line x1=(left) x2=(right) y1=(y) y2=(y) {}
                text.end x=(left - 7.0) y=(y) dy="4" { (tick.label) }
            }
            rect x=(left) y=(top) width=(right - left) height=(bottom - top) {}
            text.axis x=(place(0, 0.5)) y=(bottom + 44.0) { (abridged(&map.axes[0], 70)) }
            text.axis transform={ "translate(14 " (place(1, 0.5)) ")rotate(-90)" } {
                (abridged(&map.axes[1], 55))
            }
            g.marks { @for &index in shown {
                @let network = &report.networks[index];
                @let (x, y) = (locate(index, 0), locate(index, 1));
                use.{ "c" (network.class) }.wrong[mostly_wrong(network)]
                    href=(shape(network.class)) fill=(colour(network.class))
                    transform=(format!("translate({x} {y})scale({radius:.1})")) {
                    title {
                        (abridged(&network.name, 60)) "\n"
                        (abridged(&report.classes[network.class], 40))
                    }
                }
            } }
        }
    }
}
