//! What the vector figures are made of. Each carries its own styles, so it looks the same in a
//! page and in a file of its own.

mod canvas;
pub(crate) mod chart;
pub(crate) mod document;
pub(crate) mod legend;
