//! The report of a comparison of networks without classes.

pub(crate) mod data;
mod page;
