//! Edge lists, adjacency lists and dense matrices: the formats that only their shape tells apart.

mod adjacency;
mod columns;
pub(crate) mod edge_list;
mod header;
mod lone_nodes;
mod matrix;
mod preamble;

use self::adjacency::Lists;
use self::preamble::Preamble;
use super::Tiebreak;
use crate::builder::EMPTY;
use crate::error::{Fault, Parsed};
use crate::format::Format;
use crate::message::Hint;
use crate::options::Choices;
use crate::raw::RawNetwork;
use crate::table::{Dialect, Row, Rows, Separator};
use crate::text::whole_number;

const SAMPLED_ROWS: usize = 64;

/// A table about to be read.
pub(crate) struct Table<'a> {
    text: &'a str,
    dialect: Dialect,
    rows: Rows<'a>,
    /// The first rows; never empty.
    sample: Vec<Row<'a>>,
    may_have_header: bool,
}

/// What a table's shape says about its format.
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
        Self::in_dialect(text, Dialect::of(text), true)
    }

    /// NCOL has blanks for separators and no header, whatever its names look like.
    pub fn ncol(text: &'a str) -> Parsed<Self> {
        Self::in_dialect(text, Dialect::with(Separator::Blanks, text), false)
    }

    fn in_dialect(text: &'a str, dialect: Dialect, may_have_header: bool) -> Parsed<Self> {
        let rows = Rows::new(text, dialect);
        let sample = rows.peek(SAMPLED_ROWS)?;
        if sample.is_empty() {
            return Err(Fault::new(EMPTY));
        }
        Ok(Self { text, dialect, rows, sample, may_have_header })
    }

    /// The format, if the shape leaves no doubt and says something about like files.
    pub fn certain_format(&self) -> Option<Format> {
        match self.shape().ok()? {
            Shape::EdgeList if self.sample.iter().all(|row| row.width() <= 2) => None,
            Shape::EdgeList => Some(Format::EdgeList),
            Shape::Matrix => Some(Format::Matrix),
            Shape::AdjacencyList(_) => Some(Format::AdjacencyList),
            Shape::LikelyEdgeList | Shape::Either(..) => None,
        }
    }

    pub fn read_as_it_looks(&self, choices: Choices, tiebreak: Tiebreak) -> Parsed<RawNetwork> {
        if self.preamble().announces_edges() {
            return self.read_edge_list(choices);
        }
        let shape = self.shape()?;
        let vouched = matches!(shape, Shape::Either(..));
        let format = match shape {
            Shape::AdjacencyList(lists) => return lists.into_network(choices),
            Shape::EdgeList => Format::EdgeList,
            Shape::Matrix => Format::Matrix,
            Shape::LikelyEdgeList => {
                tiebreak().filter(|&f| f == Format::AdjacencyList).unwrap_or(Format::EdgeList)
            }
            Shape::Either(one, other) => tiebreak()
                .filter(|format| [one, other].contains(format))
                .ok_or_else(|| ambiguous(one, other))?,
        };
        match format {
            Format::AdjacencyList => self.read_adjacency_list(choices),
            Format::Matrix => self.read_matrix(choices),
            _ => self.read_edges(choices, vouched),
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
        if header.as_ref().is_some_and(|header| header::named_ends(&header.row).is_some()) {
            return Ok(Shape::EdgeList);
        }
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
