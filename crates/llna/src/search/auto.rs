//! Cross-validation with a searched rule.
//!
//! A search for every fold would take too long. Instead, the first half of each repeat's folds
//! shares one search, among networks that all those folds train on, and the second half another.
//! So no fold's rule has seen any of its test networks, and every network is still tested.

use std::ops::Range;

use llna_eval::{FoldAnswers, Folds, Rows};

use super::{Part, Search};
use crate::classes::pick;
use crate::{Classes, DescribedRows, Descriptor, Error, Host, Networks, Options, Rule};

/// Trains and tests the descriptor at an index on its rows, in some folds.
type Test<'a> = &'a dyn Fn(usize, &dyn Rows, &Folds) -> Result<Vec<FoldAnswers>, Error>;

/// The rule of each half, and the answers of each fold.
type Searched = (Vec<Rule>, Vec<FoldAnswers>);

/// The places within a repeat of each half's folds.
fn halves(folds: &Folds) -> impl Iterator<Item = Range<usize>> + use<> {
    let (middle, end) = (folds.per_repeat().div_ceil(2), folds.per_repeat());
    [0..middle, middle..end].into_iter().filter(|half| !half.is_empty())
}

/// Folds like `folds`, in which each half tests the same networks in every repeat.
pub(crate) fn redraw_within_halves(
    folds: &Folds,
    classes: &[usize],
    groups: Option<&[usize]>,
    seed: u64,
) -> Result<Folds, Error> {
    let mut repeats = vec![Vec::new(); folds.repeats()];
    for half in halves(folds) {
        let members = folds.tests()[half.clone()].concat();
        if half.len() == 1 {
            repeats.iter_mut().for_each(|tests| tests.push(members.clone()));
            continue;
        }
        let (classes, groups) = (pick(classes, &members), groups.map(|all| pick(all, &members)));
        let drawn = Folds::draw(&classes, groups.as_deref(), half.len(), folds.repeats(), seed)?;
        for (repeat, _, test) in drawn.iter() {
            repeats[repeat].push(pick(&members, test));
        }
    }
    Ok(Folds::given_repeats(classes.len(), repeats)?)
}

/// Tests each of `descriptors`, which share one evolution, with a rule of its own.
pub(crate) fn test_searched(
    networks: &dyn Networks,
    classes: &Classes,
    folds: &Folds,
    descriptors: &[Descriptor],
    options: &Options,
    host: &dyn Host,
    test: Test,
) -> Result<Vec<Searched>, Error> {
    let blank = (Vec::new(), vec![FoldAnswers::default(); folds.len()]);
    let (mut outcomes, mut checkpoints) = (vec![blank; descriptors.len()], Vec::new());
    for half in halves(folds) {
        let places: Vec<_> =
            (0..folds.len()).filter(|at| half.contains(&(at % folds.per_repeat()))).collect();
        let (own, mut trainings) = (folds.within(half.clone())?, vec![0; folds.samples()]);
        own.iter().flat_map(|fold| fold.1).for_each(|network| trainings[network] += 1);
        let among: Vec<_> = (0..folds.samples()).filter(|&at| trainings[at] == own.len()).collect();
        // The scan does not depend on the measure, so one serves all methods.
        let plain = Options { methods: Vec::new(), bins: None, window: None, ..options.clone() };
        let mut search = Search::new(networks, classes, Some(&among), &plain)?;
        let scan = [search.scan(Part::WHOLE, host)?];
        checkpoints.push(search.shard_name(Part::WHOLE));

        for (index, (descriptor, (rules, answers))) in
            descriptors.iter().zip(&mut outcomes).enumerate()
        {
            if let Descriptor::Evolved { measure, .. } = descriptor {
                search.measure = measure.clone();
            }
            let rule = search.rank(&scan, host)?.best();
            rules.push(rule);
            let rows = DescribedRows::new(&descriptor.clone().with_rule(rule), networks, host)?;
            places.iter().zip(test(index, &rows, &own)?).for_each(|(&at, own)| answers[at] = own);
        }
    }
    checkpoints.iter().for_each(|name| host.save_checkpoint(name, None));
    Ok(outcomes)
}
