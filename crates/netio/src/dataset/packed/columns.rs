//! Files with a line for each node, arc or graph, and one or several values on it.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use bytemuck::Pod;
use netgraph::{Column, Label};

use super::spool::Spool;
use crate::blocks::Blocks;
use crate::error::{Error, Fault, Parsed, Result, counted, quoted};
use crate::raw::Attributes;
use crate::targets::spelling::{ShortWords, clean};
use crate::targets::{Target, TargetKind};
use crate::text::is_missing;

/// The lines that a file must have, and who says so.
#[derive(Clone, Copy)]
pub(super) struct Expected<'a> {
    pub count: usize,
    pub things: &'a str,
    pub source: &'a str,
}

impl Expected<'_> {
    pub fn check(self, found: usize, noun: &str, path: &Path) -> Result<()> {
        let Self { count, things, source } = self;
        match found == count {
            true => Ok(()),
            false => Err(Error::invalid(
                path,
                format!("{found} {noun}, but {source} lists {count} {things}"),
            )),
        }
    }
}

/// The values of all the nodes or arcs, row after row.
#[derive(Debug)]
pub(super) struct SpooledColumns<T> {
    names: Vec<Arc<str>>,
    values: Spool<T>,
}

pub(super) fn spool_fault(error: std::io::Error) -> Fault {
    Fault::new(format!(
        "cannot use a temporary file in {}: {error}",
        std::env::temp_dir().display()
    ))
}

/// Calls `visit` with each line that is not blank.
fn for_each_line(text: &str, mut visit: impl FnMut(&str) -> Parsed<()>) -> Parsed<()> {
    // Most lines are a digit or two, too short for a vector search to pay.
    let mut start = 0;
    for line in text.as_bytes().split(|&byte| byte == b'\n' || byte == b'\r') {
        match text[start..start + line.len()].trim_ascii() {
            "" => {}
            line => visit(line).map_err(|fault| fault.at_offset(text.as_bytes(), start))?,
        }
        start += line.len() + 1;
    }
    Ok(())
}

/// The values on a line, which commas separate, or else blanks.
fn cells(line: &str) -> impl Iterator<Item = &str> {
    let has_commas = line.bytes().any(|byte| byte == b',');
    let cells = line.split(move |c: char| if has_commas { c == ',' } else { c.is_whitespace() });
    cells.map(str::trim_ascii).filter(move |cell| has_commas || !cell.is_empty())
}

/// Refuses a line of `found` values unless the earlier lines have as many.
fn check_width(width: &mut Option<usize>, found: usize) -> Parsed<()> {
    match *width.get_or_insert(found) {
        width if width == found => Ok(()),
        width => {
            Err(Fault::new(format!("{}, but the first line has {width}", counted(found, "value"))))
        }
    }
}

impl<T: Pod> SpooledColumns<T> {
    fn read(
        path: &Path,
        noun: &str,
        expected: Expected,
        mut push_line: impl FnMut(&str, &mut Vec<T>) -> Parsed<()>,
    ) -> Result<Self> {
        let (mut values, mut width) = (Spool::new(), None);
        Blocks::for_each(path, |text| {
            for_each_line(text, |line| {
                let before = values.len();
                push_line(line, &mut values.tail)?;
                check_width(&mut width, values.len() - before)
            })?;
            values.spill().map_err(spool_fault)
        })?;
        expected.check(values.len() / width.unwrap_or(1), noun, path)?;
        Ok(Self { names: vec!["".into(); width.unwrap_or(0)], values })
    }

    /// The columns' values in some `rows`.
    fn gather<U>(
        &self,
        rows: impl Iterator<Item = Range<usize>>,
        convert: impl Fn(T) -> U,
    ) -> Parsed<Vec<Column<U>>> {
        let width = self.names.len();
        let ranges = rows.map(|rows| rows.start * width..rows.end * width);
        let values = self.values.gather(ranges).map_err(spool_fault)?;
        if let [name] = &self.names[..] {
            return Ok(vec![Column::new(name.clone(), values.into_iter().map(convert).collect())]);
        }
        let column = |(at, name): (usize, &Arc<str>)| {
            let values = values.iter().skip(at).step_by(width).map(|&value| convert(value));
            Column::new(name.clone(), values.collect())
        };
        Ok(self.names.iter().enumerate().map(column).collect())
    }
}

/// The labels and numbers of the nodes, or of the arcs.
#[derive(Debug, Default)]
pub(super) struct SpooledAttributes {
    labels: Option<SpooledColumns<u64>>,
    numbers: Option<SpooledColumns<f32>>,
}

