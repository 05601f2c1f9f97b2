//! Gathers the chosen attributes of nodes or edges as a parser meets them.

use netgraph::{Column, Label};

use crate::error::{Fault, Parsed, quoted};
use crate::limits::{self, MAX_ATTRIBUTE_VALUES};
use crate::raw::{Attributes, InvalidNetwork};
use crate::text::{is_missing, number_or_truth, whole_number};

/// The label that an attribute's value stands for. Writers differ in whether 6 is `6` or `6.0`,
/// and truth `true` or `True`, so those are the same.
pub fn node_label(text: &str) -> Label {
    let is_whole = |number: &&str| whole_number(number.trim_start_matches('-')).is_some();
    Label::of(match text {
        "True" => "true",
        "False" => "false",
        _ => text.strip_suffix(".0").filter(is_whole).unwrap_or(text),
    })
}

/// Gathers the chosen attributes of the nodes, or of the edges, from their values as text.
///
/// The default collector wants nothing, which suits a format without attributes.
#[derive(Default)]
pub struct Collector<'a> {
    labels: Vec<(&'a str, Vec<Label>)>,
    /// An attribute such as a position has a column for each of its numbers.
    numbers: Vec<(&'a str, Vec<Vec<f32>>)>,
}

impl<'a> Collector<'a> {
    /// For the attributes that are to be labels, and those that are to be numbers.
    pub fn of([labels, numbers]: [&'a [String]; 2]) -> Self {
        Self {
            labels: labels.iter().map(|name| (name.trim(), Vec::new())).collect(),
            numbers: numbers.iter().map(|name| (name.trim(), Vec::new())).collect(),
        }
    }

    /// The attributes that it wants, each once.
    pub fn wanted(&self) -> Vec<&'a str> {
        let labels = self.labels.iter().map(|column| column.0);
        let mut names: Vec<_> = labels.chain(self.numbers.iter().map(|column| column.0)).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    #[inline]
    pub(crate) fn wants(&self, name: &str) -> bool {
        self.labels.iter().any(|column| column.0 == name)
            || self.numbers.iter().any(|column| column.0 == name)
    }

    #[inline]
    pub(crate) fn is_idle(&self) -> bool {
        self.labels.is_empty() && self.numbers.is_empty()
    }

    /// Records that the node or edge `item` has `text` as its attribute `name`, if that is wanted.
    #[inline]
    pub(crate) fn set(&mut self, item: usize, name: &str, text: &str) -> Parsed<()> {
        for (_, values) in self.labels.iter_mut().filter(|column| column.0 == name) {
            put(values, item, node_label(text), Label::MISSING);
        }
        for (_, columns) in self.numbers.iter_mut().filter(|column| column.0 == name) {
            set_numbers(columns, item, name, text)?;
        }
        Ok(())
    }

    /// Records that the node or edge `item` of a source that is no file has `text` as `name`.
    pub fn describe(&mut self, item: usize, name: &str, text: &str) -> Result<(), InvalidNetwork> {
        self.set(item, name, text).map_err(|fault| InvalidNetwork(fault.cause))
    }

    /// A column for each attribute, or for each of its numbers.
    pub fn finish(self) -> Attributes {
        let labels = self.labels.into_iter().map(|(name, values)| Column::new(name, values));
        let mut numbers = Vec::new();
        for (name, mut columns) in self.numbers {
            if columns.len() <= 1 {
                numbers.push(Column::new(name, columns.pop().unwrap_or_default()));
            }
            let part = |(at, values)| Column::new(format!("{name}[{at}]"), values);
            numbers.extend(columns.into_iter().enumerate().map(part));
        }
        Attributes { labels: labels.collect(), numbers }
    }
}

/// Sets one value of a column that grows as it is needed.
#[inline]
pub(crate) fn put<T: Copy>(values: &mut Vec<T>, item: usize, value: T, filler: T) {
    if item < values.len() {
        values[item] = value;
    } else {
        values.resize(item, filler);
        values.push(value);
    }
}

/// `text` is a number, or several such as `[0.5, 2]`.
fn set_numbers(columns: &mut Vec<Vec<f32>>, item: usize, name: &str, text: &str) -> Parsed<()> {
    if is_missing(text) {
        return Ok(());
    }
    let fault = |cause: &str| Fault::new(format!("the {} {} {cause}", quoted(name), quoted(text)));
    let value = |word| number_or_truth(word).or(is_missing(word).then_some(f64::NAN));
    let words = text.split(|c: char| c.is_whitespace() || ",;[]()".contains(c));
    let values = match value(text) {
        Some(only) => Some(vec![only]),
        None => words.filter(|word| !word.is_empty()).map(value).collect(),
    };
    let values = values.ok_or_else(|| fault("is not a number"))?;
    if columns.is_empty() {
        columns.resize(values.len(), Vec::new());
    }
    if values.len() != columns.len() {
        return Err(fault(&format!("should be {} numbers, as before", columns.len())));
    }
    limits::check((item + 1) * values.len(), MAX_ATTRIBUTE_VALUES, "values of one attribute")?;
    columns.iter_mut().zip(values).for_each(|(all, one)| put(all, item, one as f32, f32::NAN));
    Ok(())
}
