//! The scatter plot of the networks.

use maud::{Markup, html};

use crate::draw::colour::{Ramp, WHITE};
use crate::draw::numbers::{evenly, grouped, padded, percent, round_ticks, significant};
use crate::draw::text::abridged;
use crate::error::{PlotError, require_count, require_drawable, require_shares};
use crate::page::markup::wide_figure;
use crate::svg::chart::Chart;
use crate::svg::document::{Svg, WIDTH};
use crate::svg::legend::{BAR_HEIGHT, DISTINCT_SYMBOLS, Symbol, colour_bar, legend, scatter};

const MAX_POINTS: usize = 3000;

/// The networks as points in a plane.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Map {
    /// Each network's place on the first two principal axes, or `None` to leave it out.
    pub points: Vec<Option<[f64; 2]>>,
    /// The share of all variance that each axis explains, from 0 to 1.
    pub variance: Option<[f64; 2]>,
    /// How the points were computed.
    pub caption: String,
}

/// A network on the map: its index, its mark, and the second line of its tooltip.
type Spot = (usize, Symbol, String);

impl Map {
    pub(crate) fn check(&self, networks: usize) -> Result<(), PlotError> {
        require_count("points of the map", networks, self.points.len())?;
        require_shares("share of variance", self.variance.into_iter().flatten())?;
        require_drawable("coordinate", self.points.iter().flatten().flatten().copied())
    }

    fn has(&self, network: usize) -> bool {
        self.points[network].is_some()
    }

    /// The map with a symbol for each of `classes`. `members` has each class's networks, and
    /// whether each is outlined, which means `outline`.
    pub(crate) fn by_class(
        &self,
        names: &[impl AsRef<str>],
        classes: &[String],
        members: &[Vec<(usize, bool)>],
        outline: &str,
    ) -> Markup {
        let placed = |class: &Vec<(usize, bool)>| {
            Vec::from_iter(class.iter().copied().filter(|one| self.has(one.0)))
        };
        let members: Vec<_> = members.iter().map(placed).collect();
        let spot = |(class, member): (usize, usize)| {
            let (network, outlined) = members[class][member];
            (network, Symbol { outlined, ..Symbol::of_class(class) }, abridged(&classes[class], 40))
        };
        let sizes: Vec<_> = members.iter().map(Vec::len).collect();
        let spots: Vec<Spot> = sample(&sizes).into_iter().map(spot).collect();
        let entry = |(class, name): (usize, &String)| (Symbol::of_class(class), name.clone());
        let listed = if (2..=DISTINCT_SYMBOLS).contains(&classes.len()) { classes } else { &[] };
        let mut entries: Vec<_> = listed.iter().enumerate().map(entry).collect();
        if spots.iter().any(|(_, symbol, _)| symbol.outlined) {
            entries.push((Symbol { outlined: true, ..Symbol::round(WHITE) }, outline.into()));
        }
        let hint = match classes.len() {
            1 => "",
            2..=DISTINCT_SYMBOLS => " Point at the legend to pick some out.",
            _ => " The classes are too many for a legend, and some share a symbol.",
        };
        self.figure(names, spots, |top| legend(&entries, top), ", spread over the classes", hint)
    }

    /// The map coloured by the number `name`, which `values` has for some of the networks.
    pub(crate) fn by_number(
        &self,
        names: &[impl AsRef<str>],
        name: &str,
        values: &[(usize, f64)],
    ) -> Markup {
        let values: Vec<_> = values.iter().copied().filter(|one| self.has(one.0)).collect();
        let [low, high] = padded(values.iter().map(|&(_, value)| value));
        let spot = |index: usize| {
            let (network, value) = values[index];
            let colour = Ramp::Viridis.at((value - low) / (high - low));
            (network, Symbol::round(colour), significant(value, 4))
        };
        let spots = evenly(values.len(), MAX_POINTS).map(spot).collect();
        let ticks = round_ticks([low, high], 4);
        let bar = |top: f64| {
            let bar = colour_bar(Ramp::Viridis, [WIDTH / 2.0, top + 4.0], 240.0, &ticks, name);
            (bar, top + BAR_HEIGHT + 4.0)
        };
        self.figure(names, spots, bar, "", "")
    }

    /// `key` draws what explains the marks from a given height down, and says where it ends.
    fn figure(
        &self,
        names: &[impl AsRef<str>],
        spots: Vec<Spot>,
        key: impl FnOnce(f64) -> (Markup, f64),
        sampling: &str,
        hint: &str,
    ) -> Markup {
        let shown = spots.len();
        if shown == 0 {
            return html! {};
        }
        let place = |network: usize| self.points[network].unwrap_or_default();
        let range = |axis: usize| padded(spots.iter().map(|spot| place(spot.0)[axis]));
        let chart = Chart::new([0, 1].map(range), 290.0);
        let axis = |(index, which): (usize, &str)| match self.variance {
            Some(shares) => {
                format!("{which} axis ({}% of the variance)", percent(shares[index], 1))
            }
            None => format!("{which} principal axis"),
        };
        let [across, up] = [(0, "First"), (1, "Second")].map(axis);
        let mark = |(network, symbol, detail): Spot| {
            let tooltip = format!("{}\n{detail}", abridged(names[network].as_ref(), 60));
            (chart.at(place(network)), symbol, tooltip)
        };
        let (key, end) = key(chart.end());
        let marks = scatter(spots.into_iter().map(mark).collect());
        let body = html! { (chart.axes([&across, &up])) (marks) (key) };
        let caption = html! {
            (self.caption)
            @if let Some([first, second]) = self.variance {
                " The two axes explain " b { (percent((first + second).min(1.0), 1)) "%" }
                " of the variance, so networks that lie together here may differ in the rest."
            }
            @if shown < self.points.len() {
                " It shows " (grouped(shown)) " of the " (grouped(self.points.len())) " networks"
                (sampling) "."
            }
            " Point at a mark for its name." (hint)
        };
        wide_figure(&Svg::new("A map of the networks", end, body), "map", caption)
    }
}

/// The class and the place in it of the networks to draw: small classes whole, and an equal number
/// from each of the others. The classes take turns, so that none hides beneath another.
fn sample(sizes: &[usize]) -> Vec<(usize, usize)> {
    let total = |cap: usize| sizes.iter().map(|&size| size.min(cap)).sum::<usize>();
    let cap = (1..=MAX_POINTS).take_while(|&cap| total(cap) <= MAX_POINTS).last().unwrap_or(1);
    let mut turns = Vec::new();
    for (class, &size) in sizes.iter().enumerate() {
        let drawn = size.min(cap) as f64;
        let picks = (1..).zip(evenly(size, cap));
        turns.extend(picks.map(|(turn, member)| (f64::from(turn) / drawn, (class, member))));
    }
    turns.sort_by(|a, b| a.0.total_cmp(&b.0));
    evenly(turns.len(), MAX_POINTS).map(|turn| turns[turn].1).collect()
}
