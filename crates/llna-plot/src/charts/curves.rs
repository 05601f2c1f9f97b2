//! ROC and calibration curves.

use maud::html;

use crate::draw::colour::{CATEGORIES, GREY, category};
use crate::draw::numbers::{counted, percent};
use crate::draw::text::abridged;
use crate::svg::chart::Chart;
use crate::svg::document::{Point, Svg, line};
use crate::svg::legend::{Symbol, legend};

const UNIT_SQUARE: [[f64; 2]; 2] = [[0.0, 1.0]; 2];
const HEIGHT: f64 = 320.0;

/// Of more curves than there are colours, this many of the lowest are picked out.
const PICKED_OUT: usize = 3;
const MAX_CURVES: usize = 100;

/// How well one class's probability sets it apart from all the others.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Roc {
    /// The class, as an index.
    pub class: usize,
    /// The false and the true positive rate at each threshold, from (0, 0) to (1, 1).
    pub points: Vec<[f64; 2]>,
}

impl Roc {
    fn auc(&self) -> f64 {
        self.points.windows(2).map(|p| (p[1][0] - p[0][0]) * (p[0][1] + p[1][1]) / 2.0).sum()
    }
}

/// The answers that were given with about the same probability.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Bin {
    /// Their mean probability.
    pub predicted: f64,
    /// The share of them that came true.
    pub observed: f64,
    /// How many they are.
    pub count: usize,
}

pub(crate) fn roc(curves: &[Roc], classes: &[String]) -> Svg {
    let chart = Chart::new(UNIT_SQUARE, HEIGHT);
    let mut curves: Vec<_> = curves.iter().collect();
    let crowded = curves.len() > CATEGORIES.len();
    if crowded {
        curves.sort_by(|a, b| a.auc().total_cmp(&b.auc()));
        curves.truncate(MAX_CURVES);
    }
    let (named, others) = curves.split_at(if crowded { PICKED_OUT } else { curves.len() });
    let colour = |rank: usize| category(if crowded { rank } else { named[rank].class });
    let entry = |(rank, curve): (usize, &&Roc)| {
        let name = abridged(&classes[curve.class], 36);
        (Symbol::round(colour(rank)), format!("{name}: AUC {:.3}", curve.auc()))
    };
    let mut entries: Vec<_> = named.iter().enumerate().map(entry).collect();
    if crowded {
        entries.push((Symbol::round(GREY), format!("{} with higher AUC", others.len())));
    }
    let (legend, end) = legend(&entries, chart.end());
    let body = html! {
        (chart.axes(["False positive rate", "True positive rate"]))
        (chart.diagonal())
        g stroke-linejoin="round" {
            @for curve in others { (line(visible(&chart, curve), GREY, 0.7)) }
            @for (rank, curve) in named.iter().enumerate() {
                (line(visible(&chart, curve), colour(rank), 1.8))
            }
        }
        (legend)
    };
    Svg::new("ROC curves", end, body)
}

/// The curve without the points that lie within a pixel of the one before.
fn visible(chart: &Chart, curve: &Roc) -> Vec<Point> {
    let mut points: Vec<_> = curve.points.iter().map(|&point| chart.at(point)).collect();
    let last = points.last().copied();
    points.dedup_by(|[x, y], [kept_x, kept_y]| (*x - *kept_x).abs() + (*y - *kept_y).abs() < 1.0);
    points.extend(last);
    points
}

/// A mark's area grows with its bin's count.
pub(crate) fn calibration(bins: &[Bin], axes: [&str; 2]) -> Svg {
    let chart = Chart::new(UNIT_SQUARE, HEIGHT);
    let bins: Vec<_> = bins.iter().filter(|bin| bin.count > 0).collect();
    let largest = bins.iter().map(|bin| bin.count).max().unwrap_or(1) as f64;
    let place = |bin: &&Bin| chart.at([bin.predicted, bin.observed]);
    let body = html! {
        (chart.axes(axes))
        (chart.diagonal())
        (line(bins.iter().map(place), category(0), 1.2))
        @for bin in &bins {
            @let [said, seen] = [bin.predicted, bin.observed].map(|share| percent(share, 1));
            @let answers = counted(bin.count, "answer", "answers");
            @let tooltip = format!("{answers}: {said}% predicted, {seen}% observed");
            @let radius = (8.0 * (bin.count as f64 / largest).sqrt()).max(2.0);
            (Symbol::round(category(0)).draw(place(bin), radius, Some(tooltip)))
        }
    };
    Svg::new("Calibration curve", chart.end(), body)
}