impl SpooledAttributes {
    /// With `is_joint`, a line of labels is one label.
    pub fn read(
        labels: Option<&Path>,
        is_joint: bool,
        numbers: Option<&Path>,
        expected: Expected,
    ) -> Result<Self> {
        let (labels, numbers) = rayon::join(
            || labels.map(|path| read_labels(path, is_joint, expected)).transpose(),
            || numbers.map(|path| read_numbers(path, expected)).transpose(),
        );
        Ok(Self { labels: labels?, numbers: numbers? })
    }

    /// One file of either kind: labels if it holds only whole numbers, as OGB's atoms and bonds do.
    pub fn read_either(path: Option<&Path>, expected: Expected) -> Result<Self> {
        let mut is_whole = true;
        if let Some(path) = path {
            let mut blocks = Blocks::open(path, false)?;
            while is_whole && let Some(block) = blocks.next()? {
                is_whole = !block.text.contains(['.', 'e', 'E']);
            }
        }
        Self::read(path.filter(|_| is_whole), false, path.filter(|_| !is_whole), expected)
    }

    pub fn gather(&self, rows: impl Iterator<Item = Range<usize>> + Clone) -> Parsed<Attributes> {
        let labels = self.labels.as_ref().map(|all| all.gather(rows.clone(), Label));
        let numbers = self.numbers.as_ref().map(|all| all.gather(rows, |number| number));
        let (labels, numbers) = (labels.transpose()?, numbers.transpose()?);
        Ok(Attributes { labels: labels.unwrap_or_default(), numbers: numbers.unwrap_or_default() })
    }
}

fn read_labels(path: &Path, is_joint: bool, expected: Expected) -> Result<SpooledColumns<u64>> {
    let digits: [u64; 10] = std::array::from_fn(|digit| Label::of(&digit.to_string()).0);
    let read = |separator| {
        SpooledColumns::read(path, "labels", expected, |line, labels| {
            match line.as_bytes() {
                &[digit @ b'0'..=b'9'] => labels.push(digits[usize::from(digit - b'0')]),
                _ => {
                    labels.extend(line.split(separator).map(|cell| Label::of(cell.trim_ascii()).0))
                }
            }
            Ok(())
        })
    };
    // The temporal sets list a varying number of times and states, which together are one label.
    read(if is_joint { '\n' } else { ',' }).or_else(|_| read('\n'))
}

fn read_numbers(path: &Path, expected: Expected) -> Result<SpooledColumns<f32>> {
    SpooledColumns::read(path, "rows of attributes", expected, |line, numbers| {
        for cell in cells(line) {
            numbers.push(match cell.parse() {
                Ok(number) => number,
                Err(_) if is_missing(cell) => f32::NAN,
                Err(_) => return Err(Fault::new(format!("{} is not a number", quoted(cell)))),
            });
        }
        Ok(())
    })
}

/// The targets in a file with a line a graph. They are called `name`, or `name_1` and so on.
pub(super) fn read_targets(
    path: &Path,
    name: &str,
    kind: TargetKind,
    notes: &mut Vec<String>,
) -> Result<Vec<Target>> {
    let (mut columns, mut width): (Vec<Vec<String>>, _) = (Vec::new(), None);
    Blocks::for_each(path, |text| {
        for_each_line(text, |line| {
            // A class may be several words, and pandas writes a lone missing value as "".
            let row: Vec<_> = match kind {
                TargetKind::Numbers => cells(line).collect(),
                _ => line.split(',').map(|cell| cell.trim_ascii().trim_matches('"')).collect(),
            };
            check_width(&mut width, row.len())?;
            columns.resize(row.len(), Vec::new());
            columns.iter_mut().zip(row).for_each(|(column, cell)| column.push(cell.into()));
            Ok(())
        })
    })?;
    columns.resize(columns.len().max(1), Vec::new());
    let target = |(number, cells)| {
        let values = clean(cells, |_| None, ShortWords::KeepApart, false, notes)?;
        let numbers = || values.iter().flatten().map(|value| (value, value.parse::<f64>()));
        if let (TargetKind::Numbers, Some((word, _))) = (kind, numbers().find(|n| n.1.is_err())) {
            return Err(Fault::new(format!("{} is not a number", quoted(word))));
        }
        // Some sets keep measurements in the file that is meant for classes.
        let is_measured = numbers().any(|(_, number)| number.is_ok_and(|n| n.fract() != 0.0));
        let kind = if kind == TargetKind::Classes && is_measured { TargetKind::Open } else { kind };
        let name = if width > Some(1) { format!("{name}_{number}") } else { name.into() };
        Ok(Target { name, kind, values })
    };
    (1..).zip(columns).map(target).collect::<Parsed<_>>().map_err(|fault| fault.in_file(path))
}
