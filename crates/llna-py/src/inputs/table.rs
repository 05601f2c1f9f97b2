//! A tensor with a row for each node or edge, and the labels and numbers that it stands for.
//!
//! PyTorch Geometric puts a network's numbers and its one-hot labels side by side, labels last:
//!
//! ```text
//! 0.7  12.5 | 0 1 0 | 1 0        numbers 0.7 and 12.5, labels 1 and 0
//! 0.1   3.0 | 0 0 1 | 1 0        numbers 0.1 and 3.0, labels 2 and 0
//! 0.4   8.0 | 1 0 0 | 0 1        numbers 0.4 and 8.0, labels 0 and 1
//! ```
//!
//! Nothing in a tensor marks those blocks, so they are found from all the networks of a call.

use std::ops::Range;

use anyhow::{Result, bail, ensure};
use llna::ONE_HOT;
use netgraph::{Column, Label};
use netio::{Attributes, node_label};
use pyo3::prelude::*;

use super::values::describe;
use crate::arrays::with_reals;

/// What a table's columns are.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Numbers,
    /// One-hot blocks are labels, and the other columns numbers.
    Reals,
    /// One-hot blocks are labels, and so is each other column.
    Integers,
    /// The whole is one one-hot block.
    OneHot,
}

pub struct Table {
    pub name: String,
    pub width: usize,
    role: Role,
    /// Row after row.
    values: Vec<f64>,
}

/// `llna._tensors.Table`.
#[derive(FromPyObject)]
pub struct Given<'py> {
    name: String,
    role: String,
    width: usize,
    values: Bound<'py, PyAny>,
}

impl Given<'_> {
    /// Copies a table of numbers to `tables`, or gives the values of a list of labels to `named`.
    pub fn copy_to(self, tables: &mut Vec<Table>, named: &mut Attributes) -> PyResult<()> {
        let Self { name, role, width, values } = self;
        let role = match &*role {
            "numbers" => Role::Numbers,
            "reals" => Role::Reals,
            "integers" => Role::Integers,
            "one-hot" => Role::OneHot,
            _ => {
                let names = [name];
                let mut collector = netio::AttributeCollector::of([&names, &[]]);
                for (item, value) in values.try_iter()?.enumerate() {
                    describe(&mut collector, item, &names[0], &value?)?;
                }
                named.labels.extend(collector.finish().labels);
                return Ok(());
            }
        };
        tables.push(Table { name, width, role, values: with_reals(&values, <[f64]>::to_vec)? });
        Ok(())
    }
}

impl Table {
    /// Whether its blocks have to be found.
    pub fn is_open(&self) -> bool {
        matches!(self.role, Role::Reals | Role::Integers)
    }

    fn rows(&self) -> impl Iterator<Item = &[f64]> {
        self.values.chunks(self.width.max(1))
    }

    /// Adds its columns to `found`, given the one-hot blocks at its end.
    pub fn add_to(&self, found: &mut Attributes, blocks: &[Range<usize>]) -> Result<()> {
        let (name, whole) = (&self.name, 0..self.width);
        let blocks = match self.role {
            Role::OneHot => std::slice::from_ref(&whole),
            Role::Numbers => &[],
            Role::Reals | Role::Integers => blocks,
        };
        let expected = blocks.last().map_or(self.width, |block| block.end);
        ensure!(
            self.width == expected,
            "{name} has {} columns, but {expected} in training",
            self.width
        );
        for column in 0..blocks.first().map_or(self.width, |block| block.start) {
            let name = if self.width == 1 { name.clone() } else { format!("{name}[{column}]") };
            let values = self.rows().map(|row| row[column]);
            match self.role {
                Role::Integers => {
                    found.labels.push(Column::new(name, values.map(|v| label(v as i64)).collect()))
                }
                _ => found.numbers.push(Column::new(name, values.map(|v| v as f32).collect())),
            }
        }
        for block in blocks {
            let part = if *block == whole {
                name.clone()
            } else {
                format!("{name}[{}:{}]", block.start, block.end)
            };
            let labels = Vec::from_iter((0..block.len() as i64).map(label));
            let of_row = |row: &[f64]| {
                let mut marks =
                    row[block.clone()].iter().zip(&labels).filter(|mark| *mark.0 != 0.0);
                match (marks.next(), marks.next()) {
                    (None, _) => Ok(Label::MISSING),
                    (Some((1.0, &label)), None) => Ok(label),
                    _ => bail!("{part} must hold one-hot rows, as it did in training"),
                }
            };
            let values = self.rows().map(of_row).collect::<Result<_>>()?;
            found.labels.push(Column::new(format!("{part}{ONE_HOT}"), values));
        }
        Ok(())
    }
}

fn label(number: i64) -> Label {
    node_label(itoa::Buffer::new().format(number))
}

/// The one-hot blocks at the end of `tables`, which are equally wide, from left to right.
///
/// Going left from the last column, a block is whole once every row has had its 1. Unused columns
/// before the first block belong to it, so that a label is the number of its column.
pub fn one_hot_blocks(tables: &[&Table]) -> Vec<Range<usize>> {
    let (width, rows) = (tables[0].width, || tables.iter().flat_map(|table| table.rows()));
    let mut is_marked = vec![false; rows().count()];
    let (mut blocks, mut end, mut marked) = (Vec::<Range<usize>>::new(), width, 0);
    'columns: for column in (0..width).rev().filter(|_| rows().next().is_some()) {
        for (row, is_marked) in rows().zip(&mut is_marked).filter(|(row, _)| row[column] != 0.0) {
            if row[column] != 1.0 || std::mem::replace(is_marked, true) {
                break 'columns;
            }
            marked += 1;
        }
        if marked == is_marked.len() {
            blocks.insert(0, column..end);
            (end, marked) = (column, 0);
            is_marked.fill(false);
        }
    }
    if let Some(first) = blocks.first_mut() {
        let is_used = |&column: &usize| rows().any(|row| row[column] != 0.0);
        first.start = (0..first.start).rev().find(is_used).map_or(0, |column| column + 1);
    }
    // A lone column of ones is a constant.
    blocks.split_off(blocks.iter().take_while(|block| block.len() == 1).count())
}
