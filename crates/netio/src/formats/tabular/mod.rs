//! Edge lists, adjacency lists and dense matrices: the formats that only their shape tells apart.
//!
//! A table is read only if one reading accounts for all of it. Where several fit, the like files of
//! its dataset may settle it; otherwise the fault lists them, each with the setting that picks it.

mod adjacency;
mod columns;
mod counts;
mod dict;
mod draft;
mod edge_list;
mod first_row;
pub(super) mod gaps;
mod header;
mod headings;
mod kinds;
mod lone_nodes;
mod matrix;
pub(crate) mod node_table;
mod preamble;
mod rivals;

use self::adjacency::Lists;
use self::counts::Counts;
use self::headings::{Headings, named_ends};
use self::preamble::Preamble;
use super::precedent::{Precedent, Tiebreak, Witness};
use crate::builder::EMPTY;
use crate::error::{Fault, Parsed};
use crate::format::Format;
use crate::message::Hint;
use crate::options::{Choices, ReadOptions};
use crate::raw::RawNetwork;
use crate::table::{Dialect, Row, RowReader, Separator};
use crate::text::whole_number;

const SAMPLED_ROWS: usize = 64;

/// A table about to be read.
#[derive(Clone)]
pub(crate) struct Table<'a> {
    text: &'a str,
    dialect: Dialect,
    rows: RowReader<'a>,
    /// The first rows; never empty.
    sample: Vec<Row<'a>>,
    header_rule: HeaderRule,
    /// The counts in its first rows, once those are known to be such.
    counts: Option<Counts>,
}

#[derive(Clone, Copy, PartialEq)]
enum HeaderRule {
    Detect,
    Never,
    FirstRow,
}

/// What a table's shape says about its format.
#[expect(clippy::large_enum_variant, reason = "there is one for each file")]
enum Shape {
    EdgeList,
    Matrix,
    AdjacencyList(Lists),
    /// An edge list, unless its neighbours in a dataset are adjacency lists.
    LikelyEdgeList,
    Either(Format, Format),
}

impl<'a> Table<'a> {
    pub fn new(text: &'a str) -> Parsed<Self> {
        Self::in_dialect(text, Dialect::of(text), HeaderRule::Detect)
    }

    /// NCOL has blanks for separators and no header, whatever its names look like.
    pub fn ncol(text: &'a str) -> Parsed<Self> {
        Self::in_dialect(text, Dialect::with(Separator::Blanks, text), HeaderRule::Never)
    }

    fn in_dialect(text: &'a str, dialect: Dialect, header_rule: HeaderRule) -> Parsed<Self> {
        let rows = RowReader::new(text, dialect);
        let sample = rows.peek(SAMPLED_ROWS)?;
        if sample.is_empty() {
            return Err(Fault::new(EMPTY));
        }
        Ok(Self { text, dialect, rows, sample, header_rule, counts: None })
    }

    /// What this file says about others like it.
    pub fn witness(&self) -> Witness {
        let format = self.shape().ok().and_then(|shape| match shape {
            Shape::EdgeList if self.sample.iter().all(|row| row.width() <= 2) => None,
            Shape::EdgeList => Some(Format::EdgeList),
            Shape::Matrix => Some(Format::Matrix),
            Shape::AdjacencyList(_) => Some(Format::AdjacencyList),
            Shape::LikelyEdgeList | Shape::Either(..) => None,
        });
        let counted = self.fitting_counts().is_some();
        let plain = ReadOptions::default();
        let read = self.read_edges(Choices::of(&plain), true, &Precedent::default);
        Witness {
            format,
            counted,
            first_row: self.sample[0].texts().take(8).map(String::from).collect(),
            reads_plainly: !counted && read.is_ok() && self.edge_header().is_none(),
        }
    }

    /// Whether the header has a column that says which network each row belongs to.
    pub fn names_networks(&self, choices: Choices) -> bool {
        let header = self.header_and_title(choices).0;
        header.is_some_and(|header| Headings::of(&header).network(&[usize::MAX]).is_some())
    }

