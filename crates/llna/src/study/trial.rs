//! Testing methods that are ready, and their baselines, on one set of folds.

use std::cmp::Reverse;

use llna_eval::{
    Detail, Estimate, FoldAnswers, Folds, Prepared, Rows, Score, Target, Training, answer_folds,
    permutation_p_value,
};

use super::assessment::{Assessment, Judge};
use super::baselines::{constant_baseline, size_baseline};
use super::{Grouping, Protocol, Study, Twins};
use crate::host::{Quiet, advance};
use crate::inexact::note_inexact;
use crate::plan::Plan;
use crate::targets::for_search;
use crate::twins::{held_out_together, joined, refuse_uniform, repeats};
use crate::{ClassWeight, Error, Host, Networks, Options, Rule, Targets, Task, search};

/// With fewer twins than this share of the networks, parting them cannot move a score by much.
const MANY_TWINS: f64 = 0.02;

/// A method that is ready to be tested.
pub(super) struct Entrant {
    pub key: &'static str,
    pub plan: Plan,
    /// `None` if its rule is searched for in each half of the folds.
    pub prepared: Option<Prepared>,
    /// Each network's first twin.
    pub twins: Vec<usize>,
}

/// Each target's answers in each fold, and the rules that were searched for.
type Outcome = (Vec<Vec<FoldAnswers>>, Vec<Rule>);

pub(super) struct Trial<'a> {
    /// `None` for a table of features.
    pub networks: Option<&'a dyn Networks>,
    pub targets: &'a Targets,
    pub protocol: &'a Protocol,
    pub options: &'a Options,
    pub host: &'a dyn Host,
}

impl Entrant {
    pub fn new(
        key: &'static str,
        plan: Plan,
        rows: &dyn Rows,
        targets: &Targets,
    ) -> Result<Self, Error> {
        let prepared = Prepared::new(rows, &plan.learner, &targets.values()[0])?;
        Ok(Self { key, plan, twins: prepared.twins(), prepared: Some(prepared) })
    }
}

