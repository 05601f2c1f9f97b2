//! The arrays that `scipy.sparse.save_npz` writes.

use super::Array;
use crate::cells::{not_square, two_mode_names};
use crate::error::{Fault, Parsed};
use crate::limits;
use crate::names::NodeNames;
use crate::raw::{Arcs, Listing, RawNetwork};

pub(super) fn read(arrays: &[Array], two_mode: bool) -> Parsed<RawNetwork> {
    let damaged = || Fault::new("the sparse matrix is damaged");
    let array = |name: &str| arrays.iter().find(|array| array.name == name).ok_or_else(damaged);
    let numbers = |name: &str| {
        let (array, mut values) = (array(name)?, Vec::new());
        limits::check_edges(array.header.count())?;
        array.header.read_numbers(array.data(), [0, 1, usize::MAX], &mut values)?;
        Parsed::Ok(values)
    };
    let indices = |name: &str| {
        let index = |value: f64| (0.0..4e9).contains(&value).then_some(value as u32);
        numbers(name)?.into_iter().map(index).collect::<Option<Vec<u32>>>().ok_or_else(damaged)
    };
    let [rows, columns] = indices("shape")?[..] else { return Err(damaged()) };
    if rows != columns && !two_mode {
        return Err(not_square(rows, columns));
    }
    let bytes = arrays.iter().map(|array| array.bytes.len()).sum();
    limits::check_declared_nodes(rows.max(columns) as usize, bytes)?;
    let compressed = || {
        let offsets = indices("indptr")?.into_iter().map(|offset| offset as usize).collect();
        Arcs::Rows { offsets, targets: indices("indices")? }.into_pairs().map_err(|_| damaged())
    };
    let layout: Vec<u8> =
        array("format")?.data().iter().copied().filter(|&byte| byte != 0).collect();
    let mut cells = match &layout[..] {
        b"csr" => compressed()?,
        b"csc" => compressed()?.into_iter().map(|(column, row)| (row, column)).collect(),
        b"coo" => indices("row")?.into_iter().zip(indices("col")?).collect(),
        _ => return Err(Fault::new("only sparse matrices in CSR, CSC or COO form are read")),
    };
    let mut weights = numbers("data")?;
    if weights.len() != cells.len() || cells.iter().any(|&(u, v)| u >= rows || v >= columns) {
        return Err(damaged());
    }
    // A missing value is no edge, as in a dense matrix.
    weights.iter_mut().filter(|weight| weight.is_nan()).for_each(|weight| *weight = 0.0);
    let (names, listing) = if two_mode {
        cells.iter_mut().for_each(|cell| cell.1 += rows);
        (two_mode_names([rows as usize, columns as usize], [None, None]), Listing::Undirected)
    } else {
        (NodeNames::numbered(0, rows as usize), Listing::Matrix)
    };
    Ok(RawNetwork { weights: Some(weights), ..RawNetwork::new(names, Arcs::Pairs(cells), listing) })
}
