//! Which samples each fold tests.

use std::cmp::Reverse;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::EvalError;
use crate::error::expect_count;
use crate::learner::class_sizes;

/// The most samples times repeats.
const MAX_TESTS: usize = 1 << 28;

/// Splits of the samples into a test part and a training part, which is all the rest.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Folds {
    samples: usize,
    per_repeat: usize,
    /// Each fold's test samples, ascending; repeat after repeat.
    tests: Vec<Vec<usize>>,
}

impl Folds {
    /// Folds that share out every class evenly and test each sample once a repeat.
    ///
    /// A class may be smaller than `folds`. With fewer samples than `folds`, each is its own fold.
    pub fn stratified(
        classes: &[usize],
        folds: usize,
        repeats: usize,
        seed: u64,
    ) -> Result<Self, EvalError> {
        class_sizes(classes)?;
        let mut order: Vec<usize> = (0..classes.len()).collect();
        Self::dealt(classes.len(), folds.min(classes.len()), repeats, seed, |tests, rng| {
            order.shuffle(rng);
            order.sort_by_key(|&sample| classes[sample]);
            for (turn, &sample) in order.iter().enumerate() {
                tests[turn % tests.len()].push(sample);
            }
        })
    }

    /// Folds that keep the samples of a group together, and are as stratified as that allows.
    ///
    /// `groups` gives each sample's group. With fewer groups than `folds`, each is its own fold.
    pub fn grouped(
        classes: &[usize],
        groups: &[usize],
        folds: usize,
        repeats: usize,
        seed: u64,
    ) -> Result<Self, EvalError> {
        expect_count("group entries", classes.len(), groups.len())?;
        let sizes = class_sizes(classes)?;
        let mut order: Vec<usize> = (0..classes.len()).collect();
        order.sort_by_key(|&sample| groups[sample]);
        let mut members: Vec<&[usize]> = order.chunk_by(|&a, &b| groups[a] == groups[b]).collect();
        if members.len() < 2 {
            return Err(EvalError::parameter("the number of groups", "at least 2", members.len()));
        }
        // The folds then depend on who belongs together, not on how the groups are numbered.
        members.sort_by_key(|group| group[0]);
        Self::dealt(classes.len(), folds.min(members.len()), repeats, seed, |tests, rng| {
            // Large groups go first, while they can still be balanced. Sorting by size only
            // roughly leaves the repeats room to differ.
            members.shuffle(rng);
            members.sort_by_key(|group| Reverse(group.len().ilog2()));
            let mut shares = vec![vec![0.0; sizes.len()]; tests.len()];
            for group in &members {
                let crowding = |fold: usize| -> (f64, usize) {
                    let shares = group.iter().map(|&sample| shares[fold][classes[sample]]);
                    (shares.sum(), tests[fold].len())
                };
                let fold = (1..tests.len()).fold(0, |best, fold| {
                    if crowding(fold) < crowding(best) { fold } else { best }
                });
                for &sample in *group {
                    shares[fold][classes[sample]] += 1.0 / sizes[classes[sample]] as f64;
                    tests[fold].push(sample);
                }
            }
        })
    }

    /// One repeat of the given test parts, as indices below `samples`. They may overlap each other
    /// and need not cover every sample.
    pub fn given(samples: usize, mut tests: Vec<Vec<usize>>) -> Result<Self, EvalError> {
        if tests.is_empty() {
            return Err(EvalError::parameter("the number of splits", "at least 1", 0));
        }
        for (split, test) in tests.iter_mut().enumerate() {
            test.sort_unstable();
            let cause = match (test.last(), test.windows(2).find(|pair| pair[0] == pair[1])) {
                (None, _) => "tests no sample".to_owned(),
                (Some(&last), _) if last >= samples => {
                    format!("names sample {last}, but the {samples} samples count from 0")
                }
                (_, Some(pair)) => format!("names sample {} twice", pair[0]),
                _ if test.len() == samples => "leaves no sample to train on".to_owned(),
                _ => continue,
            };
            return Err(EvalError::BadSplit { split, cause });
        }
        Ok(Self { samples, per_repeat: tests.len(), tests })
    }

    /// As [`Folds::given`], for several repeats with equally many test parts.
    pub fn given_repeats(samples: usize, repeats: Vec<Vec<Vec<usize>>>) -> Result<Self, EvalError> {
        let per_repeat = repeats.first().map_or(0, Vec::len);
        for tests in &repeats {
            expect_count("splits in each repeat", per_repeat, tests.len())?;
        }
        Ok(Self { per_repeat, ..Self::given(samples, repeats.concat())? })
    }

    /// Has `deal` share out the samples once a repeat.
    fn dealt(
        samples: usize,
        per_repeat: usize,
        repeats: usize,
        seed: u64,
        mut deal: impl FnMut(&mut [Vec<usize>], &mut Xoshiro256PlusPlus),
    ) -> Result<Self, EvalError> {
        if per_repeat < 2 {
            return Err(EvalError::parameter("the number of folds", "at least 2", per_repeat));
        }
        let most = (MAX_TESTS / samples).clamp(1, 100_000);
        if !(1..=most).contains(&repeats) {
            let range = format!("from 1 to {most}");
            return Err(EvalError::parameter("the number of repeats", range, repeats));
        }
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut tests = vec![Vec::new(); per_repeat * repeats];
        for repeat in tests.chunks_mut(per_repeat) {
            deal(repeat, &mut rng);
            repeat.iter_mut().for_each(|test| test.sort_unstable());
        }
        Ok(Self { samples, per_repeat, tests })
    }

    /// The number of samples that the folds split.
    pub fn samples(&self) -> usize {
        self.samples
    }

    /// The number of folds in all repeats together. It is never 0.
    #[expect(clippy::len_without_is_empty)]
    pub fn len(&self) -> usize {
        self.tests.len()
    }

    /// The number of folds in one repeat.
    pub fn per_repeat(&self) -> usize {
        self.per_repeat
    }

    /// The number of repeats.
    pub fn repeats(&self) -> usize {
        self.tests.len() / self.per_repeat
    }

    /// Each fold's test samples, ascending.
    pub fn tests(&self) -> &[Vec<usize>] {
        &self.tests
    }

    /// Each fold as `(repeat, train, test)`, with the samples ascending.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (usize, Vec<usize>, &[usize])> {
        self.tests.iter().enumerate().map(|(fold, test)| {
            let mut tested = test.iter().peekable();
            let train = (0..self.samples).filter(|sample| tested.next_if_eq(&sample).is_none());
            (fold / self.per_repeat, train.collect(), test.as_slice())
        })
    }
}