impl Trial<'_> {
    pub fn run(&self, names: Vec<String>, entrants: &[Entrant]) -> Result<Study, Error> {
        let Self { protocol, options, host, .. } = *self;
        let targets = self.targets.values();
        refuse_uniform(&entrants[0].twins, targets, &entrants[0].plan.title())?;
        // A later method that sees nothing can only guess, and must not spoil the others' folds.
        let twins = entrants.iter().map(|entrant| entrant.twins.clone());
        let twins: Vec<_> = twins.filter(|twins| twins.iter().any(|&first| first > 0)).collect();
        let twins = joined(&twins, None)?;
        let (groups, strays) = match protocol.grouping {
            Grouping::Nothing => (None, None),
            _ => held_out_together(twins.as_deref(), protocol.groups(), protocol.folds)?,
        };
        let (groups, strays) = (groups.as_deref(), strays.filter(|_| protocol.given.is_none()));
        let folds = self.draw(protocol, &targets[0], groups, strays)?;
        refuse_untrained(&folds, self.targets)?;
        let score = match self.targets.task() {
            Task::Regress => Score::Rmse,
            _ if options.balances(targets) => Score::BalancedAccuracy,
            _ => Score::Accuracy,
        };
        let judge = Judge { score, targets, folds: &folds, groups, strays };

        let mut methods = Vec::new();
        let outcomes = self.answer(entrants, judge, Detail::Probabilities, host)?;
        for (entrant, outcome) in entrants.iter().zip(outcomes) {
            let assessment = self.assess(entrant, judge, outcome)?;
            methods.push(Assessment { p_value: self.p_value(entrant, judge)?, ..assessment });
        }
        let baselines = self.baselines(judge)?;
        let merit = |at: &usize| baselines[*at].estimate.merit();
        let strongest = (0..baselines.len()).rev().max_by(|a, b| merit(a).total_cmp(&merit(b)));
        let strongest_baseline = strongest.unwrap_or(0);
        Ok(Study {
            names,
            targets: self.targets.clone(),
            protocol: protocol.clone(),
            seed: options.seed,
            score,
            lead: methods[0].estimate.lead_over(&baselines[strongest_baseline].estimate, groups),
            methods,
            baselines,
            strongest_baseline,
            twins: self.twins(&entrants[0], twins.as_deref(), judge)?,
            duplicates: None,
            groups: groups.map(Vec::from),
            folds,
        })
    }

    /// The `protocol`'s folds. Where `strays` are tested, their twins do not train, unless that
    /// would leave nothing to train on.
    fn draw(
        &self,
        protocol: &Protocol,
        target: &Target,
        groups: Option<&[usize]>,
        strays: Option<&[usize]>,
    ) -> Result<Folds, Error> {
        let folds = protocol.draw(target, groups, self.options)?;
        Ok(strays.and_then(|twins| folds.purged(twins)).unwrap_or(folds))
    }

    /// One weighting for all drawn folds, from the class sizes by which they were drawn. Near the
    /// limit of imbalance, just the folds that test a rare network would otherwise favour its class.
    fn class_weight(&self, target: &Target) -> ClassWeight {
        match (self.options.class_weight(), target.class_count()) {
            (ClassWeight::Auto, Some(count)) if self.protocol.given.is_none() => {
                let mut sizes = vec![0.0; count];
                (0..target.rows()).filter_map(|at| target.class(at)).for_each(|k| sizes[k] += 1.0);
                ClassWeight::Auto
                    .of_classes(&sizes)
                    .map_or(ClassWeight::None, |_| ClassWeight::Balanced)
            }
            (weight, _) => weight,
        }
    }

    /// Trains and tests each of `entrants` in the `judge`'s folds.
    fn answer(
        &self,
        entrants: &[Entrant],
        Judge { targets, folds, groups, .. }: Judge,
        detail: Detail,
        host: &dyn Host,
    ) -> Result<Vec<Outcome>, Error> {
        let weights: Vec<_> = targets.iter().map(|target| self.class_weight(target)).collect();
        let answer = |prepared: &Prepared, folds: &Folds, detail| -> Result<Vec<_>, Error> {
            host.begin("Cross-validating", folds.len() * targets.len());
            let (mut answers, progress) = (Vec::new(), || host.advance(1));
            for alike in weights.chunk_by(|a, b| a == b) {
                let training =
                    Training { groups, class_weight: alike[0].clone(), sample_weights: None };
                let own = &targets[answers.len()..][..alike.len()];
                answers.extend(answer_folds(prepared, own, folds, &training, detail, &progress)?);
            }
            Ok(answers)
        };
        let searched = entrants.iter().filter(|entrant| entrant.prepared.is_none());
        let searched: Vec<_> = searched.map(|entrant| &entrant.plan).collect();
        let mut found = Vec::new().into_iter();
        if let Some(networks) = self.networks.filter(|_| !searched.is_empty()) {
            let descriptors: Vec<_> =
                searched.iter().map(|plan| plan.descriptors[0].clone()).collect();
            let test = |index: usize, rows: &dyn Rows, folds: &Folds| -> Result<_, Error> {
                let prepared = Prepared::new(rows, &searched[index].learner, &targets[0])?;
                answer(&prepared, folds, detail).map(|mut answers| answers.swap_remove(0))
            };
            let classes = for_search(targets)?;
            found = search::test_searched(
                networks,
                &classes,
                folds,
                &descriptors,
                self.options,
                host,
                &test,
            )?
            .into_iter();
        }
        let outcome = |entrant: &Entrant| match &entrant.prepared {
            Some(prepared) => Ok((answer(prepared, folds, detail)?, Vec::new())),
            None => {
                Ok(found.next().map(|(rules, answers)| (vec![answers], rules)).unwrap_or_default())
            }
        };
        entrants.iter().map(outcome).collect()
    }

    fn assess(
        &self,
        entrant: &Entrant,
        judge: Judge,
        outcome: Outcome,
    ) -> Result<Assessment, Error> {
        let (Entrant { key, plan, .. }, (answers, mut rules)) = (entrant, outcome);
        let folds = || answers.iter().flatten();
        let stop = folds().map(|fold| fold.stop).max().unwrap_or_default();
        note_inexact(self.host, folds().filter_map(|fold| fold.approximation).max(), stop);
        let mut candidates: Vec<usize> = folds().map(|fold| fold.candidate).collect();
        candidates.sort_unstable();
        let mut counts: Vec<_> =
            candidates.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect();
        counts.sort_by_key(|&(_, count)| Reverse(count));

        let (mut title, mut descriptors) = (plan.title(), plan.descriptors_of(&[counts[0].0]));
        let own_rule =
            descriptors.first().and_then(|first| first.evolution()).map(|runs| runs.rule);
        if let Some((&found, stand_in)) = rules.first().zip(own_rule) {
            let all: Vec<_> = rules.iter().map(Rule::to_string).collect();
            title = title.replace(&stand_in.to_string(), &format!("auto ({})", all.join(" and ")));
            descriptors[0] = descriptors[0].clone().with_rule(found);
        } else {
            rules.extend(own_rule);
        }
        let choices = counts.into_iter().filter_map(|(at, count)| Some((plan.choice(at)?, count)));
        let assessment = judge.assess(key, title, answers)?;
        Ok(Assessment { descriptors, rules, choices: choices.collect(), ..assessment })
    }

    fn baselines(&self, judge: Judge) -> Result<Vec<Assessment>, Error> {
        let Judge { targets, folds, score, .. } = judge;
        let (key, title) = if score == Score::Rmse {
            ("mean", "mean")
        } else {
            ("majority_class", "majority class")
        };
        let constant = targets.iter().map(|target| constant_baseline(target, folds)).collect();
        let mut baselines = vec![judge.assess(key, title.into(), constant)?];
        if let Some(networks) = self.networks {
            let by_size =
                |target| size_baseline(networks, target, folds, &self.class_weight(target));
            let answers = targets.iter().map(by_size).collect::<Result<_, _>>()?;
            baselines.push(judge.assess(
                "size_only",
                "size only (nodes and edges)".into(),
                answers,
            )?);
        }
        Ok(baselines)
    }

    /// The score of one repeat, from the drawing of its folds on.
    fn score_once(
        &self,
        entrant: &Entrant,
        once: &Protocol,
        judge: Judge,
    ) -> Result<Estimate, Error> {
        let folds = self.draw(once, &judge.targets[0], judge.groups, judge.strays)?;
        let (judge, host) = (Judge { folds: &folds, ..judge }, Quiet(self.host));
        let outcomes = self.answer(std::slice::from_ref(entrant), judge, Detail::Scores, &host)?;
        Ok(judge.estimate(&outcomes[0].0))
    }

    fn p_value(&self, entrant: &Entrant, judge: Judge) -> Result<Option<f64>, Error> {
        let (count, once) = (self.protocol.permutations, self.protocol.once());
        if count == 0 {
            return Ok(None);
        }
        self.host.begin("Shuffling the targets", count + 1);
        let merit = |targets: &[Target]| {
            let estimate = self.score_once(entrant, &once, Judge { targets, ..judge })?;
            advance(self.host, 1).map(|()| estimate.merit())
        };
        permutation_p_value(judge.targets, judge.groups, count, self.options.seed, merit).map(Some)
    }

    fn twins(
        &self,
        first: &Entrant,
        twins: Option<&[usize]>,
        judge: Judge,
    ) -> Result<Twins, Error> {
        let (protocol, count) = (self.protocol, judge.folds.samples());
        let may_leak = protocol.given.is_some() || protocol.grouping == Grouping::Nothing;
        let Some(twins) = twins else {
            return Ok(Twins { leaked: may_leak.then_some(0), ..Twins::default() });
        };
        let mut order = Vec::from_iter(0..count);
        order.sort_by_key(|&network| twins[network]);
        let sets = order.chunk_by(|&a, &b| twins[a] == twins[b]).filter(|set| set.len() > 1);
        let mut found = Twins { sets: sets.map(<[usize]>::to_vec).collect(), ..Twins::default() };
        if may_leak || judge.strays.is_some() {
            found.leaked = Some(leaked(twins, judge.folds));
        } else if repeats(twins) as f64 >= MANY_TWINS * count as f64 && first.prepared.is_some() {
            let groups = joined(&[], protocol.groups())?;
            // Named groups may hold all twins together already.
            if groups.as_deref() != judge.groups {
                let parted = Judge { groups: groups.as_deref(), ..judge };
                found.ungrouped_score =
                    Some(self.score_once(first, &protocol.once(), parted)?.value);
            }
        }
        Ok(found)
    }
}

/// Refuses a fold that tests a target of which no training network has a value.
fn refuse_untrained(folds: &Folds, targets: &Targets) -> Result<(), Error> {
    let each = targets.names().iter().zip(targets.values());
    for (name, target) in each.filter(|(_, target)| target.known().len() < target.rows()) {
        let has_value = |part: &[usize]| part.iter().any(|&at| target.value(at).is_some());
        if folds.iter().any(|(_, train, test)| has_value(test) && !has_value(&train)) {
            let cause =
                format!("a fold has no network to train on with a value of {:?}", name.name);
            return Err(Error::Data(cause));
        }
    }
    Ok(())
}

/// The networks that are tested, in the first repeat, while a twin of theirs trains.
fn leaked(twins: &[usize], folds: &Folds) -> usize {
    let mut has_leaked = vec![false; twins.len()];
    for (_, train, test) in folds.iter().take(folds.per_repeat()) {
        let mut trains = vec![false; twins.len()];
        train.iter().for_each(|&network| trains[twins[network]] = true);
        test.iter().for_each(|&network| has_leaked[network] |= trains[twins[network]]);
    }
    has_leaked.into_iter().filter(|&has| has).count()
}
