//! The picture of a scored network.

use maud::{Markup, html};

use super::data::ScoredNetwork;
use super::focus::Focus;
use super::{labels, layout};
use crate::draw::colour::{GREY, INK, MUTED, Ramp, Rgb, css, legible_on};
use crate::draw::numbers::{Tick, significant};
use crate::draw::text::{Anchor, abridged};
use crate::error::PlotError;
use crate::svg::document::{Point, Px, Svg, WIDTH, fit, label, line, text, through};
use crate::svg::legend::colour_bar;

/// The most nodes in a file of its own, and in a figure of a page.
const ROOM_IN_A_FILE: usize = 240;
const ROOM_IN_A_PAGE: usize = 72;

/// An ordinary edge is at most this many pixels long.
const LONGEST_EDGE: f64 = 56.0;
/// The least distance between two nodes, in edges.
const CLEARANCE: f64 = 0.72;
/// The room above the nodes, for the title, and around them, for their names.
const TOP: f64 = 26.0;
const MARGIN: [f64; 2] = [30.0, 24.0];

/// More nodes than this are a crowd.
const CROWD: usize = 40;

/// Where the nodes have their kinds written inside, this many are named as well.
const NAMED_BESIDE_KINDS: usize = 6;

impl ScoredNetwork {
    /// The network as an SVG file: red for, blue against, and larger the stronger.
    ///
    /// Of more than 240 nodes it draws the 80 strongest and their surroundings, and of very many
    /// edges the most telling. The picture says what it leaves out. Names are written wherever
    /// they fit, the strongest nodes' first, and every node has its own as a tooltip.
    pub fn to_svg(&self) -> Result<String, PlotError> {
        self.check()?;
        let focus = Focus::new(self, ROOM_IN_A_FILE);
        let width = (80.0 * (focus.nodes.len() as f64).sqrt()).clamp(WIDTH, 1100.0).round();
        Ok(Drawing::new(self, focus, width).to_svg().to_file())
    }

    pub(crate) fn figure(&self) -> Svg {
        Drawing::new(self, Focus::new(self, ROOM_IN_A_PAGE), WIDTH).to_svg()
    }
}

struct Drawing<'a> {
    network: &'a ScoredNetwork,
    focus: Focus,
    /// The centre and radius of each node in focus.
    discs: Vec<(Point, f64)>,
    /// The score at either end of the nodes' colour scale.
    strongest: f64,
    width: f64,
    /// Where the nodes end and the legend begins.
    bottom: f64,
}

fn greatest(scores: &[f64]) -> f64 {
    scores.iter().fold(0.0, |most, score| score.abs().max(most))
}

/// `score` on a scale from −1 to 1.
fn relative(score: f64, strongest: f64) -> f64 {
    if strongest > 0.0 { score / strongest } else { 0.0 }
}

fn colour(relative: f64) -> Rgb {
    Ramp::BlueToRed.at(0.5 + 0.5 * relative)
}

impl<'a> Drawing<'a> {
    fn new(network: &'a ScoredNetwork, focus: Focus, width: f64) -> Self {
        let edges: Vec<_> = focus.edges.iter().map(|&(_, ends)| ends).collect();
        let (places, size) = layout::lay_out(focus.nodes.len(), &edges, CLEARANCE);
        let zoom = ((width - 2.0 * MARGIN[0]) / size[0].max(size[1])).min(LONGEST_EDGE);
        let (left, top) = ((width - zoom * size[0]) / 2.0, TOP + MARGIN[1]);
        let (largest, strongest) = ((0.36 * zoom).clamp(4.0, 13.0), greatest(&network.scores));
        // In a crowd the weak nodes shrink further, which leaves room for names.
        let weakest =
            if focus.nodes.len() > CROWD && network.kinds.is_empty() { 0.5 } else { 0.75 };
        let disc = |(&node, [x, y]): (&usize, Point)| {
            let strength = relative(network.scores[node], strongest).abs();
            (
                [left + zoom * x, top + zoom * y],
                largest * (weakest + (1.0 - weakest) * strength.sqrt()),
            )
        };
        let discs = focus.nodes.iter().zip(places).map(disc).collect();
        Self { network, focus, discs, strongest, width, bottom: top + zoom * size[1] + MARGIN[1] }
    }

    fn to_svg(&self) -> Svg {
        let (middle, room) = (self.width / 2.0, self.width - 12.0);
        let remarks_top = self.bottom + 46.0;
        let mut remarks = self.focus.remarks.clone();
        if !self.network.edge_scores.is_empty() {
            let strongest = significant(greatest(&self.network.edge_scores), 2);
            remarks.push(format!("The edges have a scale of their own, up to ±{strongest}"));
        }
        let body = html! {
            g font-weight="bold" { (label(&self.network.title, [middle, 14.0], 0.9 * room)) }
            (self.edges()) (self.nodes()) (self.names()) (self.legend())
            g font-size="11" { @for (row, remark) in remarks.iter().enumerate() {
                (text(remark, [middle, remarks_top + 15.0 * row as f64], Anchor::Middle, MUTED))
            } }
        };
        let height = remarks_top + 15.0 * remarks.len() as f64 - 4.0;
        Svg { size: [self.width, height], ..Svg::new(&self.network.title, height, body) }
    }

