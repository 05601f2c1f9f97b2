//! Ranking the scan's best rules with the whole descriptor, the SVM and several starts.

use std::ops::ControlFlow;

use llna_core::{Automaton, Rule, Starts};
use llna_eval::{Detail, Folds, Learner, Prepared, Target, Training, answer_folds};
use ndarray::Array2;
use rayon::prelude::*;

use super::{Search, Shard};
use crate::host::advance;
use crate::{Error, Evolution, Host};

/// The starts that each rule is tried from. None is the scan's, so luck there does not count twice.
const STARTS: std::ops::RangeInclusive<u64> = 1..=4;
const FOLDS: usize = 5;

/// The outcome of a search.
#[derive(Debug, Clone, PartialEq)]
pub struct Ranking {
    rules: Vec<RankedRule>,
    median: Rule,
}

/// How a shortlisted rule did on the selection. As the rules were chosen on those networks, these
/// figures lean high; [`Search::evaluate_outside`] gives a fair one.
#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize)]
pub struct RankedRule {
    /// The rule.
    pub rule: Rule,
    /// What the rules are ranked by, from 0 to 1: a cross-validated accuracy in which an answer
    /// counts by its distance from the SVM's boundary.
    pub score: f64,
    /// The plain cross-validated accuracy.
    pub accuracy: f64,
    /// The scan's cheap score, from 0 to 1.
    pub scan_score: f32,
}

impl Ranking {
    /// The shortlisted rules, best first; at least one.
    pub fn rules(&self) -> &[RankedRule] {
        &self.rules
    }

    /// The winner.
    pub fn best(&self) -> Rule {
        self.rules[0].rule
    }

    /// The candidate in the middle of the scan's order: what no search would give.
    pub fn median(&self) -> Rule {
        self.median
    }
}

impl Search {
    /// Ranks the best rules of `shards`, which must be all the finished parts of one scan.
    pub fn rank(&self, shards: &[Shard], host: &dyn Host) -> Result<Ranking, Error> {
        let mut scanned: Vec<_> = self.merge(shards)?.into_iter().zip(&self.rules).collect();
        scanned.par_sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(b.1)));
        let median = *scanned[scanned.len() / 2].1;
        scanned.truncate(self.shortlist);

        host.begin("Ranking the best rules", scanned.len());
        let prepare = |graph| (Automaton::new(graph), Starts::new(graph, self.evolution.seed));
        let networks: Vec<_> = self.graphs.par_iter().map(prepare).collect();
        let try_rule = |(scan_score, &rule)| {
            let (score, accuracy) = self.try_rule(rule, &networks)?;
            advance(host, 1).map(|()| RankedRule { rule, score, accuracy, scan_score })
        };
        let mut rules: Vec<_> =
            scanned.into_par_iter().with_max_len(1).map(try_rule).collect::<Result<_, _>>()?;
        rules.sort_by(|a, b| b.score.total_cmp(&a.score));
        Ok(Ranking { rules, median })
    }

    /// The rule's score and accuracy.
    fn try_rule(&self, rule: Rule, networks: &[(Automaton, Starts)]) -> Result<(f64, f64), Error> {
        let evolution = Evolution { rule, ..self.evolution };
        let (mut credit, mut right) = (0.0, 0);
        let (targets, training) = ([Target::classes(&self.classes)], Training::default());
        for start in STARTS {
            let mut rows = Vec::new();
            for (graph, (automaton, starts)) in self.graphs.iter().zip(networks) {
                rows.extend(evolution.measure(
                    graph,
                    automaton,
                    &starts.deal(start),
                    &[&self.measure],
                )?);
            }
            let features = Array2::from_shape_fn((rows.len(), rows[0].len()), |(i, j)| rows[i][j]);
            let folds =
                Folds::stratified(&self.classes, FOLDS, 1, evolution.seed.wrapping_add(start))?;
            let prepared = Prepared::new(&features, &Learner::linear(), &targets[0])?;
            let go_on = || ControlFlow::Continue(());
            for fold in
                &answer_folds(&prepared, &targets, &folds, &training, Detail::Scores, &go_on)?[0]
            {
                let scores =
                    fold.answers.scores.chunks(fold.answers.scores.len() / fold.rows.len());
                for ((&row, &answer), scores) in
                    fold.rows.iter().zip(&fold.answers.classes).zip(scores)
                {
                    right += usize::from(answer == self.classes[row]);
                    credit += 0.5 + 0.5 * scores[self.classes[row]].clamp(-1.0, 1.0);
                }
            }
        }
        let tests = (STARTS.count() * self.graphs.len()) as f64;
        Ok((credit / tests, right as f64 / tests))
    }
}
