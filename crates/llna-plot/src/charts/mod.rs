//! The vector figures of the pages.

pub(crate) mod curves;
pub(crate) mod dendrogram;
pub(crate) mod intervals;
pub(crate) mod map;
pub(crate) mod matrix;