    /// The strongest are drawn last, so that they lie on top.
    fn edges(&self) -> Markup {
        let network = self.network;
        let strongest = greatest(&network.edge_scores);
        let name = |end: u32| abridged(&network.names[end as usize], 60);
        let crowded = self.focus.edges.len() > 2 * self.focus.nodes.len();
        let plain = if crowded { ([200, 206, 214], 0.7) } else { (GREY, 1.2) };
        html! { g stroke-linecap="round" { @for &(edge, ends) in self.focus.edges.iter().rev() {
            @let [(from, _), (to, radius)] = ends.map(|end| self.discs[end]);
            @let score = network.edge_scores.get(edge).copied();
            @let (colour, width) = match relative(score.unwrap_or(0.0), strongest) {
                // The middle of the colour scale would not show on white.
                share if share.abs() < 0.15 => plain,
                share => (colour(0.3 * share.signum() + 0.7 * share), 0.8 + 3.2 * share.abs()),
            };
            g {
                @if let Some(score) = score {
                    @let [a, b] = network.edges[edge].map(name);
                    title { (a) " – " (b) "\n" (significant(score, 3)) }
                }
                (line([from, to], colour, width))
                @if network.directed {
                    @let length = 0.5 * radius + width + 1.0;
                    path d=(arrowhead(from, to, radius, length)) fill=(css(colour)) {}
                }
            }
        } } }
    }

    /// What is written inside the nodes: their kinds or else their names, if these all fit.
    fn inscriptions(&self) -> Option<&[String]> {
        let smallest = self.discs.iter().map(|&(_, radius)| radius).fold(f64::MAX, f64::min);
        let fit = |texts: &&[String]| {
            let fits = |&node: &usize| {
                texts.get(node).is_some_and(|text| {
                    let length = text.chars().count();
                    length <= 3 && smallest >= 2.5 + 2.0 * length as f64
                })
            };
            self.focus.nodes.iter().all(fits)
        };
        [&self.network.kinds[..], &self.network.names].into_iter().find(fit)
    }

    fn nodes(&self) -> Markup {
        let (network, inscriptions) = (self.network, self.inscriptions());
        html! { @for (&node, &([x, y], radius)) in self.focus.nodes.iter().zip(&self.discs).rev() {
            @let fill = colour(relative(network.scores[node], self.strongest));
            g {
                title {
                    (abridged(&network.names[node], 100))
                    @if let Some(kind) = network.kinds.get(node) { " (" (abridged(kind, 40)) ")" }
                    "\n" (significant(network.scores[node], 3))
                }
                circle cx=(Px(x)) cy=(Px(y)) r=(Px(radius)) fill=(css(fill)) stroke=(css(MUTED))
                    stroke-width=".7" {}
                @if let Some(texts) = inscriptions {
                    @let length = texts[node].chars().count() as f64;
                    g font-size=(Px((radius * (1.6 - 0.22 * length)).min(12.0))) {
                        (text(&texts[node], [x, y], Anchor::Middle, legible_on(fill)))
                    }
                }
            }
        } }
    }

    fn names(&self) -> Markup {
        let count = match self.inscriptions() {
            Some(texts) if texts == self.network.names => 0,
            Some(_) => NAMED_BESIDE_KINDS,
            // Naming every node of a large picture would hide the few that matter.
            None if self.discs.len() > CROWD => self.discs.len().div_ceil(3),
            None => self.discs.len(),
        };
        let name = |&node: &usize| fit(&self.network.names[node], 130.0);
        let names: Vec<_> = self.focus.nodes.iter().take(count).map(name).collect();
        let frame = [[2.0, TOP], [self.width - 2.0, self.bottom]];
        let places = labels::place(&names, &self.discs, frame);
        html! {
            g font-size="11" stroke="#fff" stroke-width="2.5" stroke-linejoin="round"
                paint-order="stroke" pointer-events="none" {
                @for (name, place) in names.iter().zip(places) {
                    @if let Some(place) = place { (text(name, place, Anchor::Middle, INK)) }
                }
            }
        }
    }

    fn legend(&self) -> Markup {
        let (middle, top) = (self.width / 2.0, self.bottom + 6.0);
        let tick = |position: f64| Tick {
            position,
            label: significant((2.0 * position - 1.0) * self.strongest, 2),
        };
        let [against, towards] =
            self.network.meanings.each_ref().map(|side| fit(side, middle - 76.0));
        html! {
            (colour_bar(Ramp::BlueToRed, [middle, top], 130.0, &[0.0, 0.5, 1.0].map(tick), ""))
            (text(&against, [middle - 72.0, top + 4.0], Anchor::End, INK))
            (text(&towards, [middle + 72.0, top + 4.0], Anchor::Start, INK))
        }
    }
}

/// A triangle of the given length that touches the rim of the disc around `to`.
fn arrowhead(from: Point, to: Point, radius: f64, length: f64) -> String {
    let distance = (to[0] - from[0]).hypot(to[1] - from[1]).max(1e-9);
    let [dx, dy] = [0, 1].map(|axis| (to[axis] - from[axis]) / distance);
    let point = |(back, aside): (f64, f64)| {
        [to[0] - back * dx - aside * dy, to[1] - back * dy + aside * dx]
    };
    let base = radius + length;
    through([(radius, 0.0), (base, 0.4 * length), (base, -0.4 * length)].map(point)) + "z"
}
