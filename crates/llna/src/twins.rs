//! Twins: networks that a method cannot tell apart. Testing on one after training on another
//! measures memory, so they are held out together, as groups are.

use std::collections::HashMap;
use std::hash::Hash;

use llna_eval::Target;
use petgraph::unionfind::UnionFind;

use crate::Error;

/// For each network, the first of its set.
type Firsts = Vec<usize>;

/// For each of `keys`, the index of the first that equals it.
pub(crate) fn first_of_equals<K: Hash + Eq>(keys: impl IntoIterator<Item = K>) -> Vec<usize> {
    let mut firsts = HashMap::new();
    keys.into_iter().enumerate().map(|(at, key)| *firsts.entry(key).or_insert(at)).collect()
}

/// Each network's first relative, by any of the lists of `twins` or by its group; `None` if every
/// network stands alone.
pub(crate) fn joined(
    twins: &[Vec<usize>],
    groups: Option<&[String]>,
) -> Result<Option<Vec<usize>>, Error> {
    let groups = groups.map(first_of_equals);
    let lists: Vec<_> = twins.iter().chain(&groups).collect();
    let count = lists.first().map_or(0, |list| list.len());
    let mut sets = UnionFind::new(count);
    for list in lists {
        if list.len() != count {
            return Err(Error::Data(format!(
                "{} groups were given for {count} networks",
                list.len()
            )));
        }
        list.iter().enumerate().for_each(|(network, &first)| _ = sets.union(network, first));
    }
    let firsts = first_of_equals(sets.into_labeling());
    Ok((groups.is_some() || repeats(&firsts) > 0).then_some(firsts))
}

/// What is held out together in so many `folds`, and the `twins` if that leaves some of them apart.
///
/// Named groups that share a twin become one. A few small networks that occur everywhere would so
/// fuse them all, and where fusing would cost folds or their balance the groups stay as named.
pub(crate) fn held_out_together<'a>(
    twins: Option<&'a [usize]>,
    groups: Option<&[String]>,
    folds: usize,
) -> Result<(Option<Firsts>, Option<&'a [usize]>), Error> {
    let fused = joined(twins.map(Vec::from).as_slice(), groups)?;
    let (Some(named), Some(both)) = (joined(&[], groups)?, &fused) else {
        return Ok((fused, None));
    };
    let count = |firsts: &[usize]| folds.min(firsts.len() - repeats(firsts));
    let largest = |firsts: &[usize]| {
        let mut sizes = vec![0; firsts.len()];
        firsts.iter().for_each(|&first| sizes[first] += 1);
        sizes.into_iter().fold(firsts.len() / folds.max(1), usize::max)
    };
    let is_sound = count(both) == count(&named) && largest(both) <= 2 * largest(&named);
    Ok(if is_sound { (fused, None) } else { (Some(named), twins) })
}

/// The networks that are the twin of an earlier one.
pub(crate) fn repeats(firsts: &[usize]) -> usize {
    firsts.iter().enumerate().filter(|&(network, &first)| network != first).count()
}

/// Refuses to learn if all networks that have a target are twins.
pub(crate) fn refuse_uniform(
    firsts: &[usize],
    targets: &[Target],
    method: &str,
) -> Result<(), Error> {
    let has_target = |&at: &usize| targets.iter().any(|target| target.value(at).is_some());
    let firsts: Vec<usize> = (0..firsts.len()).filter(has_target).map(|at| firsts[at]).collect();
    if firsts.iter().any(|&first| first != firsts[0]) {
        return Ok(());
    }
    Err(Error::Data(format!(
        "all {} networks look the same to {method}, so nothing can be learnt from them; either \
         they are copies, or they differ only in data that this method does not read",
        firsts.len()
    )))
}
