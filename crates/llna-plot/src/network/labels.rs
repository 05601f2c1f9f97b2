//! Places for the nodes' names, where they cover nothing.

use crate::svg::document::{Point, text_width};

const HALF_HEIGHT: f64 = 6.0;

/// This many of the first nodes are named even if that covers other nodes.
const ALWAYS_NAMED: usize = 8;

/// The sides of a node, the best for reading first.
const SIDES: [[f64; 2]; 8] = [
    [1.0, 0.0],
    [-1.0, 0.0],
    [0.0, -1.0],
    [0.0, 1.0],
    [1.0, -1.0],
    [-1.0, -1.0],
    [1.0, 1.0],
    [-1.0, 1.0],
];

#[derive(Clone, Copy)]
struct Area {
    centre: Point,
    /// Half its width and height.
    reach: [f64; 2],
}

impl Area {
    fn overlaps(&self, other: &Self) -> bool {
        let near = |axis: usize| {
            (self.centre[axis] - other.centre[axis]).abs() < self.reach[axis] + other.reach[axis]
        };
        near(0) && near(1)
    }

    fn is_within(&self, [corner, far]: [Point; 2]) -> bool {
        let fits = |axis: usize| {
            (corner[axis] + self.reach[axis]..=far[axis] - self.reach[axis])
                .contains(&self.centre[axis])
        };
        fits(0) && fits(1)
    }
}

/// The centre of each name, beside the disc of the same index, or `None` where it has no room.
/// Earlier names choose first. All lie between the two corners of `frame`.
pub(super) fn place(
    names: &[String],
    discs: &[(Point, f64)],
    frame: [Point; 2],
) -> Vec<Option<Point>> {
    let nodes: Vec<_> =
        discs.iter().map(|&(centre, radius)| Area { centre, reach: [0.85 * radius; 2] }).collect();
    let mut taken: Vec<Area> = Vec::new();
    let place = |(rank, (name, &(centre, radius))): (usize, (&String, &(Point, f64)))| {
        // Names are set at 11 pixels, against the 12.5 that are measured.
        let reach = [0.44 * text_width(name) + 1.0, HALF_HEIGHT];
        let beside = |side: [f64; 2]| {
            let gap = if side.contains(&0.0) { radius + 1.5 } else { 0.75 * radius };
            Area {
                centre: [0, 1].map(|axis| centre[axis] + side[axis] * (gap + reach[axis])),
                reach,
            }
        };
        let covered = |area: &Area| {
            // The nodes that matter most are the worst to cover.
            let cost = |(rank, _)| if rank < ALWAYS_NAMED { 10 } else { 1 };
            let others = nodes.iter().enumerate().filter(|&(other, _)| other != rank);
            others.filter(|(_, node)| node.overlaps(area)).map(cost).sum::<usize>()
        };
        let free =
            |area: &Area| area.is_within(frame) && !taken.iter().any(|other| other.overlaps(area));
        let best = SIDES.map(beside).into_iter().filter(free).min_by_key(covered)?;
        (rank < ALWAYS_NAMED || covered(&best) == 0).then(|| {
            taken.push(best);
            best.centre
        })
    };
    names.iter().zip(discs).enumerate().map(place).collect()
}
