//! Cross-validation of whole methods.

use std::sync::Once;

use llna_eval::{Evaluation, Folds, Learner, Rows, Solver};
use llna_features::Bank;
use ndarray::ArrayView2;

use crate::descriptor::learner;
use crate::{
    Classes, DescribedRows, Describer, Descriptor, Error, Host, Networks, Options, Rule, search,
};

/// How networks are split into training and test parts.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Protocol {
    /// Stratified folds, drawn afresh in each repeat.
    Stratified {
        /// The number of folds.
        folds: usize,
        /// The number of repeats.
        repeats: usize,
        /// Each network's group, if related networks are to share a fold.
        groups: Option<Vec<usize>>,
    },
    /// The networks that each split tests; the rest trains.
    Given(Vec<Vec<usize>>),
}

impl Protocol {
    /// The folds, for the methods and the seed of `options`.
    pub fn folds(&self, classes: &Classes, options: &Options) -> Result<Folds, Error> {
        let classes = classes.indices();
        match self {
            Self::Given(tests) => Ok(Folds::given(classes.len(), tests.clone())?),
            Self::Stratified { folds, repeats, groups } => {
                let (groups, seed) = (groups.as_deref(), options.seed);
                let drawn = draw_folds(classes, groups, *folds, *repeats, seed)?;
                if options.searches_rule() {
                    return search::redraw_within_halves(&drawn, classes, groups, seed);
                }
                Ok(drawn)
            }
        }
    }
}

pub(crate) fn draw_folds(
    classes: &[usize],
    groups: Option<&[usize]>,
    folds: usize,
    repeats: usize,
    seed: u64,
) -> Result<Folds, Error> {
    Ok(match groups {
        Some(groups) => Folds::grouped(classes, groups, folds, repeats, seed)?,
        None => Folds::stratified(classes, folds, repeats, seed)?,
    })
}

/// How one method did.
#[derive(Debug, Clone, PartialEq)]
pub struct MethodScore {
    /// The method; after a search, with the first of the rules found.
    pub descriptor: Descriptor,
    /// The rules that a search found: one for each half of the folds.
    pub searched_rules: Vec<Rule>,
    /// Its scores.
    pub evaluation: Evaluation,
}

/// Cross-validates each method of `options` on the same `folds`.
///
/// A rule that is searched for is chosen among networks that train in every fold that uses it;
/// [`Protocol::folds`] draws folds that allow this.
pub fn evaluate(
    networks: &dyn Networks,
    classes: &Classes,
    folds: &Folds,
    options: &Options,
    host: &dyn Host,
) -> Result<Vec<MethodScore>, Error> {
    classes.check_count(networks.count())?;
    if folds.samples() != networks.count() {
        let (split, count) = (folds.samples(), networks.count());
        return Err(Error::Data(format!("the folds split {split} networks, not these {count}")));
    }
    let descriptors = options.descriptors(networks.have_node_labels())?;
    let (evolved, others): (Vec<_>, Vec<_>) =
        descriptors.iter().cloned().partition(|descriptor| descriptor.evolution().is_some());
    let score = |descriptor: Descriptor, rows: &dyn Rows| -> Result<_, Error> {
        let learner = descriptor.learner(options.solver);
        let evaluation = cross_validate(rows, classes.indices(), folds, &learner, host)?;
        Ok(MethodScore { descriptor, searched_rules: Vec::new(), evaluation })
    };

    let (mut scores, mut streamed) = (Vec::new(), others);
    if options.searches_rule() {
        scores = search::evaluate_searched(networks, classes, folds, &evolved, options, host)?;
    } else if evolved.len() > 1 {
        let matrices = Describer::new(&evolved)?.matrices(networks, host)?;
        for (descriptor, matrix) in evolved.into_iter().zip(matrices) {
            scores.push(score(descriptor, &matrix)?);
        }
    } else {
        streamed.extend(evolved);
    }
    for descriptor in streamed {
        let rows = DescribedRows::new(&descriptor, networks, host)?;
        scores.push(score(descriptor, &rows)?);
    }
    scores.sort_by_key(|score| {
        descriptors.iter().position(|asked| asked.method() == score.descriptor.method())
    });
    Ok(scores)
}

/// Cross-validates a ready feature matrix with the SVM of the method that its `columns` are from:
/// the bank's if they are the bank's, and otherwise the linear one.
pub fn evaluate_features(
    features: ArrayView2<'_, f64>,
    columns: &[String],
    classes: &Classes,
    folds: &Folds,
    solver: Solver,
    host: &dyn Host,
) -> Result<(Learner, Evaluation), Error> {
    let learner = learner(columns == Bank::column_names(), solver);
    let evaluation = cross_validate(&features, classes.indices(), folds, &learner, host)?;
    Ok((learner, evaluation))
}

/// [`llna_eval::cross_validate`], with its progress told to a `host`.
pub fn cross_validate(
    rows: &dyn Rows,
    classes: &[usize],
    folds: &Folds,
    learner: &Learner,
    host: &dyn Host,
) -> Result<Evaluation, Error> {
    // Until the first fold is done, the stage is still that of describing the rows.
    let begun = Once::new();
    let fold_done = || {
        begun.call_once(|| host.begin("Cross-validating", folds.len()));
        host.advance(1)
    };
    Ok(llna_eval::cross_validate(rows, classes, folds, learner, &fold_done)?)
}
