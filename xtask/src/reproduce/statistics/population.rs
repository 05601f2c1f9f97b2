//! Populations whose truth is known, and samples of them.

use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};

use anyhow::Result;
use llna::{Describer, Method, Options};
use llna_eval::metric::View;
use llna_eval::{
    Answer, ClassWeight, Detail, FoldAnswers, Folds, Learner, Predictor, Prepared, Rows, RowsError,
    Target, Training, answer_folds,
};
use llna_features::Bank;
use netgen::{Generator, Model, add_noise, derive_seed};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;

/// The columns of a cloud.
const WIDTH: usize = 16;
/// The networks that samples are drawn from, and their nodes.
const POOL: usize = 10_000;
const NODES: usize = 30;

#[derive(Clone, Copy)]
pub enum Source {
    /// Unit normal vectors. Each class is shifted this far along an axis of its own; a number is
    /// this multiple of the first column, plus unit noise.
    Clouds(f64),
    /// The bank's vectors of small-world networks with a share of their edges replaced. That share
    /// is the number, and its bands are the classes.
    Networks,
    /// The same vectors with targets that have nothing to do with them.
    ShuffledNetworks,
}

/// How rows belong together. A group's rows share a shift, half as large as their own noise.
#[derive(Clone, Copy)]
pub enum Groups {
    None,
    /// So many equal groups, each with all classes, as the sites of a study.
    Sites(usize),
    /// As `Sites`, each with its own signal, from none to twice the usual.
    Varying(usize),
    /// So many equal groups of one class each, as the scans of a subject.
    Subjects(usize),
    /// So many groups with all classes, whose sizes fall as 1, 1/2, 1/3, ….
    Unequal(usize),
}

#[derive(Clone, Copy)]
pub struct Population {
    pub source: Source,
    /// Each class's part of the rows; none for numbers.
    pub shares: &'static [usize],
    pub groups: Groups,
}

/// So many new rows.
#[derive(Clone, Copy)]
pub enum New {
    /// With the population's shares of the classes.
    Alike(usize),
    /// With equally many of each class.
    Even(usize),
}

pub struct Sample {
    rows: Vec<Arc<[f64]>>,
    pub target: Target,
    pub groups: Option<Vec<usize>>,
}

/// The networks' vectors, by ascending share of replaced edges.
fn pool() -> &'static [Arc<[f64]>] {
    static VECTORS: OnceLock<Vec<Arc<[f64]>>> = OnceLock::new();
    let describe = || -> Result<_> {
        let options = Options { methods: vec![Method::Bank], ..Options::default() };
        let describer = Describer::new(&[options.descriptor(&Vec::new())?])?;
        let generator = Generator::new("ws".parse::<Model>()?, NODES, 4.0)?;
        // Not in parallel: a thread that waits here could be handed work that needs the pool.
        let vector = |at: usize| {
            let seed = derive_seed(0, at as u64);
            let graph = add_noise(&generator.generate(seed), at as f64 / POOL as f64, seed)?;
            Ok(describer.describe(&graph)?.remove(0).into())
        };
        (0..POOL).map(vector).collect()
    };
    VECTORS.get_or_init(|| describe().expect("constant settings"))
}

impl Population {
    /// `work` on each of `runs` samples of `size` rows, given `new` rows of new groups too.
    pub fn each<T: Send>(
        &self,
        size: usize,
        new: New,
        runs: usize,
        seed: u64,
        work: impl Fn(&Sample, &Sample, u64) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let run = |run: usize| {
            let seed = derive_seed(derive_seed(seed, size as u64), run as u64);
            let mut draw = Draw::new(self, seed);
            let (count, shares) = match new {
                New::Alike(count) => (count, self.shares.to_vec()),
                New::Even(count) => (count, vec![1; self.shares.len()]),
            };
            work(&draw.sample(size, self.shares, false), &draw.sample(count, &shares, true), seed)
        };
        (0..runs).into_par_iter().map(run).collect()
    }

    pub fn has_signal(&self) -> bool {
        !matches!(self.source, Source::Clouds(0.0) | Source::ShuffledNetworks)
    }
}

struct Draw<'a> {
    population: &'a Population,
    rng: Xoshiro256PlusPlus,
    /// For each class, the pool's networks that are still free.
    free: Vec<Vec<usize>>,
}

