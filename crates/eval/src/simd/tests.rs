//! Every instruction set that this CPU has, against plain loops and against each other.

use std::cell::Cell;
use std::fmt::Debug;

use fearless_simd::{Level, f32x16, prelude::*};
use ndarray::Array2;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{decay, integer_products, vectorized};
use crate::matrix::Matrix;
use crate::{Classifier, Learner};

thread_local! {
    pub static LEVEL: Cell<Option<Level>> = const { Cell::new(None) };
}

/// Runs `work` with each instruction set, and gives the result on which they all agree.
fn on_every_level<T: PartialEq + Debug + Send>(work: impl Fn() -> T + Sync) -> T {
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_mut))]
    let mut levels = vec![Level::new(), Level::baseline()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(Level::new().as_avx2().map(Level::Avx2));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let results = levels.into_iter().map(|level| {
        pool.install(|| {
            LEVEL.set(Some(level));
            work()
        })
    });
    results.reduce(|first, other| (assert_eq!(first, other), first).1).unwrap()
}

#[test]
fn products_equal_plain_sums_for_every_shape_of_tile() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut rows = Matrix::<i16>::zeros(120, 70);
    rows.flat_mut().fill_with(|| rng.random_range(-3000..3000));
    for (left, right) in (1..=13)
        .chain([16, 17, 40, 64, 81])
        .flat_map(|left| (1..=9).chain([24, 29]).map(move |right| (left, right)))
    {
        let (left, right) = (rows.select(0..left), rows.select(13..13 + right));
        let actual = on_every_level(|| {
            let mut out = vec![0; left.len() * right.len()];
            integer_products(&left, &right, &mut out, right.len());
            out
        });
        let dot = |a: &[i16], b: &[i16]| a.iter().zip(b).map(|(&a, &b)| a as i32 * b as i32).sum();
        let expected = left.iter().flat_map(|a| right.iter().map(|b| dot(a, b)));
        assert_eq!(actual, expected.collect::<Vec<i32>>());
    }
}

#[test]
fn decay_is_the_exponential() {
    let inputs = || (0..3000).map(|step| step as f32 / 100.0);
    let values: Vec<f32> = on_every_level(|| {
        inputs().map(|x| vectorized!(simd => decay(simd, f32x16::splat(simd, x))[0])).collect()
    });
    assert_eq!(values[0], 1.0);
    for (x, value) in inputs().map(f64::from).zip(values) {
        assert!((f64::from(value) * x.exp() - 1.0).abs() < 3e-7 + 1e-7 * x);
    }
}

#[test]
fn classifiers_are_the_same_to_the_bit() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for (count, width) in [(120, 50), (900, 5)] {
        let classes: Vec<usize> = (0..count).map(|row| row % 3).collect();
        let rows = Array2::from_shape_fn((count, width), |(row, _)| {
            rng.random::<f64>() + 0.1 * classes[row] as f64
        });
        for learner in [Learner::linear(), Learner::Kernel { c: 10.0, blocks: vec![0..2, 2..5] }] {
            on_every_level(|| {
                Classifier::fit(&rows, &classes, &learner).unwrap().predict(&rows).unwrap()
            });
        }
    }
}
