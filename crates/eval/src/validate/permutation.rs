//! Permutation tests: how often chance alone scores as well.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;

use crate::Target;

/// The p-value (1 + k)/(1 + `count`), where k of `count` shuffles of the `targets` have at least
/// their `merit`. That function must repeat everything that sees the targets, folds included.
///
/// Shuffles respect the `groups`. Those whose rows agree exchange their targets as wholes. Others
/// exchange them with groups of their size, and mix them among their rows. A row without any
/// target stays without.
pub fn permutation_p_value<E: Send>(
    targets: &[Target],
    groups: Option<&[usize]>,
    count: usize,
    seed: u64,
    merit: impl Fn(&[Target]) -> Result<f64, E> + Sync,
) -> Result<f64, E> {
    let rows = targets.iter().map(Target::rows).min().unwrap_or(0);
    let group = |row: &usize| groups.and_then(|groups| groups.get(*row).copied()).unwrap_or(*row);
    let has_target = |row: &usize| targets.iter().any(|target| target.value(*row).is_some());
    let mut order = Vec::from_iter((0..rows).filter(has_target));
    order.sort_by_key(group);
    let mut members: Vec<&[usize]> = order.chunk_by(|a, b| group(a) == group(b)).collect();
    // Groups of one kind are exchangeable: 0 if their rows agree, and otherwise their size.
    let kind = |own: &&[usize]| {
        let agrees = |t: &Target| own.iter().all(|&row| t.value(row) == t.value(own[0]));
        if targets.iter().all(agrees) { 0 } else { own.len() }
    };
    members.sort_by_cached_key(kind);
    let kinds: Vec<&[&[usize]]> = members.chunk_by(|a, b| kind(a) == kind(b)).collect();

    let observed = merit(targets)?;
    let is_as_good = |index: usize| {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed ^ (index as u64 + 1).rotate_left(32));
        let mut sources = Vec::from_iter(0..rows);
        for &takers in &kinds {
            let mut givers = takers.to_vec();
            givers.shuffle(&mut rng);
            for (taker, giver) in takers.iter().zip(givers) {
                let mut giver = giver.to_vec();
                giver.shuffle(&mut rng);
                taker.iter().zip(giver.iter().cycle()).for_each(|(&to, &from)| sources[to] = from);
            }
        }
        let shuffled: Vec<_> = targets.iter().map(|target| target.picked(&sources)).collect();
        // Equal scores may be summed in another order.
        let is_worse = merit(&shuffled)? < observed - 1e-12 * observed.abs();
        Ok(usize::from(!is_worse))
    };
    let as_good: usize = (0..count).into_par_iter().map(is_as_good).sum::<Result<_, E>>()?;
    Ok((1 + as_good) as f64 / (1 + count) as f64)
}
