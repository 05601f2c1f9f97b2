//! One-against-one classification: every pair of classes fights a duel, and the duels vote.

use std::ops::Range;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::evaluation::first_largest;
use crate::learner::class_sizes;
use crate::{EvalError, Stop};

/// The order in which rows are stored: class by class, so that a pair's rows are two ranges.
///
/// A *position* is a place in that order, and a *team* the rank of a class among those that occur.
#[derive(Debug)]
pub(crate) struct Layout {
    /// The caller's row at each position.
    pub order: Vec<usize>,
    /// Each team's class.
    pub classes: Vec<usize>,
    /// Each team's positions.
    pub teams: Vec<Range<usize>>,
    pub pairs: Vec<Pair>,
}

/// The rows of two teams, numbered from 0 through both. Those of the first are the positive ones.
#[derive(Debug, Clone)]
pub(crate) struct Pair {
    pub teams: [usize; 2],
    pub positions: [Range<usize>; 2],
}

/// One training problem.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub layout: &'a Layout,
    /// Whether the row at each position is kept out of training.
    pub held_out: &'a [bool],
    pub c: f64,
    /// Solutions of a similar problem to start from. They change the path, not the optimum.
    pub warm: Option<&'a [Duel]>,
}

/// The solution for one pair. Its decision value is positive on the side of the first team.
#[derive(Debug, Clone, Default)]
pub(crate) struct Duel {
    /// The support vectors, as rows of the pair, with their signed coefficients.
    pub support: Vec<(u32, f64)>,
    /// For a linear SVM, the weight of each stored column.
    pub weights: Vec<f32>,
    pub bias: f64,
    /// The rows of the pair that are nearest the margin, nearest first. Kept for warm starts only.
    pub near: Vec<u32>,
    /// The positions of the held-out rows that do not fall clearly on their own team's side.
    pub doubtful: Vec<usize>,
    pub stop: Stop,
}

impl Layout {
    pub fn new(classes: &[usize]) -> Result<Self, EvalError> {
        let sizes = class_sizes(classes)?;
        let mut order: Vec<usize> = (0..classes.len()).collect();
        order.sort_by_key(|&row| classes[row]);
        let classes: Vec<usize> = (0..sizes.len()).filter(|&class| sizes[class] > 0).collect();
        let mut end = 0;
        let teams = classes.iter().map(|&class| {
            end += sizes[class];
            end - sizes[class]..end
        });
        let teams: Vec<Range<usize>> = teams.collect();
        let pairs = pairings(teams.len())
            .map(|pair| Pair { teams: pair, positions: pair.map(|team| teams[team].clone()) });
        Ok(Self { order, classes, pairs: pairs.collect(), teams })
    }

    pub fn len(&self) -> usize {
        self.order.len()
    }

    /// The caller's rows at `positions`.
    pub fn rows_at(&self, positions: &[usize]) -> Vec<usize> {
        positions.iter().map(|&position| self.order[position]).collect()
    }

    /// A fixed random sample of at most `count` positions, ascending. A quarter of it is shared
    /// evenly among the teams, so that small ones are not left out.
    pub fn sample(&self, count: usize) -> Vec<usize> {
        let mut positions: Vec<usize> = (0..self.len()).collect();
        positions.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(0));
        let mut quotas = vec![(count / 4).div_ceil(self.teams.len()); self.teams.len()];
        let (mut sample, rest): (Vec<usize>, Vec<usize>) = positions.iter().partition(|&&at| {
            let quota = &mut quotas[self.team_at(at)];
            std::mem::replace(quota, quota.saturating_sub(1)) > 0
        });
        sample.extend(rest);
        sample.truncate(count);
        sample.sort_unstable();
        sample
    }

    pub fn team_at(&self, position: usize) -> usize {
        self.teams.partition_point(|team| team.end <= position)
    }
}

impl Pair {
    pub fn len(&self) -> usize {
        self.positions[0].len() + self.positions[1].len()
    }

    /// The number of rows of the first team.
    #[inline]
    pub fn positives(&self) -> usize {
        self.positions[0].len()
    }

    #[inline]
    pub fn position(&self, row: usize) -> usize {
        match row.checked_sub(self.positives()) {
            None => self.positions[0].start + row,
            Some(row) => self.positions[1].start + row,
        }
    }

    /// The decision value that `row` should reach.
    #[inline]
    pub fn target(&self, row: usize) -> f32 {
        if row < self.positives() { 1.0 } else { -1.0 }
    }
}

impl Duel {
    pub fn worst_stop(duels: &[Self]) -> Stop {
        duels.iter().map(|duel| duel.stop).max().unwrap_or_default()
    }
}

impl Task<'_> {
    /// The outcome of a pair in which a team has no training rows: the other always wins.
    pub fn walkover(&self, pair: &Pair) -> Option<Duel> {
        let absent = |side: &usize| !self.held_out[pair.positions[*side].clone()].contains(&false);
        let loser = (0..2).find(absent)?;
        let doubtful = pair.positions[loser].clone().collect();
        Some(Duel { bias: if loser == 0 { -1.0 } else { 1.0 }, doubtful, ..Duel::default() })
    }
}

/// Every pair of `teams` teams, in the order of the duels.
fn pairings(teams: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..teams).flat_map(move |first| (first + 1..teams).map(move |second| [first, second]))
}

/// The team that wins the most duels, the first of equals, and each team's worst decision value.
pub(crate) fn vote(teams: usize, decisions: impl IntoIterator<Item = f64>) -> (usize, Vec<f64>) {
    let (mut wins, mut worst) = (vec![0; teams], vec![f64::INFINITY; teams]);
    for ([first, second], decision) in pairings(teams).zip(decisions) {
        wins[if decision > 0.0 { first } else { second }] += 1;
        worst[first] = worst[first].min(decision);
        worst[second] = worst[second].min(-decision);
    }
    (first_largest(&wins), worst)
}
