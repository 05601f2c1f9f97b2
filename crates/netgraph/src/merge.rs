//! One value for an edge that was listed several times, whatever the order of the listing.

use crate::column::{Label, canonical};

/// How the values of one kind merge.
pub(crate) trait Merge {
    type Value: Copy;

    /// The value of an arc that was listed once.
    fn single(value: Self::Value) -> Self::Value;

    /// The value of an arc that was listed with each of `values`, which have passed `single`.
    fn repeats(values: &mut [Self::Value]) -> Self::Value;

    /// The value of an undirected edge whose two ways have these.
    fn ways(one: Self::Value, other: Self::Value) -> Self::Value {
        Self::repeats(&mut [one, other])
    }
}

/// Repeats add up, and the two ways give their mean.
pub(crate) struct Weights;

impl Merge for Weights {
    type Value = f32;

    fn single(weight: f32) -> f32 {
        if weight.is_nan() { 1.0 } else { canonical(weight) }
    }

    fn repeats(weights: &mut [f32]) -> f32 {
        canonical(sum_and_count(weights).0 as f32)
    }

    fn ways(one: f32, other: f32) -> f32 {
        one.midpoint(other) + 0.0
    }
}

/// The mean of those that are not missing.
pub(crate) struct Numbers;

impl Merge for Numbers {
    type Value = f32;

    fn single(number: f32) -> f32 {
        canonical(number)
    }

    fn repeats(numbers: &mut [f32]) -> f32 {
        let (sum, count) = sum_and_count(numbers);
        canonical((sum / count as f64) as f32)
    }
}

/// Different labels make a new one, which stands for just that set.
pub(crate) struct Labels;

impl Merge for Labels {
    type Value = Label;

    fn single(label: Label) -> Label {
        label
    }

    fn repeats(labels: &mut [Label]) -> Label {
        labels.sort_unstable();
        let distinct = labels.chunk_by(Label::eq).map(|same| same[0]);
        let present = distinct.filter(|&label| label != Label::MISSING);
        present.reduce(|all, label| Label(all.0.wrapping_add(label.0))).unwrap_or(Label::MISSING)
    }
}

/// Leaves out NaN. Sorting first makes the rounding the same in any order.
fn sum_and_count(numbers: &mut [f32]) -> (f64, usize) {
    numbers.sort_unstable_by(f32::total_cmp);
    let present = numbers.iter().filter(|number| !number.is_nan());
    present.fold((0.0, 0), |(sum, count), &number| (sum + f64::from(number), count + 1))
}
