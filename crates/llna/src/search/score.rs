//! The scan's cheap score, for a block of rules at once.
//!
//! A network is the square roots of its two global histograms, each bin scaled by its spread
//! within the classes. Its *margin* is (b − a) / (b + a), where a is its distance to the mean of the
//! rest of its class and b that to the nearest other class's mean. The score is the mean of the
//! softly capped margins, so clear answers beat narrow ones but cannot make up for wrong ones.

use std::array::from_fn;

use llna_core::{Bins, LANES, LaneCounts};

/// Rises whenever the scores change, so that older shards are not mixed with newer ones.
pub(super) const REVISION: u64 = 1;

/// The D-TEP and SD-TEP bins. Finer ones cost more on hubs, and chose no better rules.
pub(super) const BINS: [Bins; 2] = [Bins::of::<10>(), Bins::of::<20>()];
const WIDTH: usize = BINS[0].count() + BINS[1].count();

/// The margin that earns half of the most that a margin can.
const HALF_CREDIT: f32 = 0.2;
/// The share of the mean spread that is added to each bin's, so that no steady bin rules alone.
const SPREAD_FLOOR: f32 = 1e-3;

/// Rules that are scored together, in the lanes of whatever vectors the compiler has.
const GROUP: usize = 16;
type Lanes = [f32; GROUP];
type Point = [Lanes; WIDTH];

/// Each rule's score from 0 to 1, given each network's histograms. `classes` ascends from 0 without
/// gaps, and there are at least two classes of two networks.
pub(super) fn scores(histograms: &[Vec<LaneCounts>], classes: &[usize]) -> [f32; LANES] {
    let sizes: Vec<_> = classes.chunk_by(|a, b| a == b).map(|class| class.len() as f32).collect();
    let mut scores = [0.0; LANES];
    for (first, scores) in (0..).step_by(GROUP).zip(scores.as_chunks_mut().0) {
        let point = |bins: &Vec<LaneCounts>| -> Point {
            let cells = bins[..BINS[0].count()].iter().map(|bin| bin[0]).sum::<u32>().max(1) as f32;
            from_fn(|bin| {
                let counts = &bins[bin][first..][..GROUP];
                from_fn(|lane| (counts[lane] as f32 / cells).sqrt())
            })
        };
        *scores = score_group(&histograms.iter().map(point).collect::<Vec<_>>(), classes, &sizes);
    }
    scores
}

fn score_group(points: &[Point], classes: &[usize], sizes: &[f32]) -> Lanes {
    let mut means = vec![[[0.0; GROUP]; WIDTH]; sizes.len()];
    for (point, &class) in points.iter().zip(classes) {
        let sums = means[class].as_flattened_mut().iter_mut();
        sums.zip(point.as_flattened()).for_each(|(sum, value)| *sum += value);
    }
    for (mean, size) in means.iter_mut().zip(sizes) {
        mean.as_flattened_mut().iter_mut().for_each(|sum| *sum /= size);
    }
    let weights = weights(points, classes, &means);

    let mut credit = [0.0; GROUP];
    for (point, &class) in points.iter().zip(classes) {
        let (mut own, mut rival) = ([0.0; GROUP], [f32::MAX; GROUP]);
        for (other, mean) in means.iter().enumerate() {
            let squares = squared_distances(point, mean, &weights);
            if other == class {
                own = squares;
            } else {
                rival = from_fn(|lane| rival[lane].min(squares[lane]));
            }
        }
        // Leaving a point out moves its class's mean away from it by this factor.
        let left_out = sizes[class] / (sizes[class] - 1.0);
        for lane in 0..GROUP {
            // The constant keeps rounding errors among equal points from counting as margins.
            let (own, rival) = (own[lane].sqrt() * left_out, rival[lane].sqrt());
            let margin = (rival - own) / (rival + own + 0.1);
            credit[lane] += margin * (1.0 + HALF_CREDIT) / (margin.abs() + HALF_CREDIT);
        }
    }
    credit.map(|sum| 0.5 + 0.5 * sum / points.len() as f32)
}

/// The inverse of each bin's variance within the classes.
fn weights(points: &[Point], classes: &[usize], means: &[Point]) -> Point {
    let mut spreads: Point = [[0.0; GROUP]; WIDTH];
    for (point, &class) in points.iter().zip(classes) {
        let pairs = point.as_flattened().iter().zip(means[class].as_flattened());
        for (spread, (value, mean)) in spreads.as_flattened_mut().iter_mut().zip(pairs) {
            *spread += (value - mean) * (value - mean);
        }
    }
    let count = points.len() as f32;
    let floor: Lanes = from_fn(|lane| {
        let mean = spreads.iter().map(|bin| bin[lane]).sum::<f32>() / WIDTH as f32;
        SPREAD_FLOOR * mean + 1e-8 * count
    });
    spreads.map(|bin| from_fn(|lane| count / (bin[lane] + floor[lane])))
}

fn squared_distances(a: &Point, b: &Point, weights: &Point) -> Lanes {
    let mut sums = [0.0; GROUP];
    for ((a, b), weights) in a.iter().zip(b).zip(weights) {
        for lane in 0..GROUP {
            sums[lane] += (a[lane] - b[lane]) * (a[lane] - b[lane]) * weights[lane];
        }
    }
    sums
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wider_gaps_score_higher_and_no_gap_scores_a_half() {
        // Of 1,000 cells, each lane has this many in the first bin of each of four networks.
        let lanes = [[100, 110, 800, 810], [100, 110, 130, 140], [500; 4], [100, 800, 110, 810]];
        let network = |network: usize| {
            let first: LaneCounts = from_fn(|lane| lanes[lane % 4][network]);
            let mut bins = vec![[0; LANES]; WIDTH];
            (bins[0], bins[1]) = (first, first.map(|cells| 1000 - cells));
            bins
        };
        let scores = scores(&[0, 1, 2, 3].map(network), &[0, 0, 1, 1]);
        let [wide, narrow, none, crossed] = [0, 1, 2, 3].map(|lane| scores[lane]);
        assert!(1.0 > wide && wide > narrow && narrow > none && none > crossed, "{scores:?}");
        assert_eq!(none, 0.5);
        assert_eq!(scores[..4], scores[LANES - 4..]);
    }
}
