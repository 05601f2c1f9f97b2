//! An array of matrices that lie along its first axis or its last.

use std::ops::Range;

use crate::cells::{Cells, not_square, two_mode_names};
use crate::error::{Fault, Parsed};
use crate::format::Format;
use crate::limits;
use crate::names::NodeNames;
use crate::npy::Header;
use crate::options::Choices;
use crate::raw::RawNetwork;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Stack {
    pub count: usize,
    rows: usize,
    columns: usize,
    /// The values from one matrix to the next, one row to the next, and one column to the next.
    strides: [usize; 3],
    two_mode: bool,
}

impl Stack {
    /// A cube is taken to be stacked along its first axis; see [`oriented`](Self::oriented).
    pub fn of(header: &Header, choices: Choices) -> Parsed<Self> {
        let two_mode = choices.format() == Some(Format::TwoMode);
        let ([count, rows, columns], first_axis) = match header.shape[..] {
            [rows, columns] => ([1, rows, columns], true),
            [rows, columns, count] if rows == columns && columns != count && !two_mode => {
                ([count, rows, columns], false)
            }
            [count, rows, columns] => ([count, rows, columns], true),
            _ => {
                let axes = header.shape.len();
                return Err(Fault::new(format!(
                    "the array has {axes} axes, but a matrix has 2 and a stack of them 3"
                )));
            }
        };
        if rows != columns && !two_mode {
            return Err(not_square(rows, columns));
        }
        if header.count() == 0 {
            return Err(Fault::new("the array is empty"));
        }
        limits::check_networks(count)?;
        let strides = match (first_axis, header.fortran_order) {
            (true, false) => [rows * columns, columns, 1],
            (true, true) => [1, count, count * rows],
            (false, false) => [1, columns * count, count],
            (false, true) => [rows * columns, 1, rows],
        };
        Ok(Self { count, rows, columns, strides, two_mode })
    }

    /// Turns a cube to its last axis if only the matrices along that one are symmetric.
    pub fn oriented(self, header: &Header, data: &[u8]) -> Parsed<Self> {
        if !self.is_cube() {
            return Ok(self);
        }
        let [first, second, third] = self.strides;
        let turned = Self { strides: [third, first, second], ..self };
        let is_symmetric = |stack: Self| {
            let ([_, down, across], mut lines) = (stack.strides, [Vec::new(), Vec::new()]);
            for line in 0..self.rows {
                header.read_numbers(data, [line * down, across, self.rows], &mut lines[0])?;
                header.read_numbers(data, [line * across, down, self.rows], &mut lines[1])?;
            }
            let differ = |(a, b): (&f64, &f64)| (a - b).abs() > 1e-5 * a.abs().max(1e-3);
            Parsed::Ok(!lines[0].iter().zip(&lines[1]).any(differ))
        };
        Ok(if !is_symmetric(self)? && is_symmetric(turned)? { turned } else { self })
    }

    fn is_cube(self) -> bool {
        self.count == self.rows && !self.two_mode
    }

    /// The bytes of the data that hold just one matrix, if the matrices lie one after the other.
    pub fn span(self, header: &Header, place: usize) -> Option<Range<usize>> {
        let bytes = self.rows * self.columns * header.item_bytes;
        let is_apart = self.strides[0] == self.rows * self.columns && !self.is_cube();
        is_apart.then(|| place * bytes..(place + 1) * bytes)
    }

    /// The matrix at `place` in `data`.
    pub fn network(self, header: &Header, data: &[u8], place: usize) -> Parsed<RawNetwork> {
        let Self { rows, columns, strides: [apart, down, across], .. } = self;
        let mut cells = if self.two_mode { Cells::two_mode(rows) } else { Cells::square() };
        let mut values = Vec::with_capacity(columns);
        for row in 0..rows {
            values.clear();
            header.read_numbers(
                data,
                [place * apart + row * down, across, columns],
                &mut values,
            )?;
            cells.push_row(&values)?;
        }
        Ok(cells.finish(match self.two_mode {
            true => two_mode_names([rows, columns], [None, None]),
            false => NodeNames::numbered(0, rows),
        }))
    }
}