    /// Reads what the user or the extension says is an edge list.
    pub fn read_edge_list(self, choices: Choices, tiebreak: Tiebreak) -> Parsed<Vec<RawNetwork>> {
        self.with_any_counts(choices, tiebreak)?.read_edges(choices, true, tiebreak)
    }

    pub fn read_as_it_looks(self, choices: Choices, tiebreak: Tiebreak) -> Parsed<Vec<RawNetwork>> {
        let table = self.with_any_counts(choices, tiebreak)?;
        if table.counts.is_some() || table.preamble().announces_edges() {
            return table.read_edges(choices, true, tiebreak);
        }
        let shape = table.shape()?;
        let vouched = matches!(shape, Shape::Either(..));
        let format = match shape {
            Shape::AdjacencyList(lists) => return Ok(vec![lists.into_network(choices)?]),
            Shape::EdgeList => Format::EdgeList,
            Shape::Matrix => Format::Matrix,
            Shape::LikelyEdgeList => tiebreak()
                .format
                .filter(|&f| f == Format::AdjacencyList)
                .unwrap_or(Format::EdgeList),
            Shape::Either(one, other) => (tiebreak().format)
                .filter(|format| [one, other].contains(format))
                .ok_or_else(|| ambiguous(one, other))?,
        };
        match format {
            Format::AdjacencyList => Ok(vec![table.read_adjacency_list(choices)?]),
            Format::Matrix => Ok(vec![table.read_matrix(choices)?]),
            _ => table.read_edges(choices, vouched, tiebreak),
        }
    }

    fn with_any_counts(self, choices: Choices, tiebreak: Tiebreak) -> Parsed<Self> {
        let is_open = choices.format().is_none() && self.header_rule == HeaderRule::Detect;
        let counts = is_open.then(|| self.fitting_counts()).flatten();
        let Some(counts) = counts.filter(|_| !self.preamble().announces_edges()) else {
            return Ok(self);
        };
        match counts.are_certain.then_some(true).or_else(|| tiebreak().counted) {
            Some(true) => Ok(self.below(counts)),
            Some(false) => Ok(self),
            None => Err(self.could_be_counts(counts)),
        }
    }

    fn preamble(&self) -> Preamble {
        Preamble::of(self.text, self.sample[0].line)
    }

    fn shape(&self) -> Parsed<Shape> {
        if let Some(shape) = self.matrix_shape() {
            return Ok(shape);
        }
        let header = self.edge_header();
        if header.as_ref().is_some_and(|header| named_ends(&header.row).is_some()) {
            return Ok(Shape::EdgeList);
        }
        self.refuse_two_modes()?;
        let shape = match header {
            Some(header) if header.is_named => Shape::EdgeList,
            _ => self.list_shape()?,
        };
        // So many unnamed numbers are a damaged or oblong matrix, whose reader will say which.
        let is_wide = |row: &&Row| row.width() > 5 && matrix::is_mostly_numbers(row, 1);
        let wide = 2 * self.sample.iter().filter(is_wide).count() > self.sample.len();
        Ok(match shape {
            Shape::EdgeList | Shape::LikelyEdgeList if wide => Shape::Matrix,
            shape => shape,
        })
    }
}

fn ambiguous(one: Format, other: Format) -> Fault {
    let noun = |format| match format {
        Format::AdjacencyList => "an adjacency list",
        Format::Matrix => "an adjacency matrix",
        Format::Sif => "source, interaction and target (SIF)",
        _ => "an edge list with extra columns",
    };
    Fault::new(format!("this could be {} or {}", noun(one), noun(other)))
        .hint("; choose ", Hint::Format(one))
        .hint(" or ", Hint::Format(other))
}

/// Whether `cells` count up from 0 or from 1.
fn is_sequence<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    let from = |first| (first..).zip(cells.clone()).all(|(n, cell)| whole_number(cell) == Some(n));
    from(0) || from(1)
}

/// The number of empty columns to the left of a table.
fn margin(rows: &[Row]) -> usize {
    let indent = |row: &Row| row.texts().take_while(|cell| cell.is_empty()).count();
    rows.iter().map(indent).min().unwrap_or(0)
}
