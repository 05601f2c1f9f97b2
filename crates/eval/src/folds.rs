//! Which samples each fold tests.

use std::cmp::Reverse;
use std::ops::Range;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::EvalError;
use crate::error::expect_count;
use crate::limits::MAX_CLASSES;
use crate::targets::class_sizes;

/// The most samples times repeats.
const MAX_TESTS: usize = 1 << 28;

/// One division of the samples.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Split {
    /// The samples that are tested.
    pub test: Vec<usize>,
    /// The samples that train; by default all the rest.
    pub train: Option<Vec<usize>>,
}

/// Splits of the samples into a test part and a training part.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Folds {
    samples: usize,
    per_repeat: usize,
    /// Each fold's test samples, ascending; repeat after repeat.
    tests: Vec<Vec<usize>>,
    /// Each fold's training samples, ascending, where they are not all the rest.
    trains: Vec<Option<Vec<usize>>>,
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
        class_sizes(classes.iter().copied())?;
        Self::draw(classes, None, folds, repeats, seed)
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
        class_sizes(classes.iter().copied())?;
        Self::draw(classes, Some(groups), folds, repeats, seed)
    }

    /// [`Folds::stratified`] or [`Folds::grouped`] for any [strata](crate::Target::strata), even one.
    pub fn draw(
        strata: &[usize],
        groups: Option<&[usize]>,
        folds: usize,
        repeats: usize,
        seed: u64,
    ) -> Result<Self, EvalError> {
        let mut order: Vec<usize> = (0..strata.len()).collect();
        let Some(groups) = groups else {
            return Self::dealt(
                strata.len(),
                folds.min(strata.len()),
                repeats,
                seed,
                |tests, rng| {
                    order.shuffle(rng);
                    order.sort_by_key(|&sample| strata[sample]);
                    for (turn, &sample) in order.iter().enumerate() {
                        tests[turn % tests.len()].push(sample);
                    }
                },
            );
        };
        expect_count("group entries", strata.len(), groups.len())?;
        let mut sizes = match strata.iter().copied().max().unwrap_or(0) {
            last @ ..=MAX_CLASSES => vec![0; last + 1],
            last => return Err(EvalError::TooManyClasses(last)),
        };
        strata.iter().for_each(|&stratum| sizes[stratum] += 1usize);
        order.sort_by_key(|&sample| groups[sample]);
        let mut members: Vec<&[usize]> = order.chunk_by(|&a, &b| groups[a] == groups[b]).collect();
        if members.len() < 2 {
            return Err(EvalError::parameter("the number of groups", "at least 2", members.len()));
        }
        // The folds then depend on who belongs together, not on how the groups are numbered.
        members.sort_by_key(|group| group[0]);
        Self::dealt(strata.len(), folds.min(members.len()), repeats, seed, |tests, rng| {
            // Large groups go first, while they can still be balanced. Sorting by size only
            // roughly leaves the repeats room to differ.
            members.shuffle(rng);
            members.sort_by_key(|group| Reverse(group.len().ilog2()));
            let mut shares = vec![vec![0.0; sizes.len()]; tests.len()];
            for group in &members {
                let crowding = |fold: usize| -> (f64, usize) {
                    let shares = group.iter().map(|&sample| shares[fold][strata[sample]]);
                    (shares.sum(), tests[fold].len())
                };
                let fold = (1..tests.len()).fold(0, |best, fold| {
                    if crowding(fold) < crowding(best) { fold } else { best }
                });
                for &sample in *group {
                    shares[fold][strata[sample]] += 1.0 / sizes[strata[sample]] as f64;
                    tests[fold].push(sample);
                }
            }
        })
    }

    /// One repeat of the given test parts, as indices below `samples`. They may overlap each other
    /// and need not cover every sample.
    pub fn given(samples: usize, tests: Vec<Vec<usize>>) -> Result<Self, EvalError> {
        Self::from_splits(samples, tests.into_iter().map(|test| Split { test, train: None }))
    }

    /// As [`Folds::given`], for splits that may list their training samples too.
    pub fn from_splits(
        samples: usize,
        splits: impl IntoIterator<Item = Split>,
    ) -> Result<Self, EvalError> {
        let (mut tests, mut trains) = (Vec::new(), Vec::new());
        for (split, Split { mut test, mut train }) in splits.into_iter().enumerate() {
            test.sort_unstable();
            train.iter_mut().for_each(|train| train.sort_unstable());
            let mut all = [&test[..], train.as_deref().unwrap_or_default()].concat();
            all.sort_unstable();
            let cause = match (all.last(), all.windows(2).find(|pair| pair[0] == pair[1])) {
                _ if test.is_empty() => "tests no sample".to_owned(),
                (Some(&last), _) if last >= samples => {
                    format!("names sample {last}, but the {samples} samples count from 0")
                }
                (_, Some(pair)) => format!("names sample {} twice", pair[0]),
                _ if train.as_ref().map_or(test.len() == samples, Vec::is_empty) => {
                    "leaves no sample to train on".to_owned()
                }
                _ => {
                    tests.push(test);
                    trains.push(train);
                    continue;
                }
            };
            return Err(EvalError::BadSplit { split, cause });
        }
        if tests.is_empty() {
            return Err(EvalError::parameter("the number of splits", "at least 1", 0));
        }
        Ok(Self { samples, per_repeat: tests.len(), tests, trains })
    }

    /// As [`Folds::given`], for several repeats with equally many test parts.
    pub fn given_repeats(samples: usize, repeats: Vec<Vec<Vec<usize>>>) -> Result<Self, EvalError> {
        let per_repeat = repeats.first().map_or(0, Vec::len);
        for tests in &repeats {
            expect_count("splits in each repeat", per_repeat, tests.len())?;
        }
        Ok(Self { per_repeat, ..Self::given(samples, repeats.concat())? })
    }

    /// Checks that so many `samples` can be dealt into `folds` folds, `repeats` times.
    pub fn check_counts(samples: usize, folds: usize, repeats: usize) -> Result<(), EvalError> {
        if folds.min(samples) < 2 {
            return Err(EvalError::parameter(
                "the number of folds",
                "at least 2",
                folds.min(samples),
            ));
        }
        let most = (MAX_TESTS / samples).clamp(1, 100_000);
        if !(1..=most).contains(&repeats) {
            let range = format!("from 1 to {most}");
            return Err(EvalError::parameter("the number of repeats", range, repeats));
        }
        Ok(())
    }

    /// Has `deal` share out the samples once a repeat.
    fn dealt(
        samples: usize,
        per_repeat: usize,
        repeats: usize,
        seed: u64,
        mut deal: impl FnMut(&mut [Vec<usize>], &mut Xoshiro256PlusPlus),
    ) -> Result<Self, EvalError> {
        Self::check_counts(samples, per_repeat, repeats)?;
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut tests = vec![Vec::new(); per_repeat * repeats];
        for repeat in tests.chunks_mut(per_repeat) {
            deal(repeat, &mut rng);
            repeat.iter_mut().for_each(|test| test.sort_unstable());
        }
        Ok(Self { samples, per_repeat, trains: vec![None; tests.len()], tests })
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

    /// The training samples of `fold`, which is below [`Folds::len`], ascending.
    pub fn training(&self, fold: usize) -> Vec<usize> {
        self.trains[fold].clone().unwrap_or_else(|| {
            let mut tested = self.tests[fold].iter().peekable();
            (0..self.samples).filter(|sample| tested.next_if_eq(&sample).is_none()).collect()
        })
    }

    /// Each fold as `(repeat, train, test)`, with the samples ascending.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (usize, Vec<usize>, &[usize])> {
        let folds = self.tests.iter().enumerate();
        folds.map(|(fold, test)| (fold / self.per_repeat, self.training(fold), test.as_slice()))
    }

    /// The folds at `places` within each repeat, of which there must be one.
    pub fn within(&self, places: Range<usize>) -> Result<Self, EvalError> {
        let per_repeat = (0..self.per_repeat).filter(|at| places.contains(at)).count();
        let kept = (0..self.len()).filter(|at| places.contains(&(at % self.per_repeat)));
        let split =
            |at: usize| Split { test: self.tests[at].clone(), train: self.trains[at].clone() };
        Ok(Self { per_repeat, ..Self::from_splits(self.samples, kept.map(split))? })
    }

    /// The same tests, without training on any sample that is of one of the `kinds` with a tested
    /// one. `kinds` has a number below the samples' for each. `None` if a fold would not train.
    pub fn purged(&self, kinds: &[usize]) -> Option<Self> {
        let purge = |(_, mut train, test): (usize, Vec<usize>, &[usize])| {
            let mut is_tested = vec![false; self.samples];
            for &sample in test {
                *is_tested.get_mut(*kinds.get(sample)?)? = true;
            }
            let is_clean =
                |&at: &usize| kinds.get(at).and_then(|&kind| is_tested.get(kind)) == Some(&false);
            train.retain(is_clean);
            (!train.is_empty()).then_some(Some(train))
        };
        let trains = self.iter().map(purge).collect::<Option<_>>()?;
        Some(Self { tests: self.tests.clone(), trains, ..*self })
    }

    /// The first repeat alone.
    pub fn first_repeat(&self) -> Self {
        let (tests, trains) =
            (self.tests[..self.per_repeat].into(), self.trains[..self.per_repeat].into());
        Self { tests, trains, ..*self }
    }

    /// The training samples of `fold`, where they are not all that it does not test.
    pub(crate) fn listed_training(&self, fold: usize) -> Option<&[usize]> {
        self.trains[fold].as_deref()
    }

    /// The same folds of the samples in `kept`, which ascend, numbered afresh. Parts may be empty.
    pub(crate) fn among(&self, kept: &[usize]) -> Self {
        let mut places = vec![None; self.samples];
        kept.iter().enumerate().for_each(|(place, &sample)| places[sample] = Some(place));
        let renumber = |part: &Vec<usize>| part.iter().filter_map(|&at| places[at]).collect();
        Self {
            samples: kept.len(),
            per_repeat: self.per_repeat,
            tests: self.tests.iter().map(renumber).collect(),
            trains: self.trains.iter().map(|train| train.as_ref().map(renumber)).collect(),
        }
    }
}
