//! Weighted draws in constant time, for weights of any size.

use rand::RngExt;

use crate::random::Random;

/// A weight of `fraction` × 2^`exponent`, which unlike a float never overflows.
#[derive(Clone, Copy)]
pub(crate) struct Weight {
    exponent: i64,
    /// Above ½ and at most 1.
    fraction: f64,
}

impl Weight {
    /// The weight 2^`log2`. Infinite ones outweigh all others and equal each other.
    pub(crate) fn from_log2(log2: f64) -> Self {
        let log2 = log2.clamp(-1e15, 1e15);
        Self { exponent: log2.ceil() as i64, fraction: libm::exp2(log2 - log2.ceil()) }
    }
}

/// The items whose weights share an exponent, each with its weight's fraction.
struct Octave<T> {
    exponent: i64,
    items: Vec<(T, f64)>,
}

/// Draws an octave as if its items all had its highest weight, then an item of it, which is
/// accepted by its fraction: more than half of the time.
pub(crate) struct Urn<T> {
    /// Ascending, and none empty.
    octaves: Vec<Octave<T>>,
}

impl<T> Urn<T> {
    /// Items this many octaves below the heaviest weigh, all together, less than a float resolves.
    const DEPTH: i64 = 96;

    pub(crate) fn new() -> Self {
        Self { octaves: Vec::new() }
    }

    pub(crate) fn put(&mut self, item: T, Weight { exponent, fraction }: Weight) {
        match self.octaves.binary_search_by_key(&exponent, |octave| octave.exponent) {
            Ok(at) => self.octaves[at].items.push((item, fraction)),
            Err(at) => self.octaves.insert(at, Octave { exponent, items: vec![(item, fraction)] }),
        }
    }

    /// Removes a random item, with probability proportional to its weight.
    pub(crate) fn take(&mut self, random: &mut Random) -> Option<T> {
        let top = self.octaves.last()?.exponent;
        let first = self.octaves.partition_point(|octave| octave.exponent <= top - Self::DEPTH);
        let mass = |octave: &Octave<T>| {
            let power_of_two = f64::from_bits(((1023 + octave.exponent - top) as u64) << 52);
            octave.items.len() as f64 * power_of_two
        };
        let total: f64 = self.octaves[first..].iter().map(mass).sum();
        loop {
            let mut rest = random.random::<f64>() * total;
            let mut at = first;
            // Counting the octaves that lie before the draw needs no unpredictable branch.
            for octave in &self.octaves[first..self.octaves.len() - 1] {
                rest -= mass(octave);
                at += usize::from(rest >= 0.0);
            }
            let items = &mut self.octaves[at].items;
            let index = random.random_range(0..items.len() as u32) as usize;
            if random.random::<f64>() < items[index].1 {
                let (item, _) = items.swap_remove(index);
                if items.is_empty() {
                    self.octaves.remove(at);
                }
                return Some(item);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn draws_follow_the_weights_at_any_scale() {
        let weights = [1.0, 1.1, 1.9, 2.0, 5.0, 9.0];
        let random = &mut Random::seed_from_u64(0);
        for scale in [0.0, -5000.5, 1e9] {
            let weight = |item: usize| Weight::from_log2(scale + f64::log2(weights[item]));
            let mut urn = Urn::new();
            (0..weights.len()).for_each(|item| urn.put(item, weight(item)));
            let mut counts = [0.0; 6];
            for _ in 0..200_000 {
                let item = urn.take(random).unwrap();
                counts[item] += 1.0;
                urn.put(item, weight(item));
            }
            for (count, weight) in counts.into_iter().zip(weights) {
                let expected: f64 = 10_000.0 * weight;
                assert!((count - expected).abs() < 4.0 * expected.sqrt(), "{counts:?}");
            }
        }
    }
}
