//! Collects a dense matrix, row by row, straight into compressed rows.

use crate::collector::put;
use crate::error::{Fault, Parsed};
use crate::format::Format;
use crate::limits;
use crate::message::Hint;
use crate::names::NodeNames;
use crate::notes::Note;
use crate::raw::{Arcs, Listing, RawNetwork};

pub(crate) struct Cells {
    offsets: Vec<usize>,
    targets: Vec<u32>,
    /// Up to the last that is not 1, so that a matrix of 0 and 1 needs none.
    weights: Vec<f64>,
    /// The node of the first column: 0, or in a two-mode matrix the one after the rows'.
    first_column: usize,
    /// The missing values above the diagonal, and below it.
    gaps: [usize; 2],
}

impl Cells {
    pub fn square() -> Self {
        Self::two_mode(0)
    }

    /// For a matrix whose columns are other nodes than its `rows`.
    pub fn two_mode(rows: usize) -> Self {
        Self {
            offsets: vec![0],
            targets: vec![],
            weights: vec![],
            first_column: rows,
            gaps: [0; 2],
        }
    }

    /// Adds the next row. Zero is no edge, nor is NaN, which stands for a missing value.
    #[inline]
    pub fn push_row(&mut self, values: &[f64]) -> Parsed<()> {
        let row = self.offsets.len() - 1;
        if self.targets.capacity() - self.targets.len() < values.len() {
            limits::check_edges(self.targets.len())?;
            self.targets.reserve(values.len());
        }
        for (column, &value) in (self.first_column..).zip(values).filter(|cell| *cell.1 != 0.0) {
            if value.is_nan() {
                self.gaps[usize::from(column < row)] += usize::from(column != row);
                continue;
            }
            if value != 1.0 {
                put(&mut self.weights, self.targets.len(), value, 1.0);
            }
            self.targets.push(column as u32);
        }
        self.offsets.push(self.targets.len());
        Ok(())
    }

    pub fn finish(mut self, names: NodeNames) -> RawNetwork {
        let listing = if self.first_column == 0 { Listing::Matrix } else { Listing::Undirected };
        self.offsets.resize(names.len() + 1, self.targets.len());
        let arcs = Arcs::Rows { offsets: self.offsets, targets: self.targets };
        let mut raw = RawNetwork::new(names, arcs, listing);
        raw.weights = Some(self.weights);
        raw.notes.add(Note::MissingCells, self.gaps[0].max(self.gaps[1]));
        raw
    }
}

/// The rows' names, then the columns'. Sides without names count from 1, and where the two sides
/// could be confused, the columns are called `right NAME`.
pub(crate) fn two_mode_names(sizes: [usize; 2], names: [Option<Vec<&str>>; 2]) -> NodeNames {
    let [rows, columns] = [0, 1].map(|side| match &names[side] {
        Some(names) => names.iter().map(|&name| name.to_owned()).collect::<Vec<_>>(),
        None => (1..=sizes[side]).map(|number| number.to_string()).collect(),
    });
    let taken: foldhash::HashSet<&String> = rows.iter().collect();
    let prefix = if columns.iter().any(|name| taken.contains(name)) { "right " } else { "" };
    rows.iter().cloned().chain(columns.iter().map(|name| format!("{prefix}{name}"))).collect()
}

pub(crate) fn not_square(rows: impl std::fmt::Display, columns: impl std::fmt::Display) -> Fault {
    Fault::new(format!("the matrix is not square: it has {columns} columns but {rows} rows")).hint(
        "; if its rows and columns are different nodes, choose ",
        Hint::Format(Format::TwoMode),
    )
}
