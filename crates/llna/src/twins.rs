//! Twins: networks that a method cannot tell apart. Testing on one after training on another
//! measures memory, so they are held out together, as groups are.

use std::collections::HashMap;
use std::hash::Hash;

use petgraph::unionfind::UnionFind;

use crate::Error;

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

/// The networks that are the twin of an earlier one.
pub(crate) fn repeats(firsts: &[usize]) -> usize {
    firsts.iter().enumerate().filter(|&(network, &first)| network != first).count()
}

/// Refuses networks that are all twins.
pub(crate) fn refuse_uniform(firsts: &[usize], method: &str) -> Result<(), Error> {
    if firsts.iter().any(|&first| first != 0) {
        return Ok(());
    }
    Err(Error::Data(format!(
        "all {} networks look the same to {method}, so nothing can be learnt from them; either \
         they are copies, or they differ only in data that this method does not read",
        firsts.len()
    )))
}
