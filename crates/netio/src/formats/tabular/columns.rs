//! Which columns of an edge list hold the ends and the weight.

use std::borrow::Cow;

use super::{ambiguous, header, margin};
use crate::builder::weight;
use crate::error::{Fault, Parsed};
use crate::format::Format;
use crate::message::Hint;
use crate::options::Choices;
use crate::table::Row;
use crate::text::{number, number_or_truth, whole_number};

/// Where a row keeps what.
pub(super) struct Columns {
    pub source: usize,
    pub target: usize,
    weight: Option<usize>,
    /// The narrowest and widest that a row may be.
    pub widths: (usize, usize),
}

pub(super) fn is_numeric(rows: &[Row], column: usize) -> bool {
    let cells = rows.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty());
    let numbers = cells.clone().filter(|cell| number_or_truth(cell).is_some()).count();
    numbers > 0 && 2 * numbers >= cells.count()
}

impl Columns {
    pub fn under(header: &Row, body: &[Row], _: Choices) -> Parsed<Self> {
        let first = margin(body);
        let first = first + usize::from(header::has_index_column(header, body, first));
        let (source, target) = header::named_ends(header).unwrap_or((first, first + 1));
        if header.cell(source) == "SUID" {
            return Err(header.fault("Cytoscape's edge table has no source and target; export SIF"));
        }
        if header::is_weight_heading(header.cell(target)) {
            return Err(
                header.fault("the header names a weight, but not both a source and a target")
            );
        }
        let mut numeric = (source.max(target) + 1..header.width()).filter(|&c| is_numeric(body, c));
        // A threshold asks for the only column of numbers, whatever it is called.
        let only_numbers = numeric.next().filter(|_| numeric.next().is_none());
        let weight = header::weight_column(header, (source, target))
            .filter(|&column| is_numeric(body, column))
            .or(only_numbers);
        Ok(Self { source, target, weight, widths: (2, header.cells.len()) })
    }

    /// `trusted` says that the user or the extension vouches for an edge list.
    pub fn without_header(body: &[Row], choices: Choices, trusted: bool) -> Parsed<Self> {
        let mut source = margin(body);
        let is_edge = |row: &Row| row.width() > source + 1;
        let edges: Cow<[Row]> = match body.iter().all(is_edge) {
            true => body.into(),
            false => body.iter().filter(|row| is_edge(row)).cloned().collect(),
        };
        let all = |column, test: &dyn Fn(&str) -> bool| edges.iter().all(|r| test(r.cell(column)));
        let is_whole = |cell: &str| whole_number(cell).is_some();
        let is_word =
            |cell: &str| !cell.is_empty() && number(cell).is_none() && !cell.starts_with('{');
        if edges.len() > 1 && header::counts_up(&edges, source) {
            if all(source + 1, &is_word) && all(source + 2, &is_word) {
                source += 1;
            } else if !trusted && all(source + 1, &is_whole) && all(source + 2, &is_whole) {
                return Err(Fault::new(
                    "the first column could be row numbers or the edges' sources; add a header \
                     that names source and target",
                )
                .hint(", or choose sources with ", Hint::Format(Format::EdgeList)));
            }
        }
        if edges
            .iter()
            .any(|row| row.cell(source + 1).starts_with('{') && row.cell(source + 1).ends_with('}'))
        {
            return Err(Fault::new("multiline adjacency lists are not read; use write_adjlist"));
        }
        let is_arrow = |cell: &str| matches!(cell, "-" | "--" | "->" | "-->" | "<->" | "=>" | "→");
        let target = source + 1 + usize::from(!edges.is_empty() && all(source + 1, &is_arrow));
        if choices.format().is_none() && looks_like_sif(&edges, source, target) {
            return Err(ambiguous(Format::EdgeList, Format::Sif));
        }

        let mut widths: Vec<usize> = edges.iter().map(Row::width).collect();
        widths.sort_unstable();
        let usual = widths.get(widths.len() / 2).copied().unwrap_or(2);
        let widths = if choices.format().is_some() { (2, usize::MAX) } else { (usual, usual) };
        let weight =
            Some(target + 1).filter(|&column| column < widths.1 && is_numeric(&edges, column));
        Ok(Self { source, target, weight, widths })
    }

    #[inline]
    pub fn weight_in(&self, row: &Row) -> Parsed<Option<f64>> {
        let text = match self.weight {
            Some(column) if row.cell(column).is_empty() && self.widths.1 == usize::MAX => None,
            Some(column) => Some(row.cell(column)),
            None => dict_weight(row.cell(2))?,
        };
        text.map(weight).transpose()
    }
}

/// Whether the second column is a kind of link between the first and the third.
fn looks_like_sif(rows: &[Row], source: usize, middle: usize) -> bool {
    let is_name = |cell: &str| !cell.is_empty() && number(cell).is_none();
    let is_source = |cell: &str| rows.iter().any(|row| row.cell(source) == cell);
    rows.iter().any(|row| is_name(row.cell(middle + 1)) && is_source(row.cell(middle + 1)))
        && !rows.iter().any(|row| is_source(row.cell(middle)))
}

/// The weight in a dict of attributes that NetworkX wrote.
#[inline]
fn dict_weight(cell: &str) -> Parsed<Option<&str>> {
    if !cell.starts_with('{') {
        return Ok(None);
    }
    if !cell.ends_with('}') {
        return Err(Fault::new("the attributes are cut short: } is missing"));
    }
    let value = ["'weight':", "\"weight\":"].iter().find_map(|key| cell.split_once(key));
    Ok(value.and_then(|(_, rest)| rest.split([',', '}']).next()).map(|value| {
        // NumPy 2 prints its scalars as np.float64(0.5).
        value.rsplit('(').next().unwrap_or(value).trim_matches([' ', ')', '\'', '"'])
    }))
}
