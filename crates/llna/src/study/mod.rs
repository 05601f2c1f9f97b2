//! Evaluating methods as a reviewer would want: on folds that cannot leak, beside baselines, with
//! intervals and, if asked, a permutation test.

mod assessment;
mod baselines;
mod json;
mod protocol;
mod run;
mod trial;

pub use assessment::{Assessment, Figures};
pub use baselines::{constant_baseline, size_baseline};
use llna_eval::{Folds, Lead, Score};
pub use protocol::{Grouping, Protocol};

use crate::Targets;

/// The outcome of an evaluation.
#[derive(Debug, Clone, PartialEq)]
pub struct Study {
    /// Each network's name.
    pub names: Vec<String>,
    /// What was predicted.
    pub targets: Targets,
    /// How the networks were to be split.
    pub protocol: Protocol,
    /// How they were split.
    pub folds: Folds,
    /// For each network, the first of those that belong with it as twins or by their group; `None`
    /// if each stands alone.
    pub groups: Option<Vec<usize>>,
    /// The seed.
    pub seed: u64,
    /// The headline score: balanced accuracy where a class is rare, RMSE for numbers.
    pub score: Score,
    /// Each method that was asked for; at least one.
    pub methods: Vec<Assessment>,
    /// The constant answer and, for networks, the answer from size alone.
    pub baselines: Vec<Assessment>,
    /// The index of the best baseline.
    pub strongest_baseline: usize,
    /// The first method's lead over that.
    pub lead: Lead,
    /// The networks that a method cannot tell apart.
    pub twins: Twins,
    /// The networks whose topology repeats an earlier one's; unknown for a table of features.
    pub duplicates: Option<usize>,
}

/// Networks that a method cannot tell apart.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Twins {
    /// Each set of two or more, ascending.
    pub sets: Vec<Vec<usize>>,
    /// Where the folds were not drawn to keep them together: the tested networks that had a twin
    /// in training.
    pub leaked: Option<usize>,
    /// Where they are many: the first method's score in one repeat of folds that part them.
    pub ungrouped_score: Option<f64>,
}

impl Study {
    /// Whether the first method is ahead of the strongest baseline, beyond chance.
    pub fn has_lead(&self) -> bool {
        self.lead.interval[0] > 0.0
    }

    /// The classes of the target at `index` that no fold both trains on and tests, though some
    /// fold tests them: those of one network, or of one group.
    pub fn unlearnt_classes(&self, index: usize) -> Vec<&str> {
        let (target, names) = (&self.targets.values()[index], &self.targets.names()[index].classes);
        let present = |networks: &[usize]| {
            let mut present = vec![false; names.len()];
            networks.iter().filter_map(|&at| target.class(at)).for_each(|k| present[k] = true);
            present
        };
        let [mut tested, mut learnt] = [(); 2].map(|()| vec![false; names.len()]);
        for (_, train, test) in self.folds.iter().take(self.folds.per_repeat()) {
            for (class, (tests, trains)) in
                present(test).into_iter().zip(present(&train)).enumerate()
            {
                tested[class] |= tests;
                learnt[class] |= tests && trains;
            }
        }
        (0..names.len()).filter(|&k| tested[k] && !learnt[k]).map(|k| &*names[k]).collect()
    }
}