impl<'a> Draw<'a> {
    fn new(population: &'a Population, seed: u64) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut order = match population.source {
            Source::Clouds(_) => Vec::new(),
            _ => Vec::from_iter(0..POOL),
        };
        if !population.has_signal() {
            order.shuffle(&mut rng);
        }
        let bands = order.chunks(POOL.div_ceil(population.shares.len().max(1)));
        let mut free: Vec<_> = bands.map(<[usize]>::to_vec).collect();
        free.iter_mut().for_each(|band| band.shuffle(&mut rng));
        Self { population, rng, free }
    }

    fn normal(&mut self, deviation: f64) -> Vec<f64> {
        (0..=WIDTH).map(|_| deviation * self.rng.sample::<f64, _>(StandardNormal)).collect()
    }

    /// Classes come in their exact shares. Each new row is of a group of its own.
    fn sample(&mut self, size: usize, shares: &[usize], is_new: bool) -> Sample {
        let Population { source, groups: kind, .. } = *self.population;
        let turns: Vec<_> = shares.iter().zip(0..).flat_map(|(&n, class)| vec![class; n]).collect();
        let group = |row: usize| match kind {
            Groups::Sites(count) | Groups::Varying(count) | Groups::Subjects(count) if !is_new => {
                row * count / size
            }
            Groups::Unequal(count) if !is_new => {
                (count as f64 + 1.0).powf(row as f64 / size as f64) as usize - 1
            }
            _ => row,
        };
        let groups: Vec<usize> = (0..size).map(group).collect();
        let (mut rows, mut classes, mut numbers) = (Vec::new(), Vec::new(), Vec::new());
        let (mut shift, mut strength) = (vec![0.0; WIDTH + 1], 1.0);
        for row in 0..size {
            let turn = if matches!(kind, Groups::Subjects(_)) { groups[row] } else { row };
            let class = turn.checked_rem(turns.len()).map(|turn| turns[turn]);
            classes.push(class);
            let Source::Clouds(signal) = source else {
                let at = self.free[class.unwrap_or(0)].pop().expect("a pool that is large enough");
                rows.push(pool()[at].clone());
                numbers.push(Some(at as f64 / POOL as f64));
                continue;
            };
            if !matches!(kind, Groups::None) && (row == 0 || groups[row] != groups[row - 1]) {
                shift = self.normal(0.5);
                if matches!(kind, Groups::Varying(_)) {
                    strength = 2.0 * self.rng.random::<f64>();
                }
            }
            let mut values = self.normal(1.0);
            values.iter_mut().zip(&shift).for_each(|(value, shift)| *value += shift);
            numbers.push(Some(signal * values[0] + values[WIDTH]));
            class.inspect(|&class| values[class] += strength * signal);
            rows.push(values[..WIDTH].into());
        }
        Sample {
            rows,
            target: if shares.is_empty() {
                Target::Numbers(numbers)
            } else {
                Target::Classes(classes)
            },
            groups: (!matches!(kind, Groups::None)).then_some(groups),
        }
    }
}

impl Sample {
    /// For the default learner.
    pub fn prepare(&self) -> Result<Prepared> {
        let learner = match self.target {
            Target::Classes(_) => Learner::Kernel { c: Bank::C, blocks: Vec::new() },
            Target::Numbers(_) => Learner::ridge(vec![View::Columns(0..self.width())]),
        };
        Ok(Prepared::new(self, &learner, &self.target)?)
    }

    fn training(&self) -> Training<'_> {
        let groups = self.groups.as_deref();
        Training { groups, class_weight: ClassWeight::Auto, sample_weights: None }
    }

    /// Cross-validates `target`, which is its own or a shuffle of it, in 10 folds.
    pub fn validate(
        &self,
        prepared: &Prepared,
        target: &Target,
        repeats: usize,
        seed: u64,
    ) -> Result<(Folds, Vec<FoldAnswers>)> {
        let folds = Folds::draw(&target.strata(), self.groups.as_deref(), 10, repeats, seed)?;
        let (targets, go_on) = (std::slice::from_ref(target), || ControlFlow::Continue(()));
        let mut answers =
            answer_folds(prepared, targets, &folds, &self.training(), Detail::Scores, &go_on)?;
        Ok((folds, answers.remove(0)))
    }

    /// Trains on all its rows, and answers for the `new` ones.
    pub fn answer(&self, prepared: Prepared, new: &Self) -> Result<Vec<Answer>> {
        let targets = std::slice::from_ref(&self.target);
        let predictor = Predictor::fit(self, prepared, targets, &self.training())?;
        Ok(predictor.infer(new, false)?.into_iter().flat_map(|one| one.answers).collect())
    }
}

impl Rows for Sample {
    fn len(&self) -> usize {
        self.rows.len()
    }

    fn width(&self) -> usize {
        self.rows[0].len()
    }

    fn fill(&self, indices: &[usize], out: &mut [f64]) -> Result<(), RowsError> {
        let rows = indices.iter().zip(out.chunks_mut(self.width()));
        rows.for_each(|(&row, out)| out.copy_from_slice(&self.rows[row]));
        Ok(())
    }
}
