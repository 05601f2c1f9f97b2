//! How well the numbers of nodes and edges alone tell the classes apart.

use llna_eval::{Evaluation, Folds};
use rayon::prelude::*;
use rstar::RTree;
use rstar::primitives::GeomWithData;

use crate::{Classes, Error, Networks};

/// The most neighbours that vote; fewer training networks have the root of their number.
const MOST_VOTERS: usize = 25;

/// Cross-validates a vote among the training networks of nearest size. Their numbers of nodes
/// and edges are compared on a log scale, and networks of one size vote together.
pub fn size_baseline(
    networks: &dyn Networks,
    classes: &Classes,
    folds: &Folds,
) -> Result<Evaluation, Error> {
    let sizes = crate::networks::sizes(networks)?;
    classes.check_count(sizes.len())?;
    classes.check_count(folds.samples())?;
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

    let predict = |test: &Vec<usize>| -> Vec<usize> {
        let mut trains = vec![true; sizes.len()];
        test.iter().for_each(|&network| trains[network] = false);
        let wanted = (sizes.len() - test.len()).isqrt().min(MOST_VOTERS);
        let vote = |spot: usize| {
            let (mut votes, mut voters) = (vec![0; classes.names().len()], 0);
            for near in tree.nearest_neighbor_iter(&place(spot)) {
                for &network in residents[near.data].iter().filter(|&&network| trains[network]) {
                    votes[classes.indices()[network]] += 1;
                    voters += 1;
                }
                if voters >= wanted {
                    break;
                }
            }
            (0..votes.len()).rev().max_by_key(|&class| votes[class]).unwrap_or(0)
        };
        let mut known = vec![None; distinct.len()];
        let spots = test.iter().map(|&network| spots[network]);
        spots.map(|spot| *known[spot].get_or_insert_with(|| vote(spot))).collect()
    };
    let predictions: Vec<_> = folds.tests().par_iter().map(predict).collect();
    Ok(Evaluation::from_predictions(classes.indices(), folds, &predictions)?)
}
