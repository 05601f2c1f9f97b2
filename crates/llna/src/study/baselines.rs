//! What a method must beat: a constant answer, and the numbers of nodes and edges alone.

use llna_eval::{ClassWeight, FoldAnswers, Folds, Target};
use rayon::prelude::*;
use rstar::RTree;
use rstar::primitives::GeomWithData;

use crate::{Error, Networks};

/// The most neighbours that vote; fewer training networks have the root of their number.
const MOST_VOTERS: usize = 25;

/// Votes for classes, or a sum of numbers.
struct Poll<'a> {
    target: &'a Target,
    sums: Vec<f64>,
    voters: usize,
}

impl<'a> Poll<'a> {
    fn of(target: &'a Target, voters: impl IntoIterator<Item = usize>) -> Self {
        let mut poll =
            Self { target, sums: vec![0.0; target.class_count().unwrap_or(1)], voters: 0 };
        voters.into_iter().for_each(|network| poll.add(network));
        poll
    }

    fn add(&mut self, network: usize) {
        match (self.target.class(network), self.target.value(network)) {
            (Some(class), _) => self.sums[class] += 1.0,
            (_, Some(number)) => self.sums[0] += number,
            _ => return,
        }
        self.voters += 1;
    }

    /// The mean, or the first class with the most votes, each times its class's weight.
    fn outcome(&self, weights: Option<&[f64]>) -> f64 {
        if let Target::Numbers(_) = self.target {
            return self.sums[0] / self.voters.max(1) as f64;
        }
        let votes = |class: &usize| self.sums[*class] * weights.map_or(1.0, |all| all[*class]);
        (0..self.sums.len()).rev().max_by(|a, b| votes(a).total_cmp(&votes(b))).unwrap_or(0) as f64
    }
}

/// The training part's mean, or the dataset's largest class. That is the same in every fold, as a
/// training part's largest is, among equal classes, just the one that its test part lacks.
pub fn constant_baseline(target: &Target, folds: &Folds) -> Vec<FoldAnswers> {
    let largest = target.class_count().map(|_| Poll::of(target, 0..target.rows()).outcome(None));
    let answer = |(fold, test): (usize, &Vec<usize>)| {
        let value = largest.unwrap_or_else(|| Poll::of(target, folds.training(fold)).outcome(None));
        FoldAnswers::of_baseline(target, test, |_| value)
    };
    folds.tests().par_iter().enumerate().map(answer).collect()
}

/// The answers of a vote, or a mean, among the training networks of nearest size. Their numbers of
/// nodes and edges are compared on a log scale, and networks of one size vote together.
pub fn size_baseline(
    networks: &dyn Networks,
    target: &Target,
    folds: &Folds,
    class_weight: &ClassWeight,
) -> Result<Vec<FoldAnswers>, Error> {
    let sizes = crate::networks::sizes(networks)?;
    if [target.rows(), folds.samples()] != [sizes.len(); 2] {
        return Err(Error::Data("the targets or the folds are those of other networks".into()));
    }
    let mut distinct = sizes.clone();
    distinct.sort_unstable();
    distinct.dedup();
    let spots: Vec<_> = sizes.iter().map(|size| distinct.partition_point(|s| s < size)).collect();
    let mut residents = vec![Vec::new(); distinct.len()];
    for (network, &spot) in spots.iter().enumerate() {
        residents[spot].push(network);
    }
    let place = |spot: usize| <[usize; 2]>::from(distinct[spot]).map(|n| (n as f64).ln_1p());
    let tree =
        RTree::bulk_load((0..distinct.len()).map(|s| GeomWithData::new(place(s), s)).collect());

    let answer = |(fold, test): (usize, &Vec<usize>)| {
        let (training, mut trains) = (folds.training(fold), vec![false; sizes.len()]);
        training.iter().for_each(|&network| trains[network] = true);
        let all = Poll::of(target, training);
        let weights = class_weight.of_classes(&all.sums).filter(|w| w.len() == all.sums.len());
        let wanted = all.voters.isqrt().min(MOST_VOTERS);
        let vote = |spot: usize| {
            let mut poll = Poll { target, sums: vec![0.0; all.sums.len()], voters: 0 };
            for near in tree.nearest_neighbor_iter(&place(spot)) {
                let voters = residents[near.data].iter().filter(|&&network| trains[network]);
                voters.for_each(|&network| poll.add(network));
                if poll.voters >= wanted {
                    break;
                }
            }
            poll.outcome(weights.as_deref())
        };
        let mut known = vec![None; distinct.len()];
        FoldAnswers::of_baseline(target, test, |network| {
            *known[spots[network]].get_or_insert_with(|| vote(spots[network]))
        })
    };
    Ok(folds.tests().par_iter().enumerate().map(answer).collect())
}
