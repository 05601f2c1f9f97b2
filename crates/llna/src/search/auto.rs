//! Cross-validation with a searched rule.
//!
//! A search for every fold would take too long. Instead, the first half of each repeat's folds
//! shares one search, among networks that none of those folds tests, and the second half another.
//! So no fold's rule has seen any of its test networks, and every network is still tested.

use std::ops::Range;

use llna_eval::{Classifier, Evaluation, Folds};
use ndarray::Axis;
use rayon::prelude::*;

use super::{Part, Search};
use crate::classes::pick;
use crate::evaluate::draw_folds;
use crate::host::advance;
use crate::{Classes, Describer, Descriptor, Error, Host, MethodScore, Networks, Options};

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
        let drawn = draw_folds(&classes, groups.as_deref(), half.len(), folds.repeats(), seed)?;
        for (repeat, _, test) in drawn.iter() {
            repeats[repeat].push(pick(&members, test));
        }
    }
    Ok(Folds::given_repeats(classes.len(), repeats)?)
}

/// Cross-validates each of `descriptors`, which share one evolution, with a rule of its own.
pub(crate) fn evaluate_searched(
    networks: &dyn Networks,
    classes: &Classes,
    folds: &Folds,
    descriptors: &[Descriptor],
    options: &Options,
    host: &dyn Host,
) -> Result<Vec<MethodScore>, Error> {
    // For each descriptor, its rules and each fold's predictions.
    let mut outcomes = vec![(Vec::new(), vec![Vec::new(); folds.len()]); descriptors.len()];
    let mut checkpoints = Vec::new();
    for half in halves(folds) {
        let in_half = |fold: usize| half.contains(&(fold % folds.per_repeat()));
        let mut is_tested = vec![false; folds.samples()];
        for fold in (0..folds.len()).filter(|&fold| in_half(fold)) {
            folds.tests()[fold].iter().for_each(|&network| is_tested[network] = true);
        }
        let untested: Vec<_> = (0..folds.samples()).filter(|&i| !is_tested[i]).collect();
        // The scan does not depend on the measure, so one serves all methods.
        let plain = Options { methods: Vec::new(), bins: None, window: None, ..options.clone() };
        let mut search = Search::new(networks, classes, Some(&untested), &plain)?;
        let scan = [search.scan(Part::WHOLE, host)?];
        checkpoints.push(search.shard_name(Part::WHOLE));

        for (descriptor, (rules, predictions)) in descriptors.iter().zip(&mut outcomes) {
            if let Descriptor::Evolved { measure, .. } = descriptor {
                search.measure = measure.clone();
            }
            let rule = search.rank(&scan, host)?.best();
            rules.push(rule);
            let describer = Describer::new(&[descriptor.clone().with_rule(rule)])?;
            let features = &describer.matrices(networks, host)?[0];
            let learner = descriptor.learner(options.solver);
            let splits =
                folds.iter().zip(predictions).enumerate().filter(|(fold, _)| in_half(*fold));
            host.begin("Cross-validating", half.len() * folds.repeats());
            splits.par_bridge().try_for_each(|(_, ((_, train, test), predicted))| {
                let training = features.select(Axis(0), &train);
                let svm = Classifier::fit(&training, &pick(classes.indices(), &train), &learner)?;
                *predicted = svm.classify(&features.select(Axis(0), test))?;
                advance(host, 1)
            })?;
        }
    }
    checkpoints.iter().for_each(|name| host.save_checkpoint(name, None));
    let score = |(descriptor, (rules, predictions)): (&Descriptor, (Vec<_>, Vec<_>))| {
        Ok(MethodScore {
            descriptor: descriptor.clone().with_rule(rules[0]),
            searched_rules: rules,
            evaluation: Evaluation::from_predictions(classes.indices(), folds, &predictions)?,
        })
    };
    descriptors.iter().zip(outcomes).map(score).collect()
}
